# shellcheck shell=sh
need_tracefs
# perf trace prints a task that moves between CPUs out of order.
cpu=$(sed -n 's/^Cpus_allowed_list:[^0-9]*\([0-9]*\).*/\1/p' /proc/self/status)
through="taskset -c $cpu ${through-}"
perf trace -m 16 -o trace.txt -- ./workload syscalls 0
cat trace.txt
# The first of these calls is close(987), and the last but two is splice(981, ..., 1005, 6).
expect "the workload's calls" "close getppid splice mmap ftruncate" "$(sed -n '/[( ]\(987\|0x3db\)[,)]/,$p' trace.txt |
	sed -n 's/^[^)]*): [^ ]* \([a-z_0-9]*\)(.*/\1/p' | head -n 5 | sed s/mmap2/mmap/ | xargs)"
expect "the lines with splice's length" 1 "$(grep -c 'splice(.*1005' trace.txt)"
