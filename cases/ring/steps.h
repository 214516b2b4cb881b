/* Steps for every case that reads records: an exact source of samples, and whole rings decoded. */
#pragma once

#include "cases/case.h"
#include "probes/workloads/walk.h"

#include <time.h>

/* The "walk" job, warmed so that it takes no page fault but those of its steps. */
struct walker {
	struct workload load;
	struct walk_truth truth;
	/* It and the caller are both kept on this one. */
	int cpu;
};

/* Samples one in @period of its steps. */
#define STEPS(walker, period, ...)                                                               \
	REQUEST((walker)->load.pid, SOFTWARE(PAGE_FAULTS), USER_ONLY, .sample_period = (period), \
		__VA_ARGS__)
/* The same for every step, in records whose size does not divide a page. */
#define EACH_STEP(walker, ...) \
	STEPS(walker, 1, .sample_type = PERF_SAMPLE_TID | PERF_SAMPLE_ADDR, __VA_ARGS__)
enum { STEP_RECORD_SIZE = 24 };

void start_walker(struct check *c, struct walker *walker);
/* Returns the number of the first of these steps. */
uint64_t walk(struct check *c, struct walker *walker, uint64_t steps);
uint64_t step_address(const struct walker *walker, uint64_t step);

/* Keeps the calling thread, and what it starts, on the CPU where it is. Returns that CPU. */
int stay_on_this_cpu(struct check *c);
/* The lowest and the highest CPU that the caller may use. */
void find_outer_cpus(struct check *c, int cpus[2]);
/* The same, but skips if they are one. */
void choose_two_cpus(struct check *c, int cpus[2]);
/* For a case that takes its truth from /proc. */
void require_own_proc(struct check *c);
/* Runs @steps to their end in a new thread, whose tid is therefore not its pid. */
void on_second_thread(struct check *c, void (*steps)(struct check *c));
/* The same on the given stack, or with NULL on any. */
void on_thread_with_stack(struct check *c, void (*steps)(struct check *c), void *stack,
			  size_t size);

/* mmap(2) at any address. */
char *map_memory(struct check *c, size_t size, int protection, int flags, int fd, off_t offset);
/* A file of @size bytes in memory, on a device whose numbers are the same to stat(2) and to perf.
 */
int make_memory_file(struct check *c, const char *name, size_t size);
#define MEMORY_FILE_PATH(name) FORMAT("/memfd:%s (deleted)", name)
/* Takes a page fault in the calling thread, and returns its address. */
uint64_t fault_here(struct check *c);
uint64_t clock_ns(clockid_t clock);

/* Opens it and maps a ring of one page. */
void open_with_ring(struct check *c, struct event *event, struct request request);
/* The same for the next program that the caller starts, from its exec on. */
void watch_next_program(struct check *c, struct event *event, struct request request);
void map_read_only_ring(struct check *c, struct event *event, size_t size);
uint64_t id_of_event(struct check *c, const struct event *event);

struct record_list {
	struct record *at;
	size_t count;
};

#define for_each_record(record, list) \
	for (const struct record *record = (list).at; record < (list).at + (list).count; record++)

/* Empties the ring. A malformed record fails the check. */
struct record_list take_records(struct check *c, struct event *event);
/* Decodes @size bytes from position @from, and leaves them there. */
struct record_list peek_records(struct check *c, const struct event *event, uint64_t from,
				uint64_t size);
/* Empties a ring that must hold one record, of this type. */
const struct record *take_only_record(struct check *c, const struct cause *cause,
				      struct event *event, uint32_t type);
/* Has the walker take one step, and returns its sample. */
const struct sample *sample_one_step(struct check *c, struct walker *walker, struct event *event);
