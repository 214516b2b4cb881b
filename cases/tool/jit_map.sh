# shellcheck shell=sh
record -e page-faults:u -c 1 -d -- ./workload jit 0
map=/tmp/perf-$(od -An -j1 -N8 -tu8 truth | xargs).map
(set -C && echo "$(od -An -j9 -N8 -tx8 truth | xargs) 40 compiled_just_now" >"$map") || exit 2
undo() { rm -f "$map"; }
perf script -i perf.data -F ip,sym
named=$(grep -c compiled_just_now out)
[ "$named" -ge 16 ] || wrong "the compiled code took 16 faults, and perf named $named"
