#include "cases/sideband/judge.h"

#include <sys/mman.h>

enum { DATA = PERF_RECORD_MISC_USER | PERF_RECORD_MISC_MMAP_DATA };

/* As a JIT compiler does it: reserve a range, and then open up a part. */
static void through_kernel(struct check *c)
{
	const size_t page = getpagesize();
	char *range = map_memory(c, 4 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	const struct record *record;
	struct sideband band;

	open_sideband(c, &band, SIDEBAND(.mmap2 = 1, .mmap_data = 1));
	check_setup(c, mprotect(range + page, 2 * page, PROT_READ | PROT_WRITE) ? -errno : 0,
		    "mprotect");
	record = expect_record(c, &band, PERF_RECORD_MMAP2, DATA);
	/* The offset of anonymous memory means nothing. */
	judge_mapping(c, record, range + page, 2 * page, record->offset, "//anon");
	EXPECT_EQ(c, &sideband_wrong, record->protection, PROT_READ | PROT_WRITE,
		  "MMAP2 does not have the new protection");
	EXPECT(c, &sideband_wrong,
	       !record->file.major && !record->file.minor && !record->file.inode &&
		       !record->file.generation,
	       "anonymous memory has a device or an inode");
	check_measured(c, "mprotect gave one true MMAP2 record");
}

CASE(sideband_anonymous) = {
	.id = "sideband.anonymous",
	.summary = "mprotect gives a record of anonymous memory",
	.like = "perf record -d PROGRAM; perf script --show-mmap-events",
	.kernel = through_kernel,
	.unprivileged = true,
};
