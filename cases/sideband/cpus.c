#include "cases/sideband/judge.h"
#include "probes/process.h"

static size_t own_records(struct check *c, struct sideband *band)
{
	const struct record_list list = take_records(c, &band->event);
	size_t own = 0;

	for_each_record(record, list)
	{
		if (record->type != PERF_RECORD_COMM || (pid_t)record->tid != gettid())
			continue;
		judge_trailer(c, band, record);
		own++;
	}
	return own;
}

/* Events on a CPU and on a task are found by different lists. */
static void expect_each_cpu(struct check *c, const int cpus[2], struct request request)
{
	struct sideband bands[2];

	for (int i = 0; i < 2; i++) {
		SETUP(c, process_pin(0, cpus[i]));
		request.cpu = cpus[i];
		open_sideband(c, &bands[i], request);
	}
	for (int i = 0; i < 2; i++) {
		SETUP(c, process_pin(0, cpus[i]));
		own_records(c, &bands[i]);
		announce_name();
		control_event(c, &bands[i].event, PERF_EVENT_IOC_DISABLE, 0);
		announce_name();
		EXPECT_EQ(c, &sideband_wrong, own_records(c, &bands[i]), 1,
			  "CPU %d did not record just the renaming while its event was on",
			  cpus[i]);
		EXPECT_EQ(c, &sideband_wrong, own_records(c, &bands[!i]), 0,
			  "CPU %d recorded a renaming on CPU %d", cpus[!i], cpus[i]);
	}
}

static void through_kernel(struct check *c)
{
	struct request request = SIDEBAND(.comm = 1);
	int cpus[2];

	choose_two_cpus(c, cpus);
	expect_each_cpu(c, cpus, request);
	request.pid = -1;
	expect_each_cpu(c, cpus, request);
	check_measured(
		c, "CPUs %d and %d each recorded what happened on them, for a task and CPU-wide",
		cpus[0], cpus[1]);
}

CASE(sideband_cpus) = {
	.id = "sideband.cpus",
	.summary = "Each CPU's event records what happens on that CPU",
	.like = "perf record -C 0 taskset -c 1 PROGRAM",
	.kernel = through_kernel,
	.needs = NEEDS(&need_cpu_wide),
};
