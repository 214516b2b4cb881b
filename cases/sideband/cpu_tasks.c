#include "cases/sideband/judge.h"

/* A task's own events hear of its exit by one call, and those of its CPU by another. */
static void through_kernel(struct check *c)
{
	struct request request = SIDEBAND(.task = 1);
	struct sideband own, cpu;
	size_t forks = 0, exits = 0;
	struct record_list list;
	pid_t child;

	open_sideband(c, &own, SIDEBAND(.task = 1, .inherit = 1));
	request.pid = -1;
	open_sideband(c, &cpu, request);
	child = fork_and_reap(c);
	list = take_records(c, &cpu.event);
	for_each_record(record, list)
	{
		if ((pid_t)record->tid != child)
			continue;
		judge_task_record(c, record, child, child, getpid());
		forks += record->type == PERF_RECORD_FORK;
		exits += record->type == PERF_RECORD_EXIT;
	}
	EXPECT(c, &sideband_wrong, forks == 1 && exits == 1,
	       "a CPU's event has %zu FORK and %zu EXIT records of one child", forks, exits);
	check_measured(c,
		       "a CPU's event had one FORK and one EXIT of a child with events of its own");
}

CASE(sideband_cpu_tasks) = {
	.id = "sideband.cpu-tasks",
	.summary = "A CPU's event sees each task come and go, once",
	.like = "perf record -a; perf script --show-task-events",
	.kernel = through_kernel,
	.needs = NEEDS(&need_cpu_wide),
};
