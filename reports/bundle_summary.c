#include "reports/bundle.h"

#include "reports/account.h"
#include "reports/plan.h"

#include <stdlib.h>

enum { MAIL_WIDTH = 72, FAULTS_TOLD = 10, NOTES_TOLD = 5 };

static void put_host(const struct page *page, const struct report *report)
{
	static const char *const facts[][2] = {
		{ "Kernel", "kernel" },	   { "Build", "kernel_build" },	 { "Arch", "arch" },
		{ "perf", "perf" },	   { "System", "distribution" }, { "CPU", "cpu" },
		{ "Under", "hypervisor" }, { "Inside", "container" }
	};
	const json_t *taint = json_object_get(report->host, "taint"),
		     *root = json_object_get(report->host, "root");

	for (size_t i = 0; i < sizeof(facts) / sizeof(facts[0]); i++)
		if (report_fact(report, facts[i][1]))
			page_field(page, facts[i][0], "%s", report_fact(report, facts[i][1]));
	if (taint)
		page_field(page, "Taint", "%lld", json_integer_value(taint));
	if (root)
		page_field(page, "Run as", "%s", json_is_true(root) ? "root" : "an ordinary user");
}

static void put_fault(const struct page *page, const struct report *report,
		      const struct remedy *remedy)
{
	const struct cause cause = report_cause(report, remedy->id);
	char axes[AXES_TEXT_SIZE];

	putc('\n', page->out);
	page_paragraph(page, "", "FAIL %s (%s): %s", cause.id, layer_names[cause.layer],
		       cause.summary);
	page_field(page, "Cell", "%s (%s)", remedy->example->id,
		   axes_text(remedy->example->axes, axes));
	if (remedy->cells > 1)
		page_field(page, "", "and %zu more", remedy->cells - 1);
	page_field(page, "Evidence", "%s", remedy->evidence);
	if (remedy->evidence == remedy->example->evidence[0])
		account_comparison(page, remedy->example);
}

static void put_causes(const struct page *page, const struct report *report)
{
	const struct plan plan = plan_make(report, ORDER_BY_GAIN);
	size_t faults = 0, obstacles = 0;

	for_each_remedy(remedy, &plan)
		if (remedy->failures && faults++ < FAULTS_TOLD)
			put_fault(page, report, remedy);
	if (faults > FAULTS_TOLD)
		fprintf(page->out, "\nThe report has %zu more causes of failure.\n",
			faults - FAULTS_TOLD);
	for_each_remedy(remedy, &plan) {
		if (remedy->failures)
			continue;
		if (!obstacles++)
			putc('\n', page->out);
		page_field(page, obstacles == 1 ? "Blocked" : "", "%s (%zu)", remedy->id,
			   remedy->cells);
	}
	free(plan.remedies);
}

static void put_notes(const struct page *page, const struct report *report)
{
	size_t told = 0;

	for_each_result(result, report)
		if (result->verdict == VERDICT_ERROR && result->stage != STAGE_WAITING &&
		    told++ < NOTES_TOLD)
			page_field(page, "Error", "%s: %s", result->id, result->evidence[0]);
	for (size_t i = 0; i < json_array_size(report->findings) && i < NOTES_TOLD; i++)
		page_field(page, "Note", "%s",
			   json_string_value(
				   json_object_get(json_array_get(report->findings, i), "text")));
}

void bundle_put_summary(FILE *out, const struct report *report)
{
	const struct conclusion conclusion = account_conclusion(report);
	const struct page page = { .out = out, .width = MAIL_WIDTH };

	page_paragraph(&page, "", "perfcheck %s. %s: %s.",
		       json_string_value(json_object_get(report->json, "perfcheck")) ?: "?",
		       conclusion.words, conclusion.totals);
	putc('\n', out);
	put_host(&page, report);
	put_causes(&page, report);
	put_notes(&page, report);
	putc('\n', out);
	page_paragraph(
		&page, "",
		"The attached bundle has the whole report, and under cells/ a way to reproduce each failure.");
}
