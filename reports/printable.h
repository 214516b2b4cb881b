/* Text from outside can hold any byte. Here all but printable ASCII becomes "\xNN". */
#pragma once

#include <jansson.h>
#include <stdarg.h>
#include <stdio.h>

/* Both return the width that the text takes. With a NULL @out they only measure. */
size_t printable_put(FILE *out, const char *text);
size_t printable_write(FILE *out, const char *text, size_t length);

/* For XML or HTML, between tags or in a quoted attribute. Newlines stay. */
void printable_xml(FILE *out, const char *text);

/* The caller frees what these return. */
char *printable_copy(const char *format, ...) __attribute__((format(printf, 1, 2)));
char *printable_vcopy(const char *format, va_list arguments) __attribute__((format(printf, 1, 0)));

/* NULL for NULL. */
json_t *printable_json(const char *text);
