#include "cases/count/judge.h"

enum { PARENT, CHILD, ACTORS };

static void through_kernel(struct check *c)
{
	struct event older, removed, newer;
	struct actor cast[ACTORS];
	struct workload load;

	install_workload(c, &load);
	start_actors(c, cast, ACTORS);
	open_event(c, &older, USER_FAULTS(cast[PARENT].tid, .inherit = 1));
	open_event(c, &removed, USER_FAULTS(cast[PARENT].tid, .inherit = 1, .remove_on_exec = 1));
	open_event(c, &newer, USER_FAULTS(cast[PARENT].tid, .inherit = 1));
	SETUP(c, actor_spawn(&cast[CHILD], &cast[PARENT], false));

	for (int i = CHILD; i >= PARENT; i--) {
		expect_counted(c, &removed, &cast[i],
			       "an event with remove_on_exec, in a task yet to exec");
		SETUP(c, actor_exec(&cast[i], &load));
		control_event(c, &removed, PERF_EVENT_IOC_ENABLE, 0);
		expect_after_exec(c, &removed, &load, false,
				  "an event with remove_on_exec, after the exec");
		expect_after_exec(c, &older, &load, true,
				  "an older event without remove_on_exec, after an exec");
		expect_after_exec(c, &newer, &load, true,
				  "a newer event without remove_on_exec, after an exec");
	}
	check_measured(c, "an event left a child and its parent for good, each at its own exec");
}

CASE(count_remove_on_exec) = {
	.id = "count.remove-on-exec",
	.summary = "remove_on_exec drops an event in the task that execs",
	.like = "perf test sigtrap",
	.kernel = through_kernel,
	.since = "5.13",
};
