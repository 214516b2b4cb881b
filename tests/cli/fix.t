#!/bin/bash
# perfcheck fix, on stored reports.
# shellcheck source=tests/cli/lib.sh
. "$(dirname "$0")/lib.sh"

stored=$top/tests/data/format-1.json

run "$perfcheck" fix "$stored"
is "$status $(sh -n out 2>&1)$(awk 'length > 79' out)" "0 " "the script is valid shell, within 80 columns"
like "$(grep -v '^#' out | tr -d '\n')" '^sudo mount -t tracefs.*remount.*uprobe_events.*inh-caps=\+[a-z]*,\+[a-z]* ' \
	"obstacles in order, and one shell for all capabilities, last"
cp out plain.sh

jq '.causes[].fixes[].paste = "touch owned" | .causes[].summary = "\ntouch owned" |
	.results[].evidence = "\ntouch owned" | .host.kernel = "$(touch owned)"' "$stored" >hostile.json
is "$("$perfcheck" fix hostile.json)" "$(<plain.sh)" "nothing of a stranger's report gets into it"

# with_causes HOST CAUSE...: a report on standard output.
with_causes() {
	jq -n --argjson host "$1" '$ARGS.positional as $ids | {format: 1, host: $host,
		causes: ($ids | map({(.): {layer: "config", summary: "", fixes: []}}) | add),
		results: $ids | map({id: ., route: "kernel", abi: "native", privilege: "caller",
			verdict: "blocked", evidence: "", cause: .})}' --args "${@:2}"
}
fix_for() { with_causes "$@" | "$perfcheck" fix -; }

like "$(fix_for '{}' $'x\ntouch owned' | grep -v '^#')$(fix_for '{}' x)" '^#!.*only another version' \
	"nor does a cause that it does not know"
like "$(fix_for '{"place": "container"}' missing-cap-perfmon)" '--cap-add PERFMON' "fitted to Docker"
like "$(fix_for '{"place": "kubernetes"}' missing-cap-perfmon)" 'add: \["PERFMON"\]' "to Kubernetes"
like "$(fix_for '{"place": "systemd"}' missing-cap-perfmon)" 'AmbientCapabilities=CAP_PERFMON' "to a unit"
is "$(fix_for '{"family": "fedora"}' perf-missing | grep -v '^#' | xargs)" "sudo dnf install perf" "to Fedora"
is "$(fix_for '{"family": "debian"}' perf-missing | grep -v '^#' | xargs)" "sudo apt-get install linux-perf" "to Debian"

mapfile -t every < <("$top/scripts/cause-table.sh" --ids)
for place in host container kubernetes systemd; do
	is "$(fix_for "{\"place\": \"$place\"}" "${every[@]}" | sh -n 2>&1)" "" "every fix for a $place is valid shell"
done

with_causes '{}' no-uprobe-events no-kprobe-events seccomp | "$perfcheck" fix --kconfig - >fragment
is "$(grep -v '^#' fragment | xargs)" \
	"CONFIG_KPROBE_EVENTS=y CONFIG_KPROBES=y CONFIG_FTRACE=y CONFIG_UPROBE_EVENTS=y CONFIG_PERF_EVENTS=y" \
	"--kconfig has each option once, with its dependencies"
is "$(grep -c '^#.*CONFIG_' fragment)" 0 "and none in a comment, which merge_config.sh would misread"

run "$perfcheck" fix --route kernel --exclude @core --exclude @uprobe
is "$status $(head -1 out)$(sh -n out 2>&1)" "0 #!/bin/sh" "with no report it runs the matrix"
run "$perfcheck" fix "$stored" --route perf
is "$status" 64 "a stored report takes no filter"

is "$("$top/scripts/cause-table.sh" "$perfcheck")" "$(<"$top/docs/causes.md")" "docs/causes.md is up to date"
is "$("$top/scripts/case-table.sh" "$perfcheck")" "$(<"$top/docs/cases.md")" "so is docs/cases.md"
is "$("$top/scripts/coverage-table.sh" "$perfcheck")" "$(<"$top/docs/coverage.md")" "and so is docs/coverage.md"

finish
