#include "cases/count/judge.h"
#include "cases/ring/steps.h"

#include <sys/resource.h>
#include <sys/wait.h>

/* Far more than the parent takes after a fork. */
enum { CHILD_FAULTS = 200 };

static uint64_t own_faults(void)
{
	struct rusage usage = { 0 };

	getrusage(RUSAGE_THREAD, &usage);
	return usage.ru_minflt;
}

/* The kernel swaps the events of a parent and a child that share a CPU, but only while they are the
 * same. */
static void through_kernel(struct check *c)
{
	struct event inherited, late;
	uint64_t before, counted;
	int gate[2] = { -1, -1 };
	pid_t child;

	stay_on_this_cpu(c);
	open_event(c, &inherited, USER_FAULTS(0, .inherit = 1));
	SETUP(c, pipe(gate) ? -errno : 0);
	child = fork();
	if (child == 0)
		_exit(read(gate[0], &(char){ 0 }, 1) < 0 || act_fault(CHILD_FAULTS));
	SETUP(c, child < 0 ? -errno : 0);
	before = own_faults();
	open_event(c, &late, REQUEST(0, SOFTWARE(PAGE_FAULTS_MIN), USER_ONLY));
	SETUP(c, write(gate[1], "", 1) < 0 || waitpid(child, NULL, 0) < 0 ? -errno : 0);
	counted = count_event(c, &late);
	EXPECT(c, &count_wrong, counted <= own_faults() - before,
	       "an event that was opened after a fork counted %" PRIu64
	       " faults, more than its task took",
	       counted);
	EXPECT(c, &count_wrong, count_event(c, &inherited) >= CHILD_FAULTS,
	       "an inherited event missed the child's faults");
	check_measured(
		c,
		"a child's %d faults went to the event that it inherited, and not to a later one",
		CHILD_FAULTS);
}

CASE(count_late_event) = {
	.id = "count.late-event",
	.summary = "An event opened after a fork stays with its task",
	.like = "perf stat -e faults:u PROGRAM & perf stat --no-inherit -e faults:u -p PID",
	.kernel = through_kernel,
};
