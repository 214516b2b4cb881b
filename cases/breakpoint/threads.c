#include "cases/breakpoint/steps.h"

#include <pthread.h>

enum { THREADS = 4, WRITES = 25, OLD_DATA = 66, DATA = 77 };

static __thread volatile sig_atomic_t traps;
static pthread_barrier_t start;

struct writer {
	pthread_t thread;
	int writes, traps;
};

static void on_trap(int signal, siginfo_t *info, void *context)
{
	traps += perf_trap_of(info).data == DATA;
}

static void *write_watched(void *argument)
{
	struct writer *self = argument;

	pthread_barrier_wait(&start);
	write_times(watched, self->writes);
	self->traps = traps;
	return NULL;
}

static void through_kernel(struct check *c)
{
	struct request request =
		ON_WRITE(watched, SIGTRAP_WITH(OLD_DATA), .inherit = 1, .inherit_thread = 1);
	struct writer writers[THREADS];
	struct event event;
	int total = 0;

	require_trap_after_access(c);
	catch_signal(c, SIGTRAP, on_trap);
	open_event(c, &event, request);
	SETUP(c, -pthread_barrier_init(&start, NULL, THREADS + 1));
	for (int i = 0; i < THREADS; i++) {
		total += writers[i].writes = WRITES + i;
		SETUP(c, -pthread_create(&writers[i].thread, NULL, write_watched, &writers[i]));
	}
	/* The change must reach the copies that the threads already have. */
	request.attr.sig_data = DATA;
	modify_breakpoint(c, &event, request);
	pthread_barrier_wait(&start);
	for (int i = 0; i < THREADS; i++) {
		SETUP(c, -pthread_join(writers[i].thread, NULL));
		EXPECT_EQ(c, &breakpoint_signal_wrong, writers[i].traps, writers[i].writes,
			  "thread %d did not get one SIGTRAP for each of its writes", i + 1);
	}
	EXPECT_EQ(c, &breakpoint_signal_wrong, traps, 0, "a thread that wrote nothing got SIGTRAP");
	expect_hits(c, &event, total, "of all the threads' writes");
	check_measured(c, "%d writes by %d threads each trapped in the thread that made it", total,
		       THREADS);
}

CASE(breakpoint_threads) = {
	.id = "breakpoint.threads",
	.summary = "SIGTRAP goes to the thread that hit the breakpoint",
	.like = "perf test Sigtrap",
	.kernel = through_kernel,
	.needs = NEEDS(&need_breakpoints),
	.since = "5.13",
};
