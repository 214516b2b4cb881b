/* The output formats. Each is rendered from a report, or from several, and nothing else. */
#pragma once

#include "reports/fleet.h"
#include "reports/points.h"

struct rendering {
	struct page page;
	bool verbose;
	/* Where a format has room to choose: what differs from the baseline is all that is wanted.
	 */
	bool only_changes;
};

typedef void renderer(const struct report *report, const struct rendering *how);
typedef void fleet_renderer(const struct fleet *fleet, const struct rendering *how);

renderer render_text, render_json, render_html;
fleet_renderer render_fleet_html;

/* Either the two renderers, or what writes a list of tests. */
struct format {
	const char *name;
	renderer *render;
	fleet_renderer *render_fleet;
	void (*put_points)(FILE *out, const struct points *points);
};

/* NULL if there is no format of that name. */
const struct format *format_find(const char *name);

void format_report(const struct format *format, const struct report *report,
		   const struct rendering *how);
void format_fleet(const struct format *format, const struct fleet *fleet,
		  const struct rendering *how);
