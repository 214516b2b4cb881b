# shellcheck shell=sh
# Set PERF to try another perf. Exit status: 1 the result is wrong, 0 it is right, 2 no result.
set -u
workload=$(cd "$(dirname "$0")" && pwd)/../../workloads/${abi:?}
tool=$(command -v "${PERF:-perf}") && tool=$(realpath -s "$tool") || exit 2
work=$(mktemp -d) && cp "$workload" "$work/workload" && cd "$work" || exit 2
undo() { :; }
trap 'undo; cd / && rm -rf "$work"' EXIT
trap 'exit 2' HUP INT TERM

# What perf is started through.
through=
if [ "${privilege:?}" = unprivileged ] && [ "$(id -u)" = 0 ]; then
	chown -R 65534 .
	through="setpriv --reuid=65534 --regid=65534 --clear-groups"
fi

# The workload writes what it did to descriptor 3.
try_perf() {
	# shellcheck disable=SC2086 # It is a list of words.
	env HOME="$work" LC_ALL=C PERF_CONFIG=/dev/null PERF_PAGER=cat DEBUGINFOD_URLS= \
		TRACEFS_PATH=/sys/kernel/tracing $through "$tool" "$@" 3>>truth
}

wrong() {
	echo "WRONG: $1"
	exit 1
}

# Leaves what it prints in the files out and err.
perf() {
	echo "\$ perf $*"
	try_perf "$@" >out 2>err <"${input:-/dev/null}" && return
	complaint="perf $1 ended with status $?: $(cat err)"
	[ "${perf_gave_up:?}" = no ] || wrong "$complaint"
	echo "$complaint" >&2
	exit 2
}

record() {
	perf record -B -N --no-bpf-event --per-thread -m 8 -o perf.data "$@"
}

# expect WHAT EXPECTED OBSERVED
expect() {
	printf '%s\n  expected: %s\n  observed: %s\n' "$@"
	[ "$2" = "$3" ] || wrong "$1"
}

# For "perf script" of the job "touches", of whose 128 faults every fourth is in the second function.
expect_touches() {
	expect "the samples of touch_often and touch_seldom, and those out of turn" "96 32 0" "$(awk '
		/touch_(often|seldom)/ { seldom = /seldom/; count[seldom]++; turn += seldom != (++n % 4 == 0) }
		END { print count[0] + 0, count[1] + 0, turn + 0 }' out)"
}

need_tracefs() {
	[ -r /sys/kernel/tracing/events ] && return
	echo "This takes root, and tracefs at /sys/kernel/tracing." >&2
	exit 2
}
