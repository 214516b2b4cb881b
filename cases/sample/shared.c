#include "cases/sample/judge.h"

FAULT(sample_shared) = {
	.id = "software-sample-shared",
	.layer = LAYER_KERNEL,
	.summary = "When two software events sample the same occurrence, the second gets the "
		   "first one's fields: do_perf_sw_event() prepares one sample for all of them.",
	.fixes = {
		{ FIX_ADVICE,
		  "Sample each software event, such as page-faults, with one profiler at a time." },
		{ FIX_UPGRADE, "Or use Linux 7.3, which gives each event a sample of its own." },
	},
};

static void through_kernel(struct check *c)
{
	struct event events[2];
	struct walker walker;

	start_walker(c, &walker);
	for (size_t i = 0; i < ARRAY_SIZE(events); i++)
		open_with_ring(c, &events[i], STEPS(&walker, 1, .sample_type = PERF_SAMPLE_ID));
	walk(c, &walker, 1);
	for (size_t i = 0; i < ARRAY_SIZE(events); i++) {
		const uint64_t id =
			take_only_record(c, &sample_wrong, &events[i], PERF_RECORD_SAMPLE)
				->sample.id;

		EXPECT_EQ(c,
			  id == id_of_event(c, &events[!i]) ? &sample_shared : &sample_field_wrong,
			  id, id_of_event(c, &events[i]),
			  "one of two samples of a page fault has the wrong id");
	}
	check_measured(c, "two events sampled one page fault, each under its own id");
}

CASE(sample_shared_fault) = {
	.id = "sample.shared",
	.summary = "Two events that sample one fault keep their own fields",
	.like = "perf record -c 1 -e page-faults:u -e page-faults:u PROGRAM; perf report --stats",
	.kernel = through_kernel,
};
