/* The process in which one cell runs. */
#pragma once

#include "cases/transcript.h"
#include "runner/matrix.h"
#include "runner/session.h"

struct worker {
	/* Zero when there is none. It leads a process group that holds all that it starts. */
	pid_t pid;
	/* No other worker has this name; its workload and its perf take it too. */
	char task[TASK_NAME_SIZE];
	struct axes axes;
	/* Shared with the process. */
	struct slate {
		struct outcome outcome;
		struct transcript transcript;
	} * slate;
	/* Once it has ended: the lines of its transcript, or NULL. The caller takes them over. */
	json_t *transcript;
	long long started_ms;
};

/* The task name of the @serial-th worker of @cell, counted from 0. */
const char *worker_name(const struct session *session, const struct cell *cell, unsigned int serial,
			char name[TASK_NAME_SIZE]);
int worker_start(struct worker *worker, const struct session *session, struct cell *cell,
		 struct axes axes);

/* Ends whatever is left of it, and says what it came to. @status is as from waitpid(2). */
struct outcome worker_collect(struct worker *worker, const struct session *session, int status);
/* The same for one that is past its deadline. */
struct outcome worker_abandon(struct worker *worker, const struct session *session);

/* For any child of the supervisor: a process group that dies with @supervisor. */
void worker_tie_to(pid_t supervisor);
