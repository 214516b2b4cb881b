#include "cases/bpf/steps.h"

static void through_kernel(struct check *c)
{
	const int notes = bpf_make_notes(c);
	const int program = HANDLER(c, INSNS_BEGIN(notes), INSN_CALL(get_attach_cookie),
				    INSN_NOTE(0, 0), INSNS_COUNT_RUN, INSNS_RETURN(0));
	struct kernel_faults_truth truth;
	struct bpf_notes noted;
	struct workload load;
	struct event faults;
	uint64_t count;
	int link;

	bpf_start_faulting(c, &load);
	open_event(c, &faults, KERNEL_FAULTS_OF(load.pid, .sample_period = 1));
	link = bpf_accepted(c, bpf_link_to_event(program, faults.fd, COOKIE), "a link to an event");
	count = bpf_run_faulting(c, &load, &faults, &truth);
	noted = bpf_read_notes(c, notes);
	EXPECT_EQ(c, &bpf_wrong, noted.runs, count, "a linked program did not run at each fault");
	EXPECT_EQ(c, &bpf_wrong, noted.words[0], COOKIE, "the program saw the wrong cookie");

	close(link);
	EXPECT(c, &count_wrong,
	       bpf_run_faulting(c, &load, &faults, &truth) >= count + KERNEL_FAULTS,
	       "the event stopped when its link was closed");
	EXPECT_EQ(c, &bpf_wrong, bpf_read_notes(c, notes).runs, count,
		  "the program ran on after its link was closed");
	check_measured(c,
		       "a linked program ran %" PRIu64
		       " times with its cookie, and stopped with its link",
		       count);
}

CASE(bpf_link) = {
	.id = "bpf.link",
	.summary = "A linked program has its cookie, and ends with its link",
	.like = "bpftool link show",
	.kernel = through_kernel,
	.needs = NEEDS(&need_kernel_events, &need_bpf),
	.since = "5.15",
};
