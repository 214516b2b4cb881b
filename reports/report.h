/* A whole report: its JSON, which is the record, and a checked view of it for the renderers. */
#pragma once

#include "reports/cause.h"
#include "reports/result.h"

enum { REPORT_FORMAT = 1, REPORT_ERROR_SIZE = 256 };

enum status {
	STATUS_OK = 0,
	STATUS_FAIL = 1,
	STATUS_NOTHING_SHOWN = 4,
	STATUS_USAGE = 64,
	STATUS_ERROR = 99,
	/* git bisect run skips the commit on the first, and gives up on the second. */
	STATUS_BISECT_SKIP = 125,
	STATUS_BISECT_USAGE = 128,
};

struct report {
	json_t *json;
	/* Parts of @json. Each finding is an object with a "text". */
	json_t *host, *findings;
	/* NULL unless it was compared with a baseline. */
	json_t *changes;
	/* In result_compare()'s order. */
	struct result *results;
	size_t result_count;
	size_t totals[VERDICTS];
	json_int_t ms;
	/* The run was cut short. */
	bool unfinished;
};

#define for_each_result(result, report)                       \
	for (const struct result *result = (report)->results; \
	     result < (report)->results + (report)->result_count; result++)

/* Takes over @json. On failure it frees it and says why in @error. */
bool report_from_json(struct report *report, json_t *json, char error[REPORT_ERROR_SIZE]);
void report_free(struct report *report);

/* Parts of that, for what reads or changes a report. The first only says why, and is false. */
bool report_refuse(char error[REPORT_ERROR_SIZE], const char *format, ...)
	__attribute__((format(printf, 2, 3)));
bool report_check_format(const json_t *json, char error[REPORT_ERROR_SIZE]);
bool report_take_changes(struct report *report, char error[REPORT_ERROR_SIZE]);

/* Its result for the same id and axes as @cell, or NULL. */
struct result *report_find(const struct report *report, const struct result *cell);
/* The machine's name, or NULL. */
const char *report_label(const struct report *report);
/* For an id that one of its results names. */
struct cause report_cause(const struct report *report, const char *id);
/* A string in "host", or NULL. */
const char *report_fact(const struct report *report, const char *name);

/* For a member of "changes". */
enum change change_kind(const json_t *change);
/* Only its id and axes; the id is NULL if either is missing. */
struct result change_cell(const json_t *change);
size_t report_count_changes(const struct report *report, enum change kind);

/* Whether @result, one of its own, gives it the status STATUS_FAIL. */
bool report_is_failed_by(const struct report *report, const struct result *result);
enum status report_status(const struct report *report);
