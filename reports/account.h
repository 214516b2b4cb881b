/* What every format says in the same words. */
#pragma once

#include "reports/page.h"
#include "reports/report.h"

enum { ACCOUNT_SIZE = 256 };

/* "LABEL: Linux 6.1.0 on x86_64, perf 6.1" */
const char *account_machine(const struct report *report, char text[ACCOUNT_SIZE]);

struct conclusion {
	/* "Faults found" */
	const char *words;
	enum style style;
	/* "16 pass, 3 fail" */
	char totals[ACCOUNT_SIZE];
};

struct conclusion account_conclusion(const struct report *report);

/* What was expected and what was observed, where two values differed. */
void account_comparison(const struct page *page, const struct result *result);
/* The perf commands and the console, where there are any. */
void account_logs(const struct page *page, const struct result *result);
/* All that is known of one cell, with its causes and their fixes. The caller frees it. */
char *account_cell(const struct report *report, const struct result *result);
