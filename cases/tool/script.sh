# shellcheck shell=sh
record -e page-faults:u -c 1 -d -- ./workload touches 0
perf script -i perf.data -F addr,ip,sym,dso
expect_touches
