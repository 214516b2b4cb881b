/* Reading a stored report, or the partial one of a run that never finished. */
#pragma once

#include "reports/report.h"

enum { REPORT_SIZE_LIMIT = 16 << 20 };

bool report_parse(struct report *report, const char *text, size_t size,
		  char error[REPORT_ERROR_SIZE]);
/* "-" is standard input. */
bool report_load(struct report *report, const char *path, char error[REPORT_ERROR_SIZE]);
