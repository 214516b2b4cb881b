#!/bin/bash
# KTAP as the kernel's own parser reads it.
# shellcheck source=tests/lab/lib.sh
. "$(dirname "$0")/lib.sh"

have source-6.12 || finish

# parsed ARGUMENT...: kunit.py's exit status and totals, for what perfcheck prints.
parsed() {
	"$perfcheck" "$@" --format ktap >results.tap
	run python3 -B "${part[source-6.12]}/tools/testing/kunit/kunit.py" parse "$work/results.tap"
	echo "$status $(sed -n 's/.*Testing complete. Ran [0-9]* tests: //p' out)"
}

stored good a=blocked:x b=skip
stored bad a=fail:x
stored broken a=error
hostile_report >hostile
is "$(parsed report good)" "0 passed: 1, skipped: 2" "kunit.py passes what is blocked or skipped"
is "$(parsed report bad)" "1 passed: 1, failed: 1" "  fails a failure"
is "$(parsed report broken)" "1 passed: 1, failed: 1" "  and an error"
is "$(parsed report bad --baseline bad)" "0 passed: 2" "  passes a known failure"
is "$(parsed report hostile)" "1 passed: 4, failed: 1, skipped: 9" "  takes no result from a stranger's text"
like "$(parsed report "$top/tests/data/format-1.partial")" '^1 passed: 2, crashed: 5' "  and sees a run that was cut short"

have faulty || finish
is "$(parsed boot "${part[faulty]}/kernel" --accel tcg --append labfault=panic --abi native \
	--privilege caller uprobe.multi-address callchain.dwarf)" "1 passed: 1, failed: 1" "  a guest's stream too"

finish
