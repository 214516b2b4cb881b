#include "reports/names.h"

#include <string.h>

const char *const verdict_names[] = { "pass", "fail", "blocked", "skip", "error", NULL };
const char *const route_names[] = { "kernel", "perf", NULL };
const char *const abi_names[] = { "native", "compat", NULL };
const char *const privilege_names[] = { "caller", "unprivileged", NULL };
const char *const layer_names[] = { "unknown", "kernel",   "config", "policy",
				    "sandbox", "hardware", "tool",   NULL };
const char *const fix_kind_names[] = { "advice",  "command",   "sysctl",  "kconfig",
				       "cmdline", "container", "upgrade", NULL };
const char *const change_names[] = { "regressed", "fixed", "new", "changed", NULL };
const char *const stage_names[] = { "waiting", "running", NULL };

int name_index(const char *const *names, const char *name)
{
	for (int i = 0; name && names[i]; i++)
		if (strcmp(names[i], name) == 0)
			return i;
	return -1;
}

bool verdict_is_graver(enum verdict one, enum verdict other)
{
	static const int gravity[VERDICTS] = {
		[VERDICT_PASS] = 1, [VERDICT_BLOCKED] = 2, [VERDICT_ERROR] = 3, [VERDICT_FAIL] = 4
	};

	return gravity[one] > gravity[other];
}
