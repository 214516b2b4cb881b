#!/bin/bash
# The causes that only a guest may provoke, each with its fix as perfcheck prints it.
# shellcheck source=tests/lab/lib.sh
. "$(dirname "$0")/lib.sh"

for needed in busybox util-linux faulty; do have $needed || finish; done
mkdir -p scene/etc
: >proved
kernel=faulty
cells=(--route kernel --privilege caller)

causes() { jq -r '[.results[] | [.verdict, .cause // empty] + (.also // []) | join(" ")] | unique | join(", ")' out; }

# play PROVOCATION FIXES ARGUMENT...
play() {
	echo "$1" >scene/etc/provocation
	echo "$2" >scene/etc/fixes
	boot $kernel "${cells[@]}" "${@:3}" --wrapper /wrapper.sh --overlay scene --overlay "$lab/guest" \
		--overlay "${part[busybox]}" --overlay "${part[util-linux]}"
}

# pastes CAUSE:KIND...: the first fix of that kind for each cause of the last report.
pastes() {
	jq -r '.causes as $causes | $ARGS.positional[] | split(":") as [$id, $kind] |
		first($causes[$id].fixes[] | select(.kind == $kind)).paste' out --args "$@"
}

# cured CAUSES: the last report has only passes.
cured() {
	is "$(causes)" pass "  and the printed fix cures it"
	[[ $(causes) != pass ]] || tr ' ' '\n' <<<"$1" >>proved
}

# proves "CAUSE:KIND..." PROVOCATION ARGUMENT...: those causes and no other, until they are fixed.
proves() {
	local ids=${1//:sysctl/}

	ids=${ids//:command/}
	play "$2" "" "${@:3}"
	is "$(causes)" "blocked $ids" "$1"
	# shellcheck disable=SC2086 # It is a list.
	play "$2" "$(pastes $1)" "${@:3}"
	cured "$ids"
}

# proves_option CAUSE BOOT-OPTION ARGUMENT...: the same, where the fix takes that option's place.
proves_option() {
	boot $kernel "${cells[@]}" --append "$2" "${@:3}"
	is "$(causes)" "blocked $1" "$2"
	boot $kernel "${cells[@]}" --append "$(pastes "$1:cmdline")" "${@:3}"
	cured "$1"
}

set_to() { printf 'sysctl -qw kernel.%s; ' "$@"; }
open_tracefs='mount -o remount,mode=750,gid=1000 /sys/kernel/tracing;'
user_may_trace="as_user; $open_tracefs $(set_to perf_event_paranoid=-1)"

proves paranoid-forbids-kernel:sysctl "as_user; $(set_to perf_event_paranoid=2)
	chmod g+w /sys/kernel/tracing/kprobe_events; $open_tracefs" kprobe.hit-count
proves kernel-callchain-forbidden:sysctl "as_user; $(set_to perf_event_paranoid=2)" limits.stack-depth
proves paranoid-forbids-cpu-wide:sysctl "as_user; $(set_to perf_event_paranoid=1)" cpu.wide
for kind in sysctl command; do
	proves paranoid-forbids-raw-tracepoints:$kind "as_user; $open_tracefs $(set_to perf_event_paranoid=0)" \
		tracepoint.raw-data
done

proves kptr-restrict:sysctl "$(set_to kptr_restrict=2)" kallsyms.mmap
proves missing-cap-syslog:sysctl "as_user; $(set_to kptr_restrict=1 perf_event_paranoid=1)" kallsyms.mmap
proves kernel-log-unreadable:sysctl "$user_may_trace $(set_to dmesg_restrict=1)
	chmod g+w /sys/kernel/tracing/uprobe_events" uprobe.refused-open

proves sample-rate-limit:sysctl "$(set_to perf_event_max_sample_rate=1000)" limits.sample-rate
proves stack-depth-limit:sysctl "$(set_to perf_event_max_stack=32)" limits.stack-depth
proves locked-memory-limit:sysctl "as_user; ulimit -l 0; $(set_to perf_event_mlock_kb=64)" limits.ring-size

proves tracefs-unreadable:command "as_user; $(set_to perf_event_paranoid=-1)" tracepoint.raw-data
proves tracefs-unwritable:command "$user_may_trace" uprobe.multi-address
proves tracefs-kprobes-unwritable:command "$user_may_trace" kprobe.hit-count

proves_option compat-switched-off ia32_emulation=off callchain.dwarf --abi compat

play : "" --cpus 3
online=$(field '.results[] | .id, .verdict, .cause')
play 'echo 0 >/sys/devices/system/cpu/cpu1/online' "" --cpus 3
is "$(field '.host.cpus, (.results[] | .id, .verdict, .cause)')" "2 $online" "an offline CPU raises no alarm"

boot faulty "${cells[@]}" --append cgroup_disable=pids @cgroup
is "$(causes)" "blocked cgroup-controllers-off" "no controller was ever switched on"

# Level 3 is Debian's own, and lockdown would make the small kernel sign its modules.
kernel=amd64-6.12
if have $kernel; then
	proves paranoid-forbids-all:sysctl as_user open.own-process
	proves_option lockdown lockdown=confidentiality kprobe.hit-count tracepoint.raw-data
fi

# rebuilt "CAUSE..." ARGUMENT...: builds the small kernel again, with the options that it lacked.
rebuilt() {
	boot bare "${cells[@]}" "${@:2}"
	is "$(causes | sed 's/, pass$//')" "blocked ${1// /, blocked }" "a kernel with $1"
	"$perfcheck" fix --kconfig out >>options.config
	have bare "$work/options.config" && boot bare "${cells[@]}" "${@:2}" && cured "$1"
}

if have bare; then
	rebuilt "no-compat no-event-tracing no-kallsyms" callchain.dwarf kallsyms.mmap tracepoint.raw-data
	rebuilt "no-kprobe-events no-uprobe-events" kprobe.hit-count uprobe.multi-address
fi

is "$(sort -u proved)" "$(<"$lab/proved.txt")" "proved.txt lists what was proved"
finish
