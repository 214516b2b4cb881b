#include "cases/bpf/steps.h"
#include "cases/sideband/judge.h"
#include "probes/record_walk.h"

FAULT(bpf_record_grows) = {
	.id = "bpf-record-grows",
	.layer = LAYER_KERNEL,
	.summary = "A BPF_EVENT record grows with each event that gets it, so that for all but the first "
		   "its time and ids are not where a profiler looks for them.",
	.fixes = {
		{ FIX_UPGRADE, "Use a kernel whose perf_event_bpf_output() sizes each record anew, as current 6.12 releases do." },
	},
};

/* A header, a type with its flags and id, a tag, and the event's id. */
enum { RECORD_SIZE = 4 * sizeof(uint64_t) };

static void through_kernel(struct check *c)
{
	const struct perf_event_header *record;
	struct records records;
	struct event events[2];

	for (size_t i = 0; i < ARRAY_SIZE(events); i++)
		open_with_ring(
			c, &events[i],
			REQUEST(0, SOFTWARE(DUMMY), USER_ONLY, .bpf_event = 1, ENDING_WITH_ID));
	HANDLER(c, INSNS_RETURN(0));
	for (size_t i = 0; i < ARRAY_SIZE(events); i++) {
		SETUP(c, ring_drain(&events[i].ring, &records));
		record = records_next_of(&records, PERF_RECORD_BPF_EVENT, sizeof(*record));
		EXPECT(c, &bpf_wrong, record, "one of two events did not hear of a program");
		EXPECT_EQ(c,
			  record->size == RECORD_SIZE + sizeof(uint64_t) ? &bpf_record_grows :
									   &ring_malformed,
			  record->size, RECORD_SIZE,
			  "one of two records of a program has the wrong size");
		judge_ending(c, &events[i], record);
	}
	check_measured(c,
		       "two events each had a record of one program, with their own id at its end");
}

CASE(bpf_record_size) = {
	.id = "bpf.record-size",
	.summary = "Two events get whole records of one program",
	.like = "perf record -a -o A & perf record -a -o B PROGRAM; perf script --show-bpf-events",
	.kernel = through_kernel,
	.needs = NEEDS(&need_bpf),
	.since = "5.1",
	.disturbs = "must be the only profiler that hears of BPF programs",
};
