#include "cases/bpf/steps.h"
#include "cases/sideband/judge.h"
#include "probes/record_walk.h"

#include <string.h>

struct program_record {
	struct perf_event_header header;
	uint16_t type, flags;
	uint32_t id;
	uint8_t tag[BPF_TAG_SIZE];
};

static void expect_both(struct check *c, struct event *event, const struct bpf_prog_info *info,
			const char *whose)
{
	const struct program_record *record;
	struct records records;
	int seen = 0;

	SETUP(c, ring_drain(&event->ring, &records));
	while ((record = records_next_of(&records, PERF_RECORD_BPF_EVENT, sizeof(*record)))) {
		/* An interrupt that lands on this task may free somebody else's program. */
		if (record->id != info->id)
			continue;
		EXPECT_EQ(c, &bpf_wrong, record->type,
			  seen++ ? PERF_BPF_EVENT_PROG_UNLOAD : PERF_BPF_EVENT_PROG_LOAD,
			  "a program's record has the wrong type");
		EXPECT(c, &bpf_wrong, memcmp(record->tag, info->tag, BPF_TAG_SIZE) == 0,
		       "a program's record has the wrong tag");
		if (event->request.attr.sample_id_all)
			judge_ending(c, event, &record->header);
	}
	EXPECT_EQ(c, &bpf_wrong, seen, 2,
		  "loading and unloading a program must give %s event a record each", whose);
}

static void expect_symbol(struct check *c, struct event *event)
{
	struct records records;

	SETUP(c, ring_drain(&event->ring, &records));
	EXPECT(c, &bpf_wrong, records_next_of(&records, PERF_RECORD_KSYMBOL, 0),
	       "a CPU's event that asks only for symbols did not get a program's");
}

static void through_kernel(struct check *c)
{
	struct request request =
		REQUEST(0, SOFTWARE(DUMMY), USER_ONLY, .bpf_event = 1, ENDING_WITH_ID);
	struct event of_task, of_cpu, symbols, unasked;
	struct bpf_prog_info info;
	int program;

	open_with_ring(c, &of_task, request);
	/* Two events that both want an ending are for bpf.record-size. */
	request.attr.sample_id_all = 0;
	request.pid = -1;
	request.cpu = stay_on_this_cpu(c);
	open_event(c, &of_cpu, request);
	map_ring(c, &of_cpu, 32 << 10);
	request.attr.bpf_event = 0;
	request.attr.ksymbol = 1;
	open_with_ring(c, &symbols, request);
	open_with_ring(c, &unasked, REQUEST(0, SOFTWARE(DUMMY), USER_ONLY, .comm = 1));
	program = HANDLER(c, INSNS_RETURN(0));
	bpf_accepted(c, bpf_describe(program, &info), "a program's id");
	close(program);

	expect_both(c, &of_task, &info, "a task's");
	expect_both(c, &of_cpu, &info, "a CPU's");
	if (info.jited_prog_len)
		expect_symbol(c, &symbols);
	EXPECT_EQ(c, &bpf_wrong, unasked.ring.control->data_head, 0,
		  "an event without bpf_event got records");
	check_measured(c, "a program's loading and unloading were recorded, with its id and tag");
}

CASE(bpf_records) = {
	.id = "bpf.records",
	.summary = "Loading and unloading a program are recorded",
	.like = "perf record PROGRAM; perf script --show-bpf-events",
	.kernel = through_kernel,
	.needs = NEEDS(&need_cpu_wide, &need_bpf),
	.since = "5.1",
};
