#include "cases/open/judge.h"
#include "probes/host.h"

#include <sys/syscall.h>

#define BRANCHES .sample_period = 1000000, .sample_type = PERF_SAMPLE_BRANCH_STACK

static void try_frequencies(struct check *c)
{
	const long limit = host_sysctl("perf_event_max_sample_rate");

	/* The kernel may lower the limit at any time, but never raises it. */
	expect_invalid(
		c, USER_FAULTS(0, .freq = 1, .sample_freq = limit > 0 ? limit + 1ULL : UINT32_MAX),
		EINVAL, "a frequency above perf_event_max_sample_rate");
	expect_invalid(c, USER_FAULTS(0, .sample_period = 1ULL << 63), EINVAL,
		       "a period with its top bit set");
	expect_valid(c, USER_FAULTS(0, .sample_period = INT64_MAX));
}

/* An older kernel refuses the newer of these as unknown bits, with the same error. */
static void try_contradictions(struct check *c)
{
	expect_invalid(c, USER_FAULTS(0, .inherit_thread = 1), EINVAL,
		       "inherit_thread without inherit");
	expect_invalid(c, USER_FAULTS(0, .enable_on_exec = 1, .remove_on_exec = 1), EINVAL,
		       "enable_on_exec with remove_on_exec");
	expect_invalid(c, USER_FAULTS(0, .sigtrap = 1), EINVAL, "sigtrap without remove_on_exec");
	expect_invalid(
		c, USER_FAULTS(0, .sample_type = PERF_SAMPLE_WEIGHT | PERF_SAMPLE_WEIGHT_STRUCT),
		EINVAL, "both forms of weight");
	expect_invalid(c, USER_FAULTS(0, .inherit = 1, .sample_type = PERF_SAMPLE_READ), EINVAL,
		       "inherited counts in samples that name no thread");
	expect_invalid(c, USER_FAULTS(0, BRANCHES, .branch_sample_type = PERF_SAMPLE_BRANCH_USER),
		       EINVAL, "a branch stack of no kind of branch");
}

static void try_registers(struct check *c)
{
	/* Where the kernel samples none, it gives other errors. */
	if (!event_accepted_registers())
		return;
	expect_invalid(c, USER_FAULTS(0, .sample_type = PERF_SAMPLE_REGS_USER), EINVAL,
		       "an empty mask of user registers");
	expect_invalid(c, USER_FAULTS(0, .sample_type = PERF_SAMPLE_REGS_INTR), EINVAL,
		       "an empty mask of interrupt registers");
	expect_invalid(
		c, USER_FAULTS(0, .sample_type = PERF_SAMPLE_STACK_USER, .sample_stack_user = 12),
		EINVAL, "a stack copy that is not whole words");
	expect_invalid(
		c,
		USER_FAULTS(0, .sample_type = PERF_SAMPLE_STACK_USER, .sample_stack_user = 1 << 16),
		EINVAL, "a stack copy too large for a record");
}

static void through_kernel(struct check *c)
{
	static const uint64_t kinds[] = { PERF_COUNT_SW_CPU_CLOCK, PERF_COUNT_SW_TASK_CLOCK,
					  PERF_COUNT_SW_PAGE_FAULTS };

	expect_error(c, &open_validation_wrong,
		     syscall(SYS_perf_event_open, NULL, 0, -1, -1, 0UL) < 0 ? -errno : 0, EFAULT,
		     "a null attr");
	expect_invalid(c, REQUEST(0, .type = INT32_MAX, USER_ONLY), ENOENT, "an unknown type");
	expect_invalid(c,
		       REQUEST(0, .type = PERF_TYPE_SOFTWARE,
			       .config = 1ULL << 32 | PERF_COUNT_SW_PAGE_FAULTS, USER_ONLY),
		       ENOENT, "an unknown software event");
	for (size_t i = 0; i < ARRAY_SIZE(kinds); i++)
		expect_invalid(c,
			       REQUEST(0, .type = PERF_TYPE_SOFTWARE, .config = kinds[i], USER_ONLY,
				       BRANCHES, .branch_sample_type = PERF_SAMPLE_BRANCH_ANY),
			       EOPNOTSUPP, "a branch stack from a software event");
	try_frequencies(c);
	try_contradictions(c);
	try_registers(c);
	check_measured(
		c,
		"unknown events, impossible rates and contradictory options each gave their error");
}

CASE(open_bad_event) = {
	.id = "open.bad-event",
	.summary = "An impossible event is refused with the right error",
	.like = "perf record -b -e page-faults:u true",
	.kernel = through_kernel,
};
