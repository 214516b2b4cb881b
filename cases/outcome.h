/* What a check or a diagnosis concluded. It is flat, so that it can cross to another process. */
#pragma once

#include "probes/dynevent.h"
#include "probes/event.h"
#include "probes/text.h"
#include "reports/cause.h"
#include "reports/result.h"

enum { EVIDENCE_SIZE = 640 };

struct refusal {
	/* The system call, or "" if nothing was refused. */
	char call[24];
	int error;
	/* The event that it was about. */
	struct request request;
	/* What else it takes to make the call again; each is zero where it is not known. */
	size_t mapped;
	struct perf_event_attr leader;
	char tracepoint[96];
	struct definitions probe;
};

struct outcome {
	bool concluded;
	enum verdict verdict;
	/* In the order to fix them. evidence[0] also serves a verdict that has no cause. */
	const struct cause *causes[MAX_REASONS];
	char evidence[MAX_REASONS][EVIDENCE_SIZE];
	size_t cause_count;
	char expected[256], observed[256];
	struct refusal refusal;
	/* What it was last doing, in case it never concludes. */
	char step[128];
};

/* Adds a cause, unless it is there already. The first decides the verdict. */
void outcome_add(struct outcome *outcome, const struct cause *cause, const char *format, ...)
	PRINTF(3, 4);
void outcome_vadd(struct outcome *outcome, const struct cause *cause, const char *format,
		  va_list arguments) PRINTF(3, 0);

/* Forgets every cause, and concludes with a verdict that has none. */
void outcome_set(struct outcome *outcome, enum verdict verdict, const char *format, ...)
	PRINTF(3, 4);
void outcome_vset(struct outcome *outcome, enum verdict verdict, const char *format,
		  va_list arguments) PRINTF(3, 0);

/* Keeps the first refused call. */
void outcome_note_refusal(struct outcome *outcome, const char *call, int error,
			  const struct request *request);
