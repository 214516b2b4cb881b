#include "cases/breakpoint/steps.h"
#include "probes/task.h"

#include <linux/sched.h>
#include <sys/syscall.h>
#include <sys/wait.h>

/* Such a child has no handler for SIGTRAP, and would die of it. */
static void through_kernel(struct check *c)
{
	struct clone_args arguments = { .flags = CLONE_CLEAR_SIGHAND, .exit_signal = SIGCHLD };
	struct event trapping, counting;
	int status = 0;
	pid_t child;

	require_trap_after_access(c);
	open_event(c, &trapping, ON_WRITE(watched, SIGTRAP_WITH(0), .inherit = 1));
	open_event(c, &counting, ON_WRITE(watched, .inherit = 1));
	if (task_has_seccomp_filter())
		check_skip(c, "it takes clone3(2), which a seccomp filter may punish");
	child = (pid_t)syscall(SYS_clone3, &arguments, sizeof(arguments));
	if (child == 0) {
		write_times(watched, 1);
		_exit(EXIT_SUCCESS);
	}
	SETUP(c, child < 0 || waitpid(child, &status, 0) < 0 ? -errno : 0);
	EXPECT(c, &breakpoint_signal_wrong, !status,
	       "a child whose handlers were cleared ended with %s", process_ending(status));
	expect_hits(c, &trapping, 0, "of a watchpoint with sigtrap, in a child with no handlers");
	expect_hits(c, &counting, 1, "of a watchpoint without sigtrap, in the same child");
	check_measured(c, "a child with no handlers inherited only the watchpoint without sigtrap");
}

CASE(breakpoint_cleared_handlers) = {
	.id = "breakpoint.cleared-handlers",
	.summary = "A child without signal handlers inherits no sigtrap",
	.like = "perf_event_open(2) with sigtrap and inherit; clone3(2) with CLONE_CLEAR_SIGHAND",
	.kernel = through_kernel,
	.needs = NEEDS(&need_breakpoints),
	.since = "5.13",
};
