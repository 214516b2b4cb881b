#include "tests/unit/support.h"

struct check judged;
jmp_buf judge_left;

static void leave(void)
{
	longjmp(judge_left, 1);
}

void judge_begin(enum abi abi)
{
	static const struct test_case test = { .id = "test.judge" };
	static const struct perf_tool perf;
	static struct outcome outcome;

	outcome = (struct outcome){ 0 };
	judged = (struct check){
		.test = &test, .axes.abi = abi, .perf = &perf, .outcome = &outcome, .leave = leave
	};
}

const char *judge_conclusion(void)
{
	const struct outcome *outcome = judged.outcome;

	if (outcome->cause_count)
		return outcome->causes[0]->id;
	if (outcome->concluded)
		return verdict_names[outcome->verdict];
	return judged.assertions ? "accepted" : "accepted, with nothing asserted";
}

uint64_t seeded_random(void)
{
	static uint64_t state = 0x9e3779b97f4a7c15;

	state ^= state << 13;
	state ^= state >> 7;
	state ^= state << 17;
	return state;
}

char *damaged(const char *text)
{
	enum { MOST_EDITS = 3, LONGEST_SPAN = 16 };
	char *copy = malloc(strlen(text) + (size_t)MOST_EDITS * LONGEST_SPAN + 1);

	assert_non_null(copy);
	memcpy(copy, text, strlen(text) + 1);
	for (int edits = 1 + (int)(seeded_random() % MOST_EDITS); edits && *copy; edits--) {
		char *at = copy + seeded_random() % strlen(copy);
		const size_t span = strnlen(at, 1 + seeded_random() % LONGEST_SPAN);

		switch (seeded_random() % 4) {
		case 0:
			*at = (char)(1 + seeded_random() % 255);
			break;
		case 1:
			*at = (char)('0' + seeded_random() % 10);
			break;
		case 2:
			memmove(at, at + span, strlen(at + span) + 1);
			break;
		default:
			memmove(at + span, at, strlen(at) + 1);
		}
	}
	return copy;
}
