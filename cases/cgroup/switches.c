#include "cases/cgroup/steps.h"
#include "cases/count/steps.h"
#include "cases/ring/steps.h"

enum { RUNS = 8, MOST_RUNS = 2000 };
enum { ALL, TO_OTHER_CGROUP };

static void open_switches(struct check *c, struct event *leader, pid_t task)
{
	struct event member;

	open_event(c, leader,
		   REQUEST(task, SOFTWARE(CONTEXT_SWITCHES), .disabled = 1,
			   .read_format = PERF_FORMAT_GROUP));
	open_event(c, &member,
		   request_under(REQUEST(task, SOFTWARE(CGROUP_SWITCHES)), leader->fd, 0));
	control_event(c, leader, PERF_EVENT_IOC_ENABLE, 0);
}

static void through_kernel(struct check *c)
{
	struct event beside, apart;
	struct cgroups cgroups;
	struct workload load;
	struct counts counts;
	int runs = 0;

	cgroup_make(c, &cgroups);
	stay_on_this_cpu(c);
	cgroup_start_workload(c, &load);

	/* Sooner or later the CPU goes straight from the workload to the cell. */
	open_switches(c, &beside, load.pid);
	do {
		cgroup_run_workload(c, &load, 1);
		read_counts(c, &beside, &counts);
	} while (counts.of[TO_OTHER_CGROUP].value == counts.of[ALL].value && ++runs < MOST_RUNS);
	EXPECT(c, &cgroup_wrong, counts.of[TO_OTHER_CGROUP].value < counts.of[ALL].value,
	       "switches within a cgroup were counted as switches between two");

	cgroup_enter(c, cgroups.outer, load.pid);
	open_switches(c, &apart, load.pid);
	cgroup_run_workload(c, &load, RUNS);
	read_counts(c, &apart, &counts);
	EXPECT_EQ(c, &cgroup_wrong, counts.of[TO_OTHER_CGROUP].value, counts.of[ALL].value,
		  "not every switch from a cgroup's only task was counted as one between cgroups");
	check_measured(
		c,
		"all %" PRIu64
		" switches from a cgroup's only task were counted, and not those within a cgroup",
		counts.of[ALL].value);

	workload_stop(&load);
	cgroups_remove(&cgroups);
}

CASE(cgroup_switches) = {
	.id = "cgroup.switches",
	.summary = "Switches between cgroups are counted, and no others",
	.like = "perf stat -e cgroup-switches,context-switches PROGRAM",
	.kernel = through_kernel,
	.needs = NEEDS(&need_cgroups, &need_kernel_events),
	.since = "5.13",
};
