# shellcheck shell=sh
need_tracefs
event=reproduce_$$:twin
undo() { echo "-:reproduce_$$/twin" 2>/dev/null >>/sys/kernel/tracing/uprobe_events; }
perf probe -x ./workload -a "$event=twin"
expect "the probed addresses" 3 "$(grep -c "reproduce_$$/" /sys/kernel/tracing/uprobe_events)"
record -e "$event:u" -c 1 -- ./workload twins 0
perf script -i perf.data -F ip
expect "the hits at each address" "3 5 7" "$(sort out | uniq -c | awk '{ print $1 }' | sort -n | xargs)"
perf probe -d "$event"
expect "the addresses left" 0 "$(grep -c "reproduce_$$/" /sys/kernel/tracing/uprobe_events)"
