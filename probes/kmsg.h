/* Warnings in the kernel's log. */
#pragma once

#include "probes/task.h"

#include <stddef.h>

/* Later warnings are dropped: by then the first ones tell the story. */
enum { KMSG_MAX_WARNINGS = 64 };

struct kernel_warning {
	char headline[256];
	/* The task that it names, or "". */
	char task[TASK_NAME_SIZE];
};

struct kmsg {
	int fd;
	struct kernel_warning warnings[KMSG_MAX_WARNINGS];
	size_t count;
};

/* Starts at the log's end: only what comes later is read. */
int kmsg_open(struct kmsg *log);
/* Adds the warnings that have appeared since the last call. */
void kmsg_poll(struct kmsg *log);
/* Takes one /dev/kmsg record: "PRIORITY,SEQUENCE,TIME,FLAGS;MESSAGE". */
void kmsg_parse(struct kmsg *log, const char *record);

/* Whether a message is one that begins a warning or an oops. */
bool kmsg_opens_report(const char *message);
/* Calls @take with each of the kernel's messages since boot that the log still has. */
int kmsg_read_all(void (*take)(void *context, double seconds, const char *message), void *context);

/*
 * Whether a kernel warning containing @text has appeared since boot: 1, 0 or -errno. -ESTALE if
 * the kernel has warned, but the log no longer reaches back to show about what.
 */
int kmsg_has_warned(const char *text);
