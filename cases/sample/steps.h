/* Taking the counts that PERF_SAMPLE_READ puts in a sample. */
#pragma once

#include "cases/count/steps.h"

/* Has @actor fault once, and decodes its sample, which holds a task's ids and then the counts. */
void sample_counts(struct check *c, struct event *event, const struct actor *actor,
		   struct counts *sampled);
