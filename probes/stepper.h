/* The path that a workload takes through a function, found by single-stepping it with ptrace. */
#pragma once

#include "probes/symbols.h"
#include "probes/workload.h"

/* Whether the signal of each step gives the next instruction's address. */
bool stepper_knows(const struct arch *arch);

/*
 * Runs the job once, with the argument 0, and fills @path with the address of each instruction that
 * it runs in @function. Returns how many there were. The job's truth is one word, in *@truth.
 */
int stepper_run(struct workload *load, const struct symbol *function, uint64_t *path, size_t room,
		uint64_t *truth);
