#include "cases/bpf/steps.h"

/* Where the program puts two struct bpf_perf_event_value. */
enum { OTHER = 0, OWN = 3, VALUE_SIZE = sizeof(struct bpf_perf_event_value) };
/* Enough to pass a tick, which on some machines is the finest clock that there is. */
enum { MAX_RUNS = 100000 };

static struct bpf_perf_event_value read_clock(struct check *c, const struct event *clock)
{
	struct bpf_perf_event_value value;

	EXPECT_EQ(c, &count_wrong, read(clock->fd, &value, VALUE_SIZE), VALUE_SIZE,
		  "reading a clock gave the wrong size");
	return value;
}

static void through_kernel(struct check *c)
{
	const int notes = bpf_make_notes(c);
	struct bpf_perf_event_value by_read;
	struct kernel_faults_truth truth;
	struct event faults, clock;
	struct bpf_notes noted = { 0 };
	struct workload load;
	uint64_t count = 0;
	int clocks;

	/* A stopped clock has one right value. */
	bpf_start_faulting(c, &load);
	open_event(c, &clock,
		   REQUEST(load.pid, SOFTWARE(CPU_CLOCK),
			   .read_format = PERF_FORMAT_TOTAL_TIME_ENABLED |
					  PERF_FORMAT_TOTAL_TIME_RUNNING));
	for (int run = 0; run < MAX_RUNS && !read_clock(c, &clock).running; run++)
		RUN_WORKLOAD(c, &load, 0, &truth);
	control_event(c, &clock, PERF_EVENT_IOC_DISABLE, 0);
	by_read = read_clock(c, &clock);

	clocks = bpf_share_by_cpu(c, &clock);
	open_event(c, &faults, KERNEL_FAULTS_OF(load.pid, .sample_period = 1));
	control_event(c, &faults, PERF_EVENT_IOC_SET_BPF,
		      HANDLER(c, INSNS_BEGIN(notes), INSNS_POINT_AT(2, OWN),
			      INSN_SET(3, VALUE_SIZE), INSN_CALL(perf_prog_read_value),
			      INSNS_MAP(BPF_PSEUDO_MAP_FD, 1, clocks),
			      INSN_SET_LOW(2, BPF_F_CURRENT_CPU), INSNS_POINT_AT(3, OTHER),
			      INSN_SET(4, VALUE_SIZE), INSN_CALL(perf_event_read_value),
			      INSNS_RETURN(0)));
	for (int run = 0; run < MAX_RUNS && !noted.words[OWN + 2]; run++) {
		count = bpf_run_faulting(c, &load, &faults, &truth);
		noted = bpf_read_notes(c, notes);
	}

	EXPECT_EQ(c, &bpf_wrong, noted.words[OWN], count,
		  "a program misread its own event's count");
	EXPECT_EQ(c, &bpf_wrong, noted.words[OWN + 1], noted.words[OWN + 2],
		  "a program read two different times for its own event, which always ran");
	EXPECT_EQ(c, &bpf_wrong, noted.words[OTHER], by_read.counter,
		  "a program and read(2) disagree on a count");
	EXPECT_EQ(c, &bpf_wrong, noted.words[OTHER + 1], by_read.enabled,
		  "a program and read(2) disagree on the enabled time");
	EXPECT_EQ(c, &bpf_wrong, noted.words[OTHER + 2], by_read.running,
		  "a program and read(2) disagree on the running time");
	check_measured(c, "a program read %" PRIu64 " faults and %llu ns, as read(2) does", count,
		       by_read.counter);
}

CASE(bpf_read_counter) = {
	.id = "bpf.read-counter",
	.summary = "A program reads the same counts and times as read(2)",
	.like = "perf stat --bpf-counters -e cpu-clock PROGRAM",
	.kernel = through_kernel,
	.needs = NEEDS(&need_kernel_events, &need_bpf),
};
