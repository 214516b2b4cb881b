#include "cases/ring/steps.h"
#include "probes/missing_pages.h"
#include "probes/task.h"

#include <sys/resource.h>
#include <sys/syscall.h>

enum { FAULTS = 5 };

static long major_faults(void)
{
	struct rusage usage = { 0 };

	getrusage(RUSAGE_THREAD, &usage);
	return usage.ru_majflt;
}

/*
 * A fault is major if it had to wait and try again. Under per-VMA locks a fault of the task's own
 * forgets its first try, so the kernel is made to do the writing.
 */
static void through_kernel(struct check *c)
{
	struct missing_pages pages;
	struct event major, minor;
	long accounted;
	uint64_t count;

	if (task_has_seccomp_filter() || missing_pages_map(&pages, FAULTS))
		check_skip(
			c,
			"it takes userfaultfd(2) to make a fault wait without a disk, and the caller has none");
	open_event(c, &minor, REQUEST(0, SOFTWARE(PAGE_FAULTS_MIN), .exclude_user = 1));
	accounted = -major_faults();
	open_event(c, &major, REQUEST(0, SOFTWARE(PAGE_FAULTS_MAJ), .exclude_user = 1));
	for (size_t i = 0; i < FAULTS; i++)
		SETUP(c, syscall(SYS_getcpu, pages.start + i * getpagesize(), NULL, NULL) ? -errno :
											    0);
	count = count_event(c, &major);
	accounted += major_faults();
	if (accounted < FAULTS)
		check_skip(
			c,
			"getrusage(2) shows that this kernel does not take such a wait for major");
	EXPECT(c, &count_wrong, count >= FAULTS && count <= (uint64_t)accounted,
	       "%" PRIu64 " major faults were counted, where getrusage(2) has %ld", count,
	       accounted);
	EXPECT(c, &count_wrong, count_event(c, &minor) < FAULTS,
	       "major faults were counted as minor too");
	check_measured(c, "%d faults that had to wait were counted as major", FAULTS);
}

CASE(count_major_faults) = {
	.id = "count.major-faults",
	.summary = "Faults that have to wait are counted as major",
	.like = "perf stat -e major-faults PROGRAM",
	.kernel = through_kernel,
	.needs = NEEDS(&need_kernel_events),
};
