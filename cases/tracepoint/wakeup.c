#include "cases/count/judge.h"
#include "cases/tracepoint/steps.h"

#define WAKING "sched/sched_waking"

/* It fires in the waker, and is handed to those events of the sleeper that are for this CPU. */
static void through_kernel(struct check *c)
{
	struct event of_waker, of_sleeper;
	const uint64_t id = find_tracepoint(c, WAKING);
	struct actor sleeper;
	const int cpu = start_actors(c, &sleeper, 1);
	const char *filter = FORMAT("pid == %d", sleeper.tid);

	require_global_pids(c);
	SETUP(c, actor_pause(&sleeper));
	open_filtered(c, &of_waker, REQUEST(0, TRACEPOINT(id)), filter);
	open_filtered(c, &of_sleeper, request_on_cpu(REQUEST(sleeper.tid, TRACEPOINT(id)), cpu),
		      filter);
	SETUP(c, actor_resume(&sleeper));
	EXPECT_EQ(c, &tracepoint_miscount, count_event(c, &of_waker), 1,
		  "wrong count for the waker");
	EXPECT_EQ(c, &tracepoint_miscount, count_event(c, &of_sleeper), 1,
		  "wrong count for the task that was woken");
	check_measured(c, "a wake-up was counted once for the waker, and once for the sleeper");
}

CASE(tracepoint_wakeup) = {
	.id = "tracepoint.wakeup",
	.summary = "A wake-up also reaches the events of the woken task",
	.like = "perf record -e sched:sched_waking -p PID",
	.kernel = through_kernel,
	.tracepoints = STRINGS(WAKING),
	.needs = NEEDS(&need_kernel_events),
	.disturbs = HOLDS_UP_TRACING,
};
