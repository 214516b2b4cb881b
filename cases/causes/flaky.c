#include "cases/causes/causes.h"

FAULT(flaky) = {
	.id = "flaky",
	.layer = LAYER_UNKNOWN,
	.summary = "The same cell gave different verdicts from one run to the next.",
	.fixes = {
		{ FIX_ADVICE,
		  "Look for what changes on this machine while the cell runs, such as a setting "
		  "or another profiler. If nothing does, report it with \"perfcheck bundle "
		  "--repeat N\"." },
	},
};
