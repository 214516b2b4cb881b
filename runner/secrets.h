/* Redacting text with this machine's own secrets. */
#pragma once

#include "cases/outcome.h"
#include "reports/redact.h"

/* The result lasts until the end of the enclosing block. */
#define CLEAN(text) secrets_mask((char[EVIDENCE_SIZE]){ 0 }, EVIDENCE_SIZE, text)
/* The same for a log or a program's output, where any long number may be an address. */
#define CLEAN_LINE(text) redact_console((char[EVIDENCE_SIZE]){ 0 }, EVIDENCE_SIZE, CLEAN(text))

/* Text will come from a kernel for @machine, as uname(2) names it, too. */
void secrets_learn_machine(const char *machine);
const char *secrets_mask(char *clean, size_t size, const char *text);

/* As CLEAN_LINE() does. NULL gives NULL. */
json_t *secrets_mask_line(const char *line);
json_t *secrets_mask_lines(const json_t *lines);

/* What may be told of the kernel's command line, or NULL. */
json_t *secrets_boot_options(void);
