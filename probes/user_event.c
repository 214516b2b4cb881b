#include "probes/user_event.h"

#include "probes/tracefs.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/uio.h>

/* As in <linux/user_events.h>, which came only with Linux 6.4. */
struct __attribute__((packed)) user_reg {
	uint32_t size;
	uint8_t enable_bit, enable_size;
	uint16_t flags;
	uint64_t enable_addr, name_args;
	uint32_t write_index;
};

struct user_unreg {
	uint32_t size;
	uint8_t disable_bit, reserved[3];
	uint64_t disable_addr;
};

#define DIAG_IOCSREG _IOWR('*', 0, struct user_reg *)
#define DIAG_IOCSUNREG _IOW('*', 2, struct user_unreg *)

int user_event_define(struct user_event *event, const char *definition)
{
	struct user_reg request = { .size = sizeof(request),
				    .enable_bit = USER_EVENT_BIT,
				    .enable_size = sizeof(event->enabled),
				    .enable_addr = (uintptr_t)&event->enabled,
				    .name_args = (uintptr_t)definition };

	event->fd = open(TRACEFS_PATH(USER_EVENTS_FILE), O_RDWR | O_CLOEXEC);
	if (event->fd < 0 || ioctl(event->fd, DIAG_IOCSREG, &request))
		return -errno;
	event->index = request.write_index;
	return 0;
}

int user_event_write(const struct user_event *event, const void *fields, size_t size)
{
	const struct iovec parts[] = { { (void *)&event->index, sizeof(event->index) },
				       { (void *)fields, size } };

	return writev(event->fd, parts, ARRAY_SIZE(parts)) < 0 ? -errno : 0;
}

int user_event_withdraw(struct user_event *event)
{
	const struct user_unreg request = { .size = sizeof(request),
					    .disable_bit = USER_EVENT_BIT,
					    .disable_addr = (uintptr_t)&event->enabled };

	return ioctl(event->fd, DIAG_IOCSUNREG, &request) || close(event->fd) ? -errno : 0;
}
