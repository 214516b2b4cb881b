/* Keeps what identifies a machine or its kernel's layout out of a report. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { MAX_SECRET_VALUES = 64 };

struct secrets {
	/* Any may be NULL. */
	const char *host, *home, *users[4];
	/* Nothing tells the kernel's addresses from a program's, so both are masked. */
	bool addresses_are_plain;
	/* From the kernel's command line. The list ends at the first NULL. */
	const char *values[MAX_SECRET_VALUES + 1];
};

/* Of a kernel for @machine, as uname(2) names it. */
bool redact_has_plain_addresses(const char *machine);

/* Copies @text with kernel addresses, home folders, UUIDs, MAC addresses and @secrets masked. */
char *redact(char *clean, size_t size, const char *text, const struct secrets *secrets);

/*
 * The same for what only a kernel's console shows: registers and stacks, whose addresses look like
 * any number on a 32-bit machine, the kernel's offset and its command line, serial numbers
 * and network addresses.
 */
char *redact_console(char *clean, size_t size, const char *line);
