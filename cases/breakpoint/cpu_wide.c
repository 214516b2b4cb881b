#include "cases/breakpoint/steps.h"
#include "cases/open/judge.h"
#include "cases/ring/steps.h"

enum { WRITES = 5 };

static struct request watch(pid_t task, int cpu)
{
	struct request request = request_on_cpu(ON_WRITE(watched), cpu);

	request.pid = task;
	return request;
}

static void expect_answer(struct check *c, struct request request, int error, const char *what)
{
	EXPECT_EQ(c, &breakpoint_bookkeeping, request_try(&request), -error,
		  "the wrong answer to %s", what);
}

/* Takes every slot of the first CPU for @task, and returns how many there were. */
static int fill_cpu(struct check *c, pid_t task, const int cpus[2])
{
	const struct request request = watch(task, cpus[0]);
	struct event events[MOST_SLOTS];
	int slots = 1;

	open_event(c, events, request);
	write_times(watched, WRITES);
	expect_hits(c, events, WRITES, task ? "for a whole CPU" : "for a task on one CPU");
	while (slots < MOST_SLOTS && !event_open(&events[slots], &request))
		slots++;
	expect_answer(c, watch(-1, cpus[0]), ENOSPC, "a watchpoint for all of a full CPU");
	expect_answer(c, watch(0, cpus[0]), ENOSPC, "a task's watchpoint on a full CPU");
	expect_answer(c, watch(0, -1), ENOSPC,
		      "a task's watchpoint on every CPU, when one is full");
	expect_answer(c, watch(-1, cpus[1]), 0, "a watchpoint for all of another CPU");
	expect_answer(c, watch(0, cpus[1]), 0, "a task's watchpoint on another CPU");
	for (int i = 0; i < slots; i++)
		event_close(&events[i]);
	return slots;
}

static void through_kernel(struct check *c)
{
	struct request impossible;
	int cpus[2], slots;

	choose_two_cpus(c, cpus);
	SETUP(c, process_pin(0, cpus[0]));
	slots = fill_cpu(c, -1, cpus);
	impossible = watch(-1, cpus[0]);
	impossible.attr.bp_len = 0;
	expect_answer(c, impossible, EINVAL, "a CPU's watchpoint with no length");
	EXPECT_EQ(c, &breakpoint_bookkeeping, fill_cpu(c, 0, cpus), slots,
		  "after a refusal, a task does not get as many slots as a CPU had");
	check_measured(c, "a CPU and a task drew on the same %d slots, and left another CPU's free",
		       slots);
}

CASE(breakpoint_cpu_wide) = {
	.id = "breakpoint.cpu-wide",
	.summary = "CPU-wide watchpoints count, and share slots with tasks",
	.like = "perf stat -C 0 -e mem:ADDRESS:w PROGRAM",
	.kernel = through_kernel,
	.needs = NEEDS(&need_breakpoints, &need_cpu_wide),
	.disturbs = "takes every debug register of a CPU",
};
