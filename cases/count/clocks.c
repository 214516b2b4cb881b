#include "cases/count/judge.h"

static void try_clock(struct check *c, const struct actor *actor, uint64_t config, const char *name)
{
	struct request request = REQUEST(actor->tid, .type = PERF_TYPE_SOFTWARE, .config = config,
					 USER_ONLY, .read_format = COUNTS_TIMES);
	struct stopwatch watch;
	struct event clock;
	uint64_t least, value;

	start_stopwatch(c, &watch);
	open_event(c, &clock, request);
	least = expect_timed(c, &clock, actor, FORMAT("a sleeping task's %s", name));
	value = read_value(c, &clock);
	judge_time(c, value, least, stop_stopwatch(c, &watch), FORMAT("a new %s", name));
	event_close(&clock);

	request.pid = 0;
	open_event(c, &clock, request);
	expect_timed(c, &clock, NULL, FORMAT("a running task's %s", name));
	event_close(&clock);
	check_measured(c, "%s gave %" PRIu64 " ns for at least %" PRIu64 " of CPU time", name,
		       value, least);
}

static void through_kernel(struct check *c)
{
	struct actor actor;

	start_actors(c, &actor, 1);
	try_clock(c, &actor, PERF_COUNT_SW_CPU_CLOCK, "cpu-clock");
	try_clock(c, &actor, PERF_COUNT_SW_TASK_CLOCK, "task-clock");
}

CASE(count_clocks) = {
	.id = "count.clocks",
	.summary = "cpu-clock and task-clock agree with the CPU time used",
	.like = "perf stat -e cpu-clock,task-clock PROGRAM",
	.kernel = through_kernel,
};
