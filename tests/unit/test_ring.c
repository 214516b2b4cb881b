#include "tests/unit/support.h"

#include "probes/sample.h"

#include <errno.h>

enum { RING_SIZE = 64 };

static void a_record_that_wraps_comes_out_whole(void **state)
{
	const struct {
		struct perf_event_header header;
		uint64_t body[2];
	} written = { { PERF_RECORD_SAMPLE, 0, 24 }, { 0x1111, 0x2222 } };
	struct perf_event_mmap_page control = { .data_tail = 5 * RING_SIZE - 16,
						.data_head = 5 * RING_SIZE + 8 };
	char data[RING_SIZE] = "";
	struct ring ring = { .control = &control, .data = data, .data_size = RING_SIZE };
	const struct perf_event_header *record;
	struct records records;

	memcpy(data + RING_SIZE - 16, &written, 16);
	memcpy(data, &written.body[1], 8);
	assert_int_equal(ring_drain(&ring, &records), 0);
	assert_int_equal(control.data_tail, control.data_head);
	assert_int_equal(records_next(&records, &record), 1);
	assert_memory_equal(record, &written, sizeof(written));
	assert_int_equal(records_next(&records, &record), 0);
	free(records.data);

	control.data_head += RING_SIZE + 8;
	assert_int_equal(ring_drain(&ring, &records), -EBADMSG);
}

/* Each record's words all hold its number, and it is written wherever the last one ended. */
static void what_goes_in_comes_out_in_order(void **state)
{
	struct perf_event_mmap_page control = { .data_head = -4096ULL, .data_tail = -4096ULL };
	uint64_t data[32], written = 0, read = 0;
	struct ring ring = { .control = &control, .data = (char *)data, .data_size = sizeof(data) };
	const struct perf_event_header *record;
	struct records records;

	for (int round = 0; round < 20000; round++) {
		const size_t words = 1 + seeded_random() % 12;
		const struct perf_event_header header = { written, 0, 8 * words };

		if (control.data_head - control.data_tail + header.size <= sizeof(data)) {
			for (size_t i = 0; i < words; i++, control.data_head += 8)
				memcpy(&data[control.data_head / 8 % ARRAY_SIZE(data)],
				       i ? (const void *)&written : &header, 8);
			written++;
			continue;
		}
		assert_int_equal(ring_drain(&ring, &records), 0);
		for (; records_next(&records, &record) == 1; read++) {
			assert_int_equal(record->type, read);
			for (size_t i = 1; i < record->size / 8; i++)
				assert_int_equal(((const uint64_t *)record)[i], read);
		}
		assert_int_equal(read, written);
		free(records.data);
	}
	assert_true(read > 10000);
}

static void impossible_record_sizes_are_refused(void **state)
{
	static const uint16_t sizes[] = { 0, 4, 12, 24 };
	const struct perf_event_header *record;

	for (size_t i = 0; i < ARRAY_SIZE(sizes); i++) {
		struct perf_event_header headers[2] = { { .size = sizes[i] } };
		struct records records = { .data = (char *)headers, .size = sizeof(headers) };

		assert_int_equal(records_next(&records, &record), -EBADMSG);
	}
}

static const struct perf_event_attr attr = {
	.sample_type = PERF_SAMPLE_IP | PERF_SAMPLE_ADDR | PERF_SAMPLE_CALLCHAIN |
		       PERF_SAMPLE_REGS_USER | PERF_SAMPLE_STACK_USER,
	.sample_regs_user = 1 << 1 | 1 << 7,
};

/* The copy is exactly as long as the record, so that a sanitizer sees any overrun. */
static int parse(const uint64_t *words, size_t count, struct sample *sample, void **copy)
{
	const struct perf_event_header header = { PERF_RECORD_SAMPLE, 0,
						  (count + 1) * sizeof(*words) };

	*copy = realloc(*copy, header.size); /* NOLINT(bugprone-suspicious-realloc-usage) */
	assert_non_null(*copy);
	memcpy(*copy, &header, sizeof(header));
	memcpy((char *)*copy + sizeof(header), words, count * sizeof(*words));
	return sample_parse(&attr, *copy, sample);
}

static const uint64_t good[] = { 0x401000, 0xadd, 2,  0xc1, 0xc2, PERF_SAMPLE_REGS_ABI_32,
				 0xb,	   0x59,  16, 0x5a, 0x5b, 8,
				 0 };
enum { GOOD_WORDS = ARRAY_SIZE(good) - 1 };

static void fields_must_fill_the_record_exactly(void **state)
{
	void *copy AUTO_FREE = NULL;
	struct sample sample;

	assert_int_equal(parse(good, GOOD_WORDS, &sample, &copy), 0);
	assert_int_equal(sample.ip, 0x401000);
	assert_int_equal(sample.addr, 0xadd);
	assert_int_equal(sample.callchain_length, 2);
	assert_int_equal(sample.callchain[1], 0xc2);
	assert_int_equal(sample.user_registers.values[1], 0xb);
	assert_int_equal(sample.user_registers.values[7], 0x59);
	assert_int_equal(sample.stack_size, 8);
	assert_memory_equal(sample.stack, &good[9], 8);
	for (size_t count = 0; count <= GOOD_WORDS + 1; count++)
		assert_int_equal(parse(good, count, &sample, &copy),
				 count == GOOD_WORDS ? 0 : -EBADMSG);
}

static void no_damage_leads_outside_the_record(void **state)
{
	void *copy AUTO_FREE = NULL;

	for (int round = 0; round < 20000; round++) {
		uint64_t words[GOOD_WORDS];
		struct sample sample;
		const char *end;

		memcpy(words, good, sizeof(words));
		words[seeded_random() % GOOD_WORDS] = seeded_random() >> seeded_random() % 64;
		if (parse(words, GOOD_WORDS, &sample, &copy))
			continue;
		end = (const char *)copy + sizeof(good);
		assert_true((const char *)(sample.callchain + sample.callchain_length) <= end);
		assert_true(!sample.stack || sample.stack + sample.stack_size <= end);
	}
}

RUN_TESTS(TEST(a_record_that_wraps_comes_out_whole), TEST(what_goes_in_comes_out_in_order),
	  TEST(impossible_record_sizes_are_refused), TEST(fields_must_fill_the_record_exactly),
	  TEST(no_damage_leads_outside_the_record))
