/*
 * Job "mixed": mixed_work() has the instructions that cannot just be run elsewhere: branches,
 * calls, returns, pushes, and accesses relative to the program counter. Its truth is one uint64_t.
 */
#include "probes/workloads/job.h"

static uint64_t truth;
static volatile long operands[] = { -3, 5, 5, 0 }, total;

static long mixed_work(unsigned long step);

static long (*volatile const again)(unsigned long) = mixed_work;

static REAL_FUNCTION long called_directly(unsigned long step)
{
	return again(step) + 1;
}

static REAL_FUNCTION long mixed_work(unsigned long step)
{
	const long left = operands[step], right = operands[(step + 1) % 4];
	/* These outlive the call, so each takes a register that the function must push. */
	const long a = total + 11, b = total + 22, c = total + 33, d = total + 44, e = total + 55;
	long inner;

	if (left < right)
		total += 3;
	if ((unsigned long)left <= (unsigned long)right)
		total ^= 0x50;
	if (left == right)
		total *= 7;
	if (left < 0)
		total -= right;
	if (step == 3)
		return total;
	inner = step % 2 ? again(step + 1) : called_directly(step + 1);
	return ((((((31 * inner) ^ a) + b) ^ c) + d) ^ e) + left + total;
}

static void run(unsigned long first_step)
{
	total = 1;
	truth = (unsigned long)mixed_work(first_step);
}

JOB("mixed", run, truth);
