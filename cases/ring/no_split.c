#include "cases/ring/judge.h"

#include <sys/mman.h>

FAULT(ring_can_be_split) = {
	.id = "ring-can-be-split",
	.layer = LAYER_KERNEL,
	.summary = "A ring buffer's mapping can be split, which upsets the kernel's reference "
		   "counts.",
	.fixes = {
		{ FIX_UPGRADE,
		  "Use a kernel with \"perf/core: Prevent VMA split of buffer mappings\"." },
	},
};

/* Stable kernels have the fix too, each from a release of its own. */
static const struct hazard split_ring = {
	.bug = "a ring's mapping can be split, which upsets its reference counts",
	.fix = "\"perf/core: Prevent VMA split of buffer mappings\"",
	.releases = { { "0", "6.17" } },
};

static void expect_refusal(struct check *c, bool failed, const char *call)
{
	EXPECT_EQ(c, &ring_can_be_split, failed ? errno : 0, EINVAL,
		  "%s of a part of a ring did not give EINVAL", call);
}

static void through_kernel(struct check *c)
{
	const size_t page = getpagesize();
	char *elsewhere = map_memory(c, page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	struct walker walker;
	struct event event;

	start_walker(c, &walker);
	open_event(c, &event, EACH_STEP(&walker));
	map_ring(c, &event, 2 * page);
	expect_refusal(c, mprotect(event.ring.data, page, PROT_READ), "mprotect");
	expect_refusal(c, munmap(event.ring.data + page, page), "munmap");
	expect_refusal(c,
		       mremap(event.ring.data, page, page, MREMAP_MAYMOVE | MREMAP_FIXED,
			      elsewhere) == MAP_FAILED,
		       "mremap");
	expect_each_step(c, &walker, &event, 3);
	check_measured(c,
		       "mprotect, munmap and mremap of one page gave EINVAL, and the ring went on");
}

CASE(ring_no_split) = {
	.id = "ring.no-split",
	.summary = "A ring cannot be split, or partly unmapped or moved",
	.like = "munmap(2) of one page of a ring",
	.kernel = through_kernel,
	.tags = STRINGS("hazard"),
	.hazard = &split_ring,
};
