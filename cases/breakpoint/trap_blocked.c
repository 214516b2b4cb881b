#include "cases/breakpoint/steps.h"
#include "probes/host.h"
#include "probes/workloads/trapped.h"

enum { DATA = 5 };

/* In the workload, because the kernel lays out a 32-bit task's siginfo apart. */
static void through_kernel(struct check *c)
{
	const struct cause *const wrong = &breakpoint_signal_wrong;
	struct request request =
		ON_WRITE(watched, SIGTRAP_WITH(DATA), .sample_type = PERF_SAMPLE_ADDR);
	struct trapped_truth truth;
	struct workload load;
	struct event event;

	if (host_is_before("5.19"))
		check_skip(c, "before Linux 5.19 this kills a task that has blocked SIGTRAP");
	require_trap_after_access(c);
	start_workload(c, &load, "trapped");
	RUN_WORKLOAD(c, &load, 0, &truth);
	request.pid = load.pid;
	request.attr.bp_addr = truth.word_address;
	open_event(c, &event, request);
	RUN_WORKLOAD(c, &load, 0, &truth);
	EXPECT_EQ(c, wrong, truth.signal, SIGTRAP, "no SIGTRAP was waiting after the write");
	EXPECT_EQ(c, wrong, truth.code, PERF_TRAP_CODE, "si_code is not TRAP_PERF");
	EXPECT_EQ(c, wrong, truth.address, truth.word_address, "wrong si_addr");
	EXPECT_EQ(c, wrong, truth.data, DATA, "si_perf_data is not sig_data");
	EXPECT_EQ(c, wrong, truth.type, PERF_TYPE_BREAKPOINT, "wrong si_perf_type");
	EXPECT_EQ(c, wrong, truth.flags, PERF_TRAP_ASYNC,
		  "si_perf_flags does not mark the signal as late");
	check_measured(c, "a blocked SIGTRAP waited, and was marked TRAP_PERF_FLAG_ASYNC");
}

CASE(breakpoint_trap_blocked) = {
	.id = "breakpoint.trap-blocked",
	.summary = "A blocked SIGTRAP waits, and is marked as late",
	.like = "perf test Sigtrap",
	.kernel = through_kernel,
	.compat = true,
	.needs = NEEDS(&need_breakpoints),
	.since = "5.13",
};
