/*
 * A running cell, and how it reaches its verdict. A cell is a process of its own in a folder of
 * its own: whatever ends the check ends the process, so a case has nothing to clean up.
 */
#pragma once

#include "cases/outcome.h"
#include "cases/registry.h"
#include "cases/transcript.h"

struct check {
	const struct test_case *test;
	struct axes axes;
	const struct perf_tool *perf;
	/* The one probe event that the cell may define; the runner deletes it if the cell does not.
	 */
	const char *probe_group, *probe_event;
	struct outcome *outcome;
	struct transcript *transcript;
	unsigned int assertions;
	bool hazardous, in_guest;
	/* Does not return. */
	void (*leave)(void);
};

/* Tests the case's needs, runs its route and concludes. */
_Noreturn void check_run(struct check *c, bool hazardous);

/* Ends the check with the causes that its outcome holds by now. */
_Noreturn void check_conclude(struct check *c);
/* Ends it as failed or blocked, as @cause says. */
_Noreturn void check_stop(struct check *c, const struct cause *cause, const char *format, ...)
	PRINTF(3, 4);
_Noreturn void check_skip(struct check *c, const char *format, ...) PRINTF(2, 3);
_Noreturn void check_error(struct check *c, const char *format, ...) PRINTF(2, 3);

/* Skips unless @hazard may be risked. For a case that meets it only on some machines. */
void check_hold_back(struct check *c, const struct hazard *hazard);

/* Says what was measured. A pass needs at least one of these, and at least one EXPECT. */
void check_measured(struct check *c, const char *format, ...) PRINTF(2, 3);
/* Says what comes next, for the report of a cell that hangs. */
void check_doing(struct check *c, const char *format, ...) PRINTF(2, 3);

/* For perfcheck's own part of the work. Yields @call's result unless that is -errno. */
#define SETUP(c, call) check_setup(c, (call), #call)

/* The rest of the arguments is a printf format for the evidence. */
#define EXPECT(c, cause, condition, ...)                   \
	do {                                               \
		(c)->assertions++;                         \
		if (!(condition))                          \
			check_stop(c, cause, __VA_ARGS__); \
	} while (0)
#define EXPECT_EQ(c, cause, observed, expected, ...) \
	EXPECT(c, cause, check_same_number(c, observed, expected), __VA_ARGS__)
#define EXPECT_TEXT(c, cause, observed, expected, ...) \
	EXPECT(c, cause, check_same_text(c, observed, expected), __VA_ARGS__)

int check_setup(struct check *c, int result, const char *call);
/* When they differ, these keep both values for the report. */
bool check_same_number(struct check *c, uint64_t observed, uint64_t expected);
bool check_same_text(struct check *c, const char *observed, const char *expected);
