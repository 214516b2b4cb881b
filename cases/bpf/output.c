#include "cases/bpf/steps.h"

#include <string.h>

/* With the 4 bytes that give their size, these need no padding. */
enum { WRITTEN = 20 };

static void through_kernel(struct check *c)
{
	struct bpf_notes message = { .words = { 0x0123456789abcdef, 0xfedcba9876543210 } };
	const int notes = bpf_make_notes(c);
	struct kernel_faults_truth truth;
	struct event faults, output;
	struct samples samples;
	struct workload load;
	uint64_t count;
	int outputs;

	bpf_start_faulting(c, &load);
	open_event(c, &output,
		   REQUEST(load.pid, SOFTWARE(BPF_OUTPUT), .sample_period = 1,
			   .sample_type = PERF_SAMPLE_TID | PERF_SAMPLE_RAW));
	map_ring(c, &output, 1);
	outputs = bpf_share_by_cpu(c, &output);
	bpf_accepted(c, bpf_write_map(notes, &message), "writing an array");
	open_event(c, &faults, KERNEL_FAULTS_OF(load.pid, .sample_period = 1));
	control_event(c, &faults, PERF_EVENT_IOC_SET_BPF,
		      HANDLER(c, INSNS_BEGIN(notes), INSNS_COUNT_RUN,
			      INSNS_MAP(BPF_PSEUDO_MAP_FD, 2, outputs),
			      INSN_SET_LOW(3, BPF_F_CURRENT_CPU), INSN_COPY(4, R_NOTES),
			      INSN_SET(5, WRITTEN), INSN_CALL(perf_event_output), INSNS_RETURN(0)));
	count = bpf_run_faulting(c, &load, &faults, &truth);

	samples = read_samples(c, &output);
	EXPECT_EQ(c, &bpf_wrong, samples.count, count,
		  "the program's writes did not each give a sample");
	for (const struct sample *s = samples.at; s < samples.at + samples.count; s++) {
		message.runs++;
		EXPECT_EQ(c, &bpf_wrong, s->tid, load.pid,
			  "a program's sample names the wrong task");
		EXPECT_EQ(c, &bpf_wrong, s->raw_size, WRITTEN,
			  "a program's sample has the wrong size");
		EXPECT(c, &bpf_wrong, memcmp(s->raw, &message, WRITTEN) == 0,
		       "sample %" PRIu64 " does not hold what the program wrote", message.runs);
	}
	check_measured(c, "%zu messages of %d bytes came in order and intact", samples.count,
		       WRITTEN);
}

CASE(bpf_output) = {
	.id = "bpf.output",
	.summary = "What a program writes to a perf buffer arrives intact",
	.like = "bpftrace -e 'software:page-faults:1 { print(tid) }'",
	.kernel = through_kernel,
	.needs = NEEDS(&need_kernel_events, &need_bpf),
};
