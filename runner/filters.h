/* A report remembers what its patterns and filters left out, so that no comparison misses it. */
#pragma once

#include "runner/options.h"

enum { MAX_STORED_PATTERNS = 4096 };

/* NULL if @options leave nothing out. */
json_t *filters_to_json(const struct options *options);
/* Takes out of @report what @options leave out. Taking out every cell is a usage error. */
void filters_apply(struct report *report, const struct options *options);

bool filters_are_sound(const struct report *report);
/* Whether @report was meant to have @cell. */
bool filters_let_through(const struct result *cell, const void *report);
