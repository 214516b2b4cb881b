#include "cases/permit/judge.h"
#include "cases/sysctl/judge.h"
#include "cases/tracepoint/steps.h"

#include <sched.h>

static void expect_level(struct check *c, long level, struct request request,
			 enum permission permission, int error, const char *what)
{
	const int err = request_try(&request);

	EXPECT_TEXT(c, level <= permission ? &sysctl_wrong : &permit_unenforced,
		    err ? errno_name(err) : "success",
		    level <= permission ? "success" : errno_name(error),
		    "the wrong answer to %s at perf_event_paranoid %ld", what, level);
}

static void try_level(struct check *c, long level, uint64_t tracepoint)
{
	change_sysctl(c, "perf_event_paranoid", level);
	act_as_stranger(c, true);
	expect_level(c, level, USER_FAULTS(0), PERMIT_ANYTHING, 0, "the caller's own code");
	expect_level(c, level, REQUEST(0, SOFTWARE(PAGE_FAULTS)), PERMIT_KERNEL, EACCES,
		     "counting in the kernel");
	expect_level(c, level, USER_FAULTS(0, .sample_type = PERF_SAMPLE_PHYS_ADDR), PERMIT_KERNEL,
		     EACCES, "physical addresses");
	expect_level(c, level, request_on_cpu(USER_FAULTS(-1), sched_getcpu()), PERMIT_CPU_WIDE,
		     EACCES, "a whole CPU");
	if (tracepoint)
		expect_level(c, level, EVERY_HIT(0, tracepoint, USER_ONLY), PERMIT_RAW_TRACEPOINTS,
			     EPERM, "a tracepoint's raw data");
	expect_error(c, &permit_unenforced, request_try(&USER_FAULTS(getppid())), EACCES,
		     FORMAT("root's process at perf_event_paranoid %ld", level));
	expect_error(c, &permit_unenforced, request_try(&USER_FAULTS(0, .namespaces = 1)), EACCES,
		     FORMAT("namespace records at perf_event_paranoid %ld", level));
	act_as_stranger(c, false);
}

static void through_kernel(struct check *c)
{
	const long old = change_sysctl(c, "perf_event_paranoid", PERMIT_ANYTHING);
	uint64_t tracepoint;

	if (tracepoint_id(SIGNAL_SENT, &tracepoint))
		tracepoint = 0;
	for (long level = PERMIT_RAW_TRACEPOINTS; level <= PERMIT_ANYTHING; level++)
		try_level(c, level, tracepoint);
	change_sysctl(c, "perf_event_paranoid", old);
	check_measured(c,
		       "each level from -1 to 2 gave a user its share of the kernel%s, and no more",
		       tracepoint ? ", whole CPUs and tracepoints" : " and whole CPUs");
}

CASE(sysctl_paranoid) = {
	.id = "sysctl.paranoid",
	.summary = "Each perf_event_paranoid allows just what it says",
	.like = "sudo sysctl kernel.perf_event_paranoid=0; perf stat -a true",
	.kernel = through_kernel,
	.needs = NEEDS(&need_settings),
	.disturbs = CHANGES_SYSCTLS,
};
