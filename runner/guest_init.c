#include "runner/guest.h"

#include "probes/host.h"
#include "probes/process.h"
#include "probes/text.h"
#include "probes/tracefs.h"
#include "reports/printable.h"
#include "runner/wire.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <string.h>
#include <sys/mount.h>
#include <sys/reboot.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#define CGROUP_HOME "/sys/fs/cgroup"

/* MODULE_INIT_COMPRESSED_FILE, which older headers lack. */
enum { COMPRESSED_MODULE = 4 };

/* If the runner has done its job, the host is no longer listening. */
static _Noreturn void shut_down(const char *why)
{
	wire_send(json_pack("{s:o}", "error", printable_json(why)));
	reboot(RB_AUTOBOOT);
	_exit(EXIT_FAILURE);
}

static int attach(const char *type, const char *folder)
{
	mkdir(folder, 0755);
	return mount(type, folder, type, 0, NULL);
}

/* What a distribution would mount. If the kernel lacks one, the cells will say so. */
static void mount_all(void)
{
	int controllers AUTO_CLOSE = -1;

	if (attach("proc", "/proc"))
		shut_down(FORMAT("cannot mount /proc, which takes CONFIG_PROC_FS: %s",
				 strerror(errno)));
	attach("sysfs", "/sys");
	attach("securityfs", SECURITYFS_HOME);
	attach("cgroup2", CGROUP_HOME);
	tracefs_mount();
	/* Until some controller is on, a child cgroup has no perf_event state of its own. */
	controllers = open(CGROUP_HOME "/cgroup.subtree_control", O_WRONLY | O_CLOEXEC);
	for_each_item(name, STRINGS("pids", "cpu", "memory"))
		if (dprintf(controllers, "+%s", name) > 0)
			break;
	mkdir("/tmp", 0);
	chmod("/tmp", 01777);
}

static void load_modules(void)
{
	glob_t found;

	if (glob(GUEST_MODULES "/*/*", 0, NULL, &found))
		return;
	for_each_item(path, found.gl_pathv) {
		int fd AUTO_CLOSE = open(path, O_RDONLY | O_CLOEXEC);

		if (syscall(SYS_finit_module, fd, "", strstr(path, ".ko.") ? COMPRESSED_MODULE : 0))
			shut_down(FORMAT("cannot load the module %s: %s", basename(path),
					 strerror(errno)));
	}
	globfree(&found);
}

void guest_init(void)
{
	const json_t *order = json_load_file(GUEST_ORDER, 0, NULL);
	const char *wrapper = json_string_value(json_object_get(order, "wrapper"));
	const char *const line[] = { wrapper, GUEST_RUNNER, NULL };
	const struct command command = {
		.path = line[!wrapper],
		.argv = line + !wrapper,
		.envp = STRINGS("PATH=/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin"),
		.fds = { 0, STDOUT_FILENO, STDERR_FILENO },
	};
	int err, status = 0;
	pid_t runner;

	mount_all();
	load_modules();
	err = process_start(&command, &runner);
	if (err)
		shut_down(FORMAT("cannot run %s: %s", command.path, strerror(-err)));
	while (wait(&status) != runner)
		continue;
	shut_down(FORMAT("%s ended with %s", command.path, process_ending(status)));
}
