#include "cases/cgroup/steps.h"

#include "cases/diagnosis/diagnosis.h"
#include "probes/workloads/chain.h"

#include <sched.h>

static void test_cgroups(struct check *c)
{
	const enum cgroup_support support = cgroup_perf_support();

	if (support == CGROUP_NOT_BUILT)
		diagnose_kconfig(c->outcome, &cgroup_perf_absent,
				 "/proc/cgroups lists no perf_event");
	else if (support == CGROUP_DISABLED)
		outcome_add(c->outcome, &cgroup_perf_disabled,
			    "/proc/cgroups shows perf_event as not enabled");
}

const struct need need_cgroups = { "the perf_event cgroup controller", test_cgroups };

/* EAGAIN is a limit on descendants; the last two are the rules of threaded cgroups. */
static int reached(struct check *c, int result, const char *doing)
{
	if (result == -ENOENT || result == -EACCES || result == -EPERM || result == -EROFS ||
	    result == -EAGAIN || result == -EOPNOTSUPP || result == -EBUSY)
		check_stop(c, &cgroup_out_of_reach, "%s gave %s", doing, errno_name(result));
	return check_setup(c, result, doing);
}

static struct request faults_here(int cgroup)
{
	struct request request = REQUEST(cgroup, SOFTWARE(PAGE_FAULTS), USER_ONLY);

	request.flags = PERF_FLAG_PID_CGROUP;
	request.cpu = sched_getcpu();
	return request;
}

void cgroup_make(struct check *c, struct cgroups *cgroups)
{
	const int own = reached(c, cgroup_open_own(), "opening the caller's cgroup");
	struct request request;

	check_doing(c, "making cgroups");
	reached(c, cgroups_create(cgroups, own), "making a cgroup below the caller's");
	request = faults_here(cgroups->outer);
	/* The kernel hands perf_event down only when the root's controllers first change. */
	if (cgroup_has_no_controller(own) && request_try(&request) == -ENOENT)
		check_stop(
			c, &cgroup_controllers_off,
			"an event on a new cgroup gave ENOENT, and no controller is on above it");
}

void cgroup_enter(struct check *c, int cgroup, pid_t pid)
{
	check_doing(c, "moving a task to another cgroup");
	reached(c, cgroup_move(cgroup, pid), "moving a task to a cgroup");
}

struct request cgroup_faults(struct check *c, int cgroup)
{
	const struct request request = faults_here(cgroup);

	SETUP(c, process_pin(0, request.cpu));
	return request;
}

void cgroup_run_workload(struct check *c, struct workload *load, int runs)
{
	struct chain_truth truth;

	while (runs--)
		RUN_WORKLOAD(c, load, 0, &truth);
}

void cgroup_start_workload(struct check *c, struct workload *load)
{
	start_workload(c, load, "chain");
	cgroup_run_workload(c, load, 1);
}
