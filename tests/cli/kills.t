#!/bin/bash
# A run is killed at a seeded random moment, and after the next one nothing is left.
# "make soak" sets RUNS.
# shellcheck disable=SC2317 # Some functions are called only through trap.
# shellcheck source=tests/cli/lib.sh
. "$(dirname "$0")/lib.sh"

require can_profile "perf cannot open an event here"
mkdir -m 755 tmp
export TMPDIR=$work/tmp
events=/sys/kernel/tracing/uprobe_events
cgroup=$(findmnt -nft cgroup2 -o TARGET)$(sed -n 's/^0:://p' /proc/self/cgroup)/test_$$
probes() { :; }

if is_full_root; then
	cp "$BUILD/native/workload" .
	probes() { with_tracefs grep -F "$work" $events; }
	with_mounts "$mount_tracefs; echo 'p:bystander_$$/e $work/workload:0x1000' >>$events" true
	clean_up() {
		with_mounts "$mount_tracefs; echo '-:bystander_$$/e' >>$events" true
		rmdir "$cgroup" 2>/dev/null
	}
	mkdir "$cgroup" 2>/dev/null
fi
script start "{ echo \$\$ >'$cgroup/cgroup.procs'; } 2>/dev/null
cd '$TMPDIR' && exec setsid env --default-signal '$perfcheck' \"\$@\""

state() {
	probes
	cat /proc/self/mountinfo
	find "$TMPDIR" "$cgroup" -mindepth 1 \( -type d -o -path "$TMPDIR/*" \) 2>/dev/null
	find /proc/[0-9]*/cwd -maxdepth 0 -lname "$TMPDIR*" 2>/dev/null
}

before=$(state)
./start all --format json -o "$work/whole"
ms=$(jq .ms whole)
is "$(state)" "$before" "a whole run leaves nothing"

RANDOM=1
signals=(INT TERM KILL) targets=("" -) cut_short=0
for ((round = 0; round < ${RUNS:-6}; round++)); do
	signal=${signals[round % 3]} target=${targets[round % 2]} moment=$((20 + RANDOM * ms * 9 / 327680))
	./start all >/dev/null &
	sleep "${moment}e-3"
	kill -"$signal" -- "$target$!"
	wait $!
	[[ $(kill -l $?) != "$signal" ]] || ((cut_short++))
	./start run cgroup.sample >/dev/null
	is "$(diff <(echo "$before") <(state))" "" "SIG$signal to the ${target:+group of the }run after $moment ms" 2>&3
done 3>&2 2>/dev/null
like "$cut_short" '^[1-9]' "$cut_short runs died of their signal"

# Another run on this machine may have one for a moment.
maps() { find /tmp -maxdepth 1 -name 'perf-*.map' -newer start -exec grep -ls compiled_just_now {} + | sort; }
is "$(comm -12 <(maps) <(sleep 2 && maps))" "" "no JIT map is left in /tmp"

finish
