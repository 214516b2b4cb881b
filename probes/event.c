#include "probes/event.h"

#include <errno.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

int request_open(const struct request *request)
{
	/* The kernel writes to the attr when it dislikes its size. */
	struct request copy = *request;
	long fd = syscall(SYS_perf_event_open, &copy.attr, request->pid, request->cpu,
			  request->group_fd, request->flags | PERF_FLAG_FD_CLOEXEC);

	return fd < 0 ? -errno : (int)fd;
}

int request_try(const struct request *request)
{
	int fd = request_open(request);

	if (fd < 0)
		return fd;
	close(fd);
	return 0;
}

static struct event last_leader = { .fd = -1 };

int event_open(struct event *event, const struct request *request)
{
	*event = (struct event){ .fd = request_open(request), .request = *request };
	if (event->fd >= 0 && request->group_fd < 0)
		last_leader = *event;
	return event->fd < 0 ? event->fd : 0;
}

const struct request *event_leader(int fd)
{
	return fd >= 0 && fd == last_leader.fd ? &last_leader.request : NULL;
}

void event_close(struct event *event)
{
	ring_unmap(&event->ring);
	if (event->fd >= 0)
		close(event->fd);
	event->fd = -1;
}

int event_ioctl(const struct event *event, unsigned long command, unsigned long argument)
{
	return ioctl(event->fd, command, argument) < 0 ? -errno : 0;
}

int event_count(const struct event *event, uint64_t *count)
{
	ssize_t got = read(event->fd, count, sizeof(*count));

	if (got < 0)
		return -errno;
	return got == sizeof(*count) ? 0 : -ENODATA;
}

uint64_t event_accepted_registers(void)
{
	struct request request = PLAIN_REQUEST;
	uint64_t accepted = 0;

	request.attr.sample_type = PERF_SAMPLE_REGS_USER;
	for (uint64_t bit = 1; bit; bit <<= 1) {
		request.attr.sample_regs_user = bit;
		if (request_try(&request) == 0)
			accepted |= bit;
	}
	return accepted;
}
