# shellcheck shell=bash
# What the lab's tests share.
# shellcheck source=tests/cli/lib.sh
. "$(dirname "${BASH_SOURCE[0]}")/../cli/lib.sh"

lab=$top/tests/lab
# This one has the static ones beside it.
perfcheck=$BUILD/perfcheck
declare -A part

# have NAME [FILE]: sets ${part[NAME]} to its folder. If it cannot, that counts as a test.
have() {
	part[$1]=$("$lab/part.sh" "$@" 2>err) && return
	if [[ $? == 3 ]]; then
		echo "*** NOT RUN: all that needs $1. $(tail -1 err)" | tee -a "$BUILD/lab-not-run" >&2
		skip "NOT RUN: $1 is no longer served"
	else
		is "no $1" "$1" "making $1${todo-}"
	fi
	return 1
}

# boot KERNEL ARGUMENT...: leaves the report in the file out.
boot() {
	run "$perfcheck" boot "${part[$1]}/kernel" --accel tcg --format json "${@:2}"
}

# boot_stock NAME OPTION...: Debian's own paranoid level would block every unprivileged cell.
boot_stock() {
	local cpus=2

	# QEMU's 64-bit Malta CPU comes alone.
	[[ $1 != mips* ]] || cpus=1
	boot "$@" --timeout 300 --boot-timeout 300 --cpus $cpus --append sysctl.kernel.perf_event_paranoid=2
}

# field JQ-FILTER: of that report, on one line.
field() {
	jq -r "[$1] | map(tostring) | join(\" \")" out
}

# The exit status, and each distinct "ROUTE VERDICT CAUSE/LAYER..." of that report.
outcome() {
	echo "$status $(jq -r '.causes as $causes | [.results[] | [.route, .verdict] +
		([.cause // empty] + (.also // []) | map("\(.)/\($causes[.].layer)")) | join(" ")] |
		unique | join(", ")' out)"
}

# gives OUTCOME NAME KERNEL ARGUMENT...
gives() {
	boot "${@:3}"
	is "$(outcome)" "$1" "$2"
}
