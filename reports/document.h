/* Headings, lists and tables, written once and laid out as text, Markdown or HTML. */
#pragma once

#include "reports/page.h"

enum mark { MARK_NONE, MARK_DONE, MARK_TO_DO, MARK_PARTLY };

/* Whatever text these are given stays text. */
struct markup {
	void (*heading)(const struct page *page, int level, const char *text);
	void (*paragraph)(const struct page *page, const char *text);
	/* Each item is [enum mark, text, note]. */
	void (*list)(const struct page *page, const json_t *items);
	void (*code)(const struct page *page, const char *lines);
	/* Each row is a list of strings, and the first names the columns. */
	void (*table)(const struct page *page, const json_t *rows);
	/* How many columns of verdicts fit beside one of case ids. */
	size_t columns;
};

extern const struct markup markup_text, markup_markdown, markup_html;

struct document {
	const struct markup *markup;
	const struct page *page;
};

void document_heading(const struct document *document, int level, const char *format, ...)
	__attribute__((format(printf, 3, 4)));
void document_paragraph(const struct document *document, const char *format, ...)
	__attribute__((format(printf, 2, 3)));
void document_code(const struct document *document, const char *lines);
/* These take over @items and @rows. */
void document_list(const struct document *document, json_t *items);
void document_table(const struct document *document, json_t *rows);
void document_fixes(const struct document *document, const struct cause *cause);

struct item {
	enum mark mark;
	const char *text, *note;
};

void item_add(json_t *items, struct item item);
struct item item_at(const json_t *items, size_t index);
const char *row_text(const json_t *row, size_t column);
