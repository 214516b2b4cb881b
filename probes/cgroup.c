#include "probes/cgroup.h"

#include "probes/file.h"
#include "probes/task.h"
#include "probes/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/mount.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#define PREFIX "perfcheck_"
#define CONTROLLER "perf_event"

enum { PATIENCE_MS = 10000, ATTEMPTS = 8 };

enum cgroup_support cgroup_perf_support(void)
{
	char line[64];

	if (!file_exists("/proc/self/status"))
		return CGROUP_UNKNOWN;
	if (!file_exists("/proc/self/cgroup"))
		return CGROUP_NOT_BUILT;
	/* Kernels without version 1 may list nothing here. */
	if (file_read_field("/proc/cgroups", "#subsys_name", line, sizeof(line)))
		return CGROUP_UNKNOWN;
	if (file_read_field("/proc/cgroups", CONTROLLER, line, sizeof(line)) || !line[0])
		return CGROUP_NOT_BUILT;
	return line[strlen(line) - 1] == '0' ? CGROUP_DISABLED : CGROUP_ENABLED;
}

static int open_folder(int parent, const char *name)
{
	int fd = openat(parent, name, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

	return fd < 0 ? -errno : fd;
}

static bool lists_controller(const char *list)
{
	return strstr(FORMAT(",%s,", list), "," CONTROLLER ",") != NULL;
}

struct membership {
	/* The controller is in version 2 unless a version 1 hierarchy has taken it. */
	bool in_v1;
	/* Version 2 stays out of /proc until it is first mounted. */
	bool only_v1;
	char path[PATH_MAX];
};

/* Lines of "NUMBER:CONTROLLERS:PATH". */
static void find_membership(struct membership *own)
{
	char *text AUTO_FREE = NULL;

	*own = (struct membership){ 0 };
	if (file_read("/proc/self/cgroup", &text))
		return;
	own->only_v1 = text[0] != '\0';
	for (char *rest = text, *line; !own->in_v1 && (line = text_line(&rest));) {
		const char *controllers = strsep(&line, ":") ? strsep(&line, ":") : NULL;

		if (!controllers || !line)
			continue;
		own->in_v1 = lists_controller(controllers);
		own->only_v1 &= controllers[0] != '\0';
		if (own->in_v1 || !controllers[0])
			TEXT_SET(own->path, "%s", line);
	}
}

/* Lines of "ID PARENT DEVICE ROOT PLACE ... - TYPE SOURCE OPTIONS". */
static int open_mounted(const struct membership *own)
{
	char *text AUTO_FREE = NULL;
	int fd = -ENOENT;

	if (!own->path[0] || file_read("/proc/self/mountinfo", &text))
		return -ENOENT;
	for (char *rest = text, *line; fd == -ENOENT && (line = text_line(&rest));) {
		char root[1024], place[1024], type[16], options[256];
		const char *tail = strstr(line, " - "), *below;

		if (!tail || sscanf(line, "%*s %*s %*s %1023s %1023s", root, place) != 2 ||
		    sscanf(tail, " - %15s %*s %255s", type, options) != 2 ||
		    strcmp(type, own->in_v1 ? "cgroup" : "cgroup2") != 0 ||
		    (own->in_v1 && !lists_controller(options)) || !text_starts(own->path, root))
			continue;
		below = own->path + (root[1] ? strlen(root) : 0);
		if (!*below || *below == '/')
			fd = open_folder(AT_FDCWD, FORMAT("%s%s", place, below));
	}
	return fd;
}

/* From the first cgroup namespace, a mount would reset the options of the machine's hierarchy. */
static int mount_own(void)
{
	const int context AUTO_CLOSE =
		unshare(CLONE_NEWCGROUP) ? -1 : (int)syscall(SYS_fsopen, "cgroup2", FSOPEN_CLOEXEC);
	const int mount AUTO_CLOSE =
		context < 0 || syscall(SYS_fsconfig, context, FSCONFIG_CMD_CREATE, NULL, NULL, 0) ?
			-1 :
			(int)syscall(SYS_fsmount, context, FSMOUNT_CLOEXEC, 0);

	return mount < 0 ? -ENOENT : open_folder(mount, ".");
}

int cgroup_open_own(void)
{
	struct membership own;
	int fd;

	find_membership(&own);
	fd = open_mounted(&own);
	return fd == -ENOENT && !own.in_v1 && !own.only_v1 ? mount_own() : fd;
}

static bool is_empty(int folder, const char *name)
{
	const int fd AUTO_CLOSE = openat(folder, name, O_RDONLY | O_CLOEXEC);
	char list[8];

	return fd >= 0 && read(fd, list, sizeof(list)) <= 1;
}

/* The root alone has no type, and is offered every controller. */
bool cgroup_has_no_controller(int own)
{
	return is_empty(own, faccessat(own, "cgroup.type", F_OK, 0) ? "cgroup.subtree_control" :
								      "cgroup.controllers");
}

static int remove_both(int own, const char *name)
{
	unlinkat(own, FORMAT("%s/" CGROUP_INNER, name), AT_REMOVEDIR);
	return unlinkat(own, name, AT_REMOVEDIR) ? -errno : 0;
}

/* The tasks inside die with the cell, but not at the same moment. */
static void remove_when_empty(int own, const char *name)
{
	for (int waited = 0; remove_both(own, name) == -EBUSY && waited < PATIENCE_MS; waited++)
		usleep(1000);
}

/* A live cell holds a lock on its outer cgroup. */
static void remove_stale(int own)
{
	DIR *folder = fdopendir(open_folder(own, "."));

	if (!folder)
		return;
	for (const struct dirent *entry; (entry = readdir(folder));) {
		const int found AUTO_CLOSE =
			text_starts(entry->d_name, PREFIX) ? open_folder(own, entry->d_name) : -1;

		if (found >= 0 && !flock(found, LOCK_EX | LOCK_NB))
			remove_both(own, entry->d_name);
	}
	closedir(folder);
}

static int make_folder(int parent, const char *name)
{
	return mkdirat(parent, name, 0700) ? -errno : open_folder(parent, name);
}

static int make_both(struct cgroups *cgroups)
{
	cgroups->outer = make_folder(cgroups->own, cgroups->outer_name);
	if (cgroups->outer < 0)
		return cgroups->outer;
	flock(cgroups->outer, LOCK_EX);
	cgroups->inner = make_folder(cgroups->outer, CGROUP_INNER);
	if (cgroups->inner >= 0)
		return 0;
	close(cgroups->outer);
	return cgroups->inner;
}

int cgroups_create(struct cgroups *cgroups, int own)
{
	int err, attempts = ATTEMPTS;

	*cgroups = (struct cgroups){ .own = own };
	TEXT_SET(cgroups->outer_name, PREFIX "%s", task_name());
	remove_stale(own);
	err = janitor_start(&cgroups->janitor, remove_when_empty, own, cgroups->outer_name);
	if (err)
		return err;
	/* Until it is locked, another cell can take the outer one for stale. */
	do
		err = make_both(cgroups);
	while ((err == -ENOENT || err == -ENODEV) && --attempts);
	if (err)
		janitor_dismiss(&cgroups->janitor);
	return err;
}

void cgroups_remove(struct cgroups *cgroups)
{
	janitor_dismiss(&cgroups->janitor);
	close(cgroups->inner);
	close(cgroups->outer);
}

int cgroup_move(int cgroup, pid_t pid)
{
	const int tasks AUTO_CLOSE = openat(cgroup, "cgroup.procs", O_WRONLY | O_CLOEXEC);
	const char *number = FORMAT("%d", pid);

	return tasks < 0 || write(tasks, number, strlen(number)) < 0 ? -errno : 0;
}

bool cgroup_has_id(int cgroup, uint64_t id)
{
	struct stat info;

	/* The inode number is the id, or with 32-bit words its lower half. */
	return !fstat(cgroup, &info) && (unsigned long)info.st_ino == (unsigned long)id;
}
