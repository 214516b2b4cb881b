/* The steps that cgroup cases share. */
#pragma once

#include "cases/case.h"
#include "cases/cgroup/judge.h"
#include "probes/cgroup.h"

extern const struct need need_cgroups;

void cgroup_make(struct check *c, struct cgroups *cgroups);
void cgroup_enter(struct check *c, int cgroup, pid_t pid);

/* Keeps the caller, and what it starts, on one CPU; asks for @cgroup's user page faults there. */
struct request cgroup_faults(struct check *c, int cgroup);

/* Starts the "chain" job and runs it once. From then on each run takes one page fault. */
void cgroup_start_workload(struct check *c, struct workload *load);
void cgroup_run_workload(struct check *c, struct workload *load, int runs);
