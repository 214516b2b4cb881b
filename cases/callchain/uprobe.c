#include "cases/callchain/frames.h"
#include "cases/uprobe/probed.h"
#include "probes/host.h"

#include <elf.h>

enum { JOB = 6 + FRAMES_ENDED };

static void through_kernel(struct check *c)
{
	struct tracepoint format;
	struct frames_truth truth;
	struct chain_part callers;
	struct request request;
	struct workload load;
	struct event hits;

	start_frames(c, &load, JOB);
	request = probe_function(c, &load, 'p', "frames_bottom", "", &format);
	request.attr.sample_type |= PERF_SAMPLE_CALLCHAIN;
	open_tracepoint_ring(c, &hits, request);
	RUN_WORKLOAD(c, &load, JOB, &truth);
	callers = callers_of(c, expect_samples(c, &uprobe_miscount, &hits, 1).at);
	/* The function has no frame yet. Since 6.12, x86 finds its caller all the same. */
	if (callers.count < truth.count &&
	    (load.arch->elf_machine != EM_X86_64 || host_is_before("6.12")))
		truth.count--;
	EXPECT_EQ(c, &callchain_wrong, callers.count, truth.count, "wrong number of callers");
	judge_returns(c, &truth, callers.at, callers.count);
	check_measured(c, "a uprobe on a function's entry gave its %zu callers", callers.count);
}

CASE(callchain_uprobe) = {
	.id = "callchain.uprobe",
	.summary = "A uprobe's sample has the true call chain",
	.like = "perf probe -x PROGRAM FUNCTION\n"
		"perf record -g -e probe_PROGRAM:FUNCTION PROGRAM",
	.kernel = through_kernel,
	.needs = NEEDS(&need_uprobe_events, &need_raw_tracepoints),
};
