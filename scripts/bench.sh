#!/bin/bash
# Usage: bench.sh PERFCHECK [ROUNDS]
# Times each command and format, and prints medians, peak memory and the slowest cells.
set -euo pipefail
export LC_ALL=C

[[ $EUID == 0 ]] || { echo "bench.sh: needs root, as by-hand.sh does" >&2; exit 1; }
top=$(realpath "$(dirname "$0")/..") rounds=${2:-9}
build=$(realpath "$(dirname "$1")")
PATH=$build:$build/tests/tools:$top/scripts:$PATH
kernel=$("$top/tests/lab/part.sh" faulty)/kernel
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# Only "a cell failed" is an acceptable complaint.
quietly() { "$@" >/dev/null 2>err </dev/null || [[ $? == 1 ]] || { cat err >&2 && false; }; }

# table ROUNDS COMMAND...: runs the commands in turn, ROUNDS times. Ratios are to the first.
table() {
	local commands=("${@:2}") round i words start

	rm -f times.*
	for ((round = 0; round < $1; round++)); do
		for i in "${!commands[@]}"; do
			# shellcheck disable=SC2206 # Its patterns are meant to be expanded.
			words=(${commands[i]})
			((round)) || quietly time -q -f %M -o "kib.$i" "${words[@]}"
			start=${EPOCHREALTIME/./}
			quietly "${words[@]}"
			echo $((${EPOCHREALTIME/./} - start)) >>"times.$i"
		done
	done
	printf '\n%-58s %9s %6s %5s\n' "median of $1" ms ratio MiB
	for i in "${!commands[@]}"; do
		echo "$(median "times.$i") $(median times.0) $(<"kib.$i") ${commands[i]}"
	done | awk '{ printf "%-58.58s %9.1f %6.2f %5.0f\n", substr($0, length($1 $2 $3) + 4), $1 / 1000, $1 / $2, $3 / 1024 }'
}

median() { sort -n "$1" | awk '{ at[NR] = $1 } END { print at[int((NR + 1) / 2)] }'; }

# Machines that all differ, each in how a few of its cells came out.
make_fleet() {
	mkdir "$1"
	jq -r --argjson count "$1" 'range($count) as $n | (.results | length) as $cells |
		.results[$n % $cells, ($n / $cells | floor)].verdict = "skip" | tojson' one.json |
		split -l 1 -d -a 5 - "$1/"
}

by-hand.sh prepare by-hand
quietly perfcheck all --save one.json
jq '.results |= [range(36) as $n | .[] | .id += "-\($n)"]' one.json >large.json
make_fleet 1000
make_fleet 10000
ln -s "$kernel" small-kernel
formats=(text json ktap junit ptest checklist html)

table "$rounds" "by-hand.sh run by-hand" "perfcheck run @core --route kernel" "perfcheck all --route kernel" \
	"perfcheck all" "perfcheck all --format ktap --save again.json" "perfcheck fix" "perfcheck bundle -o b.tar.gz"
table "$rounds" "perfcheck --help" "perfcheck list" "perfcheck explain callchain.dwarf" "perfcheck fix one.json" \
	"perfcheck compare one.json again.json" "perfcheck bundle one.json -o b.tar.gz" \
	"${formats[@]/#/perfcheck report one.json --format }"
table 3 "${formats[@]/#/perfcheck report large.json --format }" "perfcheck compare large.json large.json" \
	"perfcheck fix large.json" "perfcheck bundle large.json -o b.tar.gz"
table 1 "${formats[@]/#/perfcheck report 1000/* --format }" "perfcheck report 10000/*"
record="perf record -q -B -N --no-bpf-event dd if=/dev/zero of=/dev/null bs=1 count=4M"
# Any seccomp filter slows every call, so one that does nothing is the floor.
table "$rounds" "$record" "filter allow $record" "perfcheck why -- $record"
table 1 "perfcheck boot small-kernel --accel tcg --cpus "{1,2,8}

echo
echo "one.json has $(jq '.results | length' one.json) cells, and large.json 36 times as many."
echo "MiB is the largest process's, be it perf or QEMU. The slowest cells, in ms:"
jq -r '.results | sort_by(-.ms)[:5][] | "\(.ms)\t\(.id) \(.route) \(.abi) \(.privilege)"' one.json
