/* A refused call in a report: as it is written, and as a program that makes the call again. */
#pragma once

#include "cases/outcome.h"

#include <stdio.h>

/* NULL if nothing was refused. */
json_t *refusal_to_json(const struct refusal *refusal);

/*
 * Writes C that makes @result's refused call. Returns false, having written nothing, unless the
 * report says all that this takes. Of a stranger's report it uses only numbers and plain names.
 */
bool refusal_put_program(FILE *out, const struct result *result);
