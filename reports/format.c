#include "reports/format.h"

#include "reports/checklist.h"

#include <string.h>

static void put_json(FILE *out, const json_t *json)
{
	json_dumpf(json, out, JSON_INDENT(2) | JSON_ENSURE_ASCII);
	putc('\n', out);
}

void render_json(const struct report *report, const struct rendering *how)
{
	put_json(how->page.out, report->json);
}

static void render_fleet_json(const struct fleet *fleet, const struct rendering *how)
{
	json_auto_t *json = fleet_to_json(fleet);

	put_json(how->page.out, json);
}

static void render_fleet_text(const struct fleet *fleet, const struct rendering *how)
{
	fleet_put(&(struct document){ &markup_text, &how->page }, fleet, how->verbose);
}

static void render_checklist(const struct report *report, const struct rendering *how)
{
	checklist_put(&(struct document){ &markup_markdown, &how->page }, report);
}

static void render_fleet_checklist(const struct fleet *fleet, const struct rendering *how)
{
	fleet_put(&(struct document){ &markup_markdown, &how->page }, fleet, how->verbose);
}

const struct format *format_find(const char *name)
{
	static const struct format formats[] = {
		{ "text", render_text, render_fleet_text },
		{ "json", render_json, render_fleet_json },
		{ "checklist", render_checklist, render_fleet_checklist },
		{ "html", render_html, render_fleet_html },
		{ "ktap", .put_points = put_ktap },
		{ "junit", .put_points = put_junit },
		{ "ptest", .put_points = put_ptest },
	};

	for (size_t i = 0; i < sizeof(formats) / sizeof(formats[0]); i++)
		if (strcmp(formats[i].name, name) == 0)
			return &formats[i];
	return NULL;
}

static void format_points(const struct format *format, struct points points, FILE *out)
{
	format->put_points(out, &points);
	points_free(&points);
}

void format_report(const struct format *format, const struct report *report,
		   const struct rendering *how)
{
	if (format->render)
		format->render(report, how);
	else
		format_points(format, points_of_report(report), how->page.out);
}

void format_fleet(const struct format *format, const struct fleet *fleet,
		  const struct rendering *how)
{
	if (format->render_fleet)
		format->render_fleet(fleet, how);
	else
		format_points(format, points_of_fleet(fleet), how->page.out);
}
