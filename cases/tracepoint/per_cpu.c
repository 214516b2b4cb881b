#include "cases/tracepoint/steps.h"
#include "probes/host.h"
#include "probes/task.h"

enum { MOST_CPUS = 4 };

static void through_kernel(struct check *c)
{
	struct request request = REQUEST(0, TRACEPOINT(find_tracepoint(c, SIGNAL_SENT)));
	const char *ours = FORMAT(RAISED " && comm == \"%s\"", task_name());
	struct event of_task[MOST_CPUS], of_cpu[MOST_CPUS], by_filter[MOST_CPUS];
	int *online AUTO_FREE = NULL;
	const int count = SETUP(c, host_online_cpus(&online));
	int used = 0;

	for (int i = 0; i < count && used < MOST_CPUS; i++) {
		if (process_pin(0, online[i]))
			continue;
		request.pid = 0;
		request.cpu = -1;
		open_filtered(c, &by_filter[used], request,
			      FORMAT("%s && CPU == %d", ours, online[i]));
		request.cpu = online[i];
		open_filtered(c, &of_task[used], request, ours);
		request.pid = -1;
		open_filtered(c, &of_cpu[used++], request, ours);
	}
	for (int i = 0; i < used; i++) {
		SETUP(c, process_pin(0, of_cpu[i].request.cpu));
		raise_times(SIGURG, 3 + i);
	}
	for (int i = 0; i < used; i++) {
		EXPECT_EQ(c, &tracepoint_miscount, count_event(c, &of_task[i]), 3 + i,
			  "wrong count for the task on CPU %d", of_cpu[i].request.cpu);
		EXPECT_EQ(c, &tracepoint_miscount, count_event(c, &of_cpu[i]), 3 + i,
			  "wrong count for all of CPU %d", of_cpu[i].request.cpu);
		EXPECT_EQ(c, &tracepoint_filter_wrong, count_event(c, &by_filter[i]), 3 + i,
			  "a filter for CPU %d passed the wrong hits", of_cpu[i].request.cpu);
	}
	check_measured(c, "each hit was counted on its own CPU alone, of the %d tried", used);
}

CASE(tracepoint_per_cpu) = {
	.id = "tracepoint.per-cpu",
	.summary = "A tracepoint's hits are counted on the right CPU",
	.like = "perf stat -a -A -e signal:signal_generate PROGRAM",
	.kernel = through_kernel,
	.tracepoints = STRINGS(SIGNAL_SENT),
	.needs = NEEDS(&need_kernel_events),
};
