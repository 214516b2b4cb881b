/* The attachment for a bug report: a tar.gz of files in one folder, with their manifest. */
#pragma once

#include "reports/report.h"

#include <stdio.h>

struct bundle {
	struct archive *archive;
	json_t *manifest;
	bool failed;
};

struct attachment {
	const char *name, *about;
	const char *data;
	size_t size;
	bool executable;
};

void bundle_begin(struct bundle *bundle, FILE *out);
void bundle_add(struct bundle *bundle, struct attachment file);
/* Says in the manifest why a file that a reader would look for is not there. */
void bundle_leave_out(struct bundle *bundle, const char *name, const char *why);
/* Adds the manifest. False if anything could not be written. */
bool bundle_end(struct bundle *bundle);

/* A few paragraphs, 72 columns wide, for the body of a mail. */
void bundle_put_summary(FILE *out, const struct report *report);
