#include "tests/unit/support.h"

#include <regex.h>

static void assert_matches(const char *text, const char *pattern)
{
	regex_t compiled;

	assert_non_null(text);
	assert_int_equal(regcomp(&compiled, pattern, REG_EXTENDED | REG_NOSUB), 0);
	if (regexec(&compiled, text, 0, NULL, 0))
		fail_msg("\"%s\" does not match %s", text, pattern);
	regfree(&compiled);
}

static void cases_are_unique_and_described(void **state)
{
	const char *previous = "";

	for_each_item(test, all_cases()) {
		char *file = FORMAT("cases/%s", test->id);

		assert_matches(test->id, "^[a-z]+\\.[a-z0-9]+(-[a-z0-9]+)*$");
		assert_true(strcmp(previous, test->id) < 0);
		previous = test->id;
		assert_matches(test->summary, "^[A-Za-z].*[^.]$");
		assert_non_null(test->like);
		assert_true(test->kernel || test->perf);
		*strchr(file, '.') = '/';
		for (char *dash; (dash = strchr(file, '-'));)
			*dash = '_';
		assert_string_equal(case_source_file(test), FORMAT("%s.c", file));
	}
}

/* reports/settings.c reads these back out of a report, to gather them for the checklist. */
static void sysctls_and_packages_keep_their_form(void **state)
{
	json_auto_t *host = json_pack("{s:s, s:s}", "place", "host", "family", "debian");

	for_each_item(cause, all_causes()) {
		const struct cause fitted = cause_fitted(cause, host);

		for_each_fix(fix, &fitted) {
			if (fix->kind == FIX_SYSCTL)
				assert_matches(fix->paste, "^sudo sysctl -w [a-z_.]+=-?[0-9]+$");
			if (fix->paste && strstr(fix->paste, "apt-get install"))
				assert_matches(fix->text, "^Install");
		}
	}
}

static void the_core_cases_have_both_routes(void **state)
{
	for_each_item(id, STRINGS("syscall.compat-trace", "callchain.dwarf", "uprobe.multi-address",
				  "kallsyms.mmap", "aux.output-regs")) {
		const struct test_case *test = case_find(id);

		assert_true(test && case_matches(test, "@core") && test->kernel && test->perf);
	}
}

static void causes_are_unique_and_have_a_fix_everywhere(void **state)
{
	const char *previous = "";

	for_each_item(cause, all_causes()) {
		assert_matches(cause->id, "^[a-z0-9]+(-[a-z0-9]+)*$");
		assert_true(strcmp(previous, cause->id) < 0);
		previous = cause->id;
		assert_matches(cause->summary, "\\.$");
		assert_true(!cause->presumed || cause->layer == LAYER_TOOL);
		for_each_item(place, STRINGS("host", "container", "kubernetes", "systemd")) {
			json_t *host = json_pack("{s:s}", "place", place);

			if (!cause_fitted(cause, host).fixes[0].text)
				fail_msg("%s has no fix for a %s", cause->id, place);
			json_decref(host);
		}
		for_each_fix(fix, cause) {
			assert_matches(fix->text, "\\.$");
			assert_true(fix->paste || fix->kind == FIX_ADVICE ||
				    fix->kind == FIX_UPGRADE);
			assert_true(fix->kind != FIX_SYSCTL || (fix->persist && fix->exposes));
		}
	}
}

RUN_TESTS(TEST(cases_are_unique_and_described), TEST(sysctls_and_packages_keep_their_form),
	  TEST(the_core_cases_have_both_routes), TEST(causes_are_unique_and_have_a_fix_everywhere))
