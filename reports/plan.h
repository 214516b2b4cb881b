/* A report's causes, as a list of things to do. */
#pragma once

#include "reports/report.h"

struct remedy {
	const char *id;
	/* How many cells name it, and how many of those fail. */
	size_t cells, failures;
	/* The furthest back that it stands in any cell's list. */
	size_t rank;
	/* One of those cells, and its evidence for this cause. */
	const struct result *example;
	const char *evidence;
};

struct plan {
	/* The owner frees them. They point into the report. */
	struct remedy *remedies;
	size_t count;
};

enum plan_order {
	/* An obstacle comes before those that stand behind it. */
	ORDER_TO_APPLY,
	ORDER_BY_GAIN,
};

struct plan plan_make(const struct report *report, enum plan_order order);

#define for_each_remedy(remedy, plan)                        \
	for (const struct remedy *remedy = (plan)->remedies; \
	     remedy < (plan)->remedies + (plan)->count; remedy++)

/* Writes the lines of @cause's kconfig fixes that are not in the set @seen, and adds them to it. */
void plan_put_kconfig(FILE *out, const struct cause *cause, json_t *seen);
