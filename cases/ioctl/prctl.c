#include "cases/count/judge.h"

#include <sys/prctl.h>

enum { PARENT, FIRST, SECOND, ACTORS };

static int act_prctl(uintptr_t option)
{
	return prctl((int)option, 0, 0, 0, 0) ? -errno : 0;
}

static void through_kernel(struct check *c)
{
	struct actor cast[ACTORS];
	struct event events[2];

	start_actors(c, cast, ACTORS);
	for (size_t i = 0; i < ARRAY_SIZE(events); i++)
		open_event(c, &events[i],
			   USER_FAULTS(cast[PARENT].tid, .inherit = 1, .disabled = i));
	for (int child = FIRST; child < ACTORS; child++)
		SETUP(c, actor_spawn(&cast[child], &cast[PARENT], false));
	SETUP(c, actor_do(&cast[PARENT], act_prctl, PR_TASK_PERF_EVENTS_DISABLE));
	expect_counted(c, &events[0], &cast[PARENT],
		       "an event whose target, not its owner, asked to disable events");

	for (size_t i = 0; i < ARRAY_SIZE(events); i++) {
		SETUP(c, act_prctl(PR_TASK_PERF_EVENTS_DISABLE));
		for (int task = 0; task < ACTORS; task++)
			expect_ignored(c, &events[i], &cast[task],
				       "an event that its owner disabled by prctl");
		SETUP(c, act_prctl(PR_TASK_PERF_EVENTS_ENABLE));
		for (int task = 0; task < ACTORS; task++)
			expect_counted(c, &events[i], &cast[task],
				       "an event that its owner enabled by prctl");
	}
	check_measured(
		c,
		"prctl switched both events of the caller, in two children too, and none of another's");
}

CASE(ioctl_prctl) = {
	.id = "ioctl.prctl",
	.summary = "prctl switches the events that a task owns",
	.like = "perf stat -e page-faults:u PROGRAM",
	.kernel = through_kernel,
};
