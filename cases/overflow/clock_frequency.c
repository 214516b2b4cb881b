#include "cases/overflow/judge.h"

/* A delay can hide a slow clock, but cannot fail a sound one. So only prompt rounds count. */
enum { PERIOD_NS = 1000000, PROMPT_ROUNDS = 5, MAX_ROUNDS = 40 };

static void try_clock(struct check *c, uint64_t config, const char *name)
{
	const uint64_t hz = NS_PER_S / timer_span(PERIOD_NS, 4), period = NS_PER_S / hz;
	struct event clock;
	size_t total = 0;

	open_with_ring(c, &clock,
		       REQUEST(0, .type = PERF_TYPE_SOFTWARE, .config = config, .freq = 1,
			       .sample_freq = hz, .sample_type = PERF_SAMPLE_PERIOD));
	for (int round = 0, prompt = 0; round < MAX_ROUNDS && prompt < PROMPT_ROUNDS; round++) {
		const uint64_t start = clock_ns(CLOCK_MONOTONIC);
		uint64_t passed;
		size_t samples;
		bool unbroken;

		take_clock_samples(c, &clock, period);
		unbroken = spin_past_timer(c, period + 1);
		samples = take_clock_samples(c, &clock, period);
		passed = clock_ns(CLOCK_MONOTONIC) - start;
		EXPECT(c, &overflow_period_wrong, samples > 0 || !unbroken,
		       "%s at %" PRIu64 " Hz gave no sample in a whole period", name, hz);
		/* One for each end of the round, of which the first may have been overdue. */
		EXPECT(c, &overflow_period_wrong, samples <= passed / period + 2,
		       "%s at %" PRIu64 " Hz gave %zu samples in %" PRIu64 " us", name, hz, samples,
		       passed / 1000);
		prompt += unbroken && passed < period * 3 / 2;
		total += samples;
	}
	event_close(&clock);
	check_measured(c, "%s at %" PRIu64 " Hz gave %zu samples, as they fell due", name, hz,
		       total);
}

static void through_kernel(struct check *c)
{
	stay_on_this_cpu(c);
	try_clock(c, PERF_COUNT_SW_CPU_CLOCK, "cpu-clock");
	try_clock(c, PERF_COUNT_SW_TASK_CLOCK, "task-clock");
}

CASE(overflow_clock_frequency) = {
	.id = "overflow.clock-frequency",
	.summary = "Both clocks sample at the frequency asked for",
	.like = "perf record -e cpu-clock,task-clock -F 1000 PROGRAM",
	.kernel = through_kernel,
	/* A period may end in the kernel. */
	.needs = NEEDS(&need_kernel_events),
};
