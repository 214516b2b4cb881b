/* The report's vocabulary. Each table of names ends with NULL and is part of the public format. */
#pragma once

#include <stdbool.h>

enum verdict { VERDICT_PASS, VERDICT_FAIL, VERDICT_BLOCKED, VERDICT_SKIP, VERDICT_ERROR, VERDICTS };
enum route { ROUTE_KERNEL, ROUTE_PERF, ROUTES };
enum abi { ABI_NATIVE, ABI_COMPAT, ABIS };
enum privilege { PRIVILEGE_CALLER, PRIVILEGE_UNPRIVILEGED, PRIVILEGES };

enum layer {
	LAYER_UNKNOWN,
	LAYER_KERNEL,
	LAYER_CONFIG,
	LAYER_POLICY,
	LAYER_SANDBOX,
	LAYER_HARDWARE,
	LAYER_TOOL,
};

enum fix_kind {
	FIX_ADVICE,
	FIX_COMMAND,
	FIX_SYSCTL,
	FIX_KCONFIG,
	FIX_CMDLINE,
	FIX_CONTAINER,
	FIX_UPGRADE,
};

/* How a cell differs from the baseline's. */
enum change { CHANGE_REGRESSED, CHANGE_FIXED, CHANGE_NEW, CHANGE_OTHER, CHANGE_NONE };

/* How far a cell had got when its run was cut short. */
enum stage { STAGE_WAITING, STAGE_RUNNING, STAGE_DONE };

extern const char *const verdict_names[], *const route_names[], *const abi_names[];
extern const char *const privilege_names[], *const layer_names[], *const fix_kind_names[];
extern const char *const change_names[], *const stage_names[];

/* Of two verdicts, whether the first says more about what is wrong. A skip says least. */
bool verdict_is_graver(enum verdict one, enum verdict other);

/* The position of @name in @names, or -1. @name may be NULL. */
int name_index(const char *const *names, const char *name);
