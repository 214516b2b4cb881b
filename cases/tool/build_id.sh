# shellcheck shell=sh
perf record --no-bpf-event --per-thread -m 8 -o perf.data -e page-faults:u -c 1 -d -- ./workload touches 0
perf buildid-list -i perf.data
id=$(awk '$2 ~ /\/workload$/ { print $1 }' out)
od -An -v -tx1 workload | tr -d ' \n' | grep -q "${id:-none}" || wrong "the workload's build id is not ${id:-missing}"
rm workload
perf script -i perf.data -F addr,ip,sym,dso
expect_touches
