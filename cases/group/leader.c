#include "cases/group/judge.h"

static void through_kernel(struct check *c)
{
	struct counts counts;
	struct group group;
	struct actor actor;
	struct event timed;

	start_actors(c, &actor, 1);
	open_group(c, &group, &actor,
		   USER_FAULTS(actor.tid, .read_format = WHOLE_GROUP, .disabled = 1));
	open_event(c, &timed,
		   request_under(USER_FAULTS(actor.tid, .read_format = COUNTS_TIMES),
				 group.events[0].fd, 0));
	spin(c, &actor);
	read_counts(c, &timed, &counts);
	EXPECT_EQ(c, &count_time_wrong, counts.enabled, 0,
		  "time passed for a member whose leader is disabled");
	event_close(&timed);
	expect_group_counts(c, &group, &actor, NO_EVENT, "a group whose leader was never enabled");

	control_event(c, &group.events[0], PERF_EVENT_IOC_ENABLE, 0);
	expect_group_counts(c, &group, &actor, EVERY_EVENT, "a group whose leader was enabled");
	control_event(c, &group.events[1], PERF_EVENT_IOC_DISABLE, 0);
	expect_group_counts(c, &group, &actor, LEADER | LAST_MEMBER,
			    "a group with a disabled member");
	control_event(c, &group.events[0], PERF_EVENT_IOC_DISABLE, 0);
	expect_group_counts(c, &group, &actor, NO_EVENT, "a group whose leader was disabled");
	control_event(c, &group.events[0], PERF_EVENT_IOC_ENABLE, 0);
	expect_group_counts(c, &group, &actor, LEADER | LAST_MEMBER,
			    "a restarted group with a disabled member");
	check_measured(c, "members counted only while both they and their leader were enabled");
}

CASE(group_leader) = {
	.id = "group.leader",
	.summary = "Members start and stop with their leader",
	.like = "perf stat -D 100 -e '{faults:u,minor-faults:u}' PROGRAM",
	.kernel = through_kernel,
};
