/* What leaves a run before its report does: the partial file, and KTAP. */
#pragma once

#include "runner/criteria.h"
#include "runner/journal.h"
#include "runner/matrix.h"

struct feed {
	struct observer observer;
	const struct criteria *criteria;
	/* Either may be NULL: the report that the partial file stands for, and where KTAP goes. */
	const char *report_path;
	FILE *stream;
	bool is_private;

	/* The rest is for feed.c. */
	struct journal journal;
	json_t *host;
	/* The grade of each point that has been sent, by name. */
	json_t *sent;
	size_t cells;
	long long started_ms;
};

/* NULL if @feed has nowhere to go. */
struct observer *feed_observer(struct feed *feed);
/* Sends the rest of the KTAP. */
void feed_end_stream(struct feed *feed, const struct report *report);
void feed_close(struct feed *feed, bool report_is_safe);
