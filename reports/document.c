#include "reports/document.h"

#include "reports/printable.h"

#include <stdlib.h>

void document_heading(const struct document *document, int level, const char *format, ...)
{
	va_list arguments;
	char *text;

	va_start(arguments, format);
	text = printable_vcopy(format, arguments);
	va_end(arguments);
	document->markup->heading(document->page, level, text);
	free(text);
}

void document_paragraph(const struct document *document, const char *format, ...)
{
	va_list arguments;
	char *text;

	va_start(arguments, format);
	text = printable_vcopy(format, arguments);
	va_end(arguments);
	document->markup->paragraph(document->page, text);
	free(text);
}

void document_code(const struct document *document, const char *lines)
{
	document->markup->code(document->page, lines);
}

void document_list(const struct document *document, json_t *items)
{
	if (json_array_size(items))
		document->markup->list(document->page, items);
	json_decref(items);
}

void document_table(const struct document *document, json_t *rows)
{
	if (json_array_size(rows) > 1)
		document->markup->table(document->page, rows);
	json_decref(rows);
}

void document_fixes(const struct document *document, const struct cause *cause)
{
	for_each_fix(fix, cause) {
		document_paragraph(document, "%s: %s%s%s%s%s", fix == cause->fixes ? "Fix" : "Or",
				   fix->text, fix->persist ? " To keep it: " : "",
				   fix->persist ?: "", fix->exposes ? " It exposes: " : "",
				   fix->exposes ?: "");
		if (fix->paste)
			document_code(document, fix->paste);
	}
}

void item_add(json_t *items, struct item item)
{
	json_array_append_new(items, json_pack("[i, o, o]", item.mark, printable_json(item.text),
					       printable_json(item.note ?: "")));
}

struct item item_at(const json_t *items, size_t index)
{
	const json_t *item = json_array_get(items, index);

	return (struct item){ json_integer_value(json_array_get(item, 0)), row_text(item, 1),
			      row_text(item, 2) };
}

const char *row_text(const json_t *row, size_t column)
{
	return json_string_value(json_array_get(row, column)) ?: "";
}
