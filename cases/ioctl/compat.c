#include "cases/open/judge.h"
#include "probes/task.h"
#include "probes/workloads/profiler.h"

/* The number of an ioctl holds the size of its argument, so those with a pointer have two. */
static void through_kernel(struct check *c)
{
	struct profiler_truth truth;
	struct workload load;

	start_workload(c, &load, "profiler");
	RUN_WORKLOAD(c, &load, getpagesize(), &truth);
	EXPECT(c, task_has_seccomp_filter() ? &seccomp_other : &unknown_refusal, truth.opened >= 0,
	       "the workload's own perf_event_open gave %s", errno_name((int)truth.opened));
	EXPECT_EQ(c, &open_validation_wrong, truth.id_ioctl, 0, "ID was refused");
	EXPECT_EQ(c, &open_validation_wrong, truth.period_ioctl, 0, "PERIOD was refused");
	expect_error(c, &open_validation_wrong, truth.filter_ioctl, EINVAL,
		     "a filter on a software event");
	expect_error(c, &open_validation_wrong, truth.modify_ioctl, EOPNOTSUPP,
		     "a change to a software event");
	EXPECT(c, &open_validation_wrong, truth.query_ioctl != -ENOTTY, "QUERY_BPF is unknown");
	EXPECT_EQ(c, &sample_wrong, truth.id_by_ioctl, truth.id_by_read,
		  "the ioctl's id is not that of a read");
	EXPECT_EQ(c, &sample_wrong, truth.sampled_address, truth.page,
		  "the workload's own ring lacks its fault");
	EXPECT_EQ(c, &sample_wrong, truth.sampled_id, truth.id_by_read,
		  "the sample has the wrong id");
	check_measured(c, "an %s program opened, controlled, read and mapped an event of its own",
		       load.arch->name);
}

CASE(ioctl_compat) = {
	.id = "ioctl.compat",
	.summary = "A profiler of either ABI can use its events",
	.like = "a 32-bit perf record -e page-faults:u PROGRAM",
	.kernel = through_kernel,
	.compat = true,
};
