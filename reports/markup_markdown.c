/* GitHub's dialect, which has task lists and tables. */
#include "reports/document.h"

#include "reports/printable.h"

#include <string.h>

/* A full stop or a colon is harmless, except where it would make a link of itself. */
static void put(const struct page *page, const char *text)
{
	for (const char *at = text; *at; at++) {
		if (strchr("\\`*_[]<>#|~&!$@", *at) || (at == text && strchr("-+=", *at)) ||
		    strncmp(at, "://", 3) == 0 ||
		    (at - text >= 3 && strncmp(at - 3, "www.", 4) == 0))
			putc('\\', page->out);
		printable_write(page->out, at, 1);
	}
}

static void heading(const struct page *page, int level, const char *text)
{
	fprintf(page->out, "%s%.*s ", level > 1 ? "\n" : "", level, "####");
	put(page, text);
	putc('\n', page->out);
}

static void paragraph(const struct page *page, const char *text)
{
	putc('\n', page->out);
	put(page, text + strspn(text, " "));
	putc('\n', page->out);
}

static void list(const struct page *page, const json_t *items)
{
	static const char *const marks[] = { "- ", "- [x] ", "- [ ] ", "- [ ] (in part) " };

	putc('\n', page->out);
	for (size_t i = 0; i < json_array_size(items); i++) {
		const struct item item = item_at(items, i);

		fputs(marks[item.mark], page->out);
		put(page, item.text);
		fputs(*item.note ? ": " : "", page->out);
		put(page, item.note);
		putc('\n', page->out);
	}
}

/* No text can end an indented block early, as it could a fenced one. */
static void code(const struct page *page, const char *lines)
{
	putc('\n', page->out);
	page_verbatim(page, "    ", lines);
}

static void table(const struct page *page, const json_t *rows)
{
	const json_t *row;
	size_t i;

	putc('\n', page->out);
	json_array_foreach(rows, i, row) {
		for (size_t column = 0; column < json_array_size(row); column++) {
			fputs("| ", page->out);
			put(page, row_text(row, column));
			putc(' ', page->out);
		}
		fputs("|\n", page->out);
		for (size_t column = 0; i == 0 && column < json_array_size(row); column++)
			fputs(column + 1 < json_array_size(row) ? "|---" : "|---|\n", page->out);
	}
}

const struct markup markup_markdown = { heading, paragraph, list, code, table, .columns = 10 };
