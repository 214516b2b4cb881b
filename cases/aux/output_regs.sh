# shellcheck shell=sh
# perf prints the leader's attributes before it finds that no kernel has this made-up PMU.
pmu=sysfs/bus/event_source/devices/intel_pt
mkdir -p $pmu/format sysfs/devices/system
ln -s /sys/devices/system/cpu sysfs/devices/system/cpu
echo 31337 >$pmu/type
echo config:0 >$pmu/format/pt
echo config:10 >$pmu/format/tsc
echo config:13 >$pmu/format/branch
if ! grep -q GenuineIntel /proc/cpuinfo; then
	through="$(command -v qemu-x86_64-static || command -v qemu-x86_64) -cpu max,vendor=GenuineIntel" || exit 2
fi
through="env SYSFS_PATH=sysfs ${through-}"
try_perf record -vv -B -N --no-bpf-event -c 10000 -I \
	-e '{intel_pt/branch=0/,branch-loads/aux-output/ppp}' -- ./workload twins 0 2>err </dev/null
sample_type=$(awk '$1 == "type" { leader = $2 == 31337 } leader && $1 == "sample_type" { print $2; exit }' err)
[ "$sample_type" ] || wrong "perf printed no attributes for the leader: $(cat err)"
expect "the leader's sample_type" "$(echo "$sample_type" | sed 's/|REGS_INTR//')" "$sample_type"
