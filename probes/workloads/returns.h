/*
 * Job "returns": it calls leave_oddly() if there is one. Then it calls returning_call()
 * RETURNS_CALLS times, and in the last call it forks.
 */
#pragma once

#include <stdint.h>

/* More than the kernel lets be pending at once. */
enum { RETURNS_CALLS = 70 };

struct returns_truth {
	/* As from waitpid(2). The child exits with 0 once it has returned from the call. */
	uint64_t child_status;
	/* How many of the entries into leave_oddly() have returned. */
	uint64_t odd_returns;
	/* The function's first bytes, as the job sees them. */
	uint8_t code[8];
};
