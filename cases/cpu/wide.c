#include "cases/open/judge.h"
#include "probes/host.h"
#include "probes/workloads/chain.h"

enum { FAULTS = 16 };

/* Other tasks fault too, so a count has only a floor. Nothing of theirs is kept. */
static void through_kernel(struct check *c)
{
	int *cpus, visited = 0;
	const int count = SETUP(c, host_online_cpus(&cpus));
	struct chain_truth truth;
	struct workload load;

	start_workload(c, &load, "chain");
	for (int i = 0; i < count; i++) {
		/* A cpuset can keep the workload off a CPU that may still be profiled. */
		const int made = process_pin(load.pid, cpus[i]) ? 0 : FAULTS;
		struct event faults;
		uint64_t counted;

		open_event(c, &faults, request_on_cpu(USER_FAULTS(-1), cpus[i]));
		for (int run = 0; run < made; run++)
			RUN_WORKLOAD(c, &load, 0, &truth);
		counted = count_event(c, &faults);
		event_close(&faults);
		if (!made)
			continue;
		EXPECT(c, &count_wrong, counted >= FAULTS,
		       "CPU %d counted %" PRIu64 " page faults while the workload made %d on it",
		       cpus[i], counted, FAULTS);
		visited++;
	}
	check_measured(
		c,
		"events opened on %d online CPUs, and saw the workload's faults on the %d where it may run",
		count, visited);
}

CASE(cpu_wide) = {
	.id = "cpu.wide",
	.summary = "Events can be counted on every CPU as a whole",
	.like = "perf stat -a -A -e page-faults:u PROGRAM",
	.kernel = through_kernel,
	.needs = NEEDS(&need_sysfs, &need_cpu_wide),
};
