/* cmocka, and running a judge without a cell around it. */
#pragma once

#include "cases/check.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

extern struct check judged;
extern jmp_buf judge_left;

void judge_begin(enum abi abi);
/* A cause's id, a verdict that has no cause, or "accepted". */
const char *judge_conclusion(void);

/* Evaluates @call, which may use "c", and asserts what it concluded. */
#define assert_judged(expected, abi, call)                         \
	do {                                                       \
		struct check *c = &judged;                         \
                                                                   \
		judge_begin(abi);                                  \
		if (!setjmp(judge_left))                           \
			call;                                      \
		assert_string_equal(judge_conclusion(), expected); \
	} while (0)

#define assert_contains(text, part)                                      \
	do {                                                             \
		if (!strstr(text, part))                                 \
			fail_msg("\"%s\" is not in \"%s\"", part, text); \
	} while (0)

/* The same numbers on every run. */
uint64_t seeded_random(void);
/* A copy of @text with a few seeded bytes changed, dropped or repeated. The caller frees it. */
char *damaged(const char *text);

#define TEST(name) cmocka_unit_test(name)
#define RUN_TESTS(...)                                             \
	int main(void)                                             \
	{                                                          \
		const struct CMUnitTest tests[] = { __VA_ARGS__ }; \
                                                                   \
		return cmocka_run_group_tests(tests, NULL, NULL);  \
	}
