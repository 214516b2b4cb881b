#include "runner/repeat.h"

#include "cases/causes/causes.h"

static unsigned int count_runs(const struct cell *cell)
{
	unsigned int count = 0;

	for (enum verdict verdict = 0; verdict < VERDICTS; verdict++)
		count += cell->runs[verdict];
	return count;
}

/* Anything says more about a flip than a pass does. */
static bool says_more(enum verdict one, enum verdict other)
{
	return one != VERDICT_PASS && (other == VERDICT_PASS || verdict_is_graver(one, other));
}

static bool spoils(const struct outcome *outcome)
{
	return outcome->causes[0] == &kernel_warning || outcome->causes[0] == &hung;
}

void repeat_add(struct cell *cell, const struct outcome *outcome, json_t *transcript)
{
	if (!count_runs(cell) || spoils(outcome) ||
	    says_more(outcome->verdict, cell->outcome.verdict)) {
		cell->outcome = *outcome;
		json_decref(cell->transcript);
		cell->transcript = json_incref(transcript);
	}
	json_decref(transcript);
	cell->runs[outcome->verdict]++;
}

/* Many warnings come only once, and what has hung may still hold its locks. */
bool repeat_is_over(const struct cell *cell, int wanted)
{
	return count_runs(cell) >= (unsigned int)wanted || spoils(&cell->outcome);
}

bool repeat_is_flaky(const struct cell *cell)
{
	for (enum verdict verdict = 0; verdict < VERDICTS; verdict++)
		if (cell->runs[verdict] && cell->runs[verdict] < count_runs(cell))
			return true;
	return false;
}

void repeat_conclude(struct cell *cell)
{
	struct outcome *outcome = &cell->outcome;
	char evidence[EVIDENCE_SIZE];

	if (!repeat_is_flaky(cell))
		return;
	TEXT_SET(evidence, "flaky, with");
	for (enum verdict verdict = 0; verdict < VERDICTS; verdict++)
		if (cell->runs[verdict])
			TEXT_ADD(evidence, " %u %s,", cell->runs[verdict], verdict_names[verdict]);
	TEXT_ADD(evidence, " such as: %s", outcome->evidence[0]);
	if (outcome->verdict != VERDICT_FAIL) {
		*outcome = (struct outcome){ .refusal = outcome->refusal };
		outcome_add(outcome, &flaky, "%s", evidence);
	}
	TEXT_SET(outcome->evidence[0], "%s", evidence);
}

json_t *repeat_to_json(const struct cell *cell)
{
	json_t *runs = count_runs(cell) > 1 ? json_object() : NULL;

	for (enum verdict verdict = 0; runs && verdict < VERDICTS; verdict++)
		if (cell->runs[verdict])
			json_object_set_new(runs, verdict_names[verdict],
					    json_integer(cell->runs[verdict]));
	return runs;
}
