/* A report as CI systems want it: a flat list of tests, each of which trips the gate or does not.
 */
#pragma once

#include "reports/report.h"

#include <stdio.h>

struct fleet;

/* From GRADE_FAIL on, they trip it. GRADE_KNOWN is a failure that the baseline has too. */
enum grade { GRADE_PASS, GRADE_SKIP, GRADE_KNOWN, GRADE_FAIL, GRADE_ERROR, GRADES };

struct point {
	/* Dotted words of letters, digits, '-' and '_'. No two points have the same name. */
	char *name, *suite;
	enum grade grade;
	/* One line, and all that is known. Both are printable. */
	char *reason, *detail;
	json_int_t ms;
	bool is_fixed;
	enum stage stage;
};

struct points {
	struct point *at;
	size_t count, totals[GRADES];
	/* Printable lines: what was checked, and what belongs to no point. */
	char *title, *notes;
	json_int_t ms;
};

#define for_each_point(point, points)                                                          \
	for (const struct point *point = (points)->at; point < (points)->at + (points)->count; \
	     point++)

/* The name of a cell, or with no @axes of a case. The caller frees it. */
char *point_name(const char *id, const struct axes *axes);

/* A point for each cell, and for each that has gone since the baseline. */
struct points points_of_report(const struct report *report);
/* A point for each machine. */
struct points points_of_fleet(const struct fleet *fleet);
void points_free(struct points *points);

void put_ktap(FILE *out, const struct points *points);
void put_junit(FILE *out, const struct points *points);
void put_ptest(FILE *out, const struct points *points);

/* The parts of put_ktap(), for results that come one by one. */
void ktap_begin(FILE *out, const char *title, size_t planned);
void ktap_put(FILE *out, const struct point *point, size_t number);
void ktap_end(FILE *out, const struct points *points);
/* Ends it short of its plan, because @point has failed after its line was written. */
void ktap_bail_out(FILE *out, const struct point *point);
