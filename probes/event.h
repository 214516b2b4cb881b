/* Opening perf events and reading their counts. */
#pragma once

#include "probes/ring.h"

#include <linux/perf_event.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

/* The arguments of one perf_event_open(2). */
struct request {
	struct perf_event_attr attr;
	/* Fields newer than this build's headers, when attr.size reaches them. */
	uint64_t newer_fields[16];
	pid_t pid;
	int cpu;
	int group_fd;
	unsigned long flags;
};

/* A request on one task (0: the caller) on any CPU. The rest initialises its attr. */
#define REQUEST(task, ...)                                                                  \
	((struct request){ .attr = { .size = sizeof(struct perf_event_attr), __VA_ARGS__ }, \
			   .pid = (task),                                                   \
			   .cpu = -1,                                                       \
			   .group_fd = -1 })

/* Initialisers for an attr. */
#define SOFTWARE(name) .type = PERF_TYPE_SOFTWARE, .config = PERF_COUNT_SW_##name
#define HARDWARE(name) .type = PERF_TYPE_HARDWARE, .config = PERF_COUNT_HW_##name
#define TRACEPOINT(id) .type = PERF_TYPE_TRACEPOINT, .config = (id)
#define USER_ONLY .exclude_kernel = 1, .exclude_hv = 1

/* The least that anyone can ask for: if this is refused, everything is. */
#define PLAIN_REQUEST REQUEST(0, SOFTWARE(CPU_CLOCK), USER_ONLY, .disabled = 1)

struct event {
	int fd;
	struct request request;
	struct ring ring;
};

/* Returns a close-on-exec descriptor, or -errno. */
int request_open(const struct request *request);
/* Opens and closes: 0 if the kernel accepts it. */
int request_try(const struct request *request);

int event_open(struct event *event, const struct request *request);
/* The request of the last event that event_open() opened outside a group, if that is @fd. */
const struct request *event_leader(int fd);
void event_close(struct event *event);
/* One of PERF_EVENT_IOC_*. */
int event_ioctl(const struct event *event, unsigned long command, unsigned long argument);
/* For an event with no read_format. */
int event_count(const struct event *event, uint64_t *count);

/*
 * The registers that the kernel accepts in a sample mask, found by asking for each alone. None is
 * sampled. Before sampling them, take out the architecture's unsafe_registers.
 */
uint64_t event_accepted_registers(void);
