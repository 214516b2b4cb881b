#include "cases/pmu/steps.h"
#include "probes/workloads/chain.h"

/*
 * So few interrupts, so far apart, cannot make the kernel lower perf_event_max_sample_rate. A run
 * must span several periods, or the overflows could all fall between runs. An emulator may time a
 * period by another clock than the one that it counts, so each run is twice as long as the last.
 */
enum { PERIOD = 4000000, SPINS = 10000000, MAX_RUNS = 7 };

static void through_kernel(struct check *c)
{
	struct timed_count count = { 0 };
	size_t total = 0, in_loop = 0;
	struct chain_truth truth;
	struct workload load;
	struct event cycles;

	open_cycles(c, &load, &cycles, PERIOD);
	map_ring(c, &cycles, 1);
	/* A virtual PMU counts on while its CPU waits for the host, so no count bounds the wait. */
	for (int run = 0; run < MAX_RUNS && !in_loop; run++) {
		struct samples samples;

		RUN_WORKLOAD(c, &load, (uint64_t)SPINS << run, &truth);
		samples = read_samples(c, &cycles);
		count = read_cycles(c, &cycles);
		total += samples.count;
		for (size_t i = 0; i < samples.count; i++)
			in_loop += samples.at[i].ip >= truth.planted_from &&
				   samples.at[i].ip < truth.planted_to;
		free_samples(&samples);
	}
	judge_overflows(c, count, PERIOD, total, in_loop);
}

CASE(pmu_sample) = {
	.id = "pmu.sample",
	.summary = "A hardware counter's overflow samples the running code",
	.like = "perf record -e cycles:u -c 4000000 PROGRAM",
	.kernel = through_kernel,
	.needs = NEEDS(&need_sysfs, &need_cycles),
	.never_run_on = "a real PMU",
};
