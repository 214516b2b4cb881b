/* Which cells are wanted. A report keeps its filters, so that no comparison misses what they left
 * out. */
#pragma once

#include "runner/options.h"

enum { MAX_STORED_PATTERNS = 4096 };

/* It also takes the id of a case that is no more, as in an old report. */
bool pattern_matches(const char *pattern, const char *id);

/* A list, or NULL if @options leave nothing out. */
json_t *filters_to_json(const struct options *options);
bool filters_pass(const json_t *filters, const char *id, struct axes axes);
/* A case that matches @pattern, and that the filters neither name nor exclude; or NULL. */
const char *filters_overlook(const json_t *filters, const char *pattern);

/* Those of @report. */
const json_t *filters_of(const struct report *report);
bool filters_are_sound(const struct report *report);
/* Takes out of @report what @options leave out. Returns false if that is every cell. */
bool filters_apply(struct report *report, const struct options *options);
