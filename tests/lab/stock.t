#!/bin/bash
# The whole kernel route on each of Debian's kernels, against its baseline.
# shellcheck source=tests/lab/lib.sh
. "$(dirname "$0")/lib.sh"

# One line a cell, without what differs from run to run.
as_baseline() {
	jq -r '"{\"format\": 1, \"host\": \(.host | {kernel, arch}), \"results\": [",
		(.results | map(with_entries(select(.key | IN("id", "route", "abi", "privilege", "verdict", "cause", "also"))) +
			{evidence: (if .verdict == "fail" then .evidence else "" end)} | tojson) | join(",\n")),
		"], \"causes\": \(.causes | map_values({layer, summary: "", fixes: []}))}"' out
}

changes() {
	field ".changes[] | select(.change | test(\"$1\")) | .change, .id, .abi, .privilege, .now"
}

check_against() {
	boot_stock "$1" --baseline "$2"
	is "$status $(changes 'regressed|changed')" "0 " "$1 is as its baseline says"
	[[ -z $(changes 'fixed|new') ]] || echo "# $1 needs \"make lab-baselines\": $(changes 'fixed|new')" >&2
	case $1 in
	arm64-* | riscv64-*)
		is "$(field '.results[] | select(.id | IN("pmu.count", "pmu.sample")) | .verdict')" "pass pass" \
			"  its PMU counts and samples"
		;;
	esac
	for cause in $(jq -r '[.results[] | select(.verdict == "fail") | .cause] | unique[]' "$2"); do
		like "$(grep -F "\`$cause\`" "$top/docs/support.md")" "${1%-*}" "  the manual explains its $cause"
	done
}

while read -r name _ _ _ moving; do
	todo=${moving:+ # TODO a moving suite never gates}
	have "$name" || continue
	if [[ $moving ]]; then
		boot_stock "$name" --baseline "$lab/baselines/amd64-6.12.json"
		echo "# $name, $(field .host.kernel), against 6.12: status $status $(changes .)" >&2
		is "$status" 0 "$name$todo" 2>/dev/null
	elif [[ ${REWRITE_BASELINES-} ]]; then
		boot_stock "$name"
		like "$status $(field '.results[] | select(.verdict == "error") | .id')" '^[01] $' "$name"
		[[ -s out ]] && as_baseline >"$lab/baselines/$name.json"
	else
		check_against "$name" "$lab/baselines/$name.json"
	fi
done < <(grep '^[a-z]' "$lab/kernels/stock.txt")

finish
