#include "cases/group/judge.h"

enum { PARENT, CHILD, ACTORS };

static void through_kernel(struct check *c)
{
	struct actor cast[ACTORS];
	struct group group;
	uint64_t time;

	start_actors(c, cast, ACTORS);
	open_group(c, &group, &cast[PARENT],
		   USER_FAULTS(cast[PARENT].tid, .read_format = WHOLE_GROUP, .inherit = 1));
	/* The fork makes faults of its own, and so does the first spin. */
	control_event(c, &group.events[0], PERF_EVENT_IOC_DISABLE, 0);
	SETUP(c, actor_spawn(&cast[CHILD], &cast[PARENT], false));
	for (int i = 0; i < ACTORS; i++)
		expect_untimed(c, &group.events[0], &cast[i],
			       "a group that was inherited disabled");
	expect_group_counts(c, &group, &cast[CHILD], NO_EVENT,
			    "a group that was inherited disabled");
	control_event(c, &group.events[0], PERF_EVENT_IOC_ENABLE, 0);
	expect_timed(c, &group.events[0], &cast[CHILD], "an inherited group, as a child runs");
	expect_group_counts(c, &group, &cast[CHILD], EVERY_EVENT,
			    "an inherited group, as a child faults");
	/* The kernel may have swapped their events, so that the parent holds the copies. */
	expect_timed(c, &group.events[0], &cast[PARENT], "an inherited group, as the parent runs");
	expect_group_counts(c, &group, &cast[PARENT], EVERY_EVENT,
			    "an inherited group, as the parent faults");
	control_event(c, &group.events[1], PERF_EVENT_IOC_DISABLE, 0);
	expect_group_counts(c, &group, &cast[CHILD], LEADER | LAST_MEMBER,
			    "an inherited group with a disabled member");
	control_event(c, &group.events[0], PERF_EVENT_IOC_ENABLE, PERF_IOC_FLAG_GROUP);
	for (int i = 0; i < ACTORS; i++)
		expect_group_counts(c, &group, &cast[i], EVERY_EVENT,
				    "an inherited group that was enabled as a whole");

	control_event(c, &group.events[0], PERF_EVENT_IOC_DISABLE, 0);
	time = expect_one_time(c, &group.events[0], "a group whose child ran");
	SETUP(c, actor_end(&cast[CHILD]));
	expect_group_counts(c, &group, &cast[PARENT], NO_EVENT, "a group whose child has exited");
	EXPECT_EQ(c, &count_time_wrong,
		  expect_one_time(c, &group.events[0], "a group whose child has exited"), time,
		  "a group's times changed as a child exited");
	check_measured(
		c,
		"a child's faults went to the right events of a group, and stayed after its exit");
}

CASE(group_inherit) = {
	.id = "group.inherit",
	.summary = "A child inherits a whole group",
	.like = "perf stat -e '{faults:u,minor-faults:u}' sh -c 'PROGRAM; PROGRAM'",
	.kernel = through_kernel,
};
