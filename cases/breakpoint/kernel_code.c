#include "cases/breakpoint/steps.h"
#include "cases/diagnosis/diagnosis.h"
#include "probes/file.h"
#include "probes/host.h"
#include "probes/kallsyms.h"
#include "probes/task.h"

#include <fcntl.h>
#include <string.h>

enum { WRITES = 7 };

OBSTACLE(breakpoint_no_blacklist) = {
	.id = "kernel-breakpoints-need-kprobes",
	.layer = LAYER_CONFIG,
	.summary = "Without the kprobes blacklist, x86 allows no breakpoint on the kernel's code.",
	.fixes = { FIX_KCONFIG_LINES("CONFIG_KPROBES=y") },
};

static void test_kernel_breakpoints(struct check *c)
{
	struct request request = BREAKPOINT(X, 0, code_length(), .disabled = 1);

	if (breakpoint_arch(c)->watchpoints != WATCH_AFTER)
		check_skip(c, "here Linux allows no breakpoint on kernel code for one task");
	diagnose_capability(c->outcome, CAP_SYS_ADMIN, &no_cap_sys_admin,
			    "a breakpoint on a kernel address takes CAP_SYS_ADMIN");
	/* An address among the modules. On x86, kprobes always come with this setting. */
	request.attr.bp_addr = -(1ULL << 28) & (~0ULL >> (64 - 8 * code_length()));
	if (request_try(&request) == -EINVAL &&
	    !file_exists("/proc/sys/debug/kprobes-optimization"))
		diagnose_kconfig(
			c->outcome, &breakpoint_no_blacklist,
			"a breakpoint on kernel code gave EINVAL, and the kernel has no kprobes");
}

static const struct need need_kernel_breakpoints = { "CAP_SYS_ADMIN, and on x86 kprobes",
						     test_kernel_breakpoints };

/* It is called through a pointer, so it is never inlined. */
static uint64_t find_write_null(struct check *c)
{
	struct kallsyms kallsyms;

	SETUP(c, kallsyms_load(&kallsyms));
	for (size_t i = 0; i < kallsyms.count; i++)
		if (strcmp(kallsyms.symbols[i].name, "write_null") == 0)
			return kallsyms.symbols[i].address;
	check_error(c, "the kernel's function for writing to /dev/null has an unknown name");
}

/* x86-64 takes its debug exceptions through this area, so a hit there would never end. */
static void expect_entry_area_guarded(struct check *c)
{
	struct request request = BREAKPOINT(W, 0, 8, .disabled = 1);

	request.attr.bp_addr = 0xfffffe0000000000;
	if (code_length() == 8 && !host_is_before("5.8"))
		EXPECT_TEXT(c, &breakpoint_bookkeeping, errno_name(request_try(&request)), "EINVAL",
			    "a watchpoint on the CPU entry area");
}

static void through_kernel(struct check *c)
{
	const int null = open("/dev/null", O_RDWR | O_CLOEXEC);
	struct request request = BREAKPOINT(X, 0, code_length());
	struct event calls;
	char byte = 0;

	SETUP(c, null < 0 ? -errno : 0);
	request.attr.bp_addr = find_write_null(c);
	open_event(c, &calls, request);
	for (int i = 0; i < WRITES; i++)
		SETUP(c, write(null, &byte, 1) < 0 || read(null, &byte, 1) < 0 ? -errno : 0);
	expect_hits(c, &calls, WRITES, "of the calls of write_null");
	expect_entry_area_guarded(c);
	check_measured(c, "a breakpoint on write_null counted exactly %d writes to /dev/null",
		       WRITES);
}

CASE(breakpoint_kernel_code) = {
	.id = "breakpoint.kernel-code",
	.summary = "A breakpoint on a kernel function counts its calls",
	.like = "perf stat -e mem:KERNEL-ADDRESS:x PROGRAM",
	.kernel = through_kernel,
	.needs = NEEDS(&need_breakpoints, &need_kernel_events, &need_kallsyms,
		       &need_kernel_breakpoints),
};
