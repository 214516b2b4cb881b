#include "reports/fleet.h"

#include "reports/account.h"
#include "reports/memory.h"
#include "reports/plan.h"

#include <stdlib.h>
#include <string.h>

void fleet_begin(struct fleet *fleet, size_t most)
{
	*fleet = (struct fleet){ .machines = allocate(most, sizeof(*fleet->machines)),
				 .kinds = json_array(),
				 .causes = json_object(),
				 .labels = json_object(),
				 .kind_of_cases = json_object() };
}

void fleet_free(struct fleet *fleet)
{
	for (size_t i = 0; i < fleet->count; i++)
		json_decref(fleet->machines[i].json);
	free(fleet->machines);
	json_decref(fleet->kinds);
	json_decref(fleet->causes);
	json_decref(fleet->labels);
	json_decref(fleet->kind_of_cases);
}

enum verdict fleet_verdict(const json_t *verdict)
{
	return name_index(verdict_names, json_string_value(verdict));
}

/* The second "lab" is "lab-2". */
static json_t *unique_label(struct fleet *fleet, const char *label)
{
	json_t *uses = json_object_get(fleet->labels, label), *unique = json_string(label);

	while (json_object_get(fleet->labels, json_string_value(unique))) {
		json_decref(unique);
		json_integer_set(uses, json_integer_value(uses) + 1);
		unique = json_sprintf("%s-%lld", label, json_integer_value(uses));
	}
	json_object_set_new(fleet->labels, json_string_value(unique), json_integer(1));
	return unique;
}

/* Equal for machines that are alike. For each case: a digit for its gravest verdict, the id's
 * length, and the id. */
static char *summarise(const struct report *report)
{
	const struct result *last = report->results + report->result_count - 1;
	enum verdict gravest = VERDICT_SKIP;
	struct capture summary;

	capture_begin(&summary);
	for_each_result(result, report) {
		if (verdict_is_graver(result->verdict, gravest))
			gravest = result->verdict;
		if (result == last || strcmp(result->id, result[1].id) != 0) {
			fprintf(summary.page.out, "%d%zu %s", gravest, strlen(result->id),
				result->id);
			gravest = VERDICT_SKIP;
		}
	}
	return capture_end(&summary);
}

static json_t *cases_of(char *summary)
{
	json_t *cases = json_object(), *names = json_array();

	for (enum verdict verdict = 0; verdict < VERDICTS; verdict++)
		json_array_append_new(names, json_string(verdict_names[verdict]));
	while (*summary) {
		json_t *verdict = json_array_get(names, *summary - '0');
		const size_t length = strtoul(summary + 1, &summary, 10);

		json_object_setn(cases, summary + 1, length, verdict);
		summary += 1 + length;
	}
	json_decref(names);
	return cases;
}

static size_t find_kind(struct fleet *fleet, const struct report *report)
{
	char *summary = summarise(report);
	const json_t *known = json_object_get(fleet->kind_of_cases, summary);
	const size_t kind =
		known ? (size_t)json_integer_value(known) : json_array_size(fleet->kinds);

	if (!known) {
		json_object_set_new(fleet->kind_of_cases, summary, json_integer((json_int_t)kind));
		json_array_append_new(fleet->kinds, json_pack("{s:[], s:o}", "machines", "cases",
							      cases_of(summary)));
	}
	free(summary);
	return kind;
}

static bool has(const json_t *list, const json_t *wanted)
{
	for (size_t i = 0; i < json_array_size(list); i++)
		if (json_equal(json_array_get(list, i), wanted))
			return true;
	return false;
}

/* Each report has the fixes that suit its own host, so they are pooled. */
static void add_cause(struct fleet *fleet, const struct cause *cause, json_t *label)
{
	json_auto_t *own = cause_to_json(cause);
	json_t *pooled = json_object_get(fleet->causes, cause->id) ?: own, *fix;
	json_t *fixes = json_object_get(pooled, "fixes");
	size_t i;

	if (pooled == own) {
		json_object_set_new(own, "machines", json_array());
		json_object_set(fleet->causes, cause->id, own);
	}
	json_array_foreach(json_object_get(own, "fixes"), i, fix)
		if (json_array_size(fixes) < MAX_FIXES && !has(fixes, fix))
			json_array_append(fixes, fix);
	json_array_append(json_object_get(pooled, "machines"), label);
}

void fleet_add(struct fleet *fleet, const struct report *report, const char *label)
{
	const struct conclusion conclusion = account_conclusion(report);
	const struct plan plan = plan_make(report, ORDER_BY_GAIN);
	struct machine_record *machine = &fleet->machines[fleet->count++];
	json_t *name = unique_label(fleet, label),
	       *words = json_sprintf("%s: %s", conclusion.words, conclusion.totals), *kind;

	*machine = (struct machine_record){ .label = json_string_value(name),
					    .conclusion = json_string_value(words),
					    .status = report_status(report),
					    .kind = find_kind(fleet, report) };
	kind = json_array_get(fleet->kinds, machine->kind);
	machine->cases = json_object_get(kind, "cases");
	machine->json =
		json_pack("{s:o, s:s*, s:s*, s:i, s:o, s:O}", "label", name, "kernel",
			  report_fact(report, "kernel"), "arch", report_fact(report, "arch"),
			  "status", machine->status, "conclusion", words, "cases", machine->cases);
	json_array_append(json_object_get(kind, "machines"), name);
	for_each_remedy(remedy, &plan) {
		const struct cause cause = report_cause(report, remedy->id);

		add_cause(fleet, &cause, name);
	}
	free(plan.remedies);
}

enum status fleet_status(const struct fleet *fleet)
{
	static const enum status gravest_first[] = { STATUS_FAIL, STATUS_ERROR,
						     STATUS_NOTHING_SHOWN };

	for (size_t rank = 0; rank < sizeof(gravest_first) / sizeof(gravest_first[0]); rank++)
		for (size_t i = 0; i < fleet->count; i++)
			if (fleet->machines[i].status == gravest_first[rank])
				return gravest_first[rank];
	return STATUS_OK;
}

json_t *fleet_to_json(const struct fleet *fleet)
{
	json_t *machines = json_array();

	for (size_t i = 0; i < fleet->count; i++)
		json_array_append(machines, fleet->machines[i].json);
	return json_pack("{s:i, s:o, s:O}", "fleet", 1, "machines", machines, "causes",
			 fleet->causes);
}
