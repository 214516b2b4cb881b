/* Whether a hardware counter follows the "chain" job's loop. */
#pragma once

#include "cases/check.h"

/* What read(2) gives with both times in read_format. */
struct timed_count {
	uint64_t value, enabled, running;
};

/* Both end the check if the event never had a counter. */
void judge_cycles(struct check *c, struct timed_count cycles, uint64_t spins);
/* Of @samples, @in_loop were where the workload spent nearly all its time. */
void judge_overflows(struct check *c, struct timed_count cycles, uint64_t period, size_t samples,
		     size_t in_loop);

/* judge_cycles() for one of many: it returns the scaled count, and adds nothing to the evidence. */
double judge_scaled_cycles(struct check *c, struct timed_count cycles, uint64_t spins);
/* For an event that kept its counter. The kernel or an emulator may have @inflated the count. */
void judge_instructions(struct check *c, uint64_t count, uint64_t spins, bool inflated);
/* Both were enabled and disabled with their group. */
void judge_member(struct check *c, struct timed_count leader, struct timed_count member);
/* For more cycles events than there are counters. */
void judge_turns(struct check *c, const struct timed_count *counts, int events, uint64_t spins);
/* The read from user space must lie between the other two, or be short of that by @shortfall. */
void judge_user_read(struct check *c, uint64_t before, uint64_t read_by_user, uint64_t after,
		     uint64_t shortfall);

/* An event that shares the counters needs a fair part of the time for its count to scale. */
bool pmu_had_fair_share(struct timed_count count);
/* Whether the scaled count is enough for so many turns of the loop. */
bool pmu_saw_spins(struct timed_count cycles, uint64_t spins);
