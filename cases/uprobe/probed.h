/* Steps for the cases that probe one function of a workload. */
#pragma once

#include "cases/tracepoint/steps.h"
#include "cases/uprobe/judge.h"
#include "cases/uprobe/steps.h"
#include "probes/workloads/probed.h"

struct symbol find_symbol(struct check *c, const struct workload *load, const char *name);
/* Defines the cell's event, of @type 'p' or 'r', and returns a request for its hits in @load. */
struct request probe_function(struct check *c, const struct workload *load, char type,
			      const char *function, const char *arguments,
			      struct tracepoint *format);
/* The same for an entry probe that raises the semaphore of the job "probed". */
struct request probe_with_semaphore(struct check *c, const struct workload *load,
				    const char *function, struct tracepoint *format);

extern const struct need need_uprobe_pmu;
/* The same through the uprobe PMU, with its @config. */
struct request probe_by_pmu(struct check *c, const struct workload *load, const char *function,
			    uint64_t config);

/* Runs the job "probed", whose calls must not be disturbed. */
void run_probed(struct check *c, struct workload *load, struct probed_truth *truth);
