#include "cases/pmu/steps.h"
#include "probes/workloads/chain.h"

#include <sched.h>

/* More than any core has counters. */
enum { MAX_EVENTS = 40, SPINS = 100000 };

static void spin(struct check *c, struct workload *load)
{
	struct chain_truth truth;

	RUN_WORKLOAD(c, load, SPINS, &truth);
}

/* A pinned event that could not have a counter reads as the end of a file. */
static bool is_in_error(const struct event *event)
{
	return read(event->fd, &(struct timed_count){ 0 }, sizeof(struct timed_count)) == 0;
}

static void expect_never_waited(struct check *c, const struct event *event, const char *what)
{
	struct timed_count count;

	EXPECT(c, &count_wrong, !is_in_error(event), "%s lost its counter", what);
	count = read_cycles(c, event);
	EXPECT_EQ(c, &count_wrong, count.running, count.enabled, "%s had to wait", what);
	judge_scaled_cycles(c, count, SPINS);
}

static void expect_shut_out(struct check *c, struct workload *load, const struct event *flexible,
			    const char *by)
{
	const uint64_t before = read_cycles(c, flexible).value;

	spin(c, load);
	EXPECT_EQ(c, &count_wrong, read_cycles(c, flexible).value, before,
		  "an ordinary event counted beside %s", by);
}

static void through_kernel(struct check *c)
{
	struct event flexible, pinned[MAX_EVENTS];
	struct request request;
	struct workload load;
	cpu_set_t cpus[8];
	int last = -1;

	open_cycles(c, &load, &flexible, 0);
	/* On one CPU, the workload is never running while its events are changed or read. */
	SETUP(c, sched_getaffinity(load.pid, sizeof(cpus), cpus) ||
				 sched_setaffinity(0, sizeof(cpus), cpus) ?
			 -errno :
			 0);
	request = flexible.request;
	request.attr.pinned = 1;
	do {
		if (++last == MAX_EVENTS)
			check_skip(
				c,
				"%d events all count at once, so this PMU has them share a counter",
				last);
		open_event(c, &pinned[last], request);
		spin(c, &load);
	} while (!is_in_error(&pinned[last]));
	if (!last)
		check_stop(c, &counters_taken, "the first pinned event got no counter");
	expect_shut_out(c, &load, &flexible, "pinned events on every counter");
	for (int i = 0; i < last; i++) {
		expect_never_waited(c, &pinned[i], "a pinned event");
		event_close(&pinned[i]);
	}
	spin(c, &load);
	EXPECT(c, &count_wrong, is_in_error(&pinned[last]), "an event left its error unasked");
	control_event(c, &pinned[last], PERF_EVENT_IOC_ENABLE, 0);
	spin(c, &load);
	expect_never_waited(c, &pinned[last], "a pinned event that was enabled again");
	event_close(&pinned[last]);

	request.attr.exclusive = 1;
	open_event(c, pinned, request);
	spin(c, &load);
	expect_shut_out(c, &load, &flexible, "an exclusive one");
	expect_never_waited(c, pinned, "a pinned and exclusive event");
	check_measured(
		c,
		"%d pinned events kept their counters, one more failed until enabled again, and an exclusive one ran alone",
		last);
}

CASE(pmu_pinned) = {
	.id = "pmu.pinned",
	.summary = "Pinned events keep counters, and exclusive ones the PMU",
	.like = "perf stat -e cycles:uD,cycles:uDe,cycles:u PROGRAM",
	.kernel = through_kernel,
	.needs = NEEDS(&need_sysfs, &need_cycles),
	.disturbs = "takes every hardware counter",
	.never_run_on = "a real PMU",
};
