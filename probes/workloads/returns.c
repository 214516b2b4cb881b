#include "probes/workloads/returns.h"
#include "probes/workloads/job.h"

#include <linux/wait.h>

enum { TAIL_CALLS = 2 };

static struct returns_truth truth;

/* With no flag and no stack, clone's arguments have the same order everywhere. */
static REAL_FUNCTION long returning_call(bool forks)
{
	return forks ? must(SYSCALL(clone, 0)) : 0;
}

static void run(unsigned long unused)
{
	static long (*volatile const call)(bool) = returning_call;
	const volatile uint8_t *code = (const void *)CODE_ADDRESS(call);
	int status = -1;
	long child = 0;

	if (leave_oddly) {
		leave_oddly(TAIL_CALLS);
		truth.odd_returns = 1 + TAIL_CALLS;
	}
	for (int i = 1; i <= RETURNS_CALLS; i++)
		child = call(i == RETURNS_CALLS);
	if (!child)
		SYSCALL(exit_group, 0);
	must(SYSCALL(wait4, child, (unsigned long)&status, __WALL));
	truth.child_status = status;
	for (size_t i = 0; i < sizeof(truth.code); i++)
		truth.code[i] = code[i];
}

JOB("returns", run, truth);
