/* From the runs of one cell to its verdict. */
#pragma once

#include "runner/matrix.h"

/* Takes over @transcript, which may be NULL. */
void repeat_add(struct cell *cell, const struct outcome *outcome, json_t *transcript);
/* Whether it has had its @wanted runs, or one that would spoil any more. */
bool repeat_is_over(const struct cell *cell, int wanted);
/* Fails a cell whose runs disagree. */
void repeat_conclude(struct cell *cell);

bool repeat_is_flaky(const struct cell *cell);
/* NULL for a single run. */
json_t *repeat_to_json(const struct cell *cell);
