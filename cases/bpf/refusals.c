#include "cases/bpf/steps.h"
#include "probes/actor.h"

#define EXPECT_ATTACH(c, event, program, error, what)                                           \
	EXPECT_EQ(c, &bpf_wrong, event_ioctl(event, PERF_EVENT_IOC_SET_BPF, program), -(error), \
		  "SET_BPF with " what " must give " #error)

#define OWN_FAULTS REQUEST(0, SOFTWARE(PAGE_FAULTS), USER_ONLY, .sample_period = 1)

static void expect_no_output(struct check *c, struct event *faults)
{
	const int notes = bpf_make_notes(c), events = bpf_share_event(c, faults, 0);

	control_event(c, faults, PERF_EVENT_IOC_SET_BPF,
		      HANDLER(c, INSNS_BEGIN(notes), INSNS_MAP(BPF_PSEUDO_MAP_FD, 2, events),
			      INSN_SET(3, 0), INSN_COPY(4, R_NOTES), INSN_SET(5, 4),
			      INSN_CALL(perf_event_output), INSN_NOTE(0, 0), INSNS_RETURN(0)));
	SETUP(c, act_fault(1));
	EXPECT_EQ(c, &bpf_wrong, bpf_read_notes(c, notes).words[0], -EINVAL,
		  "a program's output to an event that is not bpf-output must be refused");
}

static void expect_no_read(struct check *c)
{
	const int notes = bpf_make_notes(c);
	struct event others, faults;
	struct workload load;

	start_workload(c, &load, "chain");
	open_event(c, &others, REQUEST(load.pid, SOFTWARE(PAGE_FAULTS), USER_ONLY));
	open_event(c, &faults, OWN_FAULTS);
	control_event(c, &faults, PERF_EVENT_IOC_SET_BPF,
		      HANDLER(c, INSNS_BEGIN(notes),
			      INSNS_MAP(BPF_PSEUDO_MAP_FD, 1, bpf_share_event(c, &others, 0)),
			      INSN_SET(2, 0), INSN_CALL(perf_event_read), INSN_NOTE(0, 0),
			      INSNS_RETURN(0)));
	SETUP(c, act_fault(1));
	EXPECT_EQ(c, &bpf_wrong, bpf_read_notes(c, notes).words[0], -EINVAL,
		  "a program's read of another task's event must be refused");
}

static void through_kernel(struct check *c)
{
	const int other = TRACER(c, INSNS_RETURN(1));
	struct event clock, faults;

	open_event(c, &clock, PLAIN_REQUEST);
	EXPECT_ATTACH(c, &clock, INT_MAX, EBADF, "a closed descriptor");
	EXPECT_ATTACH(c, &clock, bpf_make_notes(c), EINVAL, "a map");
	EXPECT_ATTACH(c, &clock, other, EINVAL, "a program of another type");
	control_event(c, &clock, PERF_EVENT_IOC_SET_BPF, HANDLER(c, INSNS_RETURN(1)));
	EXPECT_ATTACH(c, &clock, HANDLER(c, INSNS_RETURN(0)), EEXIST, "a second program");
	open_event(c, &faults, OWN_FAULTS);
	expect_no_output(c, &faults);
	expect_no_read(c);
	check_measured(
		c,
		"an event took one program and refused four other things; programs could not misuse other events");
}

CASE(bpf_refusals) = {
	.id = "bpf.refusals",
	.summary = "An event takes one program, and only of its own type",
	.like = "ioctl(EVENT, PERF_EVENT_IOC_SET_BPF, PROGRAM)",
	.kernel = through_kernel,
	.needs = NEEDS(&need_bpf),
};
