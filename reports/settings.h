/* A report's fixes gathered by where they go: one config fragment, one sysctl.d file, and so on. */
#pragma once

#include "reports/plan.h"

enum { SETTINGS_KINDS = 4 };

struct settings {
	const char *title, *usage;
	/* Ready to paste, or "". The owner frees it. */
	char *text;
	/* How many cells have a cause that it removes. */
	size_t cells;
};

/* The one that helps the most cells comes first. */
void settings_gather(struct settings all[SETTINGS_KINDS], const struct report *report,
		     const struct plan *plan);
