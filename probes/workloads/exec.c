/* Job "exec": it runs its own program again. Its truth is the byte with which that announces
 * itself. */
#include "probes/workloads/job.h"

static char truth;

static void run(unsigned long unused)
{
	static const char *const environment[] = { NULL };

	must(SYSCALL(execve, (unsigned long)program_arguments[0], (unsigned long)program_arguments,
		     (unsigned long)environment));
}

JOB("exec", run, truth);
