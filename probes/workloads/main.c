#include "probes/workloads/job.h"
#include "probes/workloads/protocol.h"

#include <linux/mman.h>

enum { EXIT_USAGE = 64 };

extern const struct job *const __start_jobs[], *const __stop_jobs[];

char **program_arguments;

static _Noreturn void leave(long status)
{
	for (;;)
		SYSCALL(exit_group, status);
}

long must(long result)
{
	if (is_error(result))
		leave(-result);
	return result;
}

void *map_fresh_page(void)
{
	const unsigned long arguments[6] = { MMAP_ARGUMENTS(0, 1, PROT_READ | PROT_WRITE,
							    MAP_PRIVATE | MAP_ANONYMOUS, -1UL, 0) };

	return (void *)must(raw_syscall(NR_MMAP, arguments));
}

void unmap_page(void *page)
{
	must(SYSCALL(munmap, (unsigned long)page, 1));
}

static bool same(const char *a, const char *b)
{
	while (*a && *a == *b)
		a++, b++;
	return *a == *b;
}

static const struct job *find_job(const char *name)
{
	for (const struct job *const *job = __start_jobs; job != __stop_jobs; job++)
		if (same((*job)->name, name))
			return *job;
	leave(EXIT_USAGE);
}

static bool next_argument(uint64_t *argument)
{
	return SYSCALL(read, 0, (unsigned long)argument, sizeof(*argument)) == sizeof(*argument);
}

void workload_main(long *stack)
{
	char **argv = (char **)(stack + 1);
	const struct job *job;
	uint64_t argument = 0;

	if (stack[0] != 3)
		leave(EXIT_USAGE);
	program_arguments = argv;
	job = find_job(argv[1]);
	for (const char *digit = argv[2]; *digit; digit++)
		argument = argument * 10 + (*digit - '0');

	SYSCALL(write, TRUTH_FD, (unsigned long)"", 1);
	next_argument(&argument);
	do {
		job->run(argument);
		SYSCALL(write, TRUTH_FD, (unsigned long)job->truth, job->truth_size);
	} while (next_argument(&argument));
	leave(0);
}
