#include "cases/syscall/judge.h"

#include "arch/syscalls.h"
#include "cases/causes/causes.h"

#define FIX_RAW_NUMBERS                                                                      \
	{                                                                                    \
		FIX_ADVICE, "Record raw_syscalls:sys_enter, and look its numbers up in the " \
			    "task's own table."                                              \
	}

FAULT(syscalls_wrong) = {
	.id = "syscall-tracepoint-wrong",
	.layer = LAYER_KERNEL,
	.summary = "The raw_syscalls tracepoints misreport a task's system calls.",
	.fixes = { FIX_KERNEL_BUG },
};

FAULT(perf_compat_table) = {
	.id = "perf-compat-syscall-table",
	.layer = LAYER_TOOL,
	.summary = "perf names a 32-bit task's system calls from the 64-bit table.",
	.fixes = {
		{ FIX_UPGRADE,
		  "Use perf 6.15 or later, which has a table for each ABI (commit "
		  "1470eaa57487). It need not match the kernel." },
		FIX_RAW_NUMBERS,
	},
};

FAULT(perf_compat_omitted) = {
	.id = "perf-compat-syscall-omitted",
	.layer = LAYER_TOOL,
	.presumed = true,
	.summary = "perf trace silently leaves out those calls of a 32-bit task that have no "
		   "tracepoint of their own name, such as mmap2.",
	.fixes = {
		FIX_RAW_NUMBERS,
		FIX_PERF_BUG,
	},
};

FAULT(perf_native_table) = {
	.id = "perf-32-bit-syscall-table",
	.layer = LAYER_TOOL,
	.summary = "A 32-bit perf names a 64-bit task's system calls from the 32-bit table.",
	.fixes = {
		{ FIX_UPGRADE, "Use a 64-bit perf on a 64-bit kernel." },
	},
};

FAULT(perf_trace_wrong) = {
	.id = "perf-trace-wrong",
	.layer = LAYER_TOOL,
	.presumed = true,
	.summary = "perf trace misprints system calls that the kernel reports rightly.",
	.fixes = { FIX_PERF_BUG },
};

const char *made_call_name(bool compat, const struct made_call *call)
{
	const char *name = syscall_name(compat, (long)call->number);

	return name ? name : "?";
}

size_t find_made_calls(const unsigned int *fits, size_t count)
{
	size_t best = 0, best_score = 0;

	for (size_t start = 0; start < count; start++) {
		size_t score = 0;

		for (size_t j = 0; j < SYSCALLS_MADE && start + j < count; j++)
			score += fits[start + j] >> j & 1;
		if (score > best_score) {
			best = start;
			best_score = score;
		}
	}
	return best;
}
