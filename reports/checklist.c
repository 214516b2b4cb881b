#include "reports/checklist.h"

#include "reports/abilities.h"
#include "reports/account.h"
#include "reports/plan.h"
#include "reports/settings.h"

#include <stdlib.h>

static const char *cells_word(size_t count)
{
	return count == 1 ? "cell" : "cells";
}

static void put_settings(const struct document *document, const struct report *report,
			 const struct plan *plan)
{
	struct settings all[SETTINGS_KINDS];

	settings_gather(all, report, plan);
	for (const struct settings *one = all; one < all + SETTINGS_KINDS; one++) {
		if (*one->text) {
			document_heading(document, 3, "%s: %zu %s", one->title, one->cells,
					 cells_word(one->cells));
			document_paragraph(document, "%s", one->usage);
			document_code(document, one->text);
		}
		free(one->text);
	}
}

static void put_cause(const struct document *document, const struct report *report,
		      const struct remedy *remedy)
{
	const struct cause cause = report_cause(report, remedy->id);
	char axes[AXES_TEXT_SIZE];

	document_heading(document, 3, "%s (%s): %zu %s", cause.id, layer_names[cause.layer],
			 remedy->cells, cells_word(remedy->cells));
	document_paragraph(document, "%s", cause.summary);
	document_paragraph(document, "Seen in %s (%s): %s", remedy->example->id,
			   axes_text(remedy->example->axes, axes), remedy->evidence);
	document_fixes(document, &cause);
}

static json_t *list_changes(const struct report *report)
{
	json_t *items = json_array();
	const json_t *change;
	size_t i;

	json_array_foreach(report->changes, i, change) {
		const struct result cell = change_cell(change);
		char axes[AXES_TEXT_SIZE], name[ACCOUNT_SIZE];

		snprintf(name, sizeof(name), "%s (%s)", cell.id, axes_text(cell.axes, axes));
		item_add(items,
			 (struct item){ MARK_NONE, name, change_names[change_kind(change)] });
	}
	return items;
}

static json_t *list_notes(const struct report *report)
{
	json_t *items = json_array();
	const json_t *finding;
	size_t i;

	for_each_result(result, report)
		if (result->stage != STAGE_WAITING &&
		    (result->verdict == VERDICT_ERROR ||
		     (result->required && result->verdict != VERDICT_PASS)))
			item_add(items,
				 (struct item){ MARK_NONE, result->id, result->evidence[0] });
	json_array_foreach(report->findings, i, finding)
		item_add(items,
			 (struct item){ MARK_NONE,
					json_string_value(json_object_get(finding, "text")) });
	return items;
}

static void put_section(const struct document *document, const char *title, json_t *items)
{
	if (json_array_size(items))
		document_heading(document, 2, "%s", title);
	document_list(document, items);
}

void checklist_put(const struct document *document, const struct report *report)
{
	const struct conclusion conclusion = account_conclusion(report);
	const struct plan plan = plan_make(report, ORDER_BY_GAIN);
	const json_t *root = json_object_get(report->host, "root");
	char machine[ACCOUNT_SIZE];

	document_heading(document, 1, "%s", account_machine(report, machine));
	document_paragraph(
		document, "%s: %s.%s", conclusion.words, conclusion.totals,
		!root ? "" :
		json_is_true(root) ?
			" Checked as root." :
			" Checked as an ordinary user, so all of it speaks of that user.");
	put_section(document, "Since the baseline", list_changes(report));
	put_section(document, "What you can do here", abilities_list(report));
	document_heading(document, 2, "What is left to do");
	document_paragraph(
		document, "%s",
		plan.count ?
			"What helps the most cells comes first. A cell may need more than one change." :
			"No cell names a cause to fix.");
	put_settings(document, report, &plan);
	for_each_remedy(remedy, &plan)
		put_cause(document, report, remedy);
	put_section(document, "Notes", list_notes(report));
	free(plan.remedies);
}
