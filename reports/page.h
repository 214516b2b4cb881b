/* Laying out text for a person: wrapped paragraphs, labels and colour. All text is escaped. */
#pragma once

#include "reports/cause.h"

#include <stdio.h>

enum { PAGE_WIDTH = 79 };

enum style {
	STYLE_PLAIN,
	STYLE_BOLD,
	STYLE_DIM,
	STYLE_RED,
	STYLE_GREEN,
	STYLE_YELLOW,
	STYLE_MAGENTA
};

extern const enum style verdict_styles[VERDICTS];

struct page {
	FILE *out;
	bool colour;
	/* Starts every line of a paragraph; for a script's comments. May be NULL. */
	const char *margin;
	/* Zero is PAGE_WIDTH, which a long word may overrun. Any other is strict. */
	size_t width;
};

/* Pads it to @width. */
void page_word(const struct page *page, enum style style, const char *text, size_t width);

/* A paragraph, with @label before its first line and the later ones lined up under the first. */
void page_paragraph(const struct page *page, const char *label, const char *format, ...)
	__attribute__((format(printf, 3, 4)));
/* Lines that must not be rewrapped, each after @indent. */
void page_verbatim(const struct page *page, const char *indent, const char *text);
/* The same for a list of strings. */
void page_lines(const struct page *page, const char *indent, const json_t *lines);

/* A paragraph such as "  Evidence: ...". All fields line up; "" continues the one before. */
void page_field(const struct page *page, const char *name, const char *format, ...)
	__attribute__((format(printf, 3, 4)));

void page_fixes(const struct page *page, const struct cause *cause);

/* A page in memory. */
struct capture {
	struct page page;
	char *text;
	size_t size;
};

void capture_begin(struct capture *capture);
/* Returns what was written, which the caller frees. */
char *capture_end(struct capture *capture);
