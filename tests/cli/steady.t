#!/bin/bash
# Two runs at a time on a busy machine conclude what a quiet one does. "make soak" sets RUNS.
# shellcheck disable=SC2317 # Some functions are called only through trap.
# shellcheck source=tests/cli/lib.sh
. "$(dirname "$0")/lib.sh"

runs=${RUNS:-2}
"$perfcheck" all --format json -o quiet
conclusions quiet >expected

loops=()
clean_up() { kill "${loops[@]}"; }
for ((i = 0; i < 2 * $(nproc); i++)); do
	while kill -0 $$ 2>/dev/null; do :; done &
	loops+=($!)
done

# Prints the cells that differ, with their evidence.
half_of_the_runs() {
	for ((i = 0; i < runs / 2; i++)); do
		rm -f "$1"
		"$perfcheck" all --format json -o "$1"
		conclusions "$1" >"$1.cells"
		cmp -s "$1.cells" expected && echo same && continue
		echo "run $i differs"
		paste "$1.cells" <(jq -r '.results[] | "\(.evidence) \(.expected) \(.observed)"' "$1") |
			grep -vFf <(sed 's/$/\t/' expected)
	done
}
half_of_the_runs left >left.log &
half_of_the_runs right >right.log
wait $!
is "$(grep -hvx same ./*.log)$(cat ./*.log | grep -cx same)" "$runs" "$runs runs under load agree with a quiet one"

finish
