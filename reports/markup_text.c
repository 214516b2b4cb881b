#include "reports/document.h"

#include "reports/printable.h"

/* A longer entry pushes its own row out of line, and not the whole table. */
enum { WIDEST_COLUMN = 32, MAX_COLUMNS = 8 };

static void heading(const struct page *page, int level, const char *text)
{
	if (level > 1)
		putc('\n', page->out);
	page_word(page, STYLE_BOLD, text, 0);
	putc('\n', page->out);
}

static void paragraph(const struct page *page, const char *text)
{
	page_paragraph(page, "  ", "%s", text);
}

static void list(const struct page *page, const json_t *items)
{
	static const char *const marks[] = { "  - ", "  [x] ", "  [ ] ", "  [~] " };

	for (size_t i = 0; i < json_array_size(items); i++) {
		const struct item item = item_at(items, i);

		page_paragraph(page, marks[item.mark], "%s%s%s", item.text, *item.note ? ": " : "",
			       item.note);
	}
}

static void code(const struct page *page, const char *lines)
{
	page_verbatim(page, "    ", lines);
}

static void table(const struct page *page, const json_t *rows)
{
	const size_t columns = json_array_size(json_array_get(rows, 0));
	size_t widths[MAX_COLUMNS] = { 0 }, i;
	const json_t *row;

	json_array_foreach(rows, i, row) {
		for (size_t column = 0; column + 1 < columns && column < MAX_COLUMNS; column++) {
			const size_t width = printable_put(NULL, row_text(row, column));

			if (width > widths[column] && width <= WIDEST_COLUMN)
				widths[column] = width;
		}
	}
	putc('\n', page->out);
	json_array_foreach(rows, i, row) {
		for (size_t column = 0; column < columns && column < MAX_COLUMNS; column++) {
			const char *text = row_text(row, column);
			const int verdict = name_index(verdict_names, text);

			fputs("  ", page->out);
			page_word(page,
				  i == 0      ? STYLE_BOLD :
				  verdict < 0 ? STYLE_PLAIN :
						verdict_styles[verdict],
				  text, widths[column]);
		}
		putc('\n', page->out);
	}
}

const struct markup markup_text = { heading, paragraph, list, code, table, .columns = 5 };
