#include "cases/open/judge.h"
#include "cases/sideband/judge.h"

#include <sys/mman.h>

#define EVERY_FLAG .task = 1, .comm = 1, .mmap = 1, .mmap_data = 1

/* Renames, maps code, maps data and forks; spells the records that come of it; and closes @band. */
static void expect_spelling(struct check *c, struct sideband *band, const char *expected,
			    const char *flags)
{
	AUTO_CLOSE int file = make_memory_file(c, "mapped", 0);
	struct record_list list;
	char seen[64] = "";

	announce_name();
	map_memory(c, 1, PROT_READ | PROT_EXEC, MAP_PRIVATE, file, 0);
	map_memory(c, 1, PROT_READ, MAP_PRIVATE, file, 0);
	fork_and_reap(c);
	list = take_records(c, &band->event);
	event_close(&band->event);
	for_each_record(record, list)
	{
		const char *map = record->misc & PERF_RECORD_MISC_MMAP_DATA ? "data" : "code";

		if (record->type != PERF_RECORD_EXIT || !band->event.request.attr.inherit)
			TEXT_ADD(seen, "%s%s", seen[0] ? " " : "",
				 record->type == PERF_RECORD_COMM ? "comm" :
				 record->type == PERF_RECORD_FORK ? "fork" :
				 record->type == PERF_RECORD_MMAP ? map :
								    "other");
	}
	EXPECT_TEXT(c, &sideband_wrong, seen, expected, "an event with %s has the wrong records",
		    flags);
}

static void expect_records(struct check *c, struct request request, const char *expected,
			   const char *flags)
{
	struct sideband band;

	open_sideband(c, &band, request);
	expect_spelling(c, &band, expected, flags);
}

/* The kernel counts those who want each kind of record, and must not count one out for another. */
static void outlast_others(struct check *c)
{
	struct sideband lasting;

	open_sideband(c, &lasting, SIDEBAND(.comm = 1, .mmap = 1, .inherit = 1));
	expect_valid(c, SIDEBAND(EVERY_FLAG));
	fork_and_reap(c);
	take_records(c, &lasting.event);
	expect_spelling(c, &lasting, "comm code fork",
			"comm and mmap, which outlasted another and a child's copy,");
}

static void expect_each_flag(struct check *c)
{
	/* Whoever follows names or mappings needs to know of new tasks too. */
	expect_records(c, SIDEBAND(), "", "no flag");
	expect_records(c, SIDEBAND(.task = 1), "fork", "task");
	expect_records(c, SIDEBAND(.comm = 1), "comm fork", "comm");
	expect_records(c, SIDEBAND(.mmap = 1), "code fork", "mmap");
	expect_records(c, SIDEBAND(.mmap_data = 1), "data fork", "mmap_data");
}

static void through_kernel(struct check *c)
{
	struct event everything;

	outlast_others(c);
	/* The kernel makes no record that nobody wants, so once alone and once in company. */
	expect_each_flag(c);
	open_event(c, &everything, SIDEBAND(EVERY_FLAG, .context_switch = 1));
	expect_each_flag(c);
	check_measured(
		c, "task, comm, mmap and mmap_data each brought their own records and no others");
}

CASE(sideband_selection) = {
	.id = "sideband.selection",
	.summary = "An event gets only the records that it asks for",
	.like = "perf record -d PROGRAM; perf report --stats",
	.kernel = through_kernel,
};
