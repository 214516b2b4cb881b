/* Whether side-band records tell what a task did. */
#pragma once

#include "cases/sideband/steps.h"

extern const struct cause sideband_wrong;

/* That @record ends with the watched thread, its CPU and event, and a time since the last. */
void judge_trailer(struct check *c, struct sideband *band, const struct record *record);
/* For records that record_parse() does not know: an attr's fields, and the check of their effect.
 */
#define ENDING_WITH_ID .sample_id_all = 1, .sample_type = PERF_SAMPLE_IDENTIFIER
void judge_ending(struct check *c, const struct event *event,
		  const struct perf_event_header *record);
/* That its own fields name this task. */
void judge_subject(struct check *c, const struct record *record, pid_t pid, pid_t tid);
/* The fields that FORK and EXIT share. */
void judge_task_record(struct check *c, const struct record *record, pid_t pid, pid_t tid,
		       pid_t parent);
/* The ring must hold one record, of this type and misc and with a true trailer. */
const struct record *expect_record(struct check *c, struct sideband *band, uint32_t type,
				   uint16_t misc);
void expect_no_record(struct check *c, struct sideband *band, const char *of_what);

/* The fields that MMAP and MMAP2 share, for a mapping that the caller has just made. */
void judge_mapping(struct check *c, const struct record *record, const void *address, size_t length,
		   uint64_t offset, const char *name);
