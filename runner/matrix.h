/* The cells of a run, and choosing them. */
#pragma once

#include "cases/outcome.h"
#include "cases/registry.h"
#include "runner/options.h"

struct cell {
	const struct test_case *test;
	struct axes axes;
	/* When to start it: lower is sooner. */
	int rank;
	bool started, finished;
	/* Its place in the matrix, and how many workers it has had. They name its processes. */
	unsigned int number, workers;
	/* How many of its runs gave each verdict, and the gravest of those runs. */
	unsigned int runs[VERDICTS];
	struct outcome outcome;
	/* Of that run: see struct result. */
	json_t *transcript;
	long long ms;
};

struct matrix {
	/* In the order of the report. */
	struct cell *cells;
	size_t count;
};

/* Follows a run as it goes. */
struct observer {
	/* Before any cell starts. */
	void (*begin)(struct observer *observer, const struct matrix *matrix, json_t *host);
	/* The cell starts only when this has returned. */
	void (*starting)(struct observer *observer, const struct cell *cell);
	/* Called again if a late warning or a crash changes the result. */
	void (*finished)(struct observer *observer, const struct cell *cell, json_t *result);
};

static inline bool cell_is_running(const struct cell *cell)
{
	return cell->started && !cell->finished;
}

bool matrix_uses_perf(const struct matrix *matrix);

/* Only root has unprivileged cells. Choosing nothing is a usage error. */
struct matrix matrix_select(const struct options *options, bool as_root);
void matrix_free(struct matrix *matrix);
