/* What a run sets up on the machine, and takes down again. */
#pragma once

#include "probes/kmsg.h"
#include "probes/perf.h"
#include "probes/scratch.h"
#include "runner/scarcity.h"

#include <signal.h>

struct observer;

struct session {
	/* Names its folder, its probes and its tasks. */
	uint32_t id;
	struct scratch scratch;
	/* Non-zero if there is no scratch folder: why not. */
	int scratch_error;
	int probe_claim;
	struct kmsg log;
	struct perf_tool perf;

	struct scarcity scarcity;
	bool hazardous, in_guest;
	int jobs, timeout_ms, runs;
	/* May be NULL. */
	struct observer *observer;
	/* Blocked while the session lasts, for the supervisor to wait on. */
	sigset_t signals;
	/* What session_end() could not remove. */
	int probes_left;
};

struct options;

void session_begin(struct session *session, const struct options *options, bool uses_perf);
void session_end(struct session *session);
