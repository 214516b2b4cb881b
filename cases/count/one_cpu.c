#include "cases/count/judge.h"
#include "probes/process.h"

static void through_kernel(struct check *c)
{
	static const uint64_t formats[] = { COUNTS_TIMES, COUNTS_TIMES | PERF_FORMAT_GROUP };
	struct counts counts[ARRAY_SIZE(formats)];
	struct event events[ARRAY_SIZE(formats)];
	struct stopwatch watch;
	uint64_t here, away, passed;
	struct actor actor;
	const int cpu = start_actors(c, &actor, 1);

	start_stopwatch(c, &watch);
	for (size_t i = 0; i < ARRAY_SIZE(formats); i++)
		open_event(c, &events[i],
			   request_on_cpu(USER_FAULTS(actor.tid, .read_format = formats[i]), cpu));
	expect_counted(c, &events[0], &actor, "an event on the CPU where its task runs");
	here = spin(c, &actor);
	move_actor(c, &actor, cpu);
	expect_ignored(c, &events[0], &actor, "an event on a CPU that its task has left");
	away = spin(c, &actor);
	SETUP(c, process_pin(actor.tid, cpu));
	expect_counted(c, &events[0], &actor, "an event on a CPU that its task has come back to");

	for (size_t i = 0; i < ARRAY_SIZE(formats); i++)
		read_counts(c, &events[i], &counts[i]);
	passed = stop_stopwatch(c, &watch);
	for (size_t i = 0; i < ARRAY_SIZE(formats); i++) {
		judge_time(c, counts[i].running, here, passed, "time_running on one CPU");
		/* The other CPU's clock need not keep step, so the stopwatch is no bound here. */
		EXPECT(c, &count_time_wrong, counts[i].enabled >= counts[i].running + away,
		       "time_enabled is %" PRIu64 " ns and time_running %" PRIu64
		       ", for a task that spent at least %" PRIu64 " elsewhere",
		       counts[i].enabled, counts[i].running, away);
	}
	check_measured(c, "an event on CPU %d counted and ran only while its task was there", cpu);
}

CASE(count_one_cpu) = {
	.id = "count.one-cpu",
	.summary = "An event bound to a CPU counts its task only there",
	.like = "perf stat -C 0 -e page-faults:u -p PID",
	.kernel = through_kernel,
};
