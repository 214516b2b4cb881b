/* What goes into a bundle. */
#pragma once

#include "reports/bundle.h"
#include "reports/page.h"

/* The report in its formats, and the summary. */
void attach_report(struct bundle *bundle, const struct report *report);
/* The kernel's configuration and log, where this machine's are those of the report. */
void attach_kernel(struct bundle *bundle, const struct report *report);
/* A folder for each cell that went wrong, and for the first that each obstacle blocked. */
void attach_cells(struct bundle *bundle, const struct report *report);

/* Ends @capture, and adds what it holds. */
void attach_capture(struct bundle *bundle, struct capture *capture, const char *name,
		    const char *about);
