/* Following one boot of a guest. Nothing that a guest says is trusted. */
#pragma once

#include "runner/console.h"
#include "runner/matrix.h"
#include "runner/qemu.h"

enum ending {
	/* It did all that it was told to. */
	ENDED_WELL,
	/* A cell has hung, warned or left the machine changed, which could decide the verdicts of
	   those after it. */
	ENDED_SPOILT,
	ENDED_CRASHED,
	ENDED_SILENT,
	/* QEMU or the guest's perfcheck went wrong. */
	ENDED_BROKEN,
};

struct listener {
	/* The cells of the order. It keeps their "started" and "finished" up to date. */
	struct cell **cells;
	size_t count;
	int boot_timeout_ms, cell_timeout_ms, runs;
	/* May be NULL. Until it has been told that the run has begun, @unannounced is the matrix.
	 */
	struct observer *observer;
	const struct matrix *unannounced;

	/* The rest is what was heard. The owner drops the references. */
	json_t *host, *findings;
	/* For each of @cells, its result or null. */
	json_t *results;
	/* The cell that started last, or NULL; when it did; and the console since then. */
	struct cell *latest;
	long long latest_ms;
	struct console console;
	/* In words, how it ended. */
	char account[EVIDENCE_SIZE];
};

/* Listens until there is no more to hear, and stops @qemu. */
enum ending listen_to(struct listener *listener, struct qemu *qemu);
