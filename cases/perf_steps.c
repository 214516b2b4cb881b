/* The steps of the perf route. */
#include "cases/case.h"

#include "cases/diagnosis/replay.h"

#include <string.h>

struct output try_perf(struct check *c, const struct perf_call *call)
{
	struct output output;
	int err;

	check_doing(c, "running perf %s", call->arguments[0]);
	transcript_command(c->transcript, call);
	err = perf_run(c->perf, call, &output);
	transcript_output(c->transcript, &output);
	if (err == -EFBIG)
		check_stop(c, &perf_failed, "perf %s printed more than %d MiB", call->arguments[0],
			   PROCESS_OUTPUT_LIMIT >> 20);
	check_setup(c, err, "running perf");
	return output;
}

/*
 * perf asks for more than the kernel route does, so the kernel may rightly have refused it. Running
 * it again, watched, shows whether it was a refusal that stopped it.
 */
static void explain_by_refusal(struct check *c, struct perf_call call)
{
	struct call_log log = { 0 };
	const struct request *instead;
	struct output output;

	call.log = &log;
	call.truth_fd = 0;
	if (call.launcher || call_log_would_strip(c->perf->path) ||
	    perf_run(c->perf, &call, &output))
		return;
	for (const struct refused_call *refused = log.refused;
	     refused < log.refused + log.refused_count; refused++) {
		struct outcome found;

		if (refusal_effect(&log, refused, &instead) != EFFECT_STOPPED)
			continue;
		found = refusal_diagnose(&log, refused);
		if (cause_verdict(found.causes[0]) != VERDICT_BLOCKED &&
		    found.causes[0] != &register_mask_refused)
			continue;
		*c->outcome = found;
		TEXT_SET(c->outcome->evidence[0], "perf %s was stopped: %s", call.arguments[0],
			 found.evidence[0]);
		check_conclude(c);
	}
}

/* It said its version to root, but a script's real perf, or a library, may be root's alone. */
static bool starts_for_this_user(struct check *c)
{
	const struct perf_call call = { .arguments = { "version" }, .count = 1 };

	return c->axes.privilege == PRIVILEGE_CALLER || try_perf(c, &call).status == 0;
}

void blame_perf(struct check *c, const struct perf_call *call, const struct output *output)
{
	const struct cause *cause = &perf_failed;
	char complaint[256];

	perf_complaint(output, complaint, sizeof(complaint));
	if (task_died_by_filter(output->status))
		cause = &seccomp_other;
	else if (strstr(complaint, "unknown option") || strstr(complaint, "unknown switch"))
		cause = &perf_too_old;
	else if (!starts_for_this_user(c))
		cause = &perf_out_of_reach;
	else
		explain_by_refusal(c, *call);
	check_stop(c, cause, "perf %s ended with %s: %s", call->arguments[0],
		   process_ending(output->status), complaint);
}

char *run_perf(struct check *c, const char *const *arguments)
{
	struct perf_call call = { 0 };
	struct output output;

	perf_add(&call, arguments);
	output = try_perf(c, &call);
	if (output.status)
		blame_perf(c, &call, &output);
	return output.out;
}

struct output run_perf_on(struct check *c, struct workload *load, const char *job, void *truth,
			  size_t size, const char *const *arguments)
{
	/* perf trace reads one ring for each CPU, and prints a task that moves out of order. */
	struct perf_call call = { .one_cpu = strcmp(arguments[0], "trace") == 0 };
	struct output output;

	perf_add(&call, arguments);
	perf_add(&call, STRINGS("--", load->path, job, "0"));
	SETUP(c, workload_listen(load, &call.truth_fd));
	output = try_perf(c, &call);
	close(call.truth_fd);
	if (output.status || workload_collect(load, truth, size))
		blame_perf(c, &call, &output);
	return output;
}
