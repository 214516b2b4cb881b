#include "cases/bpf/steps.h"
#include "cases/sideband/judge.h"
#include "probes/record_walk.h"

#include <string.h>

struct symbol_record {
	struct perf_event_header header;
	uint64_t address;
	uint32_t length;
	uint16_t type, flags;
	char name[];
};

static void judge_compiled(struct check *c, const struct symbol_record *record,
			   const struct bpf_prog_info *info)
{
	char name[64] = "bpf_prog_";

	for (int i = 0; i < BPF_TAG_SIZE; i++)
		TEXT_ADD(name, "%02x", info->tag[i]);
	TEXT_ADD(name, "_%s", info->name);
	EXPECT_TEXT(c, &bpf_wrong,
		    FORMAT("%.*s", (int)(record->header.size - sizeof(*record)), record->name),
		    name, "a program's symbol has the wrong name");
	EXPECT_EQ(c, &bpf_wrong, record->length, info->jited_prog_len,
		  "a program's symbol has the wrong length");
}

static void through_kernel(struct check *c)
{
	const struct symbol_record *record;
	struct bpf_prog_info info;
	struct records records;
	uint64_t address = 0;
	struct event asked;
	int program, seen = 0;

	open_event(c, &asked, REQUEST(0, SOFTWARE(DUMMY), USER_ONLY, .ksymbol = 1, ENDING_WITH_ID));
	map_ring(c, &asked, 16 << 10);
	program = HANDLER(c, INSNS_RETURN(0));
	bpf_accepted(c, bpf_describe(program, &info), "a program's id");
	close(program);

	SETUP(c, ring_drain(&asked.ring, &records));
	while (seen < 2 &&
	       (record = records_next_of(&records, PERF_RECORD_KSYMBOL, sizeof(*record)))) {
		/* An interrupt that lands on this task may free somebody else's program. */
		if (seen ? record->address != address : record->flags)
			continue;
		address = record->address;
		EXPECT_EQ(c, &bpf_wrong, record->type, PERF_RECORD_KSYMBOL_TYPE_BPF,
			  "a program's symbol has the wrong type");
		EXPECT_EQ(c, &bpf_wrong, record->flags,
			  seen++ ? PERF_RECORD_KSYMBOL_FLAGS_UNREGISTER : 0,
			  "a program's symbol has the wrong flags");
		judge_ending(c, &asked, &record->header);
		if (info.jited_prog_len)
			judge_compiled(c, record, &info);
	}
	if (!seen && !info.jited_prog_len)
		check_skip(c, "programs are interpreted here, so they have no symbol");
	EXPECT(c, &bpf_wrong, seen == 2 && address,
	       "loading and unloading a program gave %d records of one address", seen);
	check_measured(c, "a program's symbol came and went%s",
		       info.jited_prog_len ? ", with its name and length" : "");
}

CASE(bpf_symbols) = {
	.id = "bpf.symbols",
	.summary = "KSYMBOL records name a program's code",
	.like = "perf record -a; perf report -D | grep KSYMBOL",
	.kernel = through_kernel,
	.needs = NEEDS(&need_bpf),
	.since = "5.1",
};
