/* Memory whose first use waits for another thread, as it might for a disk. */
#pragma once

#include <stddef.h>

struct missing_pages {
	char *start;
	int fd;
};

/* Through userfaultfd(2). The thread runs for good, and *@pages must last while they are used. */
int missing_pages_map(struct missing_pages *pages, size_t count);
