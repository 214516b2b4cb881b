/*
 * Flat KTAP 1, in the subset on which prove and kunit.py agree. Both would take a directive from
 * anywhere in a result's line, so outside text goes only after SKIP, and in indented comments.
 */
#include "reports/points.h"

#include "reports/page.h"

static void put_comment(FILE *out, const char *text)
{
	page_verbatim(&(struct page){ .out = out }, "#", text);
}

void ktap_begin(FILE *out, const char *title, size_t planned)
{
	fprintf(out, "KTAP version 1\n1..%zu\n#  %s\n", planned, title);
}

void ktap_put(FILE *out, const struct point *point, size_t number)
{
	static const char *const directives[GRADES] = { "", " # SKIP ", " # XFAIL", "",
							" # ERROR" };

	if (point->grade >= GRADE_KNOWN || point->is_fixed)
		put_comment(out, point->detail);
	fprintf(out, "%sok %zu %s%s%s\n", point->grade >= GRADE_FAIL ? "not " : "", number,
		point->name, directives[point->grade],
		point->grade == GRADE_SKIP ? point->reason : "");
}

/* As kselftest has it. */
void ktap_end(FILE *out, const struct points *points)
{
	const size_t *totals = points->totals;

	put_comment(out, points->notes);
	fprintf(out, "# Totals: pass:%zu fail:%zu xfail:%zu xpass:0 skip:%zu error:%zu\n",
		totals[GRADE_PASS], totals[GRADE_FAIL], totals[GRADE_KNOWN], totals[GRADE_SKIP],
		totals[GRADE_ERROR]);
}

void ktap_bail_out(FILE *out, const struct point *point)
{
	put_comment(out, point->detail);
	fprintf(out, "Bail out! %s failed after its result was sent\n", point->name);
}

/* What never finished is planned and missing, which is how both parsers know a crash. */
void put_ktap(FILE *out, const struct points *points)
{
	size_t number = 0;

	ktap_begin(out, points->title, points->count);
	for_each_point(point, points)
		if (point->stage == STAGE_DONE)
			ktap_put(out, point, ++number);
	for_each_point(point, points)
		if (point->stage == STAGE_RUNNING)
			fprintf(out, "#  %s: %s\n", point->name, point->reason);
	if (number == points->count)
		ktap_end(out, points);
}
