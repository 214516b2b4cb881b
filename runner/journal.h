/* Writing FILE.partial, which reports/partial.h describes. */
#pragma once

#include <jansson.h>
#include <limits.h>
#include <stdbool.h>
#include <sys/types.h>

struct journal {
	/* "" if there is none. */
	char path[PATH_MAX];
	int fd;
};

/* For the report that will be written to @report_path. A failure costs only a complaint. */
void journal_open(struct journal *journal, const char *report_path, mode_t allowed);
/* Takes over @line. With @durable, it and all before it are on the disk when this returns. */
void journal_add(struct journal *journal, json_t *line, bool durable);
/* It stays unless the finished report is safe. */
void journal_close(struct journal *journal, bool superseded);
