/* The calling task: its name, its privileges and what confines it. */
#pragma once

#include <linux/capability.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

enum { TASK_NAME_SIZE = 16 };

/* Valid until the next call. */
const char *task_name(void);

/* The effective set. Inside a user namespace it means nothing to perf. */
uint64_t task_capabilities(void);
/* Sets it; -EPERM for one that is not in the permitted set. */
int task_use_capabilities(uint64_t effective);
bool task_in_user_namespace(void);
/* Whether it is in any of the namespaces that make a container. */
bool task_is_contained(void);
/* Whether the kernel's capable() would say yes. */
bool task_is_capable(int capability);

/* For the capabilities that profiling has a use for; else NULL. */
const char *task_capability_name(int capability);

bool task_has_seccomp_filter(void);

/* For a child's @status, as from waitpid(2). */
bool task_died_by_filter(int status);
/* The signal with which a seccomp filter would answer @calls, tried in a child; or 0. */
int task_killed_by_filter(void (*calls)(const void *), const void *argument);

/* False when /proc belongs to another pid namespace, where our pids mean other tasks. */
bool task_proc_is_ours(void);

enum { NOBODY = 65534 };

/* Gives up root, every group and every capability, for good. */
int task_become_nobody(void);
/* For root: takes on @uid until called with 0. A program started meanwhile has it for good. */
int task_act_as(uid_t uid);

/* Up to the hard limit, as perf does when it runs out. */
void task_raise_descriptor_limit(void);
/* Closes every descriptor above 2. */
void task_close_descriptors(void);

/* Of the soft limit. */
bool task_limit_is_below(int resource, unsigned long amount);
