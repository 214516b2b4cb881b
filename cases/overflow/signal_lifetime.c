#include "cases/overflow/judge.h"

#include <fcntl.h>

static void discard_signals(void)
{
	siginfo_t info;

	while (take_overflow_signal(&info, NO_WAIT))
		continue;
}

static void expect_silence(struct check *c, struct walker *walker, const char *when)
{
	discard_signals();
	walk(c, walker, 3);
	expect_no_overflow_signal(c, when);
}

static void through_kernel(struct check *c)
{
	struct walker walker;
	struct event event, own;

	/* With an event that it does not inherit, the child cannot swap its copies for ours. */
	open_event(c, &own, PLAIN_REQUEST);
	/* The workload inherits the event, and its exec closes its copy of the descriptor. */
	open_event(c, &event,
		   REQUEST(0, SOFTWARE(PAGE_FAULTS), USER_ONLY, .sample_period = 1, .inherit = 1,
			   .disabled = 1, .enable_on_exec = 1));
	ask_for_signals(c, &event);
	start_walker(c, &walker);
	check_setup(c, fcntl(event.fd, F_SETFL, 0) ? -errno : 0, "fcntl");
	expect_silence(c, &walker, "after O_ASYNC was cleared");

	ask_for_signals(c, &event);
	walk(c, &walker, 1);
	expect_overflow_signal(c, &event, POLL_IN);

	event_close(&event);
	expect_silence(c, &walker, "after the event was closed");
	check_measured(
		c,
		"a child's overflow was signalled after its exec, and none without O_ASYNC or after close");
}

CASE(overflow_signal_lifetime) = {
	.id = "overflow.signal-lifetime",
	.summary = "Signals outlast fork and exec, and end at close",
	.like = "fcntl(2) with O_ASYNC on an inherited event",
	.kernel = through_kernel,
	.unprivileged = true,
};
