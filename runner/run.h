/* Running the chosen cells on this machine. */
#pragma once

#include "runner/matrix.h"
#include "runner/session.h"

/*
 * It always makes a report: if a signal cuts the run short, it cleans up and the program dies of
 * that signal. @observer may be NULL.
 */
bool run_matrix(const struct options *options, struct observer *observer, struct report *report);
/* The part of that between session_begin() and the report. It ends the session. */
void run_cells(struct session *session, struct matrix *matrix);
