#include "reports/redact.h"

#include "reports/names.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#define HEX_DIGITS "0123456789abcdef"

/* Names that say nothing about anyone, and that reports use as ordinary words. */
static const char *const harmless[] = { "root",	  "/root", "nobody", "localhost", "(none)", "perf",
					"kernel", "user",  "host",   "/",	  "",	    NULL };

static bool is_word_character(char c)
{
	return isalnum((unsigned char)c) || c == '_';
}

/* These return how many characters at @at are a secret. */
static size_t match_name(const char *at, const char *name)
{
	size_t length = name && name_index(harmless, name) < 0 ? strlen(name) : 0;

	return length && strncmp(at, name, length) == 0 && !is_word_character(at[length]) ? length :
											    0;
}

/* With or without its domain. */
static size_t match_host(const char *at, const char *host)
{
	char label[64];

	snprintf(label, sizeof(label), "%.*s", host ? (int)strcspn(host, ".") : 0,
		 host ? host : "");
	return match_name(at, host) ? strlen(host) : match_name(at, label);
}

static size_t match_home(const char *at, const char *home)
{
	const size_t prefix = strlen("/home/");

	if (match_name(at, home))
		return strlen(home);
	return strncmp(at, "/home/", prefix) == 0 ? prefix + strcspn(at + prefix, "/ :'\"") : 0;
}

static size_t match_kernel_address(const char *at)
{
	const size_t prefix = strncmp(at, "0x", 2) == 0 ? 2 : 0;
	const char *digits = at + prefix;

	if (strncmp(at, "[<", 2) == 0 && strspn(at + 2, HEX_DIGITS) >= 8)
		return 2 + strspn(at + 2, HEX_DIGITS ">]");
	/* A small negative number is not one. */
	if (strspn(digits, HEX_DIGITS) != 16 || strspn(digits, "f") >= 12)
		return 0;
	return strspn(digits, "f") >= 2 || strncmp(digits, "c00", 3) == 0 ? prefix + 16 : 0;
}

bool redact_has_plain_addresses(const char *machine)
{
	static const char *const telling[] = { "x86_64",  "aarch64", "ppc64",
					       "ppc64le", "riscv64", NULL };

	return name_index(telling, machine) < 0;
}

/* A long decimal number is a count, and is kept. */
static size_t match_any_address(const char *at)
{
	const size_t prefix = strncmp(at, "0x", 2) == 0 ? 2 : 0;
	const size_t digits = strspn(at + prefix, HEX_DIGITS);

	if (prefix)
		return digits >= 7 && strspn(at + prefix, "f") + 4 < digits ? prefix + digits : 0;
	return (digits == 8 || digits == 16) && !is_word_character(at[digits]) &&
			       (*at == '0' || strspn(at, "0123456789") < digits) &&
			       digits - strspn(at, "0") > 4 ?
		       digits :
		       0;
}

static size_t match_value(const char *at, const char *const *values)
{
	for (; *values; values++)
		if (match_name(at, *values))
			return strlen(*values);
	return 0;
}

/* In @shape, "x" is a hexadecimal digit. */
static size_t match_shape(const char *at, const char *shape)
{
	size_t length = 0;

	for (; shape[length]; length++)
		if (shape[length] == 'x' ? !isxdigit((unsigned char)at[length]) :
					   at[length] != shape[length])
			return 0;
	return length;
}

static size_t match_identifier(const char *at)
{
	return match_shape(at, "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx") ?:
		       match_shape(at, "xx:xx:xx:xx:xx:xx");
}

static size_t match(const char *at, const struct secrets *secrets, const char **mask)
{
	const struct {
		size_t length;
		const char *mask;
	} kinds[] = {
		{ match_kernel_address(at), "<kernel address>" },
		{ match_value(at, secrets->values), "<hidden>" },
		{ match_identifier(at), "<id>" },
		{ secrets->addresses_are_plain ? match_any_address(at) : 0, "<address>" },
		{ match_home(at, secrets->home), "~" },
		{ match_host(at, secrets->host), "<host>" },
		{ match_name(at, secrets->users[0]), "<user>" },
		{ match_name(at, secrets->users[1]), "<user>" },
		{ match_name(at, secrets->users[2]), "<user>" },
		{ match_name(at, secrets->users[3]), "<user>" },
	};

	for (size_t i = 0; i < sizeof(kinds) / sizeof(kinds[0]); i++) {
		*mask = kinds[i].mask;
		if (kinds[i].length)
			return kinds[i].length;
	}
	return 0;
}

/* All that follows these words goes. Machine code has addresses in it. */
static const char *const hidden_lines[] = { "Kernel Offset: <hidden>",
					    "Code: <hidden>",
					    "Command line: <hidden>",
					    "command line: <hidden>",
					    "command line parameters <hidden>",
					    "Serial<hidden>",
					    "serial <hidden>",
					    "serial=<hidden>",
					    "serial:<hidden>",
					    "S/N<hidden>",
					    NULL };

static size_t match_ipv4(const char *at)
{
	int length = 0;

	if (isdigit((unsigned char)*at))
		sscanf(at, "%*3[0-9].%*3[0-9].%*3[0-9].%*3[0-9]%n", &length);
	return length;
}

static size_t match_on_console(const char *at, const struct secrets *unused, const char **mask)
{
	const size_t prefix = strncmp(at, "0x", 2) == 0 ? 2 : 0;
	const size_t digits = strspn(at + prefix, HEX_DIGITS "ABCDEF");

	for (const char *const *hidden = hidden_lines; *hidden; hidden++) {
		*mask = *hidden;
		if (strncmp(at, *hidden, strcspn(*hidden, "<")) == 0)
			return strlen(at);
	}
	*mask = "<id>";
	if (match_identifier(at) || match_ipv4(at))
		return match_identifier(at) ?: match_ipv4(at);
	*mask = "<hex>";
	/* A null pointer, or a small number, gives nothing away. */
	return digits >= 8 && digits - strspn(at + prefix, "0") > 4 ? prefix + digits : 0;
}

typedef size_t matcher(const char *at, const struct secrets *secrets, const char **mask);

static char *mask_all(char *clean, size_t size, const char *text, matcher *find,
		      const struct secrets *secrets)
{
	size_t used = 0;

	for (const char *at = text; *at && used + 1 < size;) {
		const bool starts_word = at == text || !is_word_character(at[-1]) || *at == '/' ||
					 (at - text >= 4 && strncmp(at - 4, "\\x", 2) == 0);
		const char *mask;
		size_t length = starts_word ? find(at, secrets, &mask) : 0;

		if (length) {
			used += snprintf(clean + used, size - used, "%s", mask);
			at += length;
		} else {
			clean[used++] = *at++;
		}
	}
	clean[used < size ? used : size - 1] = '\0';
	return clean;
}

char *redact(char *clean, size_t size, const char *text, const struct secrets *secrets)
{
	return mask_all(clean, size, text, match, secrets);
}

char *redact_console(char *clean, size_t size, const char *line)
{
	return mask_all(clean, size, line, match_on_console, NULL);
}
