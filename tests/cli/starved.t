#!/bin/bash
# With too little of something, a run still ends in a report, and never in a false failure.
# "make soak" sets RUNS, and then many more limits are tried.
# shellcheck disable=SC2016 # Other shells expand them.
# shellcheck source=tests/cli/lib.sh
. "$(dirname "$0")/lib.sh"

require can_profile "perf cannot open an event here"
mkdir -m 1777 tmp
export TMPDIR=$work/tmp
"$perfcheck" all --format json | conclusions >plenty

# starved NAME COMMAND...: COMMAND goes before perfcheck.
starved() {
	run "${@:2}" "$perfcheck" all --format json
	if [[ -s out ]]; then
		is "$(conclusions out | grep ' fail ' | grep -vxFf plenty)$(jq -r '.results[].evidence' out |
			grep -E "cell's process ended with SIG(SEGV|BUS|ABRT)")$(ls -A tmp)" "" "$1: $(jq -r \
			'[.results[].verdict] | group_by(.) | map("\(length) \(.[0])") | join(", ")' out)"
	else
		like "$status $(<err)" '^(99 perfcheck: |127 .*error while loading)' "$1: $(<err)"
	fi
}

descriptors=(5 12) mebibytes=(96) processes=(3) kibibytes=(64)
if [[ ${RUNS-} ]]; then
	descriptors=(4 {11..16} 20 24 32 64) mebibytes=(8 {42..50..2} 64 96 128 256 512)
	processes=(1 2 3 4 6 8 12 24 128) kibibytes=(0 64 16384)
fi
for n in "${descriptors[@]}"; do
	starved "$n descriptors" prlimit --nofile="$n"
done
for n in "${mebibytes[@]}"; do
	starved "$n MiB of memory" prlimit --as=$((n << 20))
done
for n in "${kibibytes[@]}"; do
	starved "files of $n KiB" bash -c 'prlimit --fsize="$0" "$@" 2> >(cat >&2) | cat; exit "${PIPESTATUS[0]}"' $((n << 10))
done
starved "no input or error stream" bash -c 'exec "$@" <&- 2>&-' -

script hanging '[[ $1 == version ]] && exec perf "$@"; exec sleep 600'
script endless '[[ $1 == version ]] && exec perf "$@"; yes >&2 & exec yes'
tool=("$perfcheck" run @tool --route perf --timeout 2 --perf)
is "$(verdicts "${tool[@]}" hanging)" "fail perf-hung" "a perf that hangs"
is "$(verdicts "${tool[@]}" endless)" "fail perf-failed" "a perf that prints without end"

require is_full_root "needs root"
as_stranger=(setpriv --reuid=$((70000 + $$)) --regid=65534 --clear-groups)
"${as_stranger[@]}" "$perfcheck" all --format json | conclusions >>plenty
for n in "${processes[@]}"; do
	starved "$n processes" "${as_stranger[@]}" prlimit --nproc="$n"
done
echo $'nr_dirty 0\noom_kill 0' >vmstat
script victim "[[ \$1 == version ]] && exec perf \"\$@\"; echo $'nr_dirty 0\noom_kill 1' >'$work/vmstat'; kill -KILL \$\$"
is "$(verdicts with_mounts 'mount --bind vmstat /proc/vmstat' "$perfcheck" run tool.stat --route perf --perf victim)" \
	error "a perf that is killed for want of memory is not at fault"
for options in size=4k ro; do
	mounts="mount -t tmpfs -o $options none $TMPDIR"
	run with_mounts "$mounts" "$perfcheck" run @core --format json
	is "$(conclusions out | grep -vxFf plenty)" "" "a temporary folder with $options changes nothing"
	mounts="for folder in /var/tmp /dev/shm /run /tmp; do mount -t tmpfs -o $options none \$folder; done"
	is "$(verdicts with_mounts "$mounts" "${as_stranger[@]}" ./perfcheck run @core --route kernel)" \
		"blocked no-scratch-folder" "  and where all are so, that is the cause"
done

finish
