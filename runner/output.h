/* Where output goes. A file is replaced whole or not at all, and no failed write goes unnoticed. */
#pragma once

#include "reports/page.h"

#include <limits.h>

struct destination {
	struct page page;
	/* As the user gave it; NULL for standard output. */
	const char *name;
	/* Both "" when it is written in place, as a device or a pipe is. */
	char target[PATH_MAX], temporary[PATH_MAX];
	/* For a writer to set if it failed in a way that the stream does not know of. */
	bool is_spoilt;
};

/* These complain and return false on failure. A @path of NULL or "-" is standard output. */
bool output_open(struct destination *to, const char *path);
/* The same, but a file is for its owner alone. */
bool output_open_private(struct destination *to, const char *path);
bool output_close(struct destination *to);
/* Finds out before a run, rather than after, that its report would be lost. */
bool output_is_possible(const char *path);

/* Whether it is replaced whole, and not written as it comes. */
bool output_is_file(const char *path);
/* Whether writing one would overwrite the other. */
bool output_is_same(const char *a, const char *b);

/* @status, or STATUS_ERROR if standard output could not be written. */
int output_finish_stdout(int status);

/* Whether to colour what is written to @out. */
bool output_wants_colour(FILE *out);
