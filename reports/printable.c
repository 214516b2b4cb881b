#include "reports/printable.h"

#include "reports/memory.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

size_t printable_write(FILE *out, const char *text, size_t length)
{
	size_t width = 0;

	for (size_t i = 0; i < length; i++) {
		const unsigned char byte = text[i];
		const bool plain = byte >= ' ' && byte <= '~';

		width += plain ? 1 : strlen("\\xNN");
		if (out && plain)
			putc(byte, out);
		else if (out)
			fprintf(out, "\\x%02x", byte);
	}
	return width;
}

size_t printable_put(FILE *out, const char *text)
{
	return printable_write(out, text, strlen(text));
}

void printable_xml(FILE *out, const char *text)
{
	for (; *text; text++) {
		if (strchr("<>&\"'", *text))
			fprintf(out, "&#%d;", *text);
		else if (*text == '\n')
			putc(*text, out);
		else
			printable_write(out, text, 1);
	}
}

char *printable_vcopy(const char *format, va_list arguments)
{
	char *text, *escaped;
	size_t size;
	FILE *out = allocated(open_memstream(&escaped, &size));

	if (vasprintf(&text, format, arguments) < 0)
		out_of_memory();
	printable_put(out, text);
	free(text);
	if (fclose(out))
		out_of_memory();
	return escaped;
}

char *printable_copy(const char *format, ...)
{
	va_list arguments;
	char *text;

	va_start(arguments, format);
	text = printable_vcopy(format, arguments);
	va_end(arguments);
	return text;
}

json_t *printable_json(const char *text)
{
	char *escaped = text ? printable_copy("%s", text) : NULL;
	json_t *string = json_string(escaped);

	free(escaped);
	return string;
}
