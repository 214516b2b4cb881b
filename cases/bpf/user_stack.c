#include "cases/bpf/steps.h"
#include "cases/callchain/frames.h"

#include <string.h>

enum { JOB = BPF_NOTED_WORDS + FRAMES_ENDED };

static void through_kernel(struct check *c)
{
	const int notes = bpf_make_notes(c);
	uint64_t mapped[BPF_NOTED_WORDS] = { 0 };
	const int stacks = bpf_accepted(c, bpf_make_map(BPF_MAP_TYPE_STACK_TRACE, sizeof(mapped)),
					"a stack map");
	struct frames_truth truth;
	struct bpf_notes noted;
	struct workload load;
	struct event faults;

	start_frames(c, &load, JOB);
	/* Until the fault at the bottom is its only one. */
	RUN_WORKLOAD(c, &load, JOB, &truth);
	open_event(c, &faults,
		   REQUEST(load.pid, SOFTWARE(PAGE_FAULTS), USER_ONLY, .sample_period = 1));
	control_event(c, &faults, PERF_EVENT_IOC_SET_BPF,
		      HANDLER(c, INSNS_BEGIN(notes), INSNS_POINT_AT(2, 0),
			      INSN_SET(3, sizeof(noted.words)), INSN_SET(4, BPF_F_USER_STACK),
			      INSN_CALL(get_stack), INSN_COPY(1, R_CONTEXT),
			      INSNS_MAP(BPF_PSEUDO_MAP_FD, 2, stacks),
			      INSN_SET(3, BPF_F_USER_STACK | BPF_F_REUSE_STACKID),
			      INSN_CALL(get_stackid), INSNS_RETURN(0)));
	RUN_WORKLOAD(c, &load, JOB, &truth);

	noted = bpf_read_notes(c, notes);
	judge_returns(c, &truth, noted.words + 1, BPF_NOTED_WORDS - 1);
	EXPECT(c, &bpf_wrong,
	       !bpf_read_map(stacks, mapped) && !memcmp(mapped, noted.words, sizeof(mapped)),
	       "the stack map does not hold the stack that the program saw");
	check_measured(c, "a program and its stack map had the task's %d innermost callers",
		       BPF_NOTED_WORDS - 1);
}

CASE(bpf_user_stack) = {
	.id = "bpf.user-stack",
	.summary = "A program gets the task's true stack, also by a map",
	.like = "bpftrace -e 'software:page-faults:1 { @[ustack] = count() }'",
	.kernel = through_kernel,
	.compat = true,
	.needs = NEEDS(&need_bpf),
};
