#include "cases/kprobe/judge.h"

#include "cases/causes/causes.h"

FAULT(kprobe_bookkeeping) = {
	.id = "kprobe-bookkeeping",
	.layer = LAYER_KERNEL,
	.summary = "kprobe_events does not add, refuse or delete probes as it should.",
	.fixes = { FIX_KERNEL_BUG },
};

FAULT(kprobe_entry_refused) = {
	.id = "kprobe-entry-refused",
	.layer = LAYER_KERNEL,
	.summary = "The kernel refuses a kprobe on a function's entry, and accepts one just past it. That is so where ftrace owns the entry and kprobes cannot share it.",
	.fixes = {
		{ FIX_ADVICE, "Probe FUNCTION+OFFSET, with the offset that the evidence gives. A return probe has no such way round." },
		FIX_KERNEL_BUG,
	},
};
