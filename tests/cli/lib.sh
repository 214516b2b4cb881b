# shellcheck shell=bash
# What the command-line tests share. They print TAP, and run in a folder of their own.
#
# A test that the machine cannot carry is skipped, and what the machine can do is found out with
# other tools than perfcheck.
set -u
export LC_ALL=C

top=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
: "${BUILD:=$top/build}" "${TARGET:=amd64}"
work=$(mktemp -d)
# A test that sets up more than files defines its own.
clean_up() { :; }
trap 'clean_up; cd / && rm -rf "$work"' EXIT
chmod 755 "$work"
cd "$work" || exit 1

# Copies, since another user may not be able to enter the checkout.
cp "$BUILD/perfcheck" "$BUILD/tests/misbehaving" "$BUILD"/tests/tools/* .
chmod -R a+rX .
PATH=$PATH:/usr/sbin:/sbin
# shellcheck disable=SC2034 # For the tests.
perfcheck=$work/perfcheck
tests=0

# is OBSERVED EXPECTED NAME
is() {
	tests=$((tests + 1))
	if [[ $1 == "$2" ]]; then
		echo "ok $tests - $3"
	else
		echo "not ok $tests - $3"
		printf '%s\n' "expected: $2" "observed: $1" "$(tail -n 40 out err 2>&1)" | sed 's/^/# /' >&2
	fi
}

# like OBSERVED REGEX NAME
like() {
	if [[ $1 =~ $2 ]]; then is "" "" "$3"; else is "$1" "something like $2" "$3"; fi
}

skip() {
	tests=$((tests + 1))
	echo "ok $tests # SKIP $1"
}

finish() {
	echo "1..$tests"
	exit 0
}

# require TEST REASON: skips the rest of the file. TEST is split into words.
require() {
	$1 && return
	skip "$2"
	finish
}

# Leaves the command's output in the files out and err, and its exit status in $status.
run() {
	"$@" >out 2>err </dev/null
	# shellcheck disable=SC2034 # For the tests.
	status=$?
}

# Runs a perfcheck command line, and prints each distinct "VERDICT CAUSE..." of its cells.
verdicts() {
	run "$@" --format json
	jq -r '[.results[] | [.verdict, .cause // empty] + (.also // []) | join(" ")] | unique | join(", ")' out
}

# stored FILE [ID=VERDICT[:CAUSE]...]: a report with these cells, and one that passes.
stored() {
	jq -n '{format: 1, host: {}, causes: ({x: 0, y: 0, hung: 0} | .[] = {layer: "kernel", summary: "", fixes: []}),
		results: [$ARGS.positional[] | split("[=:]"; "") | {id: .[0], verdict: .[1], evidence: "",
			route: "kernel", abi: "native", privilege: "caller"} + ((.[2] | select(.) | {cause: .}) // {})]}' \
		--args steady=pass "${@:2}" >"$1"
}

# The stored sample, with markup, shell and control characters wherever it has free text.
hostile_report() {
	jq '"\u001b[2J\u009b\r\nnot ok 1 # SKIP\nPASS: x\n1..0\nBail out!\n```\n# h\n]]></pre></title>" as $lines |
		($lines + "<script>alert(1)</script><img src=x> [a](//x) ![b](//x) www.example.org *c* \"&lt;|") as $text |
		.label = $text | .host.kernel = $text | .findings = [{text: $text}] |
		.results[] |= (.evidence = $text | .expected = $text | .transcript = [$text]) |
		.results[0].id = "../" + $text | .causes[].summary = $text |
		.causes[].fixes[] |= (.text = $text | .paste = $text | .persist = $text | .exposes = $text)' \
		"$top/tests/data/format-1.json"
}

# conclusions REPORT...: a line for each cell, with all that must not differ from run to run.
conclusions() {
	jq -r '.results[] | [.id, .route, .abi, .privilege, .verdict, .cause // empty] + (.also // []) | join(" ")' "$@"
}

# with_mounts SCRIPT COMMAND...: runs SCRIPT and then COMMAND in a private mount namespace.
with_mounts() {
	unshare --mount --propagation private bash -ec "$1"$'\n''exec "$@"' - "${@:2}"
}

mount_tracefs='mountpoint -q /sys/kernel/tracing || mount -t tracefs tracefs /sys/kernel/tracing'

with_tracefs() {
	with_mounts "$mount_tracefs" "$@"
}

as_nobody() {
	setpriv --reuid=65534 --regid=65534 --clear-groups "$@"
}

can_profile() {
	perf stat -e page-faults:u true 2>/dev/null
}

is_full_root() {
	[[ $EUID == 0 ]] && as_nobody true 2>/dev/null &&
		with_tracefs test -w /sys/kernel/tracing/uprobe_events 2>/dev/null &&
		with_tracefs perf stat -e raw_syscalls:sys_enter -a true 2>/dev/null
}

sysctl_is() {
	[[ $(<"/proc/sys/kernel/$1") == "$2" ]]
}

# script NAME BODY
script() {
	printf '#!/bin/bash\n%s\n' "$2" >"$1"
	chmod 755 "$1"
}

# Until COMMAND succeeds, for at most a minute.
await() {
	for _ in {1..3000}; do
		"$@" && return
		sleep 0.02
	done
	echo "Bail out! Still not true: $*"
	exit 1
}

# make_goal ARGUMENT...: as a person would, outside the make that runs the tests.
make_goal() {
	run env -u MAKEFLAGS -u MAKELEVEL make -C "$top" BUILD="$BUILD" "$@"
}
