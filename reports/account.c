#include "reports/account.h"

#include <string.h>

const char *account_machine(const struct report *report, char text[ACCOUNT_SIZE])
{
	const char *label = report_label(report), *perf = report_fact(report, "perf");

	snprintf(text, ACCOUNT_SIZE, "%s%sLinux %s on %s%s%s", label ?: "", label ? ": " : "",
		 report_fact(report, "kernel") ?: "?", report_fact(report, "arch") ?: "?",
		 perf ? ", perf " : "", perf ?: "");
	return text;
}

static struct conclusion conclude(const struct report *report)
{
	const enum status status = report_status(report);

	if (status == STATUS_FAIL && report->changes)
		return (struct conclusion){ "Regressions found", STYLE_RED };
	if (status == STATUS_FAIL)
		return (struct conclusion){ report->totals[VERDICT_FAIL] ?
						    "Faults found" :
						    "A required case did not pass",
					    STYLE_RED };
	if (status == STATUS_ERROR)
		return (struct conclusion){ "perfcheck could not finish", STYLE_MAGENTA };
	if (status == STATUS_NOTHING_SHOWN)
		return (struct conclusion){ "Profiling was not seen to work", STYLE_YELLOW };
	if (report->changes)
		return (struct conclusion){ "No regression", STYLE_GREEN };
	if (report->totals[VERDICT_BLOCKED])
		return (struct conclusion){ "Profiling works in part", STYLE_YELLOW };
	return (struct conclusion){ "Profiling works", STYLE_GREEN };
}

struct conclusion account_conclusion(const struct report *report)
{
	struct conclusion conclusion = conclude(report);
	char *const totals = conclusion.totals;

	for (enum verdict verdict = 0; verdict < VERDICTS; verdict++)
		if (report->totals[verdict] || verdict == VERDICT_PASS)
			snprintf(totals + strlen(totals), ACCOUNT_SIZE - strlen(totals), "%s%zu %s",
				 *totals ? ", " : "", report->totals[verdict],
				 verdict_names[verdict]);
	if (report->unfinished)
		snprintf(totals + strlen(totals), ACCOUNT_SIZE - strlen(totals), ", cut short");
	return conclusion;
}

void account_comparison(const struct page *page, const struct result *result)
{
	if (result->expected)
		page_field(page, "Expected", "%s", result->expected);
	if (result->observed)
		page_field(page, "Observed", "%s", result->observed);
}

void account_logs(const struct page *page, const struct result *result)
{
	page_lines(page, "  | ", result->transcript);
	page_lines(page, "  | ", result->console);
}

char *account_cell(const struct report *report, const struct result *result)
{
	struct capture capture;
	const struct page *page = &capture.page;

	capture_begin(&capture);
	if (result->change != CHANGE_NONE)
		page_field(page, "Baseline", "%s", change_names[result->change]);
	if (result->required && result->verdict != VERDICT_PASS)
		page_field(page, "Required", "to pass, and it is \"%s\"",
			   verdict_names[result->verdict]);
	for (size_t i = 0; i == 0 || i < result->cause_count; i++) {
		page_field(page, "Evidence", "%s", result->evidence[i]);
		if (i == 0)
			account_comparison(page, result);
		if (i < result->cause_count) {
			const struct cause cause = report_cause(report, result->causes[i]);

			page_field(page, "Cause", "%s (%s). %s", cause.id, layer_names[cause.layer],
				   cause.summary);
			page_fixes(page, &cause);
		}
	}
	account_logs(page, result);
	return capture_end(&capture);
}
