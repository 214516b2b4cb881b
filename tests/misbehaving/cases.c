/* Cases that go wrong in each of the ways that the runner must survive. */
#include "cases/case.h"
#include "cases/tracepoint/steps.h"
#include "cases/uprobe/steps.h"
#include "probes/task.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#define FAKE(name, ...) CASE(fake_##name) = { .id = "fake." #name, .summary = "", __VA_ARGS__ }

static void pass(struct check *c)
{
	EXPECT(c, &unknown_refusal, getpid() > 0, "no pid");
	check_measured(c, "uid %u, capabilities %#" PRIx64 ", descriptor 7 %s", geteuid(),
		       task_capabilities(), fcntl(7, F_GETFD) < 0 ? "closed" : "open");
}

static void assert_nothing(struct check *c)
{
	check_measured(c, "nothing");
}

static void crash(struct check *c)
{
	raise(SIGSEGV);
}

static void exit_early(struct check *c)
{
	_exit(EXIT_SUCCESS);
}

static void hang(struct check *c)
{
	check_doing(c, "hanging");
	fork();
	pause();
}

static struct request probe_twins(struct check *c, struct workload *load)
{
	struct tracepoint format;
	struct symbol sites[3];

	start_workload(c, load, "twins");
	find_functions(c, load, "twin", sites, 3);
	return define_uprobe(c, load, sites, 3, &format);
}

static void hang_with_probe(struct check *c)
{
	struct workload load;
	struct event event;

	open_event(c, &event, probe_twins(c, &load));
	hang(c);
}

/* Only ever into a plain file that a test has mounted over the log. */
static void warn(struct check *c)
{
	struct stat info;
	FILE *log = !stat("/dev/kmsg", &info) && S_ISREG(info.st_mode) ? fopen("/dev/kmsg", "ae") :
									 NULL;

	if (!log)
		check_skip(c, "the log is the real one");
	fprintf(log,
		"4,1,0,-;WARNING: CPU: 0 PID: 1 at mine+0x1 ffff888003c1e000\n4,2,0,-;CPU: 0 PID: 1 Comm: %s Not tainted\n",
		task_name());
	fprintf(log,
		"4,3,0,-;WARNING: CPU: 0 PID: 2 at theirs+0x2\n4,4,0,-;CPU: 0 PID: 2 Comm: other Not tainted\n");
	fclose(log);
	pass(c);
}

/* A task's name ends with the number of the cell's run. */
static bool is_second_run(void)
{
	return task_name()[strlen(task_name()) - 1] == '1';
}

static void fail_once(struct check *c)
{
	EXPECT(c, &unknown_refusal, !is_second_run(), "the second run");
	pass(c);
}

static void skip_once(struct check *c)
{
	if (is_second_run())
		check_skip(c, "the second run");
	pass(c);
}

static void open_unknown(struct check *c)
{
	struct event event;

	open_event(c, &event, REQUEST(0, .type = PERF_TYPE_SOFTWARE, .config = 9999, USER_ONLY));
}

static void open_bad_member(struct check *c)
{
	struct event leader, member;
	struct workload load;
	struct request request;

	start_workload(c, &load, "twins");
	request = REQUEST(load.pid, SOFTWARE(PAGE_FAULTS), USER_ONLY);
	open_event(c, &leader, request);
	request.group_fd = leader.fd;
	request.attr.pinned = 1;
	open_event(c, &member, request);
}

static void map_inherited(struct check *c)
{
	struct event event;

	open_event(c, &event, REQUEST(0, SOFTWARE(PAGE_FAULTS), USER_ONLY, .inherit = 1));
	map_ring(c, &event, 1);
}

/* No tracepoint has a branch stack. */
static void open_with_branches(struct check *c, struct request request)
{
	struct event event;

	request.attr.sample_type |= PERF_SAMPLE_BRANCH_STACK;
	request.attr.branch_sample_type = PERF_SAMPLE_BRANCH_ANY;
	open_event(c, &event, request);
}

static void open_bad_tracepoint(struct check *c)
{
	open_with_branches(c, EVERY_HIT(0, find_tracepoint(c, SIGNAL_SENT)));
}

static void open_bad_probe(struct check *c)
{
	struct workload load;

	open_with_branches(c, probe_twins(c, &load));
}

static const struct hazard everywhere = { "it breaks", "a patch", { { "2.6", "99.0" } } };
static const struct hazard long_ago = { "it broke", "a patch", { { "2.6", "3.0" } } };

FAKE(pass, .kernel = pass, .unprivileged = true);
FAKE(empty, .kernel = assert_nothing);
FAKE(crash, .kernel = crash);
FAKE(exit, .kernel = exit_early);
FAKE(hang, .kernel = hang);
FAKE(probe, .kernel = hang_with_probe);
FAKE(warn, .kernel = warn);
FAKE(hazard, .kernel = pass, .hazard = &everywhere);
FAKE(cured, .kernel = pass, .hazard = &long_ago);
FAKE(fickle, .kernel = fail_once);
FAKE(shy, .kernel = skip_once);
FAKE(unknown, .kernel = open_unknown, .unprivileged = true);
FAKE(member, .kernel = open_bad_member);
FAKE(ring, .kernel = map_inherited);
FAKE(tracepoint, .kernel = open_bad_tracepoint);
FAKE(uprobe, .kernel = open_bad_probe);
