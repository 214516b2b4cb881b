/* When a resource runs out, or an open event cannot be used. */
#include "cases/diagnosis/diagnosis.h"

#include "cases/causes/causes.h"
#include "probes/host.h"
#include "probes/task.h"

#include <errno.h>
#include <string.h>
#include <sys/resource.h>

bool diagnose_descriptors(struct outcome *outcome, int error)
{
	struct rlimit limit;

	if (abs(error) != EMFILE || getrlimit(RLIMIT_NOFILE, &limit))
		return false;
	outcome_add(outcome, &descriptor_limit,
		    "EMFILE, with RLIMIT_NOFILE at %llu (hard limit %llu)",
		    (unsigned long long)limit.rlim_cur, (unsigned long long)limit.rlim_max);
	return true;
}

/* The kernel waives the limit for CAP_IPC_LOCK, and for everyone when perf_event_paranoid is -1. */
static bool diagnose_locked_memory(struct outcome *outcome, const char *refused, size_t size)
{
	struct rlimit limit;

	if (task_is_capable(CAP_IPC_LOCK) || host_sysctl("perf_event_paranoid") < 0 ||
	    getrlimit(RLIMIT_MEMLOCK, &limit) || limit.rlim_cur == RLIM_INFINITY)
		return false;
	outcome_add(
		outcome, &locked_memory_limit,
		"%s for a ring of %zu KiB; this user may lock perf_event_mlock_kb (%ld) for each CPU and then RLIMIT_MEMLOCK (%llu KiB), and lacks CAP_IPC_LOCK",
		refused, size >> 10, host_sysctl("perf_event_mlock_kb"),
		(unsigned long long)limit.rlim_cur >> 10);
	return true;
}

void diagnose_use(struct outcome *outcome, const struct request *request, const char *call,
		  int error, size_t size)
{
	const char *refused = FORMAT("%s on an open event gave %s", call, errno_name(error));

	outcome_note_refusal(outcome, call, error, request);
	if (strcmp(outcome->refusal.call, "mmap") == 0)
		outcome->refusal.mapped = size;
	if (abs(error) == EPERM && strcmp(call, "mmap") == 0 &&
	    diagnose_locked_memory(outcome, refused, size))
		return;
	if (abs(error) != EACCES || !diagnose_security_module(outcome, error, refused))
		outcome_add(outcome, &unknown_refusal, "%s", refused);
}
