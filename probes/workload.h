/* Unpacking and driving the embedded workload program: see workloads/protocol.h. */
#pragma once

#include "arch/arch.h"

#include <limits.h>
#include <stdbool.h>
#include <sys/types.h>

struct workload {
	char path[PATH_MAX];
	const struct arch *arch;
	bool compat;
	pid_t pid;
	int argument_fd, truth_fd;
	/* As from waitpid(2), once a call has returned -ECHILD. */
	int status;
};

struct image {
	const char *bytes;
	size_t size;
};

/* The program's file. It is empty for an ABI that this build does not have. */
struct image workload_image(bool compat);
/* Tells this build's programs from another's. */
uint32_t workload_checksum(void);
bool workload_has_compat(void);

/*
 * Writes the program below the current folder, named after the calling task so that a kernel
 * warning can be traced to its cell. Each cell has its own file, and so its own uprobes.
 */
int workload_install(struct workload *load, bool compat);

/* Leaves it waiting, past its exec. -ENOEXEC if the kernel cannot run it, -ECHILD if it died. */
int workload_start(struct workload *load, const char *job);
/* Runs the job once, and leaves it waiting again. */
int workload_run(struct workload *load, uint64_t argument, void *truth, size_t size);
void workload_stop(struct workload *load);

/* For a workload that another program starts: the descriptor to give it as TRUTH_FD. */
int workload_listen(struct workload *load, int *fd);
/* After that program has ended, and the descriptor is closed. -ENODATA if the job never ran. */
int workload_collect(struct workload *load, void *truth, size_t size);
