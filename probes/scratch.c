#include "probes/scratch.h"

#include "probes/file.h"
#include "probes/task.h"
#include "probes/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <sched.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mount.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/statvfs.h>

#define PREFIX ".perfcheck-run-"

/* With fewer descriptors, the folder could not be emptied again. */
enum { ROOM_NEEDED = 16 << 20, DESCRIPTORS_NEEDED = 12 };

static int unshare_mounts(void)
{
	return unshare(CLONE_NEWNS) || mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL) ? -errno :
											   0;
}

static void rehearse_mounting(const void *unused)
{
	if (unshare_mounts() == 0)
		umount2("", 0);
}

int scratch_unshare_mounts(void)
{
	return task_killed_by_filter(rehearse_mounting, NULL) ? -EPERM : unshare_mounts();
}

static int open_folder(int parent, const char *name)
{
	return openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

static void remove_if_dead(int parent, const char *name)
{
	int fd AUTO_CLOSE = open_folder(parent, name);
	struct stat info;

	if (fd >= 0 && !fstat(fd, &info) && info.st_uid == geteuid() &&
	    !flock(fd, LOCK_EX | LOCK_NB))
		file_remove_tree(parent, name);
}

static void sweep(const char *parent)
{
	DIR *folder = opendir(parent);

	if (!folder)
		return;
	for (struct dirent *entry; (entry = readdir(folder));)
		if (fnmatch(PREFIX "????????", entry->d_name, 0) == 0)
			remove_if_dead(dirfd(folder), entry->d_name);
	closedir(folder);
}

/* Another run's sweep can take the folder between its making and its locking. */
static int make_locked(struct scratch *scratch)
{
	for (int tries = 0; tries < 10; tries++) {
		if (mkdir(scratch->path, 0700))
			return -errno;
		scratch->lock = open_folder(AT_FDCWD, scratch->path);
		if (scratch->lock < 0 && errno != ENOENT) {
			int error = errno;

			rmdir(scratch->path);
			return -error;
		}
		flock(scratch->lock, LOCK_EX);
		if (scratch->lock >= 0 && file_exists(scratch->path))
			return 0;
		auto_close(&scratch->lock);
	}
	return -EAGAIN;
}

static int check_usable(const char *path)
{
	struct statvfs filesystem;

	if (statvfs(path, &filesystem))
		return -errno;
	if (filesystem.f_flag & ST_NOEXEC)
		return -EACCES;
	/* A ramfs counts no blocks at all. */
	if (filesystem.f_blocks && filesystem.f_bavail < ROOM_NEEDED / filesystem.f_frsize)
		return -ENOSPC;
	return 0;
}

/* Root's cells include an ordinary user's, which must be able to get there. */
static bool is_open_to_all(const char *path)
{
	struct stat info;

	for (const char *slash = path; (slash = strchr(slash + 1, '/'));)
		if (stat(FORMAT("%.*s", (int)(slash - path), path), &info) ||
		    !(info.st_mode & S_IXOTH))
			return false;
	return true;
}

static int create_in(struct scratch *scratch, const char *parent, uint32_t id, bool may_mount)
{
	char real[PATH_MAX];
	int err;

	if (!realpath(parent, real))
		return -errno;
	TEXT_SET(scratch->path, "%s/" PREFIX "%08x", real, id);
	/* A probe definition cannot quote its path, and perf's syntax claims more characters. */
	if (strpbrk(real, " \t\n#:;,@%()") || strlen(real) > NAME_MAX)
		return -EINVAL;
	if (geteuid() == 0 && !(file_is_root_only(real) && is_open_to_all(scratch->path)))
		return -EPERM;
	err = make_locked(scratch);
	if (err)
		return err;
	scratch->is_mount = may_mount && !mount("perfcheck", scratch->path, "tmpfs",
						MS_NOSUID | MS_NODEV, "mode=711,size=1g");
	err = chmod(scratch->path, 0711) ? -errno : check_usable(scratch->path);
	if (err)
		scratch_remove(scratch);
	return err;
}

int scratch_create(struct scratch *scratch, uint32_t id, bool may_mount)
{
	const char *const parents[] = {
		getenv("TMPDIR"),	   "/tmp", "/var/tmp",	  "/dev/shm",
		getenv("XDG_RUNTIME_DIR"), "/run", getenv("HOME")
	};
	int first_error = 0;

	*scratch = (struct scratch){ .lock = -1 };
	if (task_limit_is_below(RLIMIT_NOFILE, DESCRIPTORS_NEEDED))
		return -EMFILE;
	if (task_limit_is_below(RLIMIT_FSIZE, ROOM_NEEDED))
		return -EFBIG;
	for (size_t i = 0; i < ARRAY_SIZE(parents); i++)
		if (parents[i])
			sweep(parents[i]);
	for (size_t i = 0; i < ARRAY_SIZE(parents); i++) {
		int err = parents[i] ? create_in(scratch, parents[i], id, may_mount) : 1;

		if (err == 0)
			return 0;
		if (err < 0 && !first_error)
			first_error = err;
	}
	*scratch = (struct scratch){ .lock = -1 };
	return first_error;
}

void scratch_remove(struct scratch *scratch)
{
	if (scratch->lock < 0)
		return;
	if (scratch->is_mount)
		umount2(scratch->path, MNT_DETACH);
	file_remove_tree(AT_FDCWD, scratch->path);
	close(scratch->lock);
	*scratch = (struct scratch){ .lock = -1 };
}
