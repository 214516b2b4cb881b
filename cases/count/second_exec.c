#include "cases/count/judge.h"

static void through_kernel(struct check *c)
{
	struct workload load;
	struct event armed;
	uint64_t counted;
	char ready;

	start_workload(c, &load, "exec");
	open_event(c, &armed, USER_FAULTS(load.pid, .disabled = 1, .enable_on_exec = 1));
	RUN_WORKLOAD(c, &load, 0, &ready);
	control_event(c, &armed, PERF_EVENT_IOC_DISABLE, 0);
	counted = count_event(c, &armed);
	EXPECT(c, &count_wrong, counted > 0, "the first exec did not enable the event");
	RUN_WORKLOAD(c, &load, 0, &ready);
	expect_count(c, &armed, counted, "an event that was disabled between two execs");
	check_measured(c, "one exec enabled an event, and the next left it disabled");
}

CASE(count_second_exec) = {
	.id = "count.second-exec",
	.summary = "enable_on_exec acts only once",
	.like = "perf stat --control fifo:CONTROL -e page-faults:u env PROGRAM",
	.kernel = through_kernel,
	.compat = true,
};
