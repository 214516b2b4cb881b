#include "cases/breakpoint/steps.h"
#include "cases/overflow/judge.h"
#include "cases/ring/steps.h"

enum { PERIOD_NS = 10000000, DATA = 99, PATIENCE_SECONDS = 5 };

static struct event clock_event;
static volatile sig_atomic_t trapped;
static siginfo_t trap;

static void on_trap(int signal, siginfo_t *info, void *context)
{
	event_ioctl(&clock_event, PERF_EVENT_IOC_DISABLE, 0);
	trap = *info;
	trapped = true;
}

/* The kernel gives each clock a PMU and a type of its own, which must not show. */
static void through_kernel(struct check *c)
{
	catch_signal(c, SIGTRAP, on_trap);
	open_event(c, &clock_event,
		   REQUEST(0, SOFTWARE(TASK_CLOCK), .sample_period = PERIOD_NS, .disabled = 1,
			   .sigtrap = 1, .remove_on_exec = 1, .sig_data = DATA));
	control_event(c, &clock_event, PERF_EVENT_IOC_ENABLE, 0);
	while (!trapped && clock_ns(CLOCK_THREAD_CPUTIME_ID) / 1000000000 < PATIENCE_SECONDS)
		continue;
	EXPECT(c, &overflow_signal_wrong, trapped, "a busy task's clock sent no SIGTRAP");
	EXPECT_EQ(c, &overflow_signal_wrong, trap.si_code, PERF_TRAP_CODE,
		  "si_code is not TRAP_PERF");
	EXPECT_EQ(c, &overflow_signal_wrong, perf_trap_of(&trap).type, PERF_TYPE_SOFTWARE,
		  "si_perf_type is not the type that was asked for");
	EXPECT_EQ(c, &overflow_signal_wrong, perf_trap_of(&trap).data, DATA,
		  "si_perf_data is not sig_data");
	check_measured(c, "task-clock sent SIGTRAP, with its type and data");
}

CASE(overflow_clock_trap) = {
	.id = "overflow.clock-trap",
	.summary = "A clock's overflow can send SIGTRAP",
	.like = "perf_event_open(2) of task-clock with sigtrap",
	.kernel = through_kernel,
	.needs = NEEDS(&need_kernel_events),
	.since = "5.13",
	.disturbs = "sends signals from a timer, which some kernels warn about",
};
