/* Yocto's ptest lines. What follows a name would become part of it, so reasons go below. */
#include "reports/points.h"

#include "reports/page.h"

void put_ptest(FILE *out, const struct points *points)
{
	static const char *const words[GRADES] = { "PASS", "SKIP", "SKIP", "FAIL", "FAIL" };
	const struct page page = { .out = out };

	fprintf(out, "  %s\n", points->title);
	for_each_point(point, points) {
		fprintf(out, "%s: %s\n", words[point->grade], point->name);
		if (point->grade >= GRADE_FAIL || point->is_fixed)
			page_verbatim(&page, "", point->detail);
		else if (point->grade != GRADE_PASS)
			fprintf(out, "  %s%s\n", point->grade == GRADE_KNOWN ? "known " : "",
				point->reason);
	}
	page_verbatim(&page, "", points->notes);
}
