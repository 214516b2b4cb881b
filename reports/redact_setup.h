/* How a kernel was built and booted. Only what is listed as harmless is kept. */
#pragma once

#include "reports/redact.h"

#include <jansson.h>
#include <stdio.h>

/*
 * Returns the options of a command line that bear on profiling, as a list. It cuts up @line, and
 * points @secrets at those of the other values that should be masked wherever they appear.
 */
json_t *redact_command_line(char *line, struct secrets *secrets);

/* Copies a .config without its free text, which names hosts, paths and keys. It cuts up @config. */
void redact_kconfig(FILE *out, char *config);
