#include "cases/sideband/judge.h"

#include <sys/mman.h>

/* A CPU's event hears of nothing unless one of its flags puts it on a list, so each is tried alone.
 */
static void expect_map(struct check *c, struct request request, int protection)
{
	AUTO_CLOSE int file = make_memory_file(c, "mapped", 0);
	struct record_list list;
	struct sideband band;
	const char *mapped;
	int own = 0;

	request.pid = -1;
	request.attr.disabled = 1;
	open_sideband(c, &band, request);
	control_event(c, &band.event, PERF_EVENT_IOC_ENABLE, 0);
	mapped = map_memory(c, 1, protection, MAP_PRIVATE, file, 0);
	control_event(c, &band.event, PERF_EVENT_IOC_DISABLE, 0);
	list = take_records(c, &band.event);
	for_each_record(record, list)
	{
		if (record->type != PERF_RECORD_MMAP || (pid_t)record->tid != gettid())
			continue;
		judge_mapping(c, record, mapped, getpagesize(), 0, MEMORY_FILE_PATH("mapped"));
		judge_trailer(c, &band, record);
		own++;
	}
	EXPECT_EQ(c, &sideband_wrong, own, 1,
		  "a CPU's event has the wrong number of records of one mapping of %s",
		  protection & PROT_EXEC ? "code" : "data");
	event_close(&band.event);
}

static void through_kernel(struct check *c)
{
	expect_map(c, SIDEBAND(.mmap = 1), PROT_READ | PROT_EXEC);
	expect_map(c, SIDEBAND(.mmap_data = 1), PROT_READ);
	check_measured(c,
		       "a CPU's events had one true record of a mapping of code, and one of data");
}

CASE(sideband_cpu_maps) = {
	.id = "sideband.cpu-maps",
	.summary = "A CPU's event hears of new mappings",
	.like = "perf record -a -d PROGRAM; perf script --show-mmap-events",
	.kernel = through_kernel,
	.needs = NEEDS(&need_cpu_wide),
	.disturbs = "records the mappings of every task on a CPU, which must not crowd out its own",
};
