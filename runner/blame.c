#include "runner/blame.h"

#include "cases/causes/causes.h"
#include "runner/secrets.h"

#include <string.h>

bool blame_needs_control(const struct cell *cell, const struct outcome *outcome)
{
	return cell->axes.route == ROUTE_PERF && outcome->cause_count &&
	       outcome->causes[0]->presumed && cell->test->kernel &&
	       !cell->test->perf_opens_nothing;
}

void blame_apply_control(struct outcome *outcome, const struct outcome *control)
{
	const char *with_perf = FORMAT("%s", outcome->evidence[0]);

	if (control->verdict == VERDICT_PASS) {
		TEXT_ADD(outcome->evidence[0], "; the kernel route passes");
		return;
	}
	*outcome = *control;
	TEXT_SET(outcome->evidence[0], "%.300s; and on the kernel route: %s", with_perf,
		 control->evidence[0]);
}

void blame_warnings(struct outcome *outcome, struct kmsg *log, const char *task)
{
	const struct outcome before = *outcome;
	size_t kept = 0;

	for (size_t i = 0; i < log->count; i++) {
		if (strcmp(log->warnings[i].task, task) != 0) {
			log->warnings[kept++] = log->warnings[i];
		} else if (outcome->causes[0] != &kernel_warning) {
			*outcome = (struct outcome){ .refusal = before.refusal };
			outcome_add(outcome, &kernel_warning, "%s",
				    CLEAN_LINE(log->warnings[i].headline));
		}
	}
	log->count = kept;

	/* The warning explains a hang, a crash or a spent log; any other cause still stands. */
	for (size_t i = 0; i < before.cause_count; i++)
		if (before.causes[i] != &kernel_log_spent &&
		    before.causes[i]->layer != LAYER_UNKNOWN && !before.causes[i]->presumed)
			outcome_add(outcome, before.causes[i], "%s", before.evidence[i]);
}
