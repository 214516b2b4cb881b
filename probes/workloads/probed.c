#include "probes/workloads/probed.h"
#include "probes/workloads/job.h"

#include <linux/filter.h>
#include <linux/prctl.h>
#include <linux/seccomp.h>

static struct probed_truth truth = { .records = {
					     { 0, -2, { 0xa5, 1 }, PROBED_TEXT },
					     { 0, -300, { 0xb6, 2 }, "" },
					     { 0, -4000, { 0xc7, 3 }, "another" },
				     } };

/* The kernel finds it by its place in the file, so it cannot be in .bss. */
static volatile uint16_t probed_semaphore __attribute__((section(".probes"), used));

static struct probed_record *probed_call(uint32_t number);
/* Through a pointer, so that it keeps the ABI's way of passing its argument. */
static struct probed_record *(*volatile const call)(uint32_t) = probed_call;

static REAL_FUNCTION struct probed_record *probed_call(uint32_t number)
{
	const uint32_t n = number - PROBED_NUMBER(0);

	truth.records[n].number = number;
	truth.addresses[n] = (unsigned long)&truth.records[n];
	truth.returns[n] = CODE_ADDRESS(__builtin_return_address(0));
	if (n + 1 < PROBED_CALLS && call(number + 1) == &truth.records[n + 1])
		truth.intact++;
	return &truth.records[n];
}

/* The mark is its first instruction, which arch/s390x/build.mk relies on. */
static REAL_FUNCTION void pass_mark(void)
{
	__asm__ volatile(".type probed_mark, %function\nprobed_mark: nop");
}

#define ALLOW(name)                                             \
	BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, __NR_##name, 0, 1), \
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)

static long take_filter(void)
{
	static struct sock_filter code[] = {
		BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
		ALLOW(read),
		ALLOW(write),
		ALLOW(exit_group),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_KILL),
	};
	static const struct sock_fprog program = { sizeof(code) / sizeof(*code), code };

	must(SYSCALL(prctl, PR_SET_NO_NEW_PRIVS, 1));
	return SYSCALL(prctl, PR_SET_SECCOMP, SECCOMP_MODE_FILTER, (unsigned long)&program);
}

static void run(unsigned long argument)
{
	if (argument == PROBED_FILTERED)
		truth.filter_error = take_filter();
	truth.intact = 0;
	if (call(PROBED_NUMBER(0)) == truth.records)
		truth.intact++;
	truth.semaphore = probed_semaphore;
	if (truth.semaphore)
		pass_mark();
}

JOB("probed", run, truth);
