#include "tests/unit/support.h"

#include "reports/printable.h"
#include "reports/redact.h"

static void assert_redacted(const char *text, const char *expected)
{
	static const struct secrets secrets = { .host = "lab7",
						.home = "/srv/users/u1",
						.users = { "root", "u1" } };
	char clean[128];

	assert_string_equal(redact(clean, sizeof(clean), text, &secrets), expected);
}

static void secrets_are_masked(void **state)
{
	assert_redacted("at 0xffffffff81002010.", "at <kernel address>.");
	assert_redacted("address: ffff888003c1e000", "address: <kernel address>");
	assert_redacted("[<80110ce0>] (unwind)", "<kernel address> (unwind)");
	assert_redacted("/srv/users/u1/bin/perf", "~/bin/perf");
	assert_redacted("cannot run /home/u2/perf", "cannot run ~/perf");
	assert_redacted("by\\x09u1", "by\\x09<user>");
	assert_redacted("u1@lab7.example", "<user>@<host>.example");
}

static void a_host_is_masked_with_or_without_its_domain(void **state)
{
	const struct secrets secrets = { .host = "lab7.example" };
	char clean[64];

	assert_string_equal(redact(clean, sizeof(clean), "6.1-lab7 on lab7.example", &secrets),
			    "6.1-<host> on <host>");
}

static void a_narrow_kernel_has_every_address_masked(void **state)
{
	const struct secrets secrets = { .addresses_are_plain =
						 redact_has_plain_addresses("i686") };
	const char *kept = "12345678 ns, -9 as 0xfffffff7, f+0x1c, at 00000008";
	char clean[128];

	assert_string_equal(
		redact(clean, sizeof(clean), "c1234567 0x80110ce0 000003ffe0123456", &secrets),
		"<address> <address> <address>");
	assert_string_equal(redact(clean, sizeof(clean), kept, &secrets), kept);
	assert_false(redact_has_plain_addresses("x86_64"));
}

static void evidence_is_kept(void **state)
{
	for_each_item(text, STRINGS("put_ref+0x90/0xa4", "0x8192a3b4c5d6e701", "0xfffffffffffffff7",
				    "0x7ffc12345678", "lab77 and menu1", "root may"))
		assert_redacted(text, text);
}

static void a_console_gives_no_layout_away(void **state)
{
	static const char *const lines[][2] = {
		{ "pc : [<c0110ce0>]  r4:c1a04f00", "pc : [<<hex>>]  r4:<hex>" },
		{ "Krnl PSW : 0704c00180000000 000000001d2e4a10", "Krnl PSW : <hex> <hex>" },
		{ "Kernel Offset: 0x1e00000 from 0xffffffff81000000", "Kernel Offset: <hidden>" },
		{ "Code: 48 c7 c7 31 88 6d 81", "Code: <hidden>" },
		{ "Kernel command line: pass=word", "Kernel command line: <hidden>" },
		{ "address: 0000000000000008 at f+0x1c", "address: 0000000000000008 at f+0x1c" },
	};
	char clean[128];

	for (size_t i = 0; i < ARRAY_SIZE(lines); i++)
		assert_string_equal(redact_console(clean, sizeof(clean), lines[i][0]), lines[i][1]);
}

static void a_mask_that_does_not_fit_is_cut(void **state)
{
	char clean[8];

	assert_string_equal(
		redact(clean, sizeof(clean), "a ffff888003c1e000 b", &(struct secrets){ 0 }),
		"a <kern");
}

static void any_bytes_become_printable_json(void **state)
{
	json_t *string = printable_json("a\033[2J\xff\n");

	assert_string_equal(json_string_value(string), "a\\x1b[2J\\xff\\x0a");
	json_decref(string);
}

RUN_TESTS(TEST(secrets_are_masked), TEST(a_host_is_masked_with_or_without_its_domain),
	  TEST(a_narrow_kernel_has_every_address_masked), TEST(evidence_is_kept),
	  TEST(a_console_gives_no_layout_away), TEST(a_mask_that_does_not_fit_is_cut),
	  TEST(any_bytes_become_printable_json))
