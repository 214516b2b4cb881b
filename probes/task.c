#include "probes/task.h"

#include "probes/text.h"

#include <errno.h>
#include <grp.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>

const char *task_name(void)
{
	static char name[TASK_NAME_SIZE];

	prctl(PR_GET_NAME, name);
	return name;
}

static int exchange_capabilities(long call, struct __user_cap_data_struct sets[2])
{
	struct __user_cap_header_struct header = { .version = _LINUX_CAPABILITY_VERSION_3 };

	return syscall(call, &header, sets) ? -errno : 0;
}

uint64_t task_capabilities(void)
{
	struct __user_cap_data_struct sets[2] = { 0 };

	exchange_capabilities(SYS_capget, sets);
	return (uint64_t)sets[1].effective << 32 | sets[0].effective;
}

int task_use_capabilities(uint64_t effective)
{
	struct __user_cap_data_struct sets[2] = { 0 };

	exchange_capabilities(SYS_capget, sets);
	sets[0].effective = (uint32_t)effective;
	sets[1].effective = effective >> 32;
	return exchange_capabilities(SYS_capset, sets);
}

/* The kernel reserves an inode number for the initial namespace of each kind. */
static bool has_left(const char *kind, ino_t initial)
{
	struct stat namespace;

	return stat(FORMAT("/proc/self/ns/%s", kind), &namespace) == 0 &&
	       namespace.st_ino != initial;
}

bool task_in_user_namespace(void)
{
	return has_left("user", 0xeffffffd);
}

bool task_is_contained(void)
{
	return task_in_user_namespace() || has_left("pid", 0xeffffffc) ||
	       has_left("uts", 0xeffffffe) || has_left("ipc", 0xefffffff);
}

bool task_is_capable(int capability)
{
	return (task_capabilities() >> capability & 1) && !task_in_user_namespace();
}

const char *task_capability_name(int capability)
{
#define NAMED(name) [name] = #name
	static const char *const names[64] = {
		NAMED(CAP_DAC_OVERRIDE), NAMED(CAP_IPC_LOCK), NAMED(CAP_SYS_PTRACE),
		NAMED(CAP_SYS_ADMIN),	 NAMED(CAP_SYSLOG),   NAMED(CAP_PERFMON),
		NAMED(CAP_BPF),
	};

	return names[capability];
}

bool task_has_seccomp_filter(void)
{
	return prctl(PR_GET_SECCOMP) > 0;
}

bool task_died_by_filter(int status)
{
	return WIFSIGNALED(status) && WTERMSIG(status) == SIGSYS && task_has_seccomp_filter();
}

int task_killed_by_filter(void (*calls)(const void *), const void *argument)
{
	const pid_t child = task_has_seccomp_filter() ? fork() : -1;
	int status = 0;

	if (child == 0) {
		setrlimit(RLIMIT_CORE, &(struct rlimit){ 0 });
		calls(argument);
		_exit(EXIT_SUCCESS);
	}
	return child > 0 && waitpid(child, &status, 0) == child && WIFSIGNALED(status) ?
		       WTERMSIG(status) :
		       0;
}

bool task_proc_is_ours(void)
{
	char self[32] = "";

	return readlink("/proc/self", self, sizeof(self) - 1) > 0 &&
	       strtol(self, NULL, 10) == getpid();
}

int task_become_nobody(void)
{
	if (setgroups(0, NULL) || setresgid(NOBODY, NOBODY, NOBODY) ||
	    setresuid(NOBODY, NOBODY, NOBODY))
		return -errno;
	/* Securebits can make capabilities outlive the change of user. */
	return exchange_capabilities(SYS_capset, (struct __user_cap_data_struct[2]){ 0 });
}

int task_act_as(uid_t uid)
{
	int on_parent_death = 0;

	/* A change of user cancels this signal. */
	prctl(PR_GET_PDEATHSIG, &on_parent_death);
	if (setresuid(uid, uid, 0))
		return -errno;
	return prctl(PR_SET_PDEATHSIG, on_parent_death) ? -errno : 0;
}

void task_raise_descriptor_limit(void)
{
	struct rlimit limit;

	if (getrlimit(RLIMIT_NOFILE, &limit) == 0)
		setrlimit(RLIMIT_NOFILE, &(struct rlimit){ limit.rlim_max, limit.rlim_max });
}

void task_close_descriptors(void)
{
	closefrom(STDERR_FILENO + 1);
}

bool task_limit_is_below(int resource, unsigned long amount)
{
	struct rlimit limit;

	return !getrlimit(resource, &limit) && limit.rlim_cur < amount;
}
