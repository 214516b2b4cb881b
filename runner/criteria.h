/* What the user holds a report to: the filters, the required cases and the baseline. */
#pragma once

#include "runner/options.h"

struct criteria {
	const struct options *options;
	/* Its JSON is NULL if there is none. */
	struct report baseline;
};

/* Loads a report that the user has named. One that cannot be read is a usage error. */
struct report criteria_load_report(const char *path, const struct options *options);

struct criteria criteria_load(const struct options *options);
void criteria_free(struct criteria *criteria);

/* Leaves out what the filters do, and notes the label, what is required and what has changed. @name
 * is the report's, for a complaint. */
void criteria_apply(const struct criteria *criteria, struct report *report, const char *name);
/* The same for a report of only some of a run's cells. */
void criteria_apply_to_part(const struct criteria *criteria, struct report *report);
