#include "cases/cgroup/steps.h"

/* Enough to pass a tick, which on some machines is the finest clock that there is. */
enum { MAX_RUNS = 100000 };

struct times {
	uint64_t count, enabled, running;
};

static struct times read_times(struct check *c, const struct event *event)
{
	struct times times;

	EXPECT_EQ(c, &count_wrong, read(event->fd, &times, sizeof(times)), sizeof(times),
		  "reading a cgroup's event gave the wrong size");
	return times;
}

/* Keeps the CPU busy until perf's own clock has moved. */
static void pass_a_tick(struct check *c, struct workload *load)
{
	struct event clock;

	open_event(c, &clock, REQUEST(load->pid, SOFTWARE(TASK_CLOCK), USER_ONLY));
	for (int run = 0; run < MAX_RUNS && !count_event(c, &clock); run++)
		cgroup_run_workload(c, load, 1);
	event_close(&clock);
}

static void through_kernel(struct check *c)
{
	struct times empty, busy, left;
	struct cgroups cgroups;
	struct request request;
	struct workload load;
	struct event faults;

	cgroup_make(c, &cgroups);
	request = cgroup_faults(c, cgroups.outer);
	request.attr.read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING;
	open_event(c, &faults, request);
	cgroup_start_workload(c, &load);
	pass_a_tick(c, &load);
	empty = read_times(c, &faults);
	EXPECT_EQ(c, &cgroup_wrong, empty.enabled, 0,
		  "time passed for a cgroup that never had a task");

	/* The workload shares the caller's CPU, so it is never running during a read. */
	cgroup_enter(c, cgroups.inner, load.pid);
	pass_a_tick(c, &load);
	workload_stop(&load);
	busy = read_times(c, &faults);
	EXPECT(c, &cgroup_wrong, busy.running > 0, "no time passed for a cgroup whose task ran");
	EXPECT_EQ(
		c, &cgroup_wrong, busy.enabled, busy.running,
		"a software event did not run for all of its cgroup's time, so perf would scale its count");

	cgroup_start_workload(c, &load);
	pass_a_tick(c, &load);
	left = read_times(c, &faults);
	EXPECT_EQ(c, &cgroup_wrong, left.enabled, left.running,
		  "the enabled time went on after the cgroup's last task");
	check_measured(c,
		       "the event's times were 0 until a task joined, and then both %" PRIu64 " ns",
		       busy.running);
	cgroups_remove(&cgroups);
}

CASE(cgroup_time) = {
	.id = "cgroup.time",
	.summary = "A cgroup's event has time only while its tasks run",
	.like = "perf stat -v -a -e page-faults:u -G CGROUP sleep 1",
	.kernel = through_kernel,
	.needs = NEEDS(&need_cgroups, &need_cpu_wide),
};
