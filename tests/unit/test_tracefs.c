#include "tests/unit/support.h"

#include "probes/tracefs.h"

#include <errno.h>

static char *format_of(char text[512], size_t offset, size_t size, size_t count, bool is_signed)
{
	return text_format(text, 512,
			   "name: made_up\nID: 7\nformat:\n"
			   "\tfield:unsigned short common_type;\toffset:0;\tsize:2;\tsigned:0;\n\n"
			   "\tfield:number it[%zu];\toffset:%zu;\tsize:%zu;\tsigned:%d;\n\n"
			   "print fmt: \"\"\n",
			   count, offset, size, is_signed);
}

/* Stores the low @width bytes of @value, and returns them as a field of that width means them. */
static uint64_t store(char *to, uint64_t value, size_t width, bool is_signed)
{
	const size_t spare = 64 - 8 * width;

	memcpy(to, (char *)&value + (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? 8 - width : 0),
	       width);
	return is_signed ? (uint64_t)((int64_t)(value << spare) >> spare) : value << spare >> spare;
}

static void a_field_is_read_where_its_format_puts_it(void **state)
{
	for (int round = 0; round < 2000; round++) {
		const size_t width = 1 << seeded_random() % 4, count = 1 + seeded_random() % 6;
		const size_t offset = 8 * (seeded_random() % 8), index = seeded_random() % count;
		const size_t end = offset + (index + 1) * width;
		const bool is_signed = seeded_random() % 2;
		char text[512], raw[128] __attribute__((aligned(8))) = "";
		const uint64_t stored = store(raw + end - width, seeded_random(), width, is_signed);
		struct tracepoint made_up;
		uint64_t value;

		format_of(text, offset, width * count, count, is_signed);
		assert_int_equal(tracepoint_parse(&made_up, "a/made_up", text), 0);
		assert_int_equal(made_up.id, 7);
		assert_int_equal(tracepoint_field(&made_up, raw, end, "it", index, &value), 0);
		assert_int_equal(value, stored);
		assert_int_equal(tracepoint_field(&made_up, raw, end - 1, "it", index, &value),
				 -EBADMSG);
		assert_int_equal(tracepoint_field(&made_up, raw, sizeof(raw), "it", count, &value),
				 -EBADMSG);
		tracepoint_free(&made_up);
	}
}

static size_t any_number(void)
{
	return seeded_random() % 4 ? seeded_random() % 32 : seeded_random() >> seeded_random() % 64;
}

/* The sample is exactly as long as it says, so that a sanitizer sees any overrun. */
static void no_layout_leads_outside_the_sample(void **state)
{
	char *raw AUTO_FREE = calloc(1, 24), text[512];
	int read = 0, refused = 0;

	for (int round = 0; round < 5000; round++) {
		const size_t offset = any_number(), size = any_number(), count = any_number();
		struct tracepoint made_up;
		uint64_t value = 1;

		format_of(text, offset, size, count, false);
		if (tracepoint_parse(&made_up, "a/made_up", text) ||
		    tracepoint_field(&made_up, raw, 24, "it", 1, &value)) {
			refused++;
		} else {
			assert_int_equal(value, 0);
			read++;
		}
		tracepoint_free(&made_up);
	}
	assert_true(read > 100 && refused > 100);
}

RUN_TESTS(TEST(a_field_is_read_where_its_format_puts_it), TEST(no_layout_leads_outside_the_sample))
