#include "reports/document.h"

#include "reports/printable.h"

static void element(const struct page *page, const char *name, const char *class, const char *text)
{
	fprintf(page->out, class ? "<%s class=\"%s\">" : "<%s>", name, class);
	printable_xml(page->out, text);
	fprintf(page->out, "</%s>\n", name);
}

static void heading(const struct page *page, int level, const char *text)
{
	element(page, (const char *[]){ "h1", "h2", "h3" }[level - 1], NULL, text);
}

static void paragraph(const struct page *page, const char *text)
{
	element(page, "p", NULL, text);
}

static void list(const struct page *page, const json_t *items)
{
	static const char *const marks[] = {
		"<li>",
		"<li class=\"task\"><b class=\"pass\" role=\"img\" aria-label=\"works\">&#10003;</b>",
		"<li class=\"task\"><b class=\"fail\" role=\"img\" aria-label=\"not yet\">&#10007;</b>",
		"<li class=\"task\"><b class=\"blocked\" role=\"img\" aria-label=\"in part\">&#9680;</b>",
	};

	fputs("<ul>\n", page->out);
	for (size_t i = 0; i < json_array_size(items); i++) {
		const struct item item = item_at(items, i);

		fputs(marks[item.mark], page->out);
		element(page, "span", NULL, item.text);
		if (*item.note)
			element(page, "small", NULL, item.note);
		fputs("</li>\n", page->out);
	}
	fputs("</ul>\n", page->out);
}

static void code(const struct page *page, const char *lines)
{
	element(page, "pre", NULL, lines);
}

static void table(const struct page *page, const json_t *rows)
{
	const json_t *row;
	size_t i;

	fputs("<div class=\"wide\"><table>\n", page->out);
	json_array_foreach(rows, i, row) {
		fputs(i ? "<tr>" : "<thead><tr>", page->out);
		for (size_t column = 0; column < json_array_size(row); column++) {
			const char *text = row_text(row, column);

			element(page, i ? "td" : "th",
				name_index(verdict_names, text) < 0 ? NULL : text, text);
		}
		fputs(i ? "</tr>\n" : "</tr></thead>\n", page->out);
	}
	fputs("</table></div>\n", page->out);
}

const struct markup markup_html = { heading, paragraph, list, code, table, .columns = 10 };
