/* What the runner adds to a cell's own conclusion. */
#pragma once

#include "probes/kmsg.h"
#include "runner/matrix.h"

/* Whether @outcome blames perf, so that the kernel route must be tried before that stands. */
bool blame_needs_control(const struct cell *cell, const struct outcome *outcome);
/* @control is what the kernel route then did. */
void blame_apply_control(struct outcome *outcome, const struct outcome *control);

/* Fails @outcome if the log has a warning that names @task, and takes that warning off the log. */
void blame_warnings(struct outcome *outcome, struct kmsg *log, const char *task);
