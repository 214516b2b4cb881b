#include "tests/unit/support.h"

#include "probes/kmsg.h"

/* Chatter, and a warning forged by user space, whose facility is not the kernel's. */
static void add_noise(struct kmsg *log)
{
	static const char *const noise[] = {
		"6,1,0,-;eth0: link up",    "4,1,0,-;Call Trace:",
		"12,1,0,-;WARNING: forged", "12,1,0,-;CPU: 0 PID: 1 Comm: forged Not tainted",
		" SUBSYSTEM=pci",	    ""
	};

	while (seeded_random() % 3)
		kmsg_parse(log, noise[seeded_random() % ARRAY_SIZE(noise)]);
}

static void each_warning_keeps_its_task_among_any_noise(void **state)
{
	for (int round = 0; round < 300; round++) {
		const size_t count = seeded_random() % (KMSG_MAX_WARNINGS + 8);
		struct kmsg log = { 0 };

		for (size_t i = 0; i < count; i++) {
			add_noise(&log);
			kmsg_parse(&log, FORMAT("4,1,0,-;WARNING: number %zu", i));
			add_noise(&log);
			if (seeded_random() % 2)
				kmsg_parse(&log, "4,1,0,-;Oops: 0000 [#1]");
			kmsg_parse(&log, FORMAT("4,1,0,-;CPU: 1 PID: 9 Comm: t%zu Tainted: G", i));
		}
		assert_int_equal(log.count, count < KMSG_MAX_WARNINGS ? count : KMSG_MAX_WARNINGS);
		for (size_t i = 0; i < log.count; i++) {
			assert_string_equal(log.warnings[i].headline,
					    FORMAT("WARNING: number %zu", i));
			assert_string_equal(log.warnings[i].task, FORMAT("t%zu", i));
		}
	}
}

static void damaged_records_yield_only_their_own_words(void **state)
{
	int named = 0;

	for (int round = 0; round < 20000; round++) {
		char *first AUTO_FREE = damaged("4,17,123456,-;BUG: unable to handle a page fault");
		char *second AUTO_FREE =
			damaged("4,18,123457,-;CPU: 1 PID: 9 Comm: pfc0123456789ab Not tainted");
		struct kmsg log = { 0 };

		kmsg_parse(&log, first);
		kmsg_parse(&log, second);
		assert_in_range(log.count, 0, 1);
		assert_contains(first, log.warnings[0].headline);
		assert_contains(second, log.warnings[0].task);
		named += log.warnings[0].task[0] != '\0';
	}
	assert_true(named > 100);
}

RUN_TESTS(TEST(each_warning_keeps_its_task_among_any_noise),
	  TEST(damaged_records_yield_only_their_own_words))
