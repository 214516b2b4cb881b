#include "cases/permit/judge.h"

static void through_kernel(struct check *c)
{
	const bool allowed = permit_is_privileged() || task_capabilities() & CAPABILITY(SYS_PTRACE);

	expect_permission(c, USER_FAULTS(permit_start_guarded(c)), allowed, EACCES,
			  "a process that is not dumpable");
}

CASE(permit_guarded_process) = {
	.id = "permit.guarded-process",
	.summary = "A process that may not be traced may not be profiled",
	.like = "perf stat -e page-faults:u -p 1",
	.kernel = through_kernel,
	.unprivileged = true,
};
