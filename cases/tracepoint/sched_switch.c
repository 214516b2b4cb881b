#include "cases/ring/steps.h"
#include "cases/tracepoint/steps.h"
#include "probes/task.h"

#include <sys/resource.h>

#define SWITCHED "sched/sched_switch"

enum { SLEEPS = 4, INTERRUPTIBLE = 1 };

static long voluntary_switches(void)
{
	struct rusage usage = { 0 };

	getrusage(RUSAGE_THREAD, &usage);
	return usage.ru_nvcsw;
}

static void in_thread(struct check *c)
{
	struct tracepoint format;
	struct samples samples;
	struct event event;
	long before, slept;

	SETUP(c, tracepoint_load(&format, SWITCHED));
	open_filtered(c, &event, EVERY_HIT(0, format.id),
		      FORMAT("prev_state == %d", INTERRUPTIBLE));
	map_ring(c, &event, 16 << 10);
	/* A timer can expire before its task has left the CPU, so the scheduler's count decides. */
	before = voluntary_switches();
	do {
		usleep(200);
		slept = voluntary_switches() - before;
	} while (slept < SLEEPS);
	control_event(c, &event, PERF_EVENT_IOC_DISABLE, 0);

	/* That count also has any wait for a page or a lock, which the filter leaves out. */
	samples = read_samples(c, &event);
	EXPECT(c, &tracepoint_miscount, samples.count > 0 && samples.count <= (size_t)slept,
	       "%zu sleeps were traced, and the scheduler counted %ld", samples.count, slept);
	for (const struct sample *s = samples.at; s < samples.at + samples.count; s++) {
		const uint64_t pid = pids_are_global() ? (uint64_t)gettid() :
							 raw_field(c, &format, s, "common_pid", 0);

		judge_text(c, &format, s, "prev_comm", task_name());
		judge_field(c, &format, s, "common_pid", pid);
		judge_field(c, &format, s, "prev_pid", pid);
		judge_field(c, &format, s, "prev_state", INTERRUPTIBLE);
		EXPECT(c, &tracepoint_field_wrong, raw_field(c, &format, s, "next_pid", 0) != pid,
		       "a task that went to sleep is named as the next to run");
	}
	check_measured(c, "%zu sleeps were traced with the task's name, pid and state",
		       samples.count);
}

static void through_kernel(struct check *c)
{
	on_second_thread(c, in_thread);
}

CASE(tracepoint_sched_switch) = {
	.id = "tracepoint.sched-switch",
	.summary = "sched_switch names the task that goes to sleep",
	.like = "perf record -e sched:sched_switch PROGRAM\n"
		"perf script",
	.kernel = through_kernel,
	.tracepoints = STRINGS(SWITCHED),
	.needs = NEEDS(&need_kernel_events, &need_raw_tracepoints),
};
