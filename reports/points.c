#include "reports/points.h"

#include "reports/account.h"
#include "reports/fleet.h"
#include "reports/memory.h"
#include "reports/printable.h"

#include <ctype.h>
#include <stdlib.h>

static struct points points_for(size_t most, const char *title, json_int_t ms)
{
	struct points points = { .at = allocate(most + 1, sizeof(*points.at)),
				 .title = printable_copy("%s", title),
				 .ms = ms };

	return points;
}

static void add(struct points *points, struct point point)
{
	points->at[points->count++] = point;
	points->totals[point.grade]++;
}

/* Any other character becomes "_XX", so that what differed still does. */
char *point_name(const char *id, const struct axes *axes)
{
	struct capture name;

	capture_begin(&name);
	for (const unsigned char *at = (const unsigned char *)id; *at; at++)
		fprintf(name.page.out,
			isalnum(*at) || *at == '.' ||
					(*at == '-' && at > (const unsigned char *)id) ?
				"%c" :
				"_%02x",
			*at);
	if (axes)
		fprintf(name.page.out, ".%s.%s.%s", route_names[axes->route], abi_names[axes->abi],
			privilege_names[axes->privilege]);
	return capture_end(&name);
}

static enum grade grade_of(const struct report *report, const struct result *result)
{
	if (report_is_failed_by(report, result))
		return GRADE_FAIL;
	switch (result->verdict) {
	case VERDICT_PASS:
		return GRADE_PASS;
	case VERDICT_FAIL:
		return GRADE_KNOWN;
	case VERDICT_ERROR:
		return GRADE_ERROR;
	default:
		return GRADE_SKIP;
	}
}

static struct point point_of_result(const struct report *report, const struct result *result)
{
	return (struct point){
		.name = point_name(result->id, &result->axes),
		.suite = point_name(result->id, NULL),
		.grade = grade_of(report, result),
		.reason = printable_copy(
			"%s%s: %s", result->flaky ? "flaky " : "", verdict_names[result->verdict],
			result->cause_count ? result->causes[0] : result->evidence[0]),
		.detail = account_cell(report, result),
		.ms = result->ms,
		.is_fixed = result->change == CHANGE_FIXED,
		.stage = result->stage,
	};
}

/* For one that has no more to say than its reason. */
static struct point bare_point(const char *id, const struct axes *axes, enum grade grade,
			       const char *reason, enum stage stage)
{
	return (struct point){
		point_name(id, axes),	      point_name(id, NULL),	      grade,
		printable_copy("%s", reason), printable_copy("  %s", reason), .stage = stage
	};
}

struct points points_of_report(const struct report *report)
{
	char machine[ACCOUNT_SIZE];
	struct points points =
		points_for(report->result_count + json_array_size(report->changes) + 1,
			   account_machine(report, machine), report->ms);
	const struct conclusion conclusion = account_conclusion(report);
	struct capture notes;
	const json_t *json;
	size_t i;

	for_each_result(result, report)
		add(&points, point_of_result(report, result));
	json_array_foreach(report->changes, i, json) {
		const struct result cell = change_cell(json);

		if (!report_find(report, &cell))
			add(&points, bare_point(cell.id, &cell.axes, GRADE_FAIL,
						"the baseline has this cell, and this run does not",
						STAGE_DONE));
	}
	if (report->unfinished)
		add(&points, bare_point("perfcheck.finished", NULL, GRADE_ERROR,
					"the run was cut short", STAGE_RUNNING));

	capture_begin(&notes);
	json_array_foreach(report->findings, i, json)
		page_field(&notes.page, "Note", "%s",
			   json_string_value(json_object_get(json, "text")));
	page_paragraph(&notes.page, "  ", "%s: %s.", conclusion.words, conclusion.totals);
	points.notes = capture_end(&notes);
	return points;
}

static enum grade grade_of_status(enum status status)
{
	return status == STATUS_OK ? GRADE_PASS : status == STATUS_ERROR ? GRADE_ERROR : GRADE_FAIL;
}

static char *account_cases(const struct machine_record *machine)
{
	struct capture detail;
	const json_t *verdict;
	const char *id;

	capture_begin(&detail);
	page_paragraph(&detail.page, "  ", "%s", machine->conclusion);
	json_object_foreach(machine->cases, id, verdict)
		if (fleet_verdict(verdict) == VERDICT_FAIL ||
		    fleet_verdict(verdict) == VERDICT_ERROR)
			page_field(&detail.page, json_string_value(verdict), "%s", id);
	return capture_end(&detail);
}

struct points points_of_fleet(const struct fleet *fleet)
{
	struct points points = points_for(fleet->count, "One test for each machine", 0);

	for (const struct machine_record *machine = fleet->machines;
	     machine < fleet->machines + fleet->count; machine++)
		add(&points,
		    (struct point){ point_name(machine->label, NULL), point_name("machines", NULL),
				    grade_of_status(machine->status),
				    printable_copy("%s", machine->conclusion),
				    account_cases(machine), .stage = STAGE_DONE });
	points.notes = printable_copy("  %zu machines.", fleet->count);
	return points;
}

void points_free(struct points *points)
{
	for_each_point(point, points) {
		free(point->name);
		free(point->suite);
		free(point->reason);
		free(point->detail);
	}
	free(points->at);
	free(points->title);
	free(points->notes);
	*points = (struct points){ 0 };
}
