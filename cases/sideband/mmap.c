#include "cases/sideband/judge.h"

#include <sys/mman.h>

enum { LONGEST = 8 };

/* The longest name that such a file can have, and where there is room, more than 4 GiB of it. */
static void map_extremes(struct check *c, struct sideband *band)
{
	const char *name = FORMAT("%0249d", 0);
	AUTO_CLOSE int file = make_memory_file(c, name, 0);
	size_t size = (size_t)(1ULL << 32) + getpagesize();
	const char *code = mmap(NULL, size, PROT_READ | PROT_EXEC, MAP_PRIVATE, file, 0);

	if (code == MAP_FAILED) {
		size = getpagesize();
		code = map_memory(c, size, PROT_READ | PROT_EXEC, MAP_PRIVATE, file, 0);
	}
	judge_mapping(c, expect_record(c, band, PERF_RECORD_MMAP, PERF_RECORD_MISC_USER), code,
		      size, 0, MEMORY_FILE_PATH(name));
}

/* Names of every length in a word, since they are padded; offsets on both sides of 4 GiB. */
static void in_thread(struct check *c)
{
	const size_t page = getpagesize();
	struct sideband band;

	open_sideband(c, &band, SIDEBAND(.mmap = 1));
	for (int i = 1; i <= LONGEST; i++) {
		const char *name = FORMAT("%.*s", i, "abcdefgh");
		const off_t offset = (off_t)(i * page) + ((off_t)(i % 2) << 32);
		AUTO_CLOSE int file = make_memory_file(c, name, 0);
		const char *code =
			map_memory(c, i * page, PROT_READ | PROT_EXEC, MAP_PRIVATE, file, offset);

		judge_mapping(c, expect_record(c, &band, PERF_RECORD_MMAP, PERF_RECORD_MISC_USER),
			      code, i * page, offset, MEMORY_FILE_PATH(name));
	}
	map_extremes(c, &band);
	check_measured(c, "%d mappings of code each gave one true MMAP record", LONGEST + 1);
}

static void through_kernel(struct check *c)
{
	on_second_thread(c, in_thread);
}

CASE(sideband_mmap) = {
	.id = "sideband.mmap",
	.summary = "Mapping code gives an MMAP record",
	.like = "perf record PROGRAM; perf script --show-mmap-events",
	.kernel = through_kernel,
	.unprivileged = true,
};
