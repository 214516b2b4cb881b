#include "runner/initramfs.h"

#include "probes/file.h"
#include "probes/process.h"
#include "probes/text.h"
#include "reports/memory.h"
#include "runner/guest.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>

enum { LOADER_TIMEOUT_MS = 20000 };

struct node {
	const char *path;
	mode_t mode;
	off_t size;
	dev_t device;
	const char *link;
};

static void check_written(struct archive *cpio, la_ssize_t result)
{
	if (result < 0)
		archive_write_fail(cpio);
}

/* Everything belongs to root, whoever makes the archive. */
static void add_node(struct archive *cpio, struct node node)
{
	struct archive_entry *entry = allocated(archive_entry_new());

	archive_entry_set_pathname(entry, node.path + 1);
	archive_entry_set_mode(entry, node.mode);
	archive_entry_set_nlink(entry, 1);
	archive_entry_set_size(entry, node.size);
	archive_entry_set_rdev(entry, node.device);
	archive_entry_set_symlink(entry, node.link);
	check_written(cpio, archive_write_header(cpio, entry));
	archive_entry_free(entry);
}

/* The kernel makes no folder that the archive does not list. */
static void add(struct archive *cpio, struct node node)
{
	for (const char *slash = node.path; (slash = strchr(slash + 1, '/'));)
		add_node(cpio, (struct node){ FORMAT("%.*s", (int)(slash - node.path), node.path),
					      S_IFDIR | 0755 });
	add_node(cpio, node);
}

/* The mode ignores the host's umask: every user of the guest may read it, and only root write. */
static void add_file(struct archive *cpio, const char *path, const char *source)
{
	int fd AUTO_CLOSE = open(source, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
	char block[64 << 10];
	struct stat info;
	ssize_t got;

	if (fd < 0 || fstat(fd, &info))
		usage_error("%s: %s", source, strerror(errno));
	if (!S_ISREG(info.st_mode))
		usage_error("%s: not a file", source);
	add(cpio,
	    (struct node){ path, S_IFREG | (info.st_mode & 0111 ? 0755 : 0644), info.st_size });
	while ((got = read(fd, block, sizeof(block))) > 0)
		check_written(cpio, archive_write_data(cpio, block, got));
	if (got < 0)
		usage_error("%s: %s", source, strerror(errno));
}

static void add_overlay(struct archive *cpio, const char *folder)
{
	char root[PATH_MAX];
	FTS *tree = realpath(folder, root) ?
			    fts_open((char *[]){ root, NULL }, FTS_PHYSICAL | FTS_NOCHDIR, NULL) :
			    NULL;

	if (!tree)
		usage_error("--overlay %s: %s", folder, strerror(errno));
	for (const FTSENT *file; (file = fts_read(tree));) {
		const char *path = file->fts_path + strlen(root);
		char link[PATH_MAX] = "";

		if (file->fts_errno)
			usage_error("%s: %s", file->fts_path, strerror(file->fts_errno));
		if (file->fts_info == FTS_DP || (file->fts_info == FTS_D && !*path))
			continue;
		if (*path != '/')
			usage_error("--overlay %s: not a folder of files for a guest", folder);
		if (file->fts_info == FTS_D)
			add(cpio, (struct node){ path, S_IFDIR | 0755 });
		else if (readlink(file->fts_path, link, sizeof(link) - 1) > 0)
			add(cpio, (struct node){ path, S_IFLNK | 0777, .link = link });
		else
			add_file(cpio, path, file->fts_path);
	}
	fts_close(tree);
}

/* Its loader lists its libraries, as for ldd(1). A static or foreign perf goes alone. */
static void add_perf(struct archive *cpio, const char *perf)
{
	const struct command command = { .path = perf,
					 .argv = STRINGS(perf, "--version"),
					 .envp = STRINGS("LD_TRACE_LOADED_OBJECTS=1"),
					 .timeout_ms = LOADER_TIMEOUT_MS };
	struct output output;

	add_file(cpio, GUEST_PERF, perf);
	process_run(&command, &output);
	for (char *rest = output.out, *line; (line = text_line(&rest));) {
		char *library = strchr(line, '/'), *address = strstr(line, " (0x");

		if (library && address > library) {
			*address = '\0';
			add_file(cpio, library, library);
		}
	}
	output_free(&output);
	if (file_exists("/etc/ld.so.cache"))
		add_file(cpio, "/etc/ld.so.cache", "/etc/ld.so.cache");
}

/* With these, the kernel needs no devtmpfs. */
static void add_devices(struct archive *cpio)
{
	add(cpio, (struct node){ "/dev/console", S_IFCHR | 0600, .device = makedev(5, 1) });
	add(cpio, (struct node){ "/dev/null", S_IFCHR | 0666, .device = makedev(1, 3) });
	add(cpio, (struct node){ "/dev/zero", S_IFCHR | 0666, .device = makedev(1, 5) });
	add(cpio, (struct node){ "/dev/urandom", S_IFCHR | 0666, .device = makedev(1, 9) });
	add(cpio, (struct node){ "/dev/kmsg", S_IFCHR | 0644, .device = makedev(1, 11) });
}

static void fill(struct archive *cpio, const struct options *options, const char *perfcheck,
		 const char *order)
{
	int position = 0;

	if (options->perf)
		add_perf(cpio, options->perf);
	for_each_item(folder, options->guest.overlays)
		add_overlay(cpio, folder);
	for_each_item(module, options->guest.modules)
		add_file(cpio, FORMAT(GUEST_MODULES "/%03d/%s", position++, basename(module)),
			 module);
	add_devices(cpio);
	add_file(cpio, GUEST_INIT, perfcheck);
	add(cpio, (struct node){ GUEST_RUNNER, S_IFLNK | 0777, .link = GUEST_INIT });
	add(cpio, (struct node){ GUEST_ORDER, S_IFREG | 0644, (off_t)strlen(order) });
	check_written(cpio, archive_write_data(cpio, order, strlen(order)));
}

int initramfs_make(const struct options *options, const char *perfcheck, const char *order)
{
	struct archive *cpio = allocated(archive_write_new());
	int fd = memfd_create("initramfs", MFD_CLOEXEC);

	archive_write_set_format_cpio_newc(cpio);
	check_written(cpio, archive_write_open_fd(cpio, fd));
	fill(cpio, options, perfcheck, order);
	if (archive_write_close(cpio) != ARCHIVE_OK || archive_errno(cpio)) {
		complain("cannot make the initramfs: %s", archive_error_string(cpio));
		auto_close(&fd);
		fd = -1;
	}
	archive_write_free(cpio);
	return fd;
}
