/* From a report to the user's files and the exit status, by way of the baseline. */
#pragma once

#include "runner/matrix.h"

/* Returns false, having complained, if there is no report. @observer may be NULL. */
typedef bool report_maker(const struct options *options, struct observer *observer,
			  struct report *report);

/* Calls @make, once it is known that its report will not be lost. Any operands are patterns. */
int deliver_run(const struct options *options, report_maker *make);
/* @paths is NULL-terminated. There are no operands. */
int deliver_stored(const struct options *options, const char *const *paths);
