/* For the jobs of the workload program, which is freestanding: it makes no call but its own. */
#pragma once

#include "arch/workload.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct job {
	const char *name;
	void (*run)(unsigned long argument);
	const void *truth;
	size_t truth_size;
};

#define JOB(name, run, truth)                                                      \
	static const struct job this_job = { name, run, &(truth), sizeof(truth) }; \
	static const struct job *const this_entry __attribute__((used, section("jobs"))) = &this_job

#define SYSCALL(name, ...) raw_syscall(__NR_##name, (const unsigned long[6]){ __VA_ARGS__ })

/* A function that must stay one, under its own name, with a frame of its own. */
#define REAL_FUNCTION __attribute__((noinline, used))

/* The program's argv. */
extern char **program_arguments;

/* Maps a page that nothing has touched, so that its first use faults. */
void *map_fresh_page(void);
void unmap_page(void *page);

static inline bool is_error(long result)
{
	return result < 0 && result >= -4095;
}

/* Ends the workload if @result is an error: its truth would be worthless. */
long must(long result);
