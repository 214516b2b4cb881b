#include "cases/sideband/judge.h"
#include "probes/host.h"
#include "probes/mappings.h"

/* Some architectures have executable stacks, so the record may be of code or of data. */
static const struct record *expect_growth(struct check *c, struct sideband *band)
{
	const struct record *record =
		take_only_record(c, &sideband_wrong, &band->event, PERF_RECORD_MMAP2);

	judge_trailer(c, band, record);
	return record;
}

static const struct record *grow_heap(struct check *c, struct sideband *band, uintptr_t *old_end)
{
	const size_t page = getpagesize();
	const struct record *record;

	*old_end = (uintptr_t)sbrk((intptr_t)(2 * page));
	check_setup(c, *old_end == UINTPTR_MAX ? -errno : 0, "sbrk");
	record = expect_growth(c, band);
	EXPECT(c, &sideband_wrong, *old_end + page - record->address < record->length,
	       "the record of a larger heap does not cover the new part");
	return record;
}

static void judge_heap(struct check *c, struct sideband *band)
{
	const struct record *record;
	uintptr_t old_end;

	/* A new area is announced before the break has moved over it, and so is not yet the heap.
	 */
	grow_heap(c, band, &old_end);
	record = grow_heap(c, band, &old_end);
	if (record->address < old_end && !host_is_before("6.6"))
		EXPECT_TEXT(c, &sideband_wrong, record->name, "[heap]",
			    "the heap has the wrong name");
}

static void through_kernel(struct check *c)
{
	const struct record *record;
	struct sideband band;
	struct mapping stack;
	uintptr_t below;

	require_own_proc(c);
	open_sideband(c, &band, SIDEBAND(.mmap2 = 1, .mmap_data = 1, .disabled = 1));
	/* Far enough down that the calls in between do not get there first. */
	SETUP(c, mapping_find(getpid(), (uintptr_t)__builtin_frame_address(0), &stack));
	below = stack.start - (128 << 10);
	control_event(c, &band.event, PERF_EVENT_IOC_ENABLE, 0);
	*(volatile char *)below = 0;
	record = expect_growth(c, &band);
	judge_mapping(c, record, (void *)below, stack.end - below, record->offset, "[stack]");
	judge_heap(c, &band);
	check_measured(c, "the stack and the heap each gave a true MMAP2 record as they grew");
}

CASE(sideband_growth) = {
	.id = "sideband.growth",
	.summary = "A stack or a heap that grows is announced",
	.like = "perf record -d PROGRAM; perf script --show-mmap-events",
	.kernel = through_kernel,
};
