/* Whether a trace shows the system calls that the workload made. Others may surround them. */
#pragma once

#include "cases/check.h"
#include "probes/workloads/syscalls.h"

enum { MOST_JUDGED_CALLS = 64 };

extern const struct cause syscalls_wrong, perf_compat_table, perf_compat_omitted, perf_native_table,
	perf_trace_wrong;

const char *made_call_name(bool compat, const struct made_call *call);
/* Where the run of calls fits best. Bit j of fits[i] says that call i could be the run's jth. */
size_t find_made_calls(const unsigned int *fits, size_t count);

/* A sys_enter sample, and the sys_exit sample that followed it. */
struct traced_call {
	uint64_t number, arguments[SYSCALL_ARGUMENTS];
	/* PERF_SAMPLE_REGS_ABI_*. */
	uint64_t abi;
	unsigned int exits;
	uint64_t exit_number, result;
};

/* What decides how the same calls should look in a trace. */
struct trace_terms {
	const struct arch *arch;
	unsigned int kernel_word_size;
	bool has_abi_word;
};

void judge_traced_calls(struct check *c, const struct syscalls_truth *truth,
			const struct trace_terms *terms, const struct traced_call *calls,
			size_t count);

/* @text is from perf trace. */
void judge_printed_calls(struct check *c, const struct syscalls_truth *truth,
			 const struct arch *arch, char *text);
