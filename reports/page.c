#include "reports/page.h"

#include "reports/memory.h"
#include "reports/printable.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#define FIELD_INDENT "            "

const enum style verdict_styles[VERDICTS] = { STYLE_GREEN, STYLE_RED, STYLE_YELLOW, STYLE_DIM,
					      STYLE_MAGENTA };

void page_word(const struct page *page, enum style style, const char *text, size_t width)
{
	static const char *const codes[] = { "", "1", "2", "1;31", "32", "33", "1;35" };
	const bool styled = page->colour && style != STYLE_PLAIN;
	size_t used;

	if (styled)
		fprintf(page->out, "\033[%sm", codes[style]);
	used = printable_put(page->out, text);
	if (styled)
		fputs("\033[0m", page->out);
	fprintf(page->out, "%*s", (int)(used < width ? width - used : 0), "");
}

/* How much of the first word fits in @room; at least one character. */
static size_t fitting(const char *text, size_t room)
{
	size_t length = 1, used = printable_write(NULL, text, 1);

	while (text[length] && text[length] != ' ' &&
	       (used += printable_write(NULL, text + length, 1)) <= room)
		length++;
	return length;
}

static void wrap(const struct page *page, const char *label, const char *text)
{
	const char *margin = page->margin ? page->margin : "";
	const size_t indent = printable_put(page->out, margin) + printable_put(page->out, label);
	const size_t width = page->width ? page->width : PAGE_WIDTH;
	size_t column = indent;

	while (*(text += strspn(text, " "))) {
		size_t length = page->width ? fitting(text, width - indent) : strcspn(text, " ");

		if (column > indent && column + 1 + printable_write(NULL, text, length) > width) {
			fprintf(page->out, "\n%-*s", (int)indent, margin);
			column = indent;
		} else if (column > indent) {
			column += printable_put(page->out, " ");
		}
		column += printable_write(page->out, text, length);
		text += length;
	}
	putc('\n', page->out);
}

__attribute__((format(printf, 3, 0))) static void
format_and_wrap(const struct page *page, const char *label, const char *format, va_list arguments)
{
	char *text;

	if (vasprintf(&text, format, arguments) < 0)
		out_of_memory();
	wrap(page, label, text);
	free(text);
}

void page_paragraph(const struct page *page, const char *label, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	format_and_wrap(page, label, format, arguments);
	va_end(arguments);
}

void page_field(const struct page *page, const char *name, const char *format, ...)
{
	char label[32];
	va_list arguments;

	snprintf(label, sizeof(label), "  %.8s%-*s", name, 10 - (int)strnlen(name, 8),
		 *name ? ":" : "");
	va_start(arguments, format);
	format_and_wrap(page, label, format, arguments);
	va_end(arguments);
}

void page_verbatim(const struct page *page, const char *indent, const char *text)
{
	while (*text) {
		size_t length = strcspn(text, "\n");

		fputs(indent, page->out);
		printable_write(page->out, text, length);
		putc('\n', page->out);
		text += length + (text[length] != '\0');
	}
}

void page_fixes(const struct page *page, const struct cause *cause)
{
	for_each_fix(fix, cause) {
		const char *only = fix->place ? fix->place : fix->family;

		page_field(page, fix == cause->fixes ? "Fix" : "Or", "%s%s%s%s", only ? "[" : "",
			   only ? only : "", only ? "] " : "", fix->text);
		if (fix->paste)
			page_verbatim(page, FIELD_INDENT "  ", fix->paste);
		if (fix->persist)
			page_field(page, "", "To keep it: %s", fix->persist);
		if (fix->exposes)
			page_field(page, "", "It exposes: %s", fix->exposes);
	}
}

void page_lines(const struct page *page, const char *indent, const json_t *lines)
{
	const json_t *line;
	size_t i;

	json_array_foreach(lines, i, line)
		page_verbatim(page, indent, json_is_string(line) ? json_string_value(line) : "");
}

void capture_begin(struct capture *capture)
{
	*capture = (struct capture){ 0 };
	capture->page.out = allocated(open_memstream(&capture->text, &capture->size));
}

char *capture_end(struct capture *capture)
{
	if (fclose(capture->page.out))
		out_of_memory();
	return capture->text;
}
