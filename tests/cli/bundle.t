#!/bin/bash
# The bug-report bundle: what it holds, what it hides, and whether its reproducers reproduce.
# shellcheck source=tests/cli/lib.sh
. "$(dirname "$0")/lib.sh"

# bundle COMMAND...: makes a bundle, and unpacks it into the folder "in".
bundle() {
	rm -rf in bundle.tar.gz
	run "$@" -o bundle.tar.gz
	mkdir -m 755 in
	tar -xzf bundle.tar.gz -C in --strip-components 1
}
manifest() { jq -r "$1" in/manifest.json | sort | xargs; }

umask 022
bundle "$perfcheck" bundle "$top/tests/data/format-1.json"
is "$status $(stat -c %a bundle.tar.gz)" "1 600" "a bundle is private, and has its report's status"
is "$(manifest '.files[] | "\(.name) \(.size)"')" \
	"$(find in -type f ! -name manifest.json -printf '%P %s\n' | sort | xargs)" "the manifest lists every file"
like "$(manifest '.left_out[].name')" 'kernel.config kernel.log$' "another kernel's report gets no config or log of this one"
is "$(diff out in/summary.txt)$(awk 'length > 72' out)" "" "the summary fits a mail"
like "$(<out)" 'FAIL perf-compat-unwind \(tool\)' "  and tells the failure"
is "$(jq -c '[.results[].verdict]' in/report.json)" "$(jq -c '[.results[].verdict]' "$top/tests/data/format-1.json")" \
	"the report is whole"
like "$(<in/cells/callchain.dwarf.perf.compat.caller/result.txt)" \
	'perfcheck run callchain.dwarf --route perf --abi compat --privilege caller$' "a failure has its command"
is "$(tar -tvzf bundle.tar.gz | awk '{ print $2 }' | uniq)" 0/0 "no file names its owner"

hostile_report | jq '.results[].verdict = "fail" | .results[].refusal = {call: "perf_event_open",
	errno: "E); system(1", attr: {}, pid: 0, cpu: -1, grouped: false, flags: 0}' >hostile.json
bundle "$perfcheck" bundle hostile.json
is "$(tar -tzf bundle.tar.gz | grep -E '/\.\./|[^a-zA-Z0-9_./-]')$(find in -name '*.c')" "" \
	"a stranger's report picks no path and writes no program"
is "$(find in -name '*.sh' -exec grep -l alert {} +)" "" "  and gets into no script"
run "$perfcheck" bundle absent.json -o bundle.tar.gz
like "$status $(<err)" '^64 .*absent.json: No such file' "a missing report"
run "$perfcheck" bundle hostile.json -o /dev/full
like "$status $(<out)$(<err)" '^99 perfcheck: cannot write' "a full disk outranks the report's failures"

require can_profile "perf cannot open an event here"

# reproduce CASE [PREFIX...]: the verdict, and how the generated program ends.
reproduce() {
	bundle "${@:2}" ./misbehaving bundle "$1" --privilege "${privilege:-caller}"
	(
		cd in/cells/"$1".* && cc -Wall -Wextra -Werror -o reproduce reproduce.c || exit
		"${@:2}" ./reproduce
		echo "$? $(jq -r '.results[0] | "\(.verdict) \(.refusal.errno)"' ../../report.json)"
	) | xargs
}
is "$(reproduce fake.unknown)" "perf_event_open: No such file or directory 1 fail ENOENT" "a refused event is reproduced"
is "$(reproduce fake.member)" "perf_event_open: Invalid argument 1 fail EINVAL" "  so is a group's member"
is "$(reproduce fake.ring)" "mmap: Invalid argument 1 fail EINVAL" "  a ring"
is "$(reproduce fake.ring "$work/filter" 1)" "perf_event_open: Operation not permitted 1 blocked EPERM" "  and an obstacle"
run in/cells/*/reproduce
is "$status $(<out)" "0 perf_event_open: accepted" "  until it is gone"

real=$(command -v perf)
# perf_with ARGUMENTS BODY: BODY stands in for a perf whose arguments start so.
perf_with() {
	script tampered "real() { '$real' \"\$@\"; }
if [[ \$* == '$1'* ]]; then $2; else real \"\$@\"; fi"
}
ending() { "${prefix[@]}" env "$@" in/cells/*/reproduce.sh >>out 2>>err </dev/null; echo $?; }

# by_hand CASE ARGUMENTS BODY: the script must fail with that perf, and pass with the real one.
by_hand() {
	local cell=("$1" --route perf --abi native --privilege "${privilege:-caller}")

	[[ $(verdicts "$perfcheck" run "${cell[@]}") == pass ]] || { skip "$1 does not pass here" && return; }
	perf_with "$2" "$3"
	bundle "$perfcheck" bundle "${cell[@]}" --perf tampered
	is "$status $(ending PERF="$work/tampered") $(ending)" "1 1 0" "the script for $1 tells a wrong perf from a sound one"
}
prefix=()
# shellcheck disable=SC2016 # These are expanded by the script.
{
	by_hand tool.stat 'stat report' 'real "$@" 2>&1 | sed "/page-faults/s/1/2/" >&2'
	by_hand tool.report report 'real "$@" | sed s/touch_seldom/touch_often/'
	by_hand tool.script script 'real "$@" | tac'
	by_hand tool.pipe script 'real "$@" | sed 50d'
	by_hand tool.build-id buildid-list 'real "$@" | tr 0-9 1-90'
	by_hand tool.jit-map script 'real "$@" | sed s/compiled_just_now/[unknown]/'
	by_hand callchain.dwarf script 'real "$@" | grep -v chain_3'
}
like "$(<in/cells/*/result.txt)" '\$ perf record .*\$ perf script .*chain_2' "perf's commands and output are kept"
is "$(ending PERF=false)" 2 "a perf that only gives up shows nothing"
by_hand callchain.dwarf record 'exit 1'

