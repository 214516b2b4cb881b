#include "cases/uprobe/probed.h"
#include "probes/task.h"

/* Of every kind that an entry probe can fetch. */
static void describe(char *text, size_t size, const struct workload *load, uint64_t record)
{
	text_format(text, size, "number=%s:u32 name=$comm constant=\\1234:u16",
		    load->arch->first_argument);
	text_append(text, size, " negative=@%#" PRIx64 ":s16",
		    record + offsetof(struct probed_record, negative));
	text_append(text, size, " bits=@%#" PRIx64 ":b3@5/8",
		    record + offsetof(struct probed_record, bytes));
	text_append(text, size, " text=@%#" PRIx64 ":string",
		    record + offsetof(struct probed_record, text));
	text_append(text, size, " slot=$stack0 top=+0($stack)");
}

static void through_kernel(struct check *c)
{
	struct probed_truth truth;
	const struct probed_record *first = truth.records;
	struct tracepoint format;
	struct samples samples;
	struct workload load;
	char arguments[512];
	struct event hits;
	uint64_t address;

	start_workload(c, &load, "probed");
	address = find_symbol(c, &load, "probed_call").address;
	run_probed(c, &load, &truth);
	describe(arguments, sizeof(arguments), &load, truth.addresses[0]);
	open_tracepoint_ring(c, &hits,
			     probe_function(c, &load, 'p', "probed_call", arguments, &format));
	run_probed(c, &load, &truth);

	samples = expect_samples(c, &uprobe_miscount, &hits, PROBED_CALLS);
	for (int i = 0; i < PROBED_CALLS; i++) {
		const struct sample *s = &samples.at[i];

		EXPECT_EQ(c, &uprobe_miscount, s->ip, address, "a sample is not at the probe");
		judge_field(c, &format, s, "__probe_ip", address);
		judge_field(c, &format, s, "number", PROBED_NUMBER(i));
		judge_field(c, &format, s, "constant", 1234);
		judge_field(c, &format, s, "negative", first->negative);
		judge_field(c, &format, s, "bits", first->bytes[0] >> 5);
		judge_field(c, &format, s, "slot", raw_field(c, &format, s, "top", 0));
		judge_text(c, &format, s, "name", task_name());
		judge_text(c, &format, s, "text", PROBED_TEXT);
	}
	check_measured(c,
		       "%d hits held the argument, a constant, memory, a bit field and two strings",
		       PROBED_CALLS);
}

CASE(uprobe_arguments) = {
	.id = "uprobe.arguments",
	.summary = "A uprobe fetches arguments, memory and strings",
	.like = "perf probe -x PROGRAM 'FUNCTION number text:string'\n"
		"perf record -e probe_PROGRAM:FUNCTION PROGRAM",
	.kernel = through_kernel,
	.needs = NEEDS(&need_uprobe_events, &need_raw_tracepoints),
};
