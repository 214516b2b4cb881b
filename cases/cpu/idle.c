#include "cases/open/judge.h"
#include "cases/ring/steps.h"
#include "cases/tracepoint/steps.h"
#include "probes/patience.h"

enum { PERIOD_NS = 1000000, IDLE_SAMPLES = 8 };

#define TICKS(...)                                                   \
	REQUEST(-1, SOFTWARE(CPU_CLOCK), .sample_period = PERIOD_NS, \
		.sample_type = PERF_SAMPLE_TID, __VA_ARGS__)

static size_t idle_samples(struct check *c, struct event *event)
{
	struct samples samples = read_samples(c, event);
	size_t idle = 0;

	for (const struct sample *s = samples.at; s < samples.at + samples.count; s++) {
		if (s->tid)
			continue;
		EXPECT_EQ(c, &sample_wrong, s->user_registers.abi, PERF_SAMPLE_REGS_ABI_NONE,
			  "the idle task has user registers");
		idle++;
	}
	free_samples(&samples);
	return idle;
}

static void through_kernel(struct check *c)
{
	const int cpu = stay_on_this_cpu(c);
	const uint64_t accepted = event_accepted_registers();
	struct request request = request_on_cpu(TICKS(), cpu);
	struct event busy, all;
	size_t idle = 0;

	require_global_pids(c);
	open_with_ring(c, &busy, request_on_cpu(TICKS(.exclude_idle = 1), cpu));
	if (accepted) {
		request.attr.sample_type |= PERF_SAMPLE_REGS_USER;
		request.attr.sample_regs_user = accepted & -accepted;
	}
	open_with_ring(c, &all, request);
	EXPECT(c, &sample_wrong, EVENTUALLY((idle += idle_samples(c, &all)) >= IDLE_SAMPLES),
	       "a CPU with nothing to do gave %zu samples of its idle task", idle);
	EXPECT_EQ(c, &sample_wrong, idle_samples(c, &busy), 0,
		  "the idle task was sampled despite exclude_idle");
	check_measured(c, "a clock sampled the idle task, and with exclude_idle did not");
}

CASE(cpu_idle) = {
	.id = "cpu.idle",
	.summary = "exclude_idle leaves the idle task out of samples",
	.like = "perf record -a -e cpu-clock:I sleep 1",
	.kernel = through_kernel,
	.needs = NEEDS(&need_kernel_events, &need_cpu_wide),
	.disturbs = "samples every task on a CPU, which must be idle",
};
