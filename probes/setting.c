#include "probes/setting.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>

int setting_write(const char *path, long value)
{
	const char *text = FORMAT("%ld\n", value);
	const int fd AUTO_CLOSE = open(path, O_WRONLY | O_CLOEXEC);

	return fd < 0 || write(fd, text, strlen(text)) < 0 ? -errno : 0;
}
