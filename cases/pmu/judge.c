#include "cases/pmu/judge.h"

#include "cases/causes/causes.h"

#include <inttypes.h>

/* Both are well past what any CPU does. */
enum { MAX_TURNS_PER_CYCLE = 8, MAX_CYCLES_PER_NS = 20 };
/* The loop has one or two; the rest of the job and miscounted interrupts add a little. */
enum { MAX_INSTRUCTIONS_PER_TURN = 3 };

FAULT(pmu_miscounts) = {
	.id = "pmu-miscounts",
	.layer = LAYER_HARDWARE,
	.summary = "A hardware counter is running, and what it reports contradicts the work that "
		   "was done.",
	.fixes = {
		{ FIX_ADVICE,
		  "Do not trust this PMU: use perf record -e cpu-clock. Look for a fix to the "
		  "hypervisor, the emulator or the firmware, and then to the kernel's driver." },
	},
};

FAULT(pmu_misscheduled) = {
	.id = "pmu-misscheduled",
	.layer = LAYER_KERNEL,
	.summary = "The kernel does not share the hardware counters out properly: a group is "
		   "split, or an event never has its turn.",
	.fixes = { FIX_KERNEL_BUG },
};

FAULT(pmu_user_read_wrong) = {
	.id = "pmu-user-read-wrong",
	.layer = LAYER_KERNEL,
	.summary = "An event's control page offers its counter to user space, and what is read "
		   "there is not the event's count.",
	.fixes = {
		{ FIX_ADVICE, "Have programs use read(2), which does not depend on this." },
		FIX_KERNEL_BUG,
	},
};

static void require_counter(struct check *c, struct timed_count cycles)
{
	EXPECT(c, &count_wrong, cycles.enabled > 0,
	       "the event's enabled time is 0 after its task has run");
	EXPECT(c, &counters_taken, cycles.running > 0,
	       "cycles was enabled for %" PRIu64 " ns, over every CPU, and never ran",
	       cycles.enabled);
}

/* With too few counters for all comers, each event has one for a share of the time. */
static double scale(struct timed_count count)
{
	return (double)count.value * (double)count.enabled / (double)count.running;
}

bool pmu_saw_spins(struct timed_count cycles, uint64_t spins)
{
	return cycles.running > 0 && scale(cycles) * MAX_TURNS_PER_CYCLE >= (double)spins;
}

double judge_scaled_cycles(struct check *c, struct timed_count cycles, uint64_t spins)
{
	require_counter(c, cycles);
	EXPECT(c, &pmu_miscounts, pmu_saw_spins(cycles, spins),
	       "%.0f cycles were counted for %" PRIu64 " turns of a loop", scale(cycles), spins);
	EXPECT(c, &pmu_miscounts, cycles.value / MAX_CYCLES_PER_NS <= cycles.running,
	       "%" PRIu64 " cycles were counted in %" PRIu64 " ns", cycles.value, cycles.running);
	return scale(cycles);
}

void judge_cycles(struct check *c, struct timed_count cycles, uint64_t spins)
{
	check_measured(c, "%.0f cycles counted for %" PRIu64 " turns of a loop",
		       judge_scaled_cycles(c, cycles, spins), spins);
}

void judge_instructions(struct check *c, uint64_t count, uint64_t spins, bool inflated)
{
	EXPECT(c, &pmu_miscounts,
	       count >= spins && (inflated || count <= spins * MAX_INSTRUCTIONS_PER_TURN),
	       "%" PRIu64 " instructions were counted for %" PRIu64
	       " turns of a loop of one or two",
	       count, spins);
	check_measured(c, "%" PRIu64 " instructions counted for %" PRIu64 " turns of a loop%s",
		       count, spins,
		       inflated ? ", with the kernel's or an emulator's among them" : "");
}

void judge_member(struct check *c, struct timed_count leader, struct timed_count member)
{
	EXPECT_EQ(c, &pmu_misscheduled, member.enabled, leader.enabled,
		  "a member was not enabled for as long as its leader");
	EXPECT_EQ(c, &pmu_misscheduled, member.running, leader.running,
		  "a member did not run for as long as its leader");
}

bool pmu_had_fair_share(struct timed_count count)
{
	return 4 * count.running > count.enabled;
}

void judge_turns(struct check *c, const struct timed_count *counts, int events, uint64_t spins)
{
	require_counter(c, counts[0]);
	for (int i = 0; i < events; i++) {
		EXPECT(c, &pmu_misscheduled, counts[i].running > 0,
		       "event %d of %d never had its turn on a counter in %" PRIu64 " ns", i + 1,
		       events, counts[i].enabled);
		EXPECT(c, &pmu_misscheduled, counts[i].running <= counts[i].enabled,
		       "event %d of %d ran for longer than it was enabled", i + 1, events);
		judge_scaled_cycles(c, counts[i], spins);
	}
}

void judge_user_read(struct check *c, uint64_t before, uint64_t read_by_user, uint64_t after,
		     uint64_t shortfall)
{
	const uint64_t ahead = read_by_user - before;

	EXPECT(c, &pmu_user_read_wrong,
	       before <= after && (ahead <= after - before || ahead + shortfall <= after - before),
	       "user space read %" PRIu64 " between two read(2)s that gave %" PRIu64
	       " and %" PRIu64,
	       read_by_user, before, after);
}

void judge_overflows(struct check *c, struct timed_count cycles, uint64_t period, size_t samples,
		     size_t in_loop)
{
	const uint64_t periods = cycles.value / period;

	require_counter(c, cycles);
	/* A counter may freeze at its overflow, until the interrupt is handled. */
	EXPECT(c, &pmu_miscounts, samples > 0 || periods > 0,
	       "only %" PRIu64 " cycles were counted in %" PRIu64 " ns of spinning", cycles.value,
	       cycles.running);
	EXPECT(c, &no_overflow_interrupt, samples > 0,
	       "the count passed %" PRIu64 " periods with no sample", periods);
	EXPECT(c, &pmu_miscounts, samples <= periods + 1, "%zu samples came in %" PRIu64 " periods",
	       samples, periods);
	EXPECT(c, &sample_wrong, in_loop > 0,
	       "none of %zu samples is in the loop where the workload spent its time", samples);
	check_measured(c,
		       "%zu samples in %" PRIu64
		       " periods of cycles, %zu of them in the workload's loop",
		       samples, periods, in_loop);
}
