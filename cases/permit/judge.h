/* Whether the kernel allows exactly what the caller's capabilities and its settings say. */
#pragma once

#include "cases/diagnosis/diagnosis.h"
#include "cases/open/judge.h"
#include "probes/task.h"

#define CAPABILITY(name) (1ULL << CAP_##name)
#define PROFILING_CAPABILITIES (CAPABILITY(PERFMON) | CAPABILITY(SYS_ADMIN))

extern const struct cause permit_unenforced;

bool permit_is_privileged(void);
/* By privilege, or by perf_event_paranoid. */
bool permit_allows(struct check *c, enum permission permission);

/* Goes on with only these effective capabilities. Skips where that would show nothing. */
void permit_keep_only(struct check *c, uint64_t capabilities);

/* Starts a process that is not dumpable. */
pid_t permit_start_guarded(struct check *c);

/* @request must be accepted if @allowed, and else give @error. Says which it was. */
void expect_permission(struct check *c, struct request request, bool allowed, int error,
		       const char *what);
