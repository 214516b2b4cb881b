#include "cases/tracepoint/steps.h"

#include <sys/syscall.h>

/* All the calls' tracepoints of one direction hang on one real one, with a bit each. */
static void try_direction(struct check *c, const char *direction)
{
	struct event kept, closed;

	open_event(c, &kept,
		   REQUEST(0, TRACEPOINT(find_tracepoint(
				      c, FORMAT("syscalls/sys_%s_splice", direction)))));
	open_event(c, &closed,
		   REQUEST(0, TRACEPOINT(find_tracepoint(
				      c, FORMAT("syscalls/sys_%s_tee", direction)))));
	syscall(SYS_splice, -1, NULL, -1, NULL, 0, 0);
	syscall(SYS_tee, -1, -1, 0, 0);
	syscall(SYS_tee, -1, -1, 0, 0);
	EXPECT_EQ(c, &tracepoint_miscount, count_event(c, &closed), 2, "wrong count of sys_%s_tee",
		  direction);
	event_close(&closed);
	syscall(SYS_splice, -1, NULL, -1, NULL, 0, 0);
	EXPECT_EQ(c, &tracepoint_miscount, count_event(c, &kept), 2,
		  "wrong count of sys_%s_splice, after another call's event was closed", direction);
}

static void through_kernel(struct check *c)
{
	require_native_calls(c);
	try_direction(c, "enter");
	try_direction(c, "exit");
	check_measured(
		c,
		"two calls were counted apart, and one went on when the other's event was closed");
}

CASE(tracepoint_two_calls) = {
	.id = "tracepoint.two-calls",
	.summary = "The tracepoints of two system calls are independent",
	.like = "perf stat -e syscalls:sys_enter_splice,syscalls:sys_enter_tee PROGRAM",
	.kernel = through_kernel,
	.needs = NEEDS(&need_kernel_events, &need_syscall_formats),
	.disturbs = HOLDS_UP_TRACING,
};
