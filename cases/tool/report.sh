# shellcheck shell=sh
perf record -B -N --no-bpf-event -m 32K -o perf.data -e page-faults:u -c 1 -- ./workload touches 0
perf report -i perf.data --stdio -n --sort symbol
expect "each function's samples" "96 touch_often 32 touch_seldom" "$(awk '$4 ~ /^touch_/ { print $2, $4 }' out | xargs)"
