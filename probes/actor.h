/*
 * Actors: copies of the caller that run its functions on demand. Unlike the workload they can
 * fork, start threads and exec. Between orders they take no page fault. After a change of user
 * they are not dumpable, so only a privileged caller can open events on them.
 */
#pragma once

#include "probes/workload.h"

#include <stdint.h>

/* Returns a number that is not negative, or -errno. */
typedef int act_fn(uintptr_t argument);

struct actor {
	pid_t tid;
	int orders[2], replies[2];
	/* The actor that started it, if one did. */
	const struct actor *parent;
};

/* Starts the first of @cast, which can then start the others. */
int actors_start(struct actor *cast, size_t count);
/* A fork makes its parent's threads fault again, so start those last. */
int actor_spawn(struct actor *actor, const struct actor *parent, bool as_thread);

/* Returns what @act does. A pointer in @argument leads to the actor's copy of the memory. */
int actor_do(const struct actor *actor, act_fn *act, uintptr_t argument);
/* The same, without waiting for it. */
int actor_begin(const struct actor *actor, act_fn *act, uintptr_t argument);

/* Turns it into @load, which was installed before actors_start(), waiting to do the job "chain". */
int actor_exec(const struct actor *actor, struct workload *load);
/* For the first of a cast. Returns once it has stopped, so that no time passes for it. */
int actor_pause(const struct actor *actor);
int actor_resume(const struct actor *actor);
/* For a process. Returns once it has been reaped. */
int actor_end(const struct actor *actor);

/* Takes exactly so many minor page faults, in user mode. */
int act_fault(uintptr_t count);
/*
 * Uses about so many nanoseconds of CPU time, and returns the part of it that had no context
 * switch. The scheduler and perf share a clock, but change tasks at different moments, so that part
 * is what perf must have seen too.
 */
int act_spin(uintptr_t ns);
/* How often the calling thread has left its CPU. */
long times_switched_out(void);
