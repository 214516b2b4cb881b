#include "reports/reader.h"

#include "reports/memory.h"
#include "reports/partial.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static bool is_blank(const char *text, size_t size)
{
	while (size && isspace((unsigned char)text[size - 1]))
		size--;
	return size == 0;
}

static bool refuse_text(const json_error_t *problem, const char *text, size_t size, char *error)
{
	/* A cut in the middle of a word or a number looks like a misspelling at the very end. */
	if (json_error_code(problem) == json_error_premature_end_of_input ||
	    ((size_t)problem->position >= size && text[0] == '{'))
		return report_refuse(error, "cut short at line %d", problem->line);
	return report_refuse(error, "not JSON: line %d: %s", problem->line, problem->text);
}

bool report_parse(struct report *report, const char *text, size_t size,
		  char error[REPORT_ERROR_SIZE])
{
	const size_t mark = strlen(BYTE_ORDER_MARK);
	json_auto_t *first = NULL;
	json_error_t problem;
	json_t *whole;

	if (size > REPORT_SIZE_LIMIT)
		return report_refuse(error, "larger than the limit of %d MiB",
				     REPORT_SIZE_LIMIT >> 20);
	if (size >= mark && memcmp(text, BYTE_ORDER_MARK, mark) == 0) {
		text += mark;
		size -= mark;
	}
	if (is_blank(text, size))
		return report_refuse(error, "the file is empty");
	if (size >= 2 && memcmp(text, "\x1f\x8b", 2) == 0)
		return report_refuse(
			error,
			"compressed; unpack it first. A bundle has its report in report.json");
	if (memchr(text, '\0', size < 4 ? size : 4))
		return report_refuse(error, "UTF-16 or binary data; a report is UTF-8 text");
	first = json_loadb(text, size, JSON_REJECT_DUPLICATES | JSON_DISABLE_EOF_CHECK, &problem);
	if (!first)
		return refuse_text(&problem, text, size, error);
	text += problem.position;
	size -= problem.position;

	if (partial_is_heading(first))
		whole = partial_assemble(first, text, size, error);
	else if (is_blank(text, size))
		whole = json_incref(first);
	else
		return report_check_format(first, error) &&
		       report_refuse(error,
				     "there is more after the report's end; a file holds only one");
	return whole && report_from_json(report, whole, error);
}

bool report_load(struct report *report, const char *path, char error[REPORT_ERROR_SIZE])
{
	FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "re");
	char *text = file ? allocated(malloc(REPORT_SIZE_LIMIT + 1)) : NULL;
	size_t size = text ? fread(text, 1, REPORT_SIZE_LIMIT + 1, file) : 0;
	bool loaded = text && !ferror(file) ? report_parse(report, text, size, error) :
					      report_refuse(error, "%s", strerror(errno));

	free(text);
	if (file && file != stdin)
		fclose(file);
	return loaded;
}
