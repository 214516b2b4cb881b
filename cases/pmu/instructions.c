#include "cases/pmu/steps.h"
#include "probes/platform.h"
#include "probes/workloads/chain.h"

#include <string.h>

enum { SPINS = 1000000, MAX_RUNS = 100 };

static void through_kernel(struct check *c)
{
	/* QEMU's riscv gives the host's cycles as instructions. */
	const bool is_qemu = strcmp(platform_identify().hypervisor, "qemu") == 0;
	struct timed_count before = { 0 };
	struct chain_truth truth;
	struct request request;
	struct workload load;
	struct event event;

	open_cycles(c, &load, &event, 0);
	request = event.request;
	request.attr.config = PERF_COUNT_HW_INSTRUCTIONS;
	event_close(&event);
	open_event(c, &event, request);

	/* A scaled count is an estimate, so look for a run in which it kept its counter. */
	for (int run = 0; run < MAX_RUNS; run++) {
		struct timed_count after;

		RUN_WORKLOAD(c, &load, SPINS, &truth);
		after = read_cycles(c, &event);
		if (after.running - before.running == after.enabled - before.enabled) {
			judge_instructions(c, after.value - before.value, SPINS,
					   is_qemu || !request.attr.exclude_kernel);
			return;
		}
		before = after;
	}
	check_stop(c, &counters_taken,
		   "in %d runs of a loop, instructions never kept a counter throughout", MAX_RUNS);
}

CASE(pmu_instructions) = {
	.id = "pmu.instructions",
	.summary = "The instructions of a loop of known length are counted",
	.like = "perf stat -e instructions:u PROGRAM",
	.kernel = through_kernel,
	.needs = NEEDS(&need_sysfs, &need_cycles),
	.never_run_on = "a real PMU",
};
