#include "runner/compose.h"

#include "reports/printable.h"
#include "runner/redaction.h"
#include "runner/refusal.h"
#include "runner/repeat.h"
#include "runner/secrets.h"
#include "runner/version.h"

json_t *compose_result(const struct cell *cell)
{
	const struct outcome *outcome = &cell->outcome;
	const bool compared = outcome->verdict == VERDICT_FAIL && outcome->expected[0];
	struct result result = {
		.id = cell->test->id,
		.axes = cell->axes,
		.verdict = outcome->verdict,
		.cause_count = outcome->cause_count,
		.expected = compared ? outcome->expected : NULL,
		.observed = compared ? outcome->observed : NULL,
		.refusal = refusal_to_json(&outcome->refusal),
		.opens_event = cell->axes.route == ROUTE_KERNEL || !cell->test->perf_opens_nothing,
		.transcript = cell->transcript,
		.runs = repeat_to_json(cell),
		.flaky = repeat_is_flaky(cell),
		.ms = cell->ms,
	};
	json_t *json;

	for (size_t i = 0; i == 0 || i < outcome->cause_count; i++) {
		result.causes[i] = i < outcome->cause_count ? outcome->causes[i]->id : NULL;
		result.evidence[i] = outcome->evidence[i];
	}
	json = redaction_of_result(result);
	json_decref(result.refusal);
	json_decref(result.runs);
	return json;
}

void compose_finding(json_t *findings, const char *kind, const char *text)
{
	json_array_append_new(findings, json_pack("{s:o, s:o}", "kind", printable_json(CLEAN(kind)),
						  "text", printable_json(CLEAN(text))));
}

json_t *compose_findings(const struct session *session)
{
	json_t *findings = json_array();

	for (size_t i = 0; i < session->log.count; i++)
		compose_finding(
			findings, "kernel-warning",
			FORMAT("during the run, but in no cell's task, the kernel logged: %s",
			       CLEAN_LINE(session->log.warnings[i].headline)));
	if (session->log.fd < 0)
		compose_finding(
			findings, "log-unwatched",
			"the kernel's log cannot be read here, so a warning would have gone unseen");
	if (session->probes_left)
		compose_finding(
			findings, "probes-left",
			"the kernel would not delete a probe of this run; the next run will try again");
	return findings;
}

static void add_causes(json_t *causes, json_t *json, const json_t *host)
{
	struct result result;

	result_from_json(&result, json);
	for (size_t i = 0; i < result.cause_count; i++) {
		const struct cause fitted = cause_fitted(cause_find(result.causes[i]), host);

		if (!json_object_get(causes, fitted.id))
			json_object_set_new(causes, fitted.id, cause_to_json(&fitted));
	}
}

void compose_report(struct report *report, json_t *host, json_t *results, json_t *findings,
		    long long ms)
{
	json_t *causes = json_object(), *json;
	char error[REPORT_ERROR_SIZE];

	for (size_t i = 0; i < json_array_size(results); i++)
		add_causes(causes, json_array_get(results, i), host);
	json = json_pack("{s:i, s:s, s:O, s:O, s:o, s:O, s:I}", "format", REPORT_FORMAT,
			 "perfcheck", PERFCHECK_VERSION, "host", host, "results", results, "causes",
			 causes, "findings", findings, "ms", (json_int_t)ms);
	if (!report_from_json(report, json, error)) {
		complain("no report: %s", error);
		exit(STATUS_ERROR);
	}
}
