/* What one cell found. */
#pragma once

#include "reports/names.h"

#include <jansson.h>
#include <stdbool.h>

enum { MAX_REASONS = 8 };

/* Where a cell is in the matrix. */
struct axes {
	enum route route;
	enum abi abi;
	enum privilege privilege;
};

struct result {
	const char *id;
	struct axes axes;
	enum verdict verdict;
	/* Cause ids, in the order to fix them. evidence[0] is there even with no cause. */
	const char *causes[MAX_REASONS];
	const char *evidence[MAX_REASONS];
	size_t cause_count;
	const char *expected, *observed;
	/* The call that was refused, or NULL. */
	json_t *refusal;
	/* Lines from the console of a guest that warned, hung or died, or NULL. */
	json_t *console;
	/* False for a cell that can pass where no profiling works at all. */
	bool opens_event;
	/* The perf commands of a cell that did not pass, and what they printed, as lines; or NULL.
	 */
	json_t *transcript;
	/* With --repeat: how many runs gave each verdict. */
	json_t *runs;
	bool flaky;
	json_int_t ms;

	/* The rest is read, and not written: the whole report decides it. */
	json_t *json;
	bool required;
	enum stage stage;
	enum change change;
};

json_t *result_to_json(const struct result *result);
/* The strings stay in @json. Returns NULL, or what is wrong. */
const char *result_from_json(struct result *result, json_t *json);

/* An object with the four fields that name a cell. */
json_t *cell_to_json(const char *id, struct axes axes);
/* From the "route", "abi" and "privilege" of @json. False if one is missing or unknown. */
bool axes_from_json(struct axes *axes, const json_t *json);

/* By id, then privilege, route and ABI: the order in which the matrix is read. */
int result_compare(const struct result *a, const struct result *b);

enum { AXES_TEXT_SIZE = 48 };
/* "perf, compat": the route, and any other axis that is not at its default. */
const char *axes_text(struct axes axes, char text[AXES_TEXT_SIZE]);
