#include "probes/missing_pages.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/userfaultfd.h>
#include <pthread.h>
#include <stdint.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

static void *supply(void *pages)
{
	const int fd = ((const struct missing_pages *)pages)->fd;
	const uint64_t size = getpagesize();
	struct uffd_msg fault;

	while (read(fd, &fault, sizeof(fault)) == sizeof(fault))
		ioctl(fd, UFFDIO_ZEROPAGE,
		      &(struct uffdio_zeropage){ { fault.arg.pagefault.address & -size, size } });
	return NULL;
}

int missing_pages_map(struct missing_pages *pages, size_t count)
{
	struct uffdio_register watched = { .range.len = count * getpagesize(),
					   .mode = UFFDIO_REGISTER_MODE_MISSING };
	pthread_t thread;

	pages->fd = (int)syscall(SYS_userfaultfd, O_CLOEXEC);
	if (pages->fd < 0 || ioctl(pages->fd, UFFDIO_API, &(struct uffdio_api){ UFFD_API }))
		return -errno;
	pages->start = mmap(NULL, watched.range.len, PROT_READ | PROT_WRITE,
			    MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	watched.range.start = (uintptr_t)pages->start;
	if (pages->start == MAP_FAILED || ioctl(pages->fd, UFFDIO_REGISTER, &watched))
		return -errno;
	return -pthread_create(&thread, NULL, supply, pages);
}
