/* Job "trapped": with SIGTRAP blocked, it writes to a word once, and takes that signal if it is
 * waiting. */
#pragma once

#include <stdint.h>

struct trapped_truth {
	uint64_t word_address;
	/* What rt_sigtimedwait(2) returned, and the fields of its siginfo for TRAP_PERF. */
	int64_t signal, code;
	uint64_t address, data, type, flags;
};
