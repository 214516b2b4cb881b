/* Faults of the kernel, and those whose owner is not known. */
#include "cases/causes/causes.h"

FAULT(kernel_warning) = {
	.id = "kernel-warning",
	.layer = LAYER_KERNEL,
	.summary = "The operation made the kernel warn or oops; dmesg has the whole report.",
	.fixes = { FIX_KERNEL_BUG },
};

FAULT(kernel_crashed) = {
	.id = "kernel-crashed",
	.layer = LAYER_KERNEL,
	.summary = "The operation took the guest's kernel down.",
	.fixes = { FIX_KERNEL_BUG },
};

FAULT(ring_malformed) = {
	.id = "ring-malformed",
	.layer = LAYER_KERNEL,
	.summary = "The kernel wrote something to a ring buffer that is not a well-formed record.",
	.fixes = { FIX_KERNEL_BUG },
};

FAULT(count_wrong) = {
	.id = "count-wrong",
	.layer = LAYER_KERNEL,
	.summary = "An event's count contradicts the work that was done.",
	.fixes = { FIX_KERNEL_BUG },
};

FAULT(sample_wrong) = {
	.id = "sampling-wrong",
	.layer = LAYER_KERNEL,
	.summary = "An event does not give the samples that it was asked for.",
	.fixes = { FIX_KERNEL_BUG },
};

FAULT(no_register_sampling) = {
	.id = "no-register-sampling",
	.layer = LAYER_KERNEL,
	.summary = "This architecture's kernel cannot sample registers or copy user stacks, so "
		   "DWARF call chains are impossible.",
	.fixes = {
		{ FIX_ADVICE,
		  "Build programs with frame pointers, and record with --call-graph fp." },
		{ FIX_UPGRADE,
		  "Use a kernel whose architecture selects HAVE_PERF_REGS and "
		  "HAVE_PERF_USER_STACK_DUMP; no configuration can. MIPS gained them with "
		  "commit 1ddc96bd42da (\"MIPS: kernel: Support extracting off-line stack "
		  "traces from user-space with perf\")." },
	},
};

FAULT(kallsyms_wrong) = {
	.id = "kallsyms-wrong",
	.layer = LAYER_KERNEL,
	.summary = "/proc/kallsyms does not describe the code that the kernel runs.",
	.fixes = { FIX_KERNEL_BUG },
};

FAULT(unknown_refusal) = {
	.id = "unknown-refusal",
	.layer = LAYER_UNKNOWN,
	.summary = "A valid request was refused, and no experiment or setting shows why.",
	.fixes = {
		{ FIX_ADVICE,
		  "Look in dmesg and the audit log for a reason. If there is none, report it to "
		  "the kernel's maintainers with the file that \"perfcheck bundle\" writes." },
	},
};

FAULT(hung) = {
	.id = "hung",
	.layer = LAYER_UNKNOWN,
	.summary = "The operation did not finish in time.",
	.fixes = {
		{ FIX_ADVICE,
		  "If the machine is only slow or busy, raise --timeout. If it still hangs, "
		  "report it to the kernel's maintainers with the file that \"perfcheck "
		  "bundle\" writes." },
	},
};

FAULT(workload_killed) = {
	.id = "workload-killed",
	.layer = LAYER_UNKNOWN,
	.summary = "A program that started well was killed while it was being profiled.",
	.fixes = {
		{ FIX_ADVICE,
		  "Look in dmesg for the out-of-memory killer. If it is not that, report it to "
		  "the kernel's maintainers with the file that \"perfcheck bundle\" writes." },
	},
};
