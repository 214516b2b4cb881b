#include "runner/criteria.h"

#include "reports/changes.h"
#include "reports/printable.h"
#include "reports/reader.h"
#include "runner/filters.h"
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

	/* A job that is tried again would be held to its own failure. */
	if (options->baseline && options->save && output_is_same(options->baseline, options->save))
		usage_error("--save would replace the baseline %s", options->baseline);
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

/* Returns whether any cell matches. */
static bool mark_required(struct report *report, const char *pattern)
{
	bool any = false;

	for (struct result *result = report->results;
	     result < report->results + report->result_count; result++) {
		if (pattern_matches(pattern, result->id)) {
			any = result->required = true;
			json_object_set_new(result->json, "required", json_true());
		}
	}
	return any;
}

static bool passes(const struct result *cell, const void *filters)
{
	return filters_pass(filters, cell->id, cell->axes);
}

static bool no_cell(const struct result *cell, const void *unused)
{
	return false;
}

void criteria_apply_to_part(const struct criteria *criteria, struct report *report)
{
	for_each_item(pattern, criteria->options->required)
		mark_required(report, pattern);
	if (criteria->baseline.json)
		changes_find(report, &criteria->baseline, no_cell, NULL);
}

/* The tags of a case that is no more are unknown, but the same filters chose it for the baseline.
 */
static void compare(struct report *report, const struct report *baseline)
{
	const bool alike = json_equal(filters_of(report), filters_of(baseline));

	changes_find(report, baseline, passes, alike ? NULL : filters_of(report));
}

void criteria_apply(const struct criteria *criteria, struct report *report, const char *name)
{
	const struct options *options = criteria->options;

	if (!filters_apply(report, options))
		usage_error("the filters leave no cell of %s", name);
	for_each_item(pattern, options->required) {
		const char *missing = filters_overlook(filters_of(report), pattern);

		if (!mark_required(report, pattern) || missing)
			usage_error("--require %s: %s has no %s", pattern, name,
				    missing ?: "such case");
	}
	if (options->label)
		json_object_set_new(report->json, "label", printable_json(options->label));
	if (criteria->baseline.json)
		compare(report, &criteria->baseline);
}
