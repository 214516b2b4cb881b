#include "cases/cgroup/steps.h"
#include "cases/sideband/judge.h"
#include "probes/record_walk.h"

#include <string.h>

struct cgroup_record {
	struct perf_event_header header;
	uint64_t id;
	char path[];
};

/* A record's path starts at the machine's root cgroup, which the caller may not see. */
static void expect_cgroup(struct check *c, const struct event *event, struct records records,
			  int cgroup, const char *ending)
{
	const struct cgroup_record *record;
	int seen = 0;

	while ((record = records_next_of(&records, PERF_RECORD_CGROUP,
					 sizeof(*record) + sizeof(uint64_t)))) {
		const size_t room = record->header.size - sizeof(*record) - sizeof(uint64_t),
			     length = strnlen(record->path, room);

		if (!cgroup_has_id(cgroup, record->id))
			continue;
		seen++;
		judge_ending(c, event, &record->header);
		EXPECT(c, &ring_malformed, length < room && room - length <= sizeof(uint64_t),
		       "a cgroup's path of %zu bytes does not fill its place in the record",
		       length);
		EXPECT(c, &cgroup_wrong,
		       length >= strlen(ending) &&
			       strcmp(record->path + length - strlen(ending), ending) == 0,
		       "the path in a cgroup's record does not end in %s", ending);
	}
	EXPECT_EQ(c, &cgroup_wrong, seen, 1, "a new cgroup must have one record with its id");
}

static void through_kernel(struct check *c)
{
	struct event asked, unasked;
	struct cgroups cgroups;
	struct records records;

	open_event(c, &asked, REQUEST(0, SOFTWARE(DUMMY), USER_ONLY, .cgroup = 1, ENDING_WITH_ID));
	open_event(c, &unasked, REQUEST(0, SOFTWARE(DUMMY), USER_ONLY));
	map_ring(c, &asked, 16 << 10);
	map_ring(c, &unasked, 1);
	cgroup_make(c, &cgroups);

	SETUP(c, ring_drain(&asked.ring, &records));
	expect_cgroup(c, &asked, records, cgroups.outer, FORMAT("/%s", cgroups.outer_name));
	expect_cgroup(c, &asked, records, cgroups.inner,
		      FORMAT("/%s/" CGROUP_INNER, cgroups.outer_name));
	EXPECT_EQ(c, &cgroup_wrong, unasked.ring.control->data_head, 0,
		  "an event that did not ask for cgroups got records");
	check_measured(c, "two new cgroups were recorded, each with its id and path");
	cgroups_remove(&cgroups);
}

CASE(cgroup_record) = {
	.id = "cgroup.record",
	.summary = "A new cgroup is recorded with its id and path",
	.like = "perf record --all-cgroups mkdir CGROUP; perf script --show-cgroup-events",
	.kernel = through_kernel,
	.needs = NEEDS(&need_cgroups),
	.since = "5.7",
};
