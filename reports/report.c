#include "reports/report.h"

#include "reports/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CAUSE_SIZE_LIMIT = 16 << 10 };

bool report_refuse(char error[REPORT_ERROR_SIZE], const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(error, REPORT_ERROR_SIZE, format, arguments);
	va_end(arguments);
	return false;
}

static int compare_results(const void *a, const void *b)
{
	return result_compare(a, b);
}

static bool check_causes(json_t *causes, char *error)
{
	struct cause cause;
	const char *id;
	json_t *json;

	json_object_foreach(causes, id, json) {
		const char *problem = cause_from_json(&cause, id, json);

		if (problem)
			return report_refuse(error, "cause \"%s\" %s", id, problem);
		/* Some formats repeat it for each of its cells. */
		if (json_dumpb(json, NULL, 0, JSON_COMPACT) > CAUSE_SIZE_LIMIT)
			return report_refuse(error, "cause \"%s\" is over the limit of %d KiB", id,
					     CAUSE_SIZE_LIMIT >> 10);
	}
	return true;
}

static bool take_results(struct report *report, json_t *results, json_t *causes, char *error)
{
	json_t *json;
	size_t i;

	report->results = allocate(json_array_size(results) + 1, sizeof(*report->results));
	json_array_foreach(results, i, json) {
		struct result *result = &report->results[report->result_count++];
		const char *problem = result_from_json(result, json);

		if (problem)
			return report_refuse(error, "result %zu %s", i + 1, problem);
		for (size_t j = 0; j < result->cause_count; j++)
			if (!json_object_get(causes, result->causes[j]))
				return report_refuse(
					error,
					"result %zu names the cause \"%s\", which is not under \"causes\"",
					i + 1, result->causes[j]);
		report->totals[result->verdict]++;
	}
	qsort(report->results, report->result_count, sizeof(*report->results), compare_results);
	for (i = 1; i < report->result_count; i++)
		if (result_compare(&report->results[i - 1], &report->results[i]) == 0)
			return report_refuse(error, "a cell of \"%s\" appears twice",
					     report->results[i].id);
	return true;
}

enum change change_kind(const json_t *change)
{
	const int kind =
		name_index(change_names, json_string_value(json_object_get(change, "change")));

	return kind < 0 ? CHANGE_OTHER : (enum change)kind;
}

struct result change_cell(const json_t *change)
{
	struct result cell = { .id = json_string_value(json_object_get(change, "id")) };

	if (!axes_from_json(&cell.axes, change))
		cell.id = NULL;
	return cell;
}

struct result *report_find(const struct report *report, const struct result *cell)
{
	return bsearch(cell, report->results, report->result_count, sizeof(*cell), compare_results);
}

bool report_take_changes(struct report *report, char error[REPORT_ERROR_SIZE])
{
	json_t *change;
	size_t i;

	report->changes = json_object_get(report->json, "changes");
	if (report->changes && !json_is_array(report->changes))
		return report_refuse(error, "\"changes\" is not a list");
	for (i = 0; i < report->result_count; i++)
		report->results[i].change = CHANGE_NONE;
	json_array_foreach(report->changes, i, change) {
		const struct result cell = change_cell(change);
		struct result *result = cell.id ? report_find(report, &cell) : NULL;

		if (!cell.id)
			return report_refuse(error, "change %zu names no cell", i + 1);
		if (result)
			result->change = change_kind(change);
	}
	return true;
}

bool report_check_format(const json_t *json, char error[REPORT_ERROR_SIZE])
{
	const json_int_t format = json_integer_value(json_object_get(json, "format"));

	if (format < 1)
		return report_refuse(error, "not a perfcheck report: it has no \"format\" number");
	if (format > REPORT_FORMAT)
		return report_refuse(
			error,
			"report format %lld needs a newer perfcheck; this one reads up to %d",
			format, REPORT_FORMAT);
	return true;
}

static bool take_apart(struct report *report, char *error)
{
	json_t *results, *causes, *finding;
	size_t i;

	if (!report_check_format(report->json, error))
		return false;
	report->unfinished = json_is_true(json_object_get(report->json, "unfinished"));
	if (json_unpack(report->json, "{s:o, s:o, s:o, s?o, s?I}", "host", &report->host, "results",
			&results, "causes", &causes, "findings", &report->findings, "ms",
			&report->ms) ||
	    !json_is_object(report->host) || !json_is_array(results) || !json_is_object(causes) ||
	    (report->findings && !json_is_array(report->findings)))
		return report_refuse(
			error,
			"not a perfcheck report: \"host\", \"results\", \"causes\", \"findings\" or \"ms\" is missing or of the wrong type");
	json_array_foreach(report->findings, i, finding)
		if (!json_is_string(json_object_get(finding, "text")))
			return report_refuse(error, "finding %zu has no text", i + 1);
	return check_causes(causes, error) && take_results(report, results, causes, error) &&
	       report_take_changes(report, error);
}

bool report_from_json(struct report *report, json_t *json, char error[REPORT_ERROR_SIZE])
{
	*report = (struct report){ .json = json };
	if (take_apart(report, error))
		return true;
	report_free(report);
	return false;
}

void report_free(struct report *report)
{
	json_decref(report->json);
	free(report->results);
	*report = (struct report){ 0 };
}

struct cause report_cause(const struct report *report, const char *id)
{
	struct cause cause;

	cause_from_json(&cause, id, json_object_get(json_object_get(report->json, "causes"), id));
	return cause;
}

const char *report_fact(const struct report *report, const char *name)
{
	return json_string_value(json_object_get(report->host, name));
}

const char *report_label(const struct report *report)
{
	return json_string_value(json_object_get(report->json, "label"));
}

size_t report_count_changes(const struct report *report, enum change kind)
{
	const json_t *change;
	size_t i, count = 0;

	json_array_foreach(report->changes, i, change)
		count += change_kind(change) == kind;
	return count;
}

bool report_is_failed_by(const struct report *report, const struct result *result)
{
	if (result->required && result->verdict != VERDICT_PASS)
		return true;
	return report->changes ? result->change == CHANGE_REGRESSED :
				 result->verdict == VERDICT_FAIL;
}

enum status report_status(const struct report *report)
{
	size_t faults = 0, with_events = 0, passed_with_events = 0;

	for_each_result(result, report) {
		faults += report_is_failed_by(report, result);
		with_events += result->opens_event;
		passed_with_events += result->opens_event && result->verdict == VERDICT_PASS;
	}
	if (faults || report_count_changes(report, CHANGE_REGRESSED))
		return STATUS_FAIL;
	if (report->totals[VERDICT_ERROR] || report->unfinished)
		return STATUS_ERROR;
	if (!report->totals[VERDICT_PASS] || (with_events && !passed_with_events))
		return STATUS_NOTHING_SHOWN;
	return STATUS_OK;
}
