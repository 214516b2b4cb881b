#include "cases/bpf/steps.h"

static void through_kernel(struct check *c)
{
	const int notes = bpf_make_notes(c);
	struct kernel_faults_truth truth;
	struct event filtered, plain;
	struct samples kept, all;
	struct workload load;
	uint64_t count;

	bpf_start_faulting(c, &load);
	open_event(c, &plain,
		   KERNEL_FAULTS_OF(load.pid, .sample_period = 1, .sample_type = PERF_SAMPLE_ADDR));
	open_event(c, &filtered, plain.request);
	map_ring(c, &plain, 1);
	map_ring(c, &filtered, 1);
	control_event(c, &filtered, PERF_EVENT_IOC_SET_BPF,
		      HANDLER(c, INSNS_BEGIN(notes), INSNS_KEEP_ODD_RUNS));
	count = bpf_run_faulting(c, &load, &filtered, &truth);

	all = read_samples(c, &plain);
	kept = read_samples(c, &filtered);
	EXPECT_EQ(c, &bpf_wrong, all.count, count,
		  "an event with no program has not a sample for each fault that its twin counted");
	EXPECT_EQ(c, &bpf_wrong, kept.count, (count + 1) / 2,
		  "a program that keeps every other sample left the wrong number");
	EXPECT_EQ(c, &bpf_wrong, kept.lost, 0, "dropped samples were reported as lost");
	for (size_t i = 0; i < kept.count; i++)
		EXPECT_EQ(c, &bpf_wrong, kept.at[i].addr, all.at[2 * i].addr,
			  "sample %zu is not the one that the program kept", i);
	check_measured(c, "a program kept the %zu samples that it chose of %zu", kept.count,
		       all.count);
}

CASE(bpf_drop) = {
	.id = "bpf.drop",
	.summary = "A program that returns 0 drops the sample, and only that",
	.like = "perf record -e page-faults -c 1 --filter 'addr > 0' PROGRAM",
	.kernel = through_kernel,
	.needs = NEEDS(&need_kernel_events, &need_bpf),
};
