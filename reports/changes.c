#include "reports/changes.h"

#include <string.h>

static bool is(const struct result *result, enum verdict verdict)
{
	return result && result->verdict == verdict;
}

static const char *cause_of(const struct result *result)
{
	return result && result->cause_count ? result->causes[0] : "";
}

/* No known failure excuses harm to the kernel that it did not do before. */
static bool newly_harms(const struct result *was, const struct result *now)
{
	static const char *const harms[] = { "kernel-warning", "kernel-crashed", "hung", NULL };

	return name_index(harms, cause_of(now)) >= 0 && name_index(harms, cause_of(was)) < 0;
}

/* Either may be NULL. */
static enum change classify(const struct result *was, const struct result *now)
{
	if (!now || (is(now, VERDICT_FAIL) && (!is(was, VERDICT_FAIL) || newly_harms(was, now))))
		return CHANGE_REGRESSED;
	/* No baseline excuses what is required. */
	if (now->required && !is(now, VERDICT_PASS))
		return CHANGE_REGRESSED;
	if (!was)
		return CHANGE_NEW;
	if (was->verdict == now->verdict && strcmp(cause_of(was), cause_of(now)) == 0)
		return CHANGE_NONE;
	/* An error says nothing about the kernel, and has an exit status of its own. */
	if (is(was, VERDICT_PASS) && !is(now, VERDICT_ERROR))
		return CHANGE_REGRESSED;
	return is(now, VERDICT_PASS) ? CHANGE_FIXED : CHANGE_OTHER;
}

static json_t *side(const struct result *result)
{
	return result ? json_pack("{s:s, s:s*}", "verdict", verdict_names[result->verdict], "cause",
				  result->causes[0]) :
			NULL;
}

static void note(json_t *changes, const struct result *was, const struct result *now)
{
	const struct result *cell = now ? now : was;
	const enum change change = classify(was, now);
	json_t *json;

	if (!cell || change == CHANGE_NONE)
		return;
	json = cell_to_json(cell->id, cell->axes);
	json_object_update_new(json, json_pack("{s:s, s:o*, s:o*}", "change", change_names[change],
					       "was", side(was), "now", side(now)));
	json_array_append_new(changes, json);
}

void changes_find(struct report *report, const struct report *baseline, cell_filter *is_wanted,
		  const void *context)
{
	const struct result *was = baseline->results, *was_end = was + baseline->result_count;
	const struct result *now = report->results, *now_end = now + report->result_count;
	json_t *changes = json_array();

	while (was < was_end || now < now_end) {
		const int order = was == was_end ? 1 :
				  now == now_end ? -1 :
						   result_compare(was, now);

		if (order >= 0 || is_wanted(was, context))
			note(changes, order <= 0 ? was : NULL, order >= 0 ? now : NULL);
		was += order <= 0;
		now += order >= 0;
	}
	json_object_set_new(report->json, "changes", changes);
	report_take_changes(report, (char[REPORT_ERROR_SIZE]){ 0 });
}
