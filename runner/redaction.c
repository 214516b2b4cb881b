#include "runner/redaction.h"

#include "reports/printable.h"
#include "runner/secrets.h"

json_t *redaction_of_result(struct result result)
{
	json_auto_t *transcript = secrets_mask_lines(result.transcript);
	char evidence[MAX_REASONS][EVIDENCE_SIZE];
	const char *expected = CLEAN(result.expected ?: ""),
		   *observed = CLEAN(result.observed ?: "");

	for (size_t i = 0; i == 0 || i < result.cause_count; i++)
		result.evidence[i] = secrets_mask(evidence[i], EVIDENCE_SIZE, result.evidence[i]);
	result.expected = result.expected ? expected : NULL;
	result.observed = result.observed ? observed : NULL;
	result.transcript = transcript;
	return result_to_json(&result);
}

static void mask_field(json_t *object, const char *field)
{
	const char *text = json_string_value(json_object_get(object, field));

	if (text)
		json_object_set_new(object, field, printable_json(CLEAN(text)));
}

void redaction_again(struct report *report)
{
	json_t *json = json_incref(report->json), *finding;
	char error[REPORT_ERROR_SIZE];
	size_t i;

	secrets_learn_machine(report_fact(report, "arch") ?: "");
	for_each_result(result, report) {
		json_auto_t *console = secrets_mask_lines(result->console);
		struct result masked = *result;

		masked.console = console;
		json_object_update_new(result->json, redaction_of_result(masked));
	}
	json_array_foreach(report->findings, i, finding)
		mask_field(finding, "text");
	for_each_item(fact, STRINGS("kernel", "kernel_build", "perf"))
		mask_field(report->host, fact);
	report_free(report);
	if (!report_from_json(report, json, error))
		abort();
}
