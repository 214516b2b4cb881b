#include "cases/cgroup/steps.h"

#include <sys/mman.h>

enum { FAULTS = 16 };

/* Returns how many faults @event counted while the caller took FAULTS. */
static uint64_t take_faults(struct check *c, const struct event *event)
{
	const uint64_t before = count_event(c, event);

	for (int i = 0; i < FAULTS; i++) {
		char *page =
			mmap(NULL, 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

		SETUP(c, page == MAP_FAILED ? -errno : 0);
		*(volatile char *)page = 1;
		munmap(page, 1);
	}
	return count_event(c, event) - before;
}

/* No context switch follows these moves, so the kernel must act on each at once. */
static void through_kernel(struct check *c)
{
	struct cgroups cgroups;
	struct workload load;
	struct event faults;
	uint64_t inside;

	cgroup_make(c, &cgroups);
	open_event(c, &faults, cgroup_faults(c, cgroups.inner));
	/* Filling or emptying a cgroup wakes a kernel thread, so an idle task stays in it. */
	cgroup_start_workload(c, &load);
	cgroup_enter(c, cgroups.inner, load.pid);

	cgroup_enter(c, cgroups.inner, 0);
	inside = take_faults(c, &faults);
	EXPECT(c, &cgroup_wrong, inside >= FAULTS,
	       "%" PRIu64 " of %d page faults were counted after a task joined the cgroup", inside,
	       FAULTS);
	cgroup_enter(c, cgroups.own, 0);
	EXPECT_EQ(c, &cgroup_wrong, take_faults(c, &faults), 0,
		  "page faults were counted after the task had left the cgroup");
	check_measured(
		c, "%" PRIu64 " page faults counted straight after joining, and none after leaving",
		inside);
	workload_stop(&load);
	cgroups_remove(&cgroups);
}

CASE(cgroup_migrate) = {
	.id = "cgroup.migrate",
	.summary = "Counting follows a running task from cgroup to cgroup",
	.like = "perf stat -a -e page-faults:u -G CGROUP cgexec -g perf_event:CGROUP PROGRAM",
	.kernel = through_kernel,
	.needs = NEEDS(&need_cgroups, &need_cpu_wide),
};
