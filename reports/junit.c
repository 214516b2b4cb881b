/* JUnit XML, as GitLab and Jenkins read it. */
#include "reports/points.h"

#include "reports/printable.h"

static void put_case(FILE *out, const struct point *point)
{
	static const char *const elements[GRADES] = { "system-out", "skipped", "skipped", "failure",
						      "error" };
	const char *element = elements[point->grade];

	fprintf(out, "    <testcase classname=\"%s\" name=\"%s\" time=\"%.3f\">\n      <%s",
		point->suite, point->name, (double)point->ms / 1000, element);
	if (point->grade != GRADE_PASS) {
		fprintf(out, " message=\"%s", point->grade == GRADE_KNOWN ? "known " : "");
		printable_xml(out, point->reason);
		putc('"', out);
	}
	putc('>', out);
	printable_xml(out, point->detail);
	fprintf(out, "</%s>\n    </testcase>\n", element);
}

void put_junit(FILE *out, const struct points *points)
{
	const size_t *totals = points->totals;

	fprintf(out,
		"<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
		"  <testsuite name=\"perfcheck\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\" time=\"%.3f\">\n",
		points->count, totals[GRADE_FAIL], totals[GRADE_ERROR],
		totals[GRADE_SKIP] + totals[GRADE_KNOWN], (double)points->ms / 1000);
	for_each_point(point, points)
		put_case(out, point);
	fputs("    <system-out>", out);
	printable_xml(out, points->title);
	putc('\n', out);
	printable_xml(out, points->notes);
	fputs("</system-out>\n  </testsuite>\n</testsuites>\n", out);
}
