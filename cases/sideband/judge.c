#include "cases/sideband/judge.h"

FAULT(sideband_wrong) = {
	.id = "sideband-wrong",
	.layer = LAYER_KERNEL,
	.summary = "The records of a task's names, mappings, children or switches are missing or "
		   "untrue.",
	.fixes = { FIX_KERNEL_BUG },
};

void judge_trailer(struct check *c, struct sideband *band, const struct record *record)
{
	const struct perf_event_attr *attr = &band->event.request.attr;

	band->origin.latest = clock_ns(CLOCK_REALTIME);
	judge_origin(c, &sideband_wrong, attr->sample_id_all ? attr->sample_type : 0,
		     &record->sample, &band->origin);
	band->origin.earliest = record->sample.time;
}

void judge_ending(struct check *c, const struct event *event,
		  const struct perf_event_header *record)
{
	const uint64_t *words = (const void *)record;

	EXPECT_EQ(c, &sideband_wrong, words[record->size / sizeof(*words) - 1],
		  id_of_event(c, event), "a record of type %u does not end with its event's id",
		  record->type);
}

void judge_subject(struct check *c, const struct record *record, pid_t pid, pid_t tid)
{
	/* A task that is on its way out has the ids -1, in a field that is unsigned. */
	EXPECT_EQ(c, &sideband_wrong, record->pid, (uint32_t)pid,
		  "a record of type %u has the wrong pid", record->type);
	EXPECT_EQ(c, &sideband_wrong, record->tid, (uint32_t)tid,
		  "a record of type %u has the wrong tid", record->type);
}

void judge_task_record(struct check *c, const struct record *record, pid_t pid, pid_t tid,
		       pid_t parent)
{
	judge_subject(c, record, pid, tid);
	EXPECT_EQ(c, &sideband_wrong, record->ppid, parent,
		  "a record of type %u names the wrong parent", record->type);
	/* The kernel reads the clock for the trailer first. */
	EXPECT(c, &sideband_wrong,
	       record->time >= record->sample.time && record->time <= clock_ns(CLOCK_REALTIME),
	       "the time in a record of type %u is not on the event's clock", record->type);
}

const struct record *expect_record(struct check *c, struct sideband *band, uint32_t type,
				   uint16_t misc)
{
	const struct record *record = take_only_record(c, &sideband_wrong, &band->event, type);

	EXPECT_EQ(c, &sideband_wrong, record->misc, misc, "a record of type %u has the wrong misc",
		  type);
	judge_trailer(c, band, record);
	return record;
}

void expect_no_record(struct check *c, struct sideband *band, const char *of_what)
{
	EXPECT_EQ(c, &sideband_wrong, take_records(c, &band->event).count, 0,
		  "there is a record of %s", of_what);
}

void judge_mapping(struct check *c, const struct record *record, const void *address, size_t length,
		   uint64_t offset, const char *name)
{
	judge_subject(c, record, getpid(), gettid());
	EXPECT_EQ(c, &sideband_wrong, record->address, (uintptr_t)address,
		  "a map record has the wrong address");
	EXPECT_EQ(c, &sideband_wrong, record->length, length, "a map record has the wrong length");
	EXPECT_EQ(c, &sideband_wrong, record->offset, offset, "a map record has the wrong offset");
	EXPECT_TEXT(c, &sideband_wrong, record->name, name, "a map record has the wrong name");
}
