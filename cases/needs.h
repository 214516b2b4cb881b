/* What cases commonly need. */
#pragma once

#include "cases/check.h"

extern const struct need need_sysfs, need_kernel_events, need_raw_tracepoints, need_syscall_formats;
extern const struct need need_uprobe_events, need_kprobe_events, need_kernel_log, need_kallsyms;
extern const struct need need_cpu_wide;

/* For a case's own need: tries @request, and adds the causes of a refusal. */
void need_request(struct check *c, struct request request);

/*
 * Tests those that the case lists, and those that its axes imply. It goes on past an unmet one,
 * so that a person learns of every obstacle at once.
 */
void needs_test(struct check *c);
