#include "cases/callchain/frames.h"

enum { JOB = 5 + FRAMES_ENDED + FRAMES_SIGNAL };

static void through_kernel(struct check *c)
{
	struct frames_truth truth;
	const struct chain_part callers = sample_callers(c, JOB, &truth);

	/* arm64 adds a frame of its own, for the link register of the interrupted code. */
	EXPECT(c, &callchain_wrong,
	       callers.count == 1 + truth.count || callers.count == 2 + truth.count,
	       "the chain has %zu callers, for a handler above %" PRIu64, callers.count,
	       truth.count);
	EXPECT_EQ(c, &callchain_wrong, callers.at[0], truth.restorer,
		  "the handler's return address is wrong");
	judge_returns(c, &truth, callers.at + callers.count - truth.count, truth.count);
	check_measured(c,
		       "the chain led through a signal handler to the %" PRIu64
		       " callers that it interrupted",
		       truth.count);
}

CASE(callchain_signal) = {
	.id = "callchain.signal",
	.summary = "A chain leads on through a signal handler",
	.like = "perf record -g PROGRAM\n"
		"perf script",
	.kernel = through_kernel,
	.compat = true,
};
