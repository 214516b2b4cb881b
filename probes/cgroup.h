/* Cgroups of a cell's own, in the hierarchy that has the perf_event controller. */
#pragma once

#include "probes/janitor.h"

#include <stdbool.h>
#include <stdint.h>

enum cgroup_support { CGROUP_UNKNOWN, CGROUP_NOT_BUILT, CGROUP_DISABLED, CGROUP_ENABLED };

enum cgroup_support cgroup_perf_support(void);

/*
 * Opens the folder of the caller's cgroup. Where nothing shows it, this mounts it, attached to no
 * path, and leaves the caller in a new cgroup namespace. -ENOENT if that cannot be done.
 */
int cgroup_open_own(void);

/* Whether @own is in version 2, and shows no controller to be on anywhere from the root down. */
bool cgroup_has_no_controller(int own);

#define CGROUP_INNER "inner"

/* Descriptors of folders, each inside the one before. */
struct cgroups {
	int own, outer, inner;
	char outer_name[32];
	struct janitor janitor;
};

/*
 * Makes the two below @own, and removes those of runs that were killed along with their janitors.
 * They last until cgroups_remove(), or until the caller and the tasks in them have died.
 */
int cgroups_create(struct cgroups *cgroups, int own);
/* They must be empty. */
void cgroups_remove(struct cgroups *cgroups);

/* Moves @pid, or with 0 the caller. */
int cgroup_move(int cgroup, pid_t pid);
/* Whether @id, from a sample or a record, is that of @cgroup. */
bool cgroup_has_id(int cgroup, uint64_t id);
