#include "reports/partial.h"

#include <ctype.h>
#include <string.h>

bool partial_is_heading(const json_t *json)
{
	return json_is_true(json_object_get(json, "partial"));
}

/* NULL if @json names no cell. */
static json_t *key_of(const json_t *json)
{
	const struct result cell = change_cell(json);
	char axes[AXES_TEXT_SIZE];

	return cell.id ? json_sprintf("%s (%s)", cell.id, axes_text(cell.axes, axes)) : NULL;
}

/* Takes over @result. Only the heading may bring a new cell. */
static bool place(json_t *results, json_t *result, bool may_add)
{
	json_auto_t *key = key_of(result);

	if (key && (may_add || json_object_get(results, json_string_value(key))))
		return json_object_set_new(results, json_string_value(key), result) == 0;
	json_decref(result);
	return false;
}

static json_t *unfinished(const json_t *cell, enum stage stage)
{
	json_t *result = json_deep_copy(cell);

	json_object_update_new(result,
			       json_pack("{s:s, s:s, s:s}", "verdict", "error", "unfinished",
					 stage_names[stage], "evidence",
					 stage == STAGE_RUNNING ?
						 "the run ended while this cell was running" :
						 "the run ended before this cell started"));
	return result;
}

static bool take_line(json_t *report, json_t *results, json_t *line)
{
	json_t *started = json_object_get(line, "started"), *result, *causes, *ms;

	if (started)
		return place(results, unfinished(started, STAGE_RUNNING), false);
	return !json_unpack(line, "{s:o, s:o, s:o}", "result", &result, "causes", &causes, "ms",
			    &ms) &&
	       !json_object_update(json_object_get(report, "causes"), causes) &&
	       !json_object_set(report, "ms", ms) && place(results, json_incref(result), false);
}

/* What is no object and has no newline after it was being written as the run ended. */
static bool take_lines(json_t *report, json_t *results, const char *text, size_t size, char *error)
{
	for (size_t number = 2;; number++) {
		json_error_t problem;
		json_auto_t *line = NULL;

		for (; size && isspace((unsigned char)*text); size--)
			text++;
		line = json_loadb(text, size, JSON_REJECT_DUPLICATES | JSON_DISABLE_EOF_CHECK,
				  &problem);
		if (!line && !memchr(text, '\n', size))
			return true;
		if (!take_line(report, results, line))
			return report_refuse(error, "line %zu of this partial report is damaged",
					     number);
		text += problem.position;
		size -= problem.position;
	}
}

json_t *partial_assemble(json_t *heading, const char *lines, size_t size,
			 char error[REPORT_ERROR_SIZE])
{
	json_auto_t *report = json_copy(heading), *results = json_object();
	json_t *cells = json_object_get(heading, "cells"), *cell, *list = json_array();
	const char *key;
	size_t i;

	json_object_del(report, "partial");
	json_object_del(report, "cells");
	json_object_update_new(report, json_pack("{s:b, s:o, s:{}}", "unfinished", true, "results",
						 list, "causes"));
	if (!report_check_format(heading, error))
		return NULL;
	json_array_foreach(cells, i, cell) {
		if (!place(results, unfinished(cell, STAGE_WAITING), true)) {
			report_refuse(error, "entry %zu of \"cells\" names no cell", i + 1);
			return NULL;
		}
	}
	if (!take_lines(report, results, lines, size, error))
		return NULL;
	json_object_foreach(results, key, cell)
		json_array_append(list, cell);
	return json_incref(report);
}