script hanging "[[ \$1 == version ]] && exec '$real' \"\$@\"; touch '$work/started'; exec sleep 600"
"$perfcheck" bundle tool.stat --route perf --perf hanging -o cut.tar.gz &
await test -e started
{ kill $! && wait; } 2>/dev/null
is "$(stat -c %a cut.tar.gz*)" 600 "a run that is cut short leaves only a private partial file"
bundle "$perfcheck" bundle cut.tar.gz.partial
like "$(xargs <out)" 'tool.stat: the run ended while this cell was running' "  which can be bundled"

# None of these words may come out, whichever way they went in.
secrets='alice|Alice|workshop|hunter22|ffff888003c1e000|ffffffff81234567|00007ffd12345678|0x2e000000|SN12345'
perf_with record 'echo "alice on workshop.example.org: /home/alice/x hunter22 at ffff888003c1e000" >&2; exit 1'
leak=(env USER=alice HOME=/home/alice)
if is_full_root; then
	echo 'quiet nokaslr netroot=iscsi:alice:hunter22@workshop rd.password=hunter22' >cmdline
	printf '%s\n' '5,0,0,-;Linux version 6.1 (alice@workshop)' '6,1,0,-;Kernel command line: perf_x rd.password=hunter22' \
		'6,2,0,-;usb 1-1: SerialNumber: SN12345' '4,3,0,-;WARNING: CPU: 0 PID: 1 at kernel/events/core.c:1 perf_mmap+0x12' \
		'4,4,0,-;RAX: ffffffff81234567 RSP: 00007ffd12345678' '4,5,0,-;Kernel Offset: 0x2e000000 from' >log
	leak=(with_mounts 'mount --bind cmdline /proc/cmdline; mount --bind log /dev/kmsg'
		unshare --uts sh -c 'hostname workshop.example.org && exec "$@"' - "${leak[@]}")
else
	secrets='alice|ffff888003c1e000'
fi
cell=(callchain.dwarf --route perf --abi native --privilege caller --perf tampered)
for format in text json ktap junit ptest checklist html; do
	run "${leak[@]}" "$perfcheck" run "${cell[@]}" -v --format $format
	is "$(grep -c '[~]/x' out | sed 's/^[1-9].*/shown/') $(grep -E "$secrets" out)" "shown " "planted secrets are masked in $format"
done
bundle "${leak[@]}" "$perfcheck" bundle "${cell[@]}"
is "$status $(grep -raoE "$secrets" in out)" "1 " "  and in every file of a bundle"

require is_full_root "needs root with tracefs"
like "$(<in/kernel.log)" 'perf_mmap\+0x12.*RAX: <.*> RSP: <.*>' "  whose log keeps the warning"
is "$(jq -r '.boot_options | join(" ")' in/host.json)" nokaslr "  and whose facts keep harmless options"
[[ ! -r /proc/config.gz ]] || is "$(grep '=[ym]$' in/kernel.config)" "$(zgrep '=[ym]$' /proc/config.gz)" "the config is there"

# shellcheck disable=SC2016 # The script expands it.
perf_with record 'echo "for $(id -un)" >&2; exit 1'
run env -i PATH="$PATH" setpriv --reuid=daemon "$perfcheck" run "${cell[@]}"
like "$(tr -s ' \n' ' ' <out)" 'for <user>' "a name is masked that no variable gives"

is "$(privilege=unprivileged reproduce fake.unknown | cut -d' ' -f7-)" "1 fail ENOENT" "an ordinary user's refusal is reproduced"
for case in tracepoint uprobe; do
	is "$(reproduce fake.$case with_tracefs)" "perf_event_open: Operation not supported 1 fail EOPNOTSUPP" "  so is a $case's"
done
prefix=(with_tracefs)
# shellcheck disable=SC2016 # These are expanded by the script.
{
	by_hand syscall.compat-trace trace 'real "$@"; sed -i s/1005/1006/ trace.txt'
	by_hand uprobe.multi-address script 'real "$@" | sed 1d'
	by_hand kallsyms.mmap script 'real "$@" | sed "s/(\[kernel.*/([ks8851])/"'
	privilege=unprivileged by_hand callchain.dwarf script 'real "$@" | grep -v chain_3'
}
is "$(with_tracefs grep -c reproduce /sys/kernel/tracing/uprobe_events)" 0 "the reproducers leave no probe"

bundle "$perfcheck" bundle @core --route perf
for script in $(shopt -s nullglob && echo in/cells/*/reproduce.sh); do
	run with_tracefs "$script"
	like "$status $(<out)" '^1 .*WRONG' "this perf's own failure is reproduced: ${script#in/cells/}"
done

finish
