/*
 * fix: a script or a config fragment for a report's causes. The report may be a stranger's, so it
 * only picks from perfcheck's own table: none of its text is printed.
 */
#include "runner/commands.h"

#include "cases/causes/causes.h"
#include "probes/text.h"
#include "reports/plan.h"
#include "runner/criteria.h"
#include "runner/output.h"
#include "runner/run.h"

#include <stdio.h>
#include <string.h>

/* Its own table's cause, with the fixes that suit the report's host. */
static struct cause own_cause(const struct report *report, const struct remedy *remedy)
{
	return cause_fitted(cause_find(remedy->id), report->host);
}

/* Returns whether it left out any, which only another version of perfcheck knows. */
static bool keep_known(struct plan *plan)
{
	const size_t before = plan->count;

	plan->count = 0;
	for (size_t i = 0; i < before; i++)
		if (cause_find(plan->remedies[i].id))
			plan->remedies[plan->count++] = plan->remedies[i];
	return plan->count < before;
}

/* The one that the script applies: the first that is done in a shell, or NULL. */
static const struct fix *chosen_fix(const struct cause *cause)
{
	for_each_fix(fix, cause)
		if (fix->kind == FIX_COMMAND || fix->kind == FIX_SYSCTL)
			return fix;
	return NULL;
}

static void put_remedy(const struct page *page, const struct remedy *remedy,
		       const struct cause *cause)
{
	fprintf(page->out, "\n# %s (%s), %zu cell%s\n", cause->id, layer_names[cause->layer],
		remedy->cells, remedy->cells == 1 ? "" : "s");
	page_paragraph(page, "", "%s", cause->summary);
	for_each_fix(fix, cause) {
		page_paragraph(page, fix == cause->fixes ? "Fix: " : "Or:  ", "%s", fix->text);
		if (fix->persist)
			page_paragraph(page, "     ", "To keep it: %s", fix->persist);
		if (fix->exposes)
			page_paragraph(page, "     ", "It exposes: %s", fix->exposes);
		if (fix == chosen_fix(cause) && fix->capability)
			page_paragraph(page, "     ", "The shell at the end does this.");
		else if (fix->paste)
			page_verbatim(page, fix == chosen_fix(cause) ? "" : "#        ",
				      fix->paste);
	}
}

/* A shell takes over the terminal, so there is one for all capabilities, and it comes last. */
static void put_capable_shell(const struct page *page, const struct report *report,
			      const struct plan *plan)
{
	char list[256] = "";

	for_each_remedy(remedy, plan) {
		const struct cause cause = own_cause(report, remedy);
		const struct fix *fix = chosen_fix(&cause);
		const char *capability = fix ? fix->capability : NULL;

		if (capability && !strstr(list, capability))
			TEXT_ADD(list, "%s%s", list[0] ? ",+" : "", capability);
	}
	if (list[0])
		fprintf(page->out, "\n# Profile from this shell.\n" CAPABLE_SHELL("%s") "\n", list,
			list);
}

static void put_script(const struct page *page, const struct report *report,
		       const struct plan *plan)
{
	fputs("#!/bin/sh\n", page->out);
	page_paragraph(
		page, "", "%s",
		plan->count ?
			"From perfcheck fix, which has applied none of it. Causes come in the order to fix them, and each one's least privileged fix first. Read it, and then run it in the shell that is to profile, with \". ./FILE\". What is commented out is another way, or is not done in a shell." :
			"perfcheck found nothing to fix.");
	for_each_remedy(remedy, plan) {
		const struct cause cause = own_cause(report, remedy);

		put_remedy(page, remedy, &cause);
	}
	put_capable_shell(page, report, plan);
}

static void put_fragment(const struct page *page, const struct report *report,
			 const struct plan *plan)
{
	json_auto_t *seen = json_object();

	page_paragraph(page, "", "From perfcheck fix, for scripts/kconfig/merge_config.sh.");
	for_each_remedy(remedy, plan) {
		const struct cause cause = own_cause(report, remedy);

		plan_put_kconfig(page->out, &cause, seen);
	}
	if (!json_object_size(seen))
		page_paragraph(page, "", "The kernel's configuration needs no change.");
}

static bool write_fixes(const struct options *options, const struct report *report)
{
	struct destination to;
	struct plan plan;
	bool any_unknown;

	if (!output_open(&to, options->output))
		return false;
	plan = plan_make(report, ORDER_TO_APPLY);
	any_unknown = keep_known(&plan);
	to.page.margin = "# ";
	(options->kconfig ? put_fragment : put_script)(&to.page, report, &plan);
	if (any_unknown)
		page_paragraph(
			&to.page, "",
			"The report also names causes that only another version of perfcheck knows.");
	free(plan.remedies);
	return output_close(&to);
}

int command_fix(const struct options *options)
{
	struct report report;
	bool written;

	if (options->operand_count && (options->given & (TAKES_FILTERS | TAKES_RUNNING)))
		usage_error("a stored report takes no filters and runs nothing");
	if (!output_is_possible(options->output))
		return STATUS_ERROR;
	if (options->operand_count)
		report = criteria_load_report(options->operands[0], options);
	else
		run_matrix(options, NULL, &report);
	/* A report that names no place gets the fixes for a plain one. */
	if (!report_fact(&report, "place"))
		json_object_set_new(report.host, "place", json_string("host"));
	written = write_fixes(options, &report);
	report_free(&report);
	return written ? STATUS_OK : STATUS_ERROR;
}
