# shellcheck shell=sh
record -e page-faults:k -c 1 -d -- ./workload kernel-faults 0
perf script -i perf.data --show-mmap-events -F addr,ip,sym,dso
expect "the kernel's maps that start above 0" 1 "$(grep -c 'MMAP.*\[0x[0-9a-f]*(.*\[kernel.kallsyms\]' out)"
grep -v PERF_RECORD out >samples
[ "$(wc -l <samples)" -ge 8 ] || wrong "the kernel took 8 faults, and there are fewer samples"
expect "the samples with no symbol in the kernel" 0 "$(grep -cv '[^]] (\[kernel.kallsyms\])' samples)"
