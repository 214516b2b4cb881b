#include "cases/diagnosis/diagnosis.h"
#include "cases/kprobe/steps.h"
#include "probes/file.h"
#include "probes/kallsyms.h"
#include "probes/workloads/kernel_faults.h"

#include <string.h>

/* The job's own writes to a pipe, and the one that reports its truth. */
enum { PIPE_WRITES = KERNEL_FAULTS + 1 };

FAULT(kprobe_wrong) = {
	.id = "kprobe-wrong",
	.layer = LAYER_KERNEL,
	.summary = "A kprobe on a function's entry is refused, or does not fire once for each "
		   "call.",
	.fixes = { FIX_KERNEL_BUG },
};

static bool kernel_has(const char *function)
{
	char *symbols AUTO_FREE = NULL;

	return file_read(KALLSYMS_PATH, &symbols) || strstr(symbols, FORMAT(" %s\n", function));
}

/* It is called through a pointer, so it is never inlined. Linux 6.15 renamed it. */
static const char *probe_pipe_write(struct check *c, const char *name)
{
	int err = 0;

	check_doing(c, "defining a kprobe");
	for_each_item(function, STRINGS("anon_pipe_write", "pipe_write")) {
		err = dynevent_write(KPROBE, "p:%s %s", name, function);
		if (!err)
			return function;
		/* Some kernels give EINVAL for a name that they do not have. */
		if (err == -EINVAL && !kernel_has(function))
			err = -ENOENT;
		blame_entry(c, function, err);
		if (err != -ENOENT)
			break;
	}
	if (err == -ENOENT)
		check_error(
			c,
			"the kernel's function for writing to a pipe has a name that perfcheck does not know");
	diagnose_definition(c->outcome, err, &kprobe_wrong);
	check_conclude(c);
}

static void through_kernel(struct check *c)
{
	const char *name = PROBE_NAME(c);
	const char *function = probe_pipe_write(c, name);
	struct kernel_faults_truth truth;
	struct workload load;
	struct event hits;
	uint64_t id;
	int err;

	SETUP(c, tracepoint_id(name, &id));
	start_workload(c, &load, "kernel-faults");
	open_event(c, &hits, REQUEST(load.pid, TRACEPOINT(id)));
	RUN_WORKLOAD(c, &load, 0, &truth);
	EXPECT_EQ(c, &kprobe_wrong, count_event(c, &hits), PIPE_WRITES,
		  "the hits on %s are not the workload's writes to pipes", function);
	event_close(&hits);
	err = dynevent_write(KPROBE, "-:%s", name);
	EXPECT(c, &kprobe_wrong, !err, "deleting an event that nothing uses gave %s",
	       errno_name(err));
	check_measured(c, "a kprobe on %s counted exactly the workload's %d writes", function,
		       PIPE_WRITES);
}

CASE(kprobe_hit_count) = {
	.id = "kprobe.hit-count",
	.summary = "A kprobe counts every call exactly once",
	.like = "perf probe pipe_write\n"
		"perf stat -e probe:pipe_write PROGRAM\n"
		"perf probe -d pipe_write",
	.kernel = through_kernel,
	.needs = NEEDS(&need_kernel_events, &need_kprobe_events),
};
