/* Running cells side by side, each in a worker with a deadline. */
#pragma once

#include "runner/matrix.h"
#include "runner/session.h"

/*
 * Gives every cell its outcome, and returns 0; or returns the signal that cut the run short.
 * Either way the processes that it started have gone, unless the kernel will not let them go.
 */
int supervise(struct session *session, struct matrix *matrix);
/* A task can warn on its way out, after its cell has concluded. For when the session has ended. */
void supervise_late_warnings(struct session *session, struct matrix *matrix);
