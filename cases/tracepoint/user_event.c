#include "probes/user_event.h"
#include "cases/diagnosis/diagnosis.h"
#include "cases/tracepoint/steps.h"
#include "probes/file.h"
#include "probes/host.h"
#include "probes/patience.h"

#include <fcntl.h>

enum { OTHER_BITS = 0x80000001, LISTENING = OTHER_BITS | 1 << USER_EVENT_BIT };

OBSTACLE(tracepoint_no_user_events) = {
	.id = "no-user-events",
	.layer = LAYER_CONFIG,
	.summary = "The kernel was built without tracepoints that programs define.",
	.fixes = { FIX_KCONFIG_LINES("CONFIG_USER_EVENTS=y\nCONFIG_FTRACE=y") },
};

static void test_user_events(struct check *c)
{
	if (host_is_before("6.5"))
		check_skip(c, "user events that go away with their last user came with Linux 6.5");
	diagnose_tracefs(c->outcome, USER_EVENTS_FILE, O_RDWR, &tracepoint_no_user_events);
}

static const struct need need_user_events = { "a writable user_events_data", test_user_events };

static const struct {
	uint32_t number;
	char text[12];
} messages[] = { { 0x87654321, "first" }, { 2, "the second" } };

static void through_kernel(struct check *c)
{
	const char *name = FORMAT("%s_%s", c->probe_group, c->probe_event);
	static struct user_event defined = { .enabled = OTHER_BITS };
	const int err = user_event_define(&defined, FORMAT("%s u32 number; char[12] text", name));
	struct tracepoint format;
	struct samples samples;
	struct event hits;

	if (err) {
		diagnose_definition(c->outcome, err, &unknown_refusal);
		check_conclude(c);
	}
	EXPECT_EQ(c, &tracepoint_miscount, defined.enabled, OTHER_BITS,
		  "a new event is marked as enabled");
	SETUP(c, tracepoint_load(&format, FORMAT("user_events/%s", name)));
	open_tracepoint_ring(c, &hits, EVERY_HIT(0, format.id));
	EXPECT(c, &tracepoint_miscount, EVENTUALLY(defined.enabled == LISTENING),
	       "the program was not told that its event is enabled");
	for (size_t i = 0; i < ARRAY_SIZE(messages); i++)
		EXPECT_EQ(c, &tracepoint_miscount,
			  user_event_write(&defined, &messages[i], sizeof(*messages)), 0,
			  "writing an enabled event was refused");
	EXPECT_EQ(c, &tracepoint_field_wrong, user_event_write(&defined, messages, 1), -EINVAL,
		  "a write that is too short for its fields must be refused");
	samples = expect_samples(c, &tracepoint_miscount, &hits, ARRAY_SIZE(messages));
	for (size_t i = 0; i < samples.count; i++) {
		judge_field(c, &format, &samples.at[i], "number", messages[i].number);
		judge_text(c, &format, &samples.at[i], "text", messages[i].text);
	}

	event_close(&hits);
	EXPECT(c, &tracepoint_miscount, EVENTUALLY(defined.enabled == OTHER_BITS),
	       "the program was not told that its event is disabled");
	SETUP(c, user_event_withdraw(&defined));
	EXPECT(c, &tracepoint_id_wrong,
	       EVENTUALLY(!file_exists(TRACEFS_PATH("events/user_events/%s", name))),
	       "an event that nobody uses was not deleted");
	check_measured(
		c,
		"a program's own event was enabled, sampled with its fields, disabled and deleted");
}

CASE(tracepoint_user_event) = {
	.id = "tracepoint.user-event",
	.summary = "An event that a program defines reaches a perf buffer",
	.like = "perf record -e user_events:NAME PROGRAM",
	.kernel = through_kernel,
	.needs = NEEDS(&need_kernel_events, &need_user_events, &need_raw_tracepoints),
};
