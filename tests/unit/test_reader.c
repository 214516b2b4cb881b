/* Properties of the report reader, on seeded damage to the stored samples. */
#include "tests/unit/support.h"

#include "probes/file.h"
#include "reports/format.h"
#include "reports/reader.h"

#include <ctype.h>

static char *sample(const char *name)
{
	char *text;

	assert_int_equal(file_read(FORMAT("tests/data/%s", name), &text), 0);
	return text;
}

static char *rendered(const struct report *report, const char *format)
{
	struct capture capture;

	capture_begin(&capture);
	format_report(format_find(format), report, &(struct rendering){ capture.page, true });
	return capture_end(&capture);
}

/* It is refused with a reason; or it renders as plain text in every format, and reads back. */
static bool is_read_soundly(const char *text, size_t size)
{
	char error[REPORT_ERROR_SIZE] = "", *json;
	struct report report, again;

	if (!report_parse(&report, text, size, error)) {
		assert_true(error[0]);
		return false;
	}
	for_each_item(format, STRINGS("text", "ktap", "junit", "ptest", "checklist", "html")) {
		char *page AUTO_FREE = rendered(&report, format);

		for (const char *at = page; *at; at++)
			if (*at != '\n' && !isprint((unsigned char)*at))
				fail_msg("%s has the byte %#x", format, *at);
	}
	json = rendered(&report, "json");
	assert_true(report_parse(&again, json, strlen(json), error));
	assert_true(json_equal(report.json, again.json));
	free(json);
	report_free(&again);
	report_free(&report);
	return true;
}

static void damaged_text_is_refused_or_read(void **state)
{
	for_each_item(name, STRINGS("format-1.json", "format-1.partial")) {
		char *sound AUTO_FREE = sample(name);
		int read = 0;

		for (int round = 0; round < 300; round++) {
			char *text AUTO_FREE = damaged(sound);

			read += is_read_soundly(text, strlen(text));
		}
		assert_in_range(read, 10, 290);
	}
}

/* Puts @value in the place of something below @json, or with NULL removes it. */
static void replace_any(json_t *json, json_t *value) /* NOLINT(misc-no-recursion) */
{
	const size_t size = json_array_size(json) + json_object_size(json);
	const size_t index = seeded_random() % size;
	void *member = json_object_iter(json);
	json_t *child;

	for (size_t i = 0; member && i < index; i++)
		member = json_object_iter_next(json, member);
	child = member ? json_object_iter_value(member) : json_array_get(json, index);
	if (json_array_size(child) + json_object_size(child) && seeded_random() % 8)
		replace_any(child, value);
	else if (value)
		member ? json_object_iter_set(json, member, value) :
			 json_array_set(json, index, value);
	else
		member ? json_object_del(json, json_object_iter_key(member)) :
			 json_array_remove(json, index);
}

static void a_value_of_any_type_is_refused_or_read(void **state)
{
	json_auto_t *sound = json_load_file("tests/data/format-1.json", 0, NULL);
	json_auto_t *values = json_pack("[n, b, i, I, f, s, s, [], [n], {}]", true, -1,
					(json_int_t)INT64_MAX, 1e300, "", "\x1b\n\xc2\x9b");
	int read = 0;

	for (int round = 0; round < 600; round++) {
		json_auto_t *json = json_deep_copy(sound);
		char *text AUTO_FREE = NULL;

		replace_any(json, json_array_get(values,
						 seeded_random() % (json_array_size(values) + 1)));
		text = json_dumps(json, 0);
		read += is_read_soundly(text, strlen(text));
	}
	assert_in_range(read, 10, 590);
}

static void a_cut_never_reads_as_a_finished_run(void **state)
{
	for_each_item(name, STRINGS("format-1.json", "format-1.partial")) {
		char *text AUTO_FREE = sample(name), error[REPORT_ERROR_SIZE];
		struct report report;

		for (int round = 0; round < 300; round++) {
			if (report_parse(&report, text, seeded_random() % (strlen(text) - 1),
					 error)) {
				assert_int_equal(report_status(&report), STATUS_ERROR);
				report_free(&report);
			} else if (!strstr(error, "empty")) {
				assert_contains(error, "cut short");
			}
		}
	}
}

RUN_TESTS(TEST(damaged_text_is_refused_or_read), TEST(a_value_of_any_type_is_refused_or_read),
	  TEST(a_cut_never_reads_as_a_finished_run))
