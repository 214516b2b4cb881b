#include "probes/workload.h"

#include "probes/file.h"
#include "probes/process.h"
#include "probes/symbols.h"
#include "probes/task.h"
#include "probes/text.h"
#include "probes/workloads/protocol.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <zlib.h>

extern const char native_workload[], native_workload_end[];
extern const char compat_workload[], compat_workload_end[];

struct image workload_image(bool compat)
{
	const char *start = compat ? compat_workload : native_workload,
		   *end = compat ? compat_workload_end : native_workload_end;

	return (struct image){ start, (uintptr_t)end - (uintptr_t)start };
}

uint32_t workload_checksum(void)
{
	const struct image native = workload_image(false), compat = workload_image(true);

	return crc32(crc32(0, (const unsigned char *)native.bytes, native.size),
		     (const unsigned char *)compat.bytes, compat.size);
}

bool workload_has_compat(void)
{
	return workload_image(true).size != 0;
}

int workload_install(struct workload *load, bool compat)
{
	const char *name = FORMAT("%s/%s", compat ? "compat" : "native", task_name());
	const struct image image = workload_image(compat);
	int err = file_create(name, image.bytes, image.size, 0755);

	*load = (struct workload){ .compat = compat, .argument_fd = -1, .truth_fd = -1 };
	if (err && err != -EEXIST)
		return err;
	if (!realpath(name, load->path))
		return -errno;
	/* Only the workload.S of an architecture's folder has this function. */
	if (symbols_find(load->path, "unprobeable", NULL, 0) > 0)
		return symbols_arch(load->path, &load->arch);
	load->arch = &arch_generic;
	return 0;
}

static int receive(const struct workload *load, void *data, size_t size)
{
	for (size_t done = 0; done < size;) {
		ssize_t got = read(load->truth_fd, (char *)data + done, size - done);

		if (got == 0)
			return -ENODATA;
		if (got < 0 && errno != EINTR)
			return -errno;
		done += got < 0 ? 0 : got;
	}
	return 0;
}

static int receive_from_child(struct workload *load, void *data, size_t size)
{
	int err = receive(load, data, size);

	if (err != -ENODATA)
		return err;
	waitpid(load->pid, &load->status, 0);
	load->pid = 0;
	return -ECHILD;
}

int workload_listen(struct workload *load, int *fd)
{
	int ends[2];

	if (pipe2(ends, O_CLOEXEC))
		return -errno;
	load->truth_fd = ends[0];
	*fd = ends[1];
	return 0;
}

/* binfmt_misc may hand a program that the kernel cannot run to an emulator. */
static bool is_emulated(const struct workload *load)
{
	const struct arch *built, *running;

	return task_proc_is_ours() && !symbols_arch(FORMAT("/proc/%d/exe", load->pid), &running) &&
	       !symbols_arch(load->path, &built) && running != built;
}

int workload_start(struct workload *load, const char *job)
{
	struct command command = { .path = load->path,
				   .argv = STRINGS(load->path, job, "0"),
				   .envp = STRINGS("LC_ALL=C") };
	int arguments[2], err;
	char ready;

	if (pipe2(arguments, O_CLOEXEC))
		return -errno;
	load->argument_fd = arguments[1];
	command.fds[0] = arguments[0];
	err = workload_listen(load, &command.fds[TRUTH_FD]);
	if (!err) {
		err = process_start(&command, &load->pid);
		close(command.fds[TRUTH_FD]);
	}
	close(arguments[0]);
	if (err)
		load->pid = 0;
	else
		err = receive_from_child(load, &ready, sizeof(ready));
	return !err && is_emulated(load) ? -ENOEXEC : err;
}

int workload_run(struct workload *load, uint64_t argument, void *truth, size_t size)
{
	if (write(load->argument_fd, &argument, sizeof(argument)) < 0 && errno != EPIPE)
		return -errno;
	return receive_from_child(load, truth, size);
}

void workload_stop(struct workload *load)
{
	if (load->pid > 0) {
		kill(load->pid, SIGKILL);
		waitpid(load->pid, &load->status, 0);
	}
	auto_close(&load->argument_fd);
	auto_close(&load->truth_fd);
	load->pid = 0;
	load->argument_fd = load->truth_fd = -1;
}

int workload_collect(struct workload *load, void *truth, size_t size)
{
	char ready;
	int err = receive(load, &ready, sizeof(ready));

	if (!err)
		err = receive(load, truth, size);
	workload_stop(load);
	return err;
}
