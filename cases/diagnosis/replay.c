#include "cases/diagnosis/replay.h"

#include "cases/causes/causes.h"
#include "cases/diagnosis/diagnosis.h"
#include "probes/dynevent.h"
#include "probes/gate.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>

enum { EXPERIMENT_SECONDS = 30 };

/* The hazards of probes are set off by opening one, so those are not tried again where they apply.
 */
static const struct hazard *hazard_of(const struct request *request)
{
	if (request->attr.type != PERF_TYPE_TRACEPOINT)
		return NULL;
	for_each_item(test, all_cases())
		if (test->hazard &&
		    (case_matches(test, "@uprobe") || case_matches(test, "@kprobe")) &&
		    hazard_applies(test->hazard))
			return test->hazard;
	return NULL;
}

/* The target and the descriptors have gone; this finds others like them. */
static struct request revive(const struct refused_call *refused)
{
	struct request request = refused->request, leader = refused->leader;

	if (request.flags & PERF_FLAG_PID_CGROUP)
		request.pid = open(refused->path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	else if (request.pid > 0 && (refused->target_was_own || !refused->identity.known))
		request.pid = 0;
	else if (request.pid > 0 && kill(request.pid, 0) && errno == ESRCH)
		request.pid = 1;
	request.attr.disabled = 1;
	if (refused->has_leader) {
		leader.pid = request.pid;
		leader.attr.disabled = 1;
		request.group_fd = request_open(&leader);
		request.group_fd = request.group_fd < 0 ? -1 : request.group_fd;
	}
	return request;
}

/* With the privileges that perfcheck has and the program had not, it can show which one is wanting.
 */
static void try_capabilities(struct outcome *outcome, const struct request *request)
{
	static const int candidates[] = { CAP_PERFMON, CAP_SYS_PTRACE, CAP_SYS_ADMIN };
	const uint64_t held = task_capabilities();

	for (size_t i = 0; i < ARRAY_SIZE(candidates); i++) {
		if (task_use_capabilities(held | 1ULL << candidates[i]) == 0 &&
		    request_try(request) == 0) {
			TEXT_ADD(outcome->evidence[0], "; with %s it is accepted",
				 task_capability_name(candidates[i]));
			return;
		}
	}
}

static void replay_open(struct outcome *outcome, const struct call_log *log,
			const struct refused_call *refused)
{
	const struct hazard *hazard = hazard_of(&refused->request);
	const char *answer = refused->signal ? "SIGSYS" : errno_name(refused->error);
	struct request request;

	if (diagnose_gate(outcome, &PLAIN_REQUEST) || diagnose_descriptors(outcome, refused->error))
		return;
	if (refused->error == ESRCH && refused->request.pid > 0) {
		outcome_add(outcome, &no_such_target,
			    "perf_event_open gave ESRCH for pid %d, which %s", refused->request.pid,
			    refused->target_existed ? "was exiting" : "was not in /proc");
		return;
	}
	if (hazard) {
		if (refused->error == EACCES || refused->error == EPERM)
			foresee_permission(outcome, refused->error == EPERM ?
							    PERMIT_RAW_TRACEPOINTS :
							    PERMIT_KERNEL);
		if (!outcome->cause_count)
			outcome_add(
				outcome, &unknown_refusal,
				"perf_event_open gave %s; no experiment was made, because here %s",
				answer, hazard->bug);
		return;
	}

	request = revive(refused);
	if (refused->signal || (refused->identity.seccomp_filters > log->filters_at_start &&
				(!refused->error || request_try(&request) != -refused->error))) {
		outcome_add(
			outcome, &seccomp,
			"perf_event_open gave %s under a seccomp filter that the command installed, and does not without it",
			answer);
		return;
	}
	diagnose_open(outcome, &request, refused->error, NULL);
	if (refused->error == EACCES || refused->error == EPERM)
		try_capabilities(outcome, &request);
}

static void replay_file(struct outcome *outcome, const struct refused_call *refused)
{
	const struct cause *absent = &no_such_tracepoint;
	const bool writing = refused->detail != O_RDONLY;
	int flags = writing ? O_WRONLY | O_APPEND : O_RDONLY;

	if (strcmp(refused->path, dynevent_file(UPROBE)) == 0)
		absent = &no_uprobe_events;
	else if (strcmp(refused->path, dynevent_file(KPROBE)) == 0)
		absent = &no_kprobe_events;
	else if (text_starts(refused->path, "events/syscalls") &&
		 diagnose_tracefs(outcome, "events/syscalls", O_PATH, &no_syscall_tracepoints))
		return;

	/* Other files are only looked at: just opening some of them changes the tracer. */
	if (absent == &no_such_tracepoint)
		flags = writing || !text_starts(refused->path, "events") ? O_PATH : O_RDONLY;
	if (diagnose_tracefs(outcome, refused->path, flags, absent))
		return;
	if (strcmp(refused->call, "write") == 0)
		diagnose_definition(outcome, refused->error, &request_invalid);
	else
		outcome_add(outcome,
			    refused->error == EACCES && geteuid() != 0 ? &tracefs_unreadable :
									 &unknown_refusal,
			    "opening %s in tracefs gave %s", refused->path,
			    errno_name(refused->error));
}

static void replay(struct outcome *outcome, const struct call_log *log,
		   const struct refused_call *refused)
{
	int err = identity_assume(&refused->identity);

	if (err)
		outcome_add(outcome, &unknown_refusal,
			    "no experiment was made: taking on the caller's identity gave %s",
			    errno_name(err));
	else if (strcmp(refused->call, "perf_event_open") == 0)
		replay_open(outcome, log, refused);
	else if (refusal_is_of_file(refused))
		replay_file(outcome, refused);
	else
		diagnose_use(outcome, &refused->request, refused->call, refused->error,
			     refused->detail);
}

struct outcome refusal_diagnose(const struct call_log *log, const struct refused_call *refused)
{
	struct outcome *shared = mmap(NULL, sizeof(*shared), PROT_READ | PROT_WRITE,
				      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
	const pid_t child = shared == MAP_FAILED ? -1 : fork();
	struct outcome outcome = { 0 };
	int status = -1;

	if (child == 0) {
		signal(SIGALRM, SIG_DFL);
		alarm(EXPERIMENT_SECONDS);
		task_close_descriptors();
		replay(shared, log, refused);
		_exit(EXIT_SUCCESS);
	}
	while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR)
		continue;
	if (status == 0)
		outcome = *shared;
	if (!outcome.cause_count)
		outcome_add(&outcome, &unknown_refusal, "the experiments could not be finished");
	if (shared != MAP_FAILED)
		munmap(shared, sizeof(*shared));
	outcome.refusal.call[0] = '\0';
	outcome_note_refusal(&outcome, refused->call, refused->error, &refused->request);
	outcome.refusal.leader =
		refused->has_leader ? refused->leader.attr : (struct perf_event_attr){ 0 };
	return outcome;
}
