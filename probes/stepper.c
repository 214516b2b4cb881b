#include "probes/stepper.h"

#include <elf.h>
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/ptrace.h>
#include <sys/wait.h>
#include <unistd.h>

bool stepper_knows(const struct arch *arch)
{
	return arch->elf_machine == EM_X86_64 || arch->elf_machine == EM_386 ||
	       arch->elf_machine == EM_AARCH64;
}

static int stop_after(int request, pid_t pid, siginfo_t *info)
{
	return ptrace(request, pid, NULL, NULL) || waitpid(pid, NULL, 0) < 0 ||
			       ptrace(PTRACE_GETSIGINFO, pid, NULL, info) ?
		       -errno :
		       0;
}

int stepper_run(struct workload *load, const struct symbol *function, uint64_t *path, size_t room,
		uint64_t *truth)
{
	struct pollfd done = { load->truth_fd, POLLIN };
	siginfo_t info = { 0 };
	int err = stop_after(PTRACE_ATTACH, load->pid, &info);
	size_t count = 0;

	if (!err && write(load->argument_fd, &(uint64_t){ 0 }, sizeof(uint64_t)) < 0)
		err = -errno;
	while (!err && poll(&done, 1, 0) == 0) {
		err = count < room ? stop_after(PTRACE_SINGLESTEP, load->pid, &info) : -ENOSPC;
		if (!err && (uintptr_t)info.si_addr - function->address < function->size)
			path[count++] = (uintptr_t)info.si_addr;
	}
	if (!err && (ptrace(PTRACE_DETACH, load->pid, NULL, NULL) ||
		     read(load->truth_fd, truth, sizeof(*truth)) < 0))
		err = -errno;
	return err ? err : (int)count;
}
