#include "cases/permit/judge.h"

#include "probes/actor.h"
#include "probes/host.h"

#include <sys/prctl.h>

FAULT(permit_unenforced) = {
	.id = "permission-unenforced",
	.layer = LAYER_KERNEL,
	.summary = "The kernel does not refuse, as it should, a request that the caller has no "
		   "right to make. Users may be able to watch the kernel or each other.",
	.fixes = { FIX_KERNEL_BUG },
};

static long paranoia(struct check *c)
{
	const long level = host_sysctl("perf_event_paranoid");

	if (level == SYSCTL_ABSENT)
		check_skip(c, "perf_event_paranoid cannot be read, so what it allows is not known");
	return level;
}

bool permit_is_privileged(void)
{
	return task_is_capable(CAP_PERFMON) || task_is_capable(CAP_SYS_ADMIN);
}

bool permit_allows(struct check *c, enum permission permission)
{
	return paranoia(c) <= permission || permit_is_privileged();
}

void permit_keep_only(struct check *c, uint64_t capabilities)
{
	const uint64_t held = task_capabilities();

	if (task_use_capabilities(capabilities) || (capabilities && task_in_user_namespace()))
		check_skip(c, "this is about capabilities that the caller does not hold");
	if (paranoia(c) > PERMIT_ANYTHING && (held & ~capabilities & PROFILING_CAPABILITIES) &&
	    request_try(&PLAIN_REQUEST) == -EACCES)
		check_skip(
			c,
			"perf_event_paranoid is %ld, which refuses every event to a less privileged caller",
			paranoia(c));
}

/* The kernel then guards it by the same test as another user's process. */
static int act_guard(uintptr_t unused)
{
	return prctl(PR_SET_DUMPABLE, 0) ? -errno : 0;
}

pid_t permit_start_guarded(struct check *c)
{
	struct actor actor;

	SETUP(c, actors_start(&actor, 1));
	SETUP(c, actor_do(&actor, act_guard, 0));
	return actor.tid;
}

void expect_permission(struct check *c, struct request request, bool allowed, int error,
		       const char *what)
{
	request.attr.disabled = 1;
	if (allowed)
		expect_valid(c, request);
	else
		expect_error(c, &permit_unenforced, request_try(&request), error, what);
	check_measured(c, "%s: %s", what, allowed ? "allowed" : errno_name(error));
}
