/* Watching the calling thread's side-band records. */
#pragma once

#include "cases/sample/judge.h"

/* A dummy event on the caller, whose records end with every field that they can. */
#define SIDEBAND(...)                                                                            \
	REQUEST(0, SOFTWARE(DUMMY), USER_ONLY, .sample_id_all = 1, .sample_type = ORIGIN_FIELDS, \
		.use_clockid = 1, .clockid = CLOCK_REALTIME, __VA_ARGS__)

struct sideband {
	struct event event;
	/* What its records must end with. */
	struct origin origin;
};

/* Also keeps the thread on its CPU. */
void open_sideband(struct check *c, struct sideband *band, struct request request);
/* Has the kernel write a COMM record, and leaves the thread's name as it was. */
void announce_name(void);
/* Returns the pid of a child that has already come and gone. */
pid_t fork_and_reap(struct check *c);

/* How often the calling thread has slept, or else been switched out while it could run. */
long thread_switches(bool voluntary);
/* Returns once that number has grown. */
void give_up_cpu(struct check *c, bool voluntary);
