/* One page that needs no network and no script: radio buttons and style rules do the filtering. */
#include "reports/format.h"

#include "reports/account.h"
#include "reports/checklist.h"
#include "reports/printable.h"

#include <stdlib.h>
#include <string.h>

static const char style[] =
	":root { color-scheme: light dark; --ink: #1f2328; --paper: #fff; --faint: #59636e;\n"
	"  --line: #d1d9e0; --box: #f6f8fa; --pass: #1a7f37; --fail: #cf222e; --blocked: #9a6700;\n"
	"  --error: #8250df; }\n"
	"@media screen and (prefers-color-scheme: dark) { :root { --ink: #e6edf3; --paper: #0d1117;\n"
	"  --faint: #9198a1; --line: #3d444d; --box: #151b23; --pass: #3fb950; --fail: #ff7b72;\n"
	"  --blocked: #d29922; --error: #d2a8ff; } }\n"
	"body { font: 15px/1.5 system-ui, sans-serif; color: var(--ink); background: var(--paper);\n"
	"  max-width: 56rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: break-word; }\n"
	"h1 { font-size: 1.5rem; } h3 { font-size: 1rem; margin: 1.5rem 0 0; }\n"
	"h2 { font-size: 1.2rem; margin-top: 2rem; border-bottom: 1px solid var(--line); }\n"
	"p { margin: .4rem 0; } small, .skip { color: var(--faint); } small { margin-left: .4em; }\n"
	"ul { padding-left: 1.5em; } .task { list-style: none; }\n"
	".task b { display: inline-block; width: 1.5em; margin-left: -1.5em; }\n"
	"pre { font-size: 13px; background: var(--box); padding: .6rem; margin: .4rem 0;\n"
	"  border-radius: 6px; overflow-x: auto; }\n"
	".wide { overflow-x: auto; margin: 1rem 0; } table { border-collapse: collapse; }\n"
	"th, td { text-align: left; padding: .1rem 1rem .1rem 0; border-bottom: 1px solid var(--line); }\n"
	".pass { color: var(--pass); } .blocked { color: var(--blocked); }\n"
	".fail { color: var(--fail); font-weight: bold; }\n"
	".error { color: var(--error); font-weight: bold; }\n"
	"input { position: absolute; opacity: 0; }\n"
	"label { display: inline-block; margin: .15rem .15rem .15rem 0; padding: 0 .6em; cursor: pointer;\n"
	"  border: 1px solid var(--line); border-radius: 1em; }\n"
	"input:checked + label { background: var(--ink); color: var(--paper); }\n"
	"input:focus-visible + label { outline: 2px solid var(--error); }\n"
	".legend { display: block; margin-top: .5rem; color: var(--faint); } #cells { margin-top: 1rem; }\n"
	"details { border-top: 1px solid var(--line); } summary { cursor: pointer; padding: .15rem 0; }\n"
	"summary span:first-child { display: inline-block; width: 5em; }\n"
	"@media print { body { font-size: 10pt; margin: 0; max-width: none; } h2, h3 { break-after: avoid; }\n"
	"  pre { font-size: 8pt; white-space: pre-wrap; } details, tr { break-inside: avoid; }\n"
	"  input:not(:checked) + label { display: none; } .legend { display: inline; margin-right: .5em; }\n"
	"  input:checked + label { background: none; color: inherit; } summary { list-style: none; padding: 0; } }\n";

static void begin(FILE *out, const char *title)
{
	fputs("<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
	      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
	      "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
	      "<title>perfcheck: ",
	      out);
	printable_xml(out, title);
	fprintf(out, "</title>\n<style>\n%s", style);
}

static void begin_body(FILE *out)
{
	fputs("</style>\n</head>\n<body>\n", out);
}

static void end(FILE *out)
{
	fputs("</body>\n</html>\n", out);
}

/* Cells are sorted by id. Areas go by number, so that no outside text becomes a name. */
static bool starts_area(const struct report *report, const struct result *result)
{
	return result == report->results ||
	       strncmp(result->id, result[-1].id, strcspn(result->id, ".") + 1) != 0;
}

static void put_rule(FILE *out, const char *group, size_t number)
{
	fprintf(out, "#%s-%zu:checked ~ #cells > :not(.%s-%zu) { display: none; }\n", group, number,
		group, number);
}

static void put_rules(FILE *out, const struct report *report)
{
	size_t areas = 0;

	for (enum verdict verdict = 0; verdict < VERDICTS; verdict++)
		put_rule(out, "verdict", verdict + 1);
	for_each_result(result, report)
		if (starts_area(report, result))
			put_rule(out, "area", ++areas);
}

/* Number 0 hides nothing. */
static void put_button(FILE *out, const char *group, size_t number, const char *text)
{
	if (number == 0)
		fprintf(out, "<span class=\"legend\">By %s</span>\n", group);
	fprintf(out, "<input type=\"radio\" name=\"%s\" id=\"%s-%zu\"%s><label for=\"%s-%zu\">",
		group, group, number, number ? "" : " checked", group, number);
	printable_xml(out, text);
	fputs("</label>\n", out);
}

static void put_buttons(FILE *out, const struct report *report)
{
	char text[ACCOUNT_SIZE];
	size_t areas = 0;

	put_button(out, "verdict", 0, "all");
	for (enum verdict verdict = 0; verdict < VERDICTS; verdict++) {
		snprintf(text, sizeof(text), "%s %zu", verdict_names[verdict],
			 report->totals[verdict]);
		if (report->totals[verdict])
			put_button(out, "verdict", verdict + 1, text);
	}
	put_button(out, "area", 0, "all");
	for_each_result(result, report) {
		snprintf(text, sizeof(text), "%.*s", (int)strcspn(result->id, "."), result->id);
		if (starts_area(report, result))
			put_button(out, "area", ++areas, text);
	}
}

/* Paper shows only what is open, so failures start open. */
static void put_cell(FILE *out, const struct report *report, const struct result *result,
		     size_t area)
{
	const char *verdict = verdict_names[result->verdict];
	char axes[AXES_TEXT_SIZE], *detail = account_cell(report, result);

	fprintf(out,
		"<details class=\"verdict-%d area-%zu\"%s><summary><span class=\"%s\">%s</span> ",
		result->verdict + 1, area, result->verdict == VERDICT_FAIL ? " open" : "", verdict,
		verdict);
	printable_xml(out, result->id);
	fprintf(out, " <small>%s%s</small></summary>\n", axes_text(result->axes, axes),
		result->flaky ? "; flaky" : "");
	markup_html.code(&(struct page){ .out = out }, detail);
	fputs("</details>\n", out);
	free(detail);
}

void render_html(const struct report *report, const struct rendering *how)
{
	const struct document document = { &markup_html, &how->page };
	char machine[ACCOUNT_SIZE];
	FILE *out = how->page.out;
	size_t areas = 0;

	begin(out, account_machine(report, machine));
	put_rules(out, report);
	begin_body(out);
	checklist_put(&document, report);
	document_heading(&document, 2, "Every cell");
	put_buttons(out, report);
	fputs("<div id=\"cells\">\n", out);
	for_each_result(result, report)
		put_cell(out, report, result, areas += starts_area(report, result));
	fputs("</div>\n", out);
	end(out);
}

void render_fleet_html(const struct fleet *fleet, const struct rendering *how)
{
	begin(how->page.out, "machines by cases");
	begin_body(how->page.out);
	fleet_put(&(struct document){ &markup_html, &how->page }, fleet, how->verbose);
	end(how->page.out);
}
