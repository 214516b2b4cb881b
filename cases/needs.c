#include "cases/needs.h"

#include "cases/causes/causes.h"
#include "cases/diagnosis/diagnosis.h"
#include "probes/dynevent.h"
#include "probes/file.h"
#include "probes/gate.h"
#include "probes/kmsg.h"
#include "probes/tracefs.h"
#include "probes/workload.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <string.h>

void need_request(struct check *c, struct request request)
{
	/* A filter might answer with a signal, or with a success that opens nothing. */
	const struct gate gate = gate_try(&request);
	const int err = gate.open ? request_try(&request) : -gate.error;

	/* A perf with capabilities of its own may be allowed more. If not, its own run will show
	 * it. */
	if (gate.open && c->axes.route == ROUTE_PERF && identity_is_raised_by(c->perf->path))
		return;
	if (err || !gate.open)
		diagnose_open(c->outcome, &request, err, &unknown_refusal);
}

static void test_kernel_events(struct check *c)
{
	need_request(c, REQUEST(0, SOFTWARE(CPU_CLOCK), .disabled = 1));
}

static void test_cpu_wide(struct check *c)
{
	struct request request = PLAIN_REQUEST;

	request.pid = -1;
	request.cpu = sched_getcpu();
	need_request(c, request);
}

static void test_raw_tracepoints(struct check *c)
{
	/* If nothing else is in the way, the case's own open is the test. */
	if (c->outcome->cause_count)
		foresee_permission(c->outcome, PERMIT_RAW_TRACEPOINTS);
}

static void test_syscall_formats(struct check *c)
{
	diagnose_tracefs(c->outcome, "events/syscalls/enable", O_RDONLY | O_PATH,
			 &no_syscall_tracepoints);
}

static void test_uprobe_events(struct check *c)
{
	diagnose_tracefs(c->outcome, dynevent_file(UPROBE), O_WRONLY | O_APPEND, &no_uprobe_events);
}

static void test_kprobe_events(struct check *c)
{
	diagnose_tracefs(c->outcome, dynevent_file(KPROBE), O_WRONLY | O_APPEND, &no_kprobe_events);
}

static void test_kernel_log(struct check *c)
{
	struct kmsg log;
	int err = kmsg_open(&log);

	auto_close(&log.fd);
	if (err && !diagnose_descriptors(c->outcome, err))
		outcome_add(c->outcome, &kernel_log_unreadable, "opening /dev/kmsg gave %s",
			    errno_name(err));
}

static void test_kallsyms(struct check *c)
{
	diagnose_kallsyms(c->outcome);
}

static void test_sysfs(struct check *c)
{
	if (!file_exists("/sys/devices/system/cpu/online"))
		outcome_add(c->outcome, &sysfs_hidden,
			    "there is no /sys/devices/system/cpu/online");
}

const struct need need_sysfs = { "sysfs", test_sysfs };
const struct need need_kernel_events = { "permission to profile the kernel", test_kernel_events };
const struct need need_cpu_wide = { "permission to profile whole CPUs", test_cpu_wide };
const struct need need_raw_tracepoints = { "permission to read raw tracepoint data",
					   test_raw_tracepoints };
const struct need need_syscall_formats = { "system-call tracepoints", test_syscall_formats };
const struct need need_uprobe_events = { "a writable uprobe_events", test_uprobe_events };
const struct need need_kprobe_events = { "a writable kprobe_events", test_kprobe_events };
const struct need need_kernel_log = { "a readable kernel log", test_kernel_log };
const struct need need_kallsyms = { "addresses in /proc/kallsyms", test_kallsyms };

static void test_perf(struct check *c)
{
	const struct perf_tool *perf = c->perf;

	if (perf->missing == -EPERM)
		outcome_add(c->outcome, &program_not_trusted, "another user could replace %s",
			    perf->path);
	else if (perf->missing)
		outcome_add(c->outcome, &perf_missing, "no folder on PATH holds a perf");
	else if (diagnose_descriptors(c->outcome, perf->start_error))
		return;
	else if (!perf->version[0])
		outcome_add(c->outcome, perf->is_script ? &perf_only_wrapper : &perf_broken,
			    "\"%s version\" gave no version: %s", perf->path, perf->complaint);
	else if (access(perf->path, X_OK))
		outcome_add(c->outcome, &perf_out_of_reach, "this user may not run %s", perf->path);
}

static void test_compat(struct check *c)
{
	struct workload load;
	int err;

	if (!workload_has_compat())
		check_skip(c,
			   "this build of perfcheck has no 32-bit workload beside its native one");
	SETUP(c, workload_install(&load, true));
	err = workload_start(&load, "syscalls");
	if (err == -ENOEXEC && compat_is_beyond_cpu(&load))
		check_skip(c, "this CPU cannot run 32-bit programs");
	if (err && !diagnose_compat(c->outcome, &load, err))
		check_error(c, "the 32-bit workload did not start: %s", strerror(-err));
	workload_stop(&load);
}

static void test_each(struct check *c, const struct need *const *needs)
{
	for_each_item(need, needs)
		need->test(c);
}

void needs_test(struct check *c)
{
	const struct test_case *test = c->test;
	const bool through_perf = c->axes.route == ROUTE_PERF;

	if (!through_perf || !test->perf_opens_nothing) {
		need_request(c, PLAIN_REQUEST);
		for_each_item(name, test->tracepoints)
			diagnose_tracefs(c->outcome, FORMAT("events/%s/id", name), O_RDONLY,
					 &no_event_tracing);
		test_each(c, test->needs);
	}
	if (c->axes.abi == ABI_COMPAT)
		test_compat(c);
	if (through_perf) {
		test_each(c, test->perf_needs);
		test_perf(c);
		if (!task_proc_is_ours())
			outcome_add(c->outcome, &proc_foreign,
				    "/proc/self does not lead to the caller's pid");
	}
}
