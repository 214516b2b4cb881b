/* Too few descriptors, too few processes or too little memory, which look like faults. */
#pragma once

#include "cases/outcome.h"

struct scarcity {
	/* A limit that is too tight, in words; or "". */
	char limit[96];
	bool of_processes;
	long oom_kills;
};

void scarcity_measure(struct scarcity *scarcity);
/* Turns a failure that scarcity may have caused into an error. */
void scarcity_excuse(const struct scarcity *scarcity, struct outcome *outcome);
