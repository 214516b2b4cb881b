#include "probes/workloads/trapped.h"
#include "probes/workloads/job.h"

#include <asm/signal.h>

/* A 32-bit kernel may have only this one. */
#ifdef __NR_rt_sigtimedwait_time64
#undef __NR_rt_sigtimedwait
#define __NR_rt_sigtimedwait __NR_rt_sigtimedwait_time64
#endif

static struct trapped_truth truth;
static volatile uint32_t word;

/* The kernel's headers name these only since Linux 5.19. */
static union {
	struct {
		int signal, error, code;
		unsigned long address, data;
		uint32_t type, flags;
	};
	char whole[128];
} info;

static void run(unsigned long unused)
{
	static const unsigned long trap[8 / sizeof(long)] = { 1UL << (SIGTRAP - 1) };
	static const uint64_t no_wait[2];

	must(SYSCALL(rt_sigprocmask, SIG_BLOCK, (unsigned long)trap, 0, sizeof(trap)));
	word = 1;
	truth.signal = SYSCALL(rt_sigtimedwait, (unsigned long)trap, (unsigned long)&info,
			       (unsigned long)no_wait, sizeof(trap));
	truth.word_address = (unsigned long)&word;
	truth.code = info.code;
	truth.address = info.address;
	truth.data = info.data;
	truth.type = info.type;
	truth.flags = info.flags;
}

JOB("trapped", run, truth);
