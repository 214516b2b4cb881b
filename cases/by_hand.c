#include "cases/by_hand.h"

#include "probes/text.h"

#include <string.h>

static const char *script_named(const char *name)
{
	static const char *const scripts[][2] = {
#include "by_hand.inc"
	};

	for (size_t i = 0; i < ARRAY_SIZE(scripts); i++)
		if (strcmp(scripts[i][0], name) == 0)
			return scripts[i][1];
	return NULL;
}

bool by_hand_put(FILE *out, const struct test_case *test, struct axes axes, bool perf_gave_up)
{
	const char *source = case_source_file(test);
	const char *body =
		script_named(FORMAT("%.*s.sh", (int)(strlen(source) - strlen(".c")), source));

	if (body)
		fprintf(out,
			"#!/bin/sh\n# %s: %s.\nabi=%s privilege=%s perf_gave_up=%s\n%s\n%secho 'The result is right.'\n",
			test->id, test->summary, abi_names[axes.abi],
			privilege_names[axes.privilege], perf_gave_up ? "yes" : "no",
			script_named("cases/by_hand.sh"), body);
	return body != NULL;
}
