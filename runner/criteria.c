#include "runner/criteria.h"

#include "reports/changes.h"
#include "reports/printable.h"
#include "reports/reader.h"
#include "runner/filters.h"
#include "runner/matrix.h"
#include "runner/output.h"

#include <string.h>

struct report criteria_load_report(const char *path, const struct options *options)
{
	char error[REPORT_ERROR_SIZE];
	struct report report;

	if (strcmp(path, "-") != 0 && output_is_same(path, options->output))
		usage_error("the output would replace the %s %s",
			    path == options->baseline ? "baseline" : "report", path);
	if (!report_load(&report, path, error))
		usage_error("%s: %s", path, error);
	if (!filters_are_sound(&report))
		usage_error("%s: its \"filters\" are damaged, or over the limit of %d patterns",
			    path, MAX_STORED_PATTERNS);
	return report;
}

struct criteria criteria_load(const struct options *options)
{
	struct criteria criteria = { .options = options };

	if (options->baseline)
		criteria.baseline = criteria_load_report(options->baseline, options);
	/* What it does not know to pass could regress unseen. */
	if (criteria.baseline.unfinished)
		usage_error("%s: a run that was cut short cannot be a baseline", options->baseline);
	return criteria;
}

void criteria_free(struct criteria *criteria)
{
	report_free(&criteria->baseline);
}

static void mark_required(struct report *report, const char *const *patterns)
{
	for (struct result *result = report->results;
	     result < report->results + report->result_count; result++) {
		if (matrix_matches_any(result->id, patterns)) {
			result->required = true;
			json_object_set_new(result->json, "required", json_true());
		}
	}
}

static void apply(const struct criteria *criteria, struct report *report, cell_filter *is_missed,
		  const void *context)
{
	if (criteria->options->label)
		json_object_set_new(report->json, "label",
				    printable_json(criteria->options->label));
	mark_required(report, criteria->options->required);
	if (criteria->baseline.json)
		changes_find(report, &criteria->baseline, is_missed, context);
}

static bool no_cell(const struct result *cell, const void *unused)
{
	return false;
}

void criteria_apply_to_part(const struct criteria *criteria, struct report *report)
{
	apply(criteria, report, no_cell, NULL);
}

static bool has_match(const struct report *report, const char *pattern)
{
	for_each_result(result, report)
		if (matrix_matches_any(result->id, STRINGS(pattern)))
			return true;
	return false;
}

void criteria_apply(const struct criteria *criteria, struct report *report)
{
	filters_apply(report, criteria->options);
	for_each_item(pattern, criteria->options->required)
		if (!has_match(report, pattern))
			usage_error("--require %s: the report has no such case", pattern);
	apply(criteria, report, filters_let_through, report);
}
