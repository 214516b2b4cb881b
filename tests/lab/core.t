#!/bin/bash
# The bug behind each of the five core cases, caught on a real kernel or in a real perf.
# shellcheck source=tests/lab/lib.sh
. "$(dirname "$0")/lib.sh"

evidence() { field ".results[] | select(.verdict != \"pass\") | .evidence, .observed // empty"; }

if have amd64-5.10 && have perf-5.10-i386; then
	mkdir -p link/bin
	ln -s perf_5.10 link/bin/perf
	old_perf=(amd64-5.10 --overlay "${part[perf-5.10-i386]}" --overlay link --abi compat --privilege caller)
	gives "1 kernel pass, perf fail perf-compat-syscall-table/tool" \
		"a 32-bit perf on a 64-bit kernel misnames system calls" "${old_perf[@]}" syscall.compat-trace
	gives "1 kernel pass, perf fail register-mask-refused/tool" \
		"and cannot record DWARF call chains" "${old_perf[@]}" callchain.dwarf
	like "$(evidence)" 'EINVAL|Invalid argument' "  because of EINVAL"
fi

if have malta; then
	gives "1 kernel fail no-register-sampling/kernel" "MIPS 5.10 cannot sample registers" \
		malta callchain.dwarf --abi native
	like "$(evidence) $(field '.causes[].fixes[].text')" 'ENOSYS.*1ddc96bd42da' "  with the errno and the fix"
fi
have mips64el-6.1 && gives "0 kernel pass" "MIPS 6.1 can" mips64el-6.1 callchain.dwarf --privilege caller

if have armhf-6.1; then
	boot armhf-6.1 uprobe.multi-address uprobe.pmu --abi native
	like "$(outcome)" '^0 kernel blocked uprobe-thumb-unsupported/kernel, kernel pass$' "Arm refuses a uprobe on Thumb code"
	like "$(field '.causes[].fixes[].text')" '-marm' "  and there is a way round it"
fi

have faulty || finish
pmu=(--module "${part[faulty]}/lab_aux.ko")

boot faulty "${pmu[@]}" --cpus 2 --exclude @pmu --exclude ring.time-conversion
is "$status $(field '.results[] | select(.verdict == "fail" or .verdict == "error" or .verdict == "skip") | .id')" \
	"0 " "with no fault switched on, the kernel is sound"
gives "0 kernel pass" "  and so is its clock conversion, once it trusts its TSC" \
	faulty ring.time-conversion --append tsc=reliable

gives "1 kernel fail user-stack-wrong/kernel" "a shifted stack copy" \
	faulty callchain.dwarf --append labfault=stack-shifted

boot faulty @uprobe --append labfault=double-put
is "$status $(field '.results[] | select(.verdict != "pass") | .id, .cause')" \
	"1 uprobe.refused-open kernel-warning" "a double put fails its own cell, and no other"
like "$(field '.results[].console[]?')" 'WARNING.*trace_event_dyn_put_ref.*Call Trace' "  with the whole warning"
gives "1 kernel fail uprobe-miscount/kernel" "a uprobe armed at its first address only" \
	faulty uprobe.multi-address --append labfault=first-address-only

if have perf-6.1; then
	with_perf=(faulty kallsyms.mmap --overlay "${part[perf-6.1]}" "${pmu[@]}")
	gives "0 kernel pass, perf pass" "a sound kernel map" "${with_perf[@]}"
	gives "1 perf fail kallsyms-wrong/kernel" "a missing one" "${with_perf[@]}" --route perf \
		--append labfault=no-text-symbols
	like "$(evidence)" 'no map record' "  is called missing"
	gives "1 perf fail kallsyms-wrong/kernel" "one at address zero" "${with_perf[@]}" --route perf \
		--append labfault=zero-addresses
	gives "1 kernel pass, perf fail perf-kernel-symbols-wrong/tool" "a module that swallows kernel text" \
		"${with_perf[@]}" --append labfault=module-swallows-text
	like "$(evidence)" '\[greedy[01]\]' "  is named"
fi

gives "0 kernel pass" "an event with registers writes to its leader's AUX area" \
	faulty aux.output-regs "${pmu[@]}"
gives "1 kernel fail aux-data-missing/kernel" "AUX data that is never announced" \
	faulty aux.output-regs "${pmu[@]}" --append labfault=no-aux-record

if have two-perfs; then
	on_intel=(faulty aux.output-regs --route perf --cpu-model Nehalem --perf)
	gives "0 perf pass" "perf keeps registers off an AUX leader" "${on_intel[@]}" "${part[two-perfs]}/sound"
	gives "1 perf fail perf-aux-leader-registers/tool" "and is caught when it does not" \
		"${on_intel[@]}" "${part[two-perfs]}/faulty"
	run "$perfcheck" bundle aux.output-regs --route perf --perf "${part[two-perfs]}/faulty" -o bundle.tar.gz
	tar -xzf bundle.tar.gz
	by_hand() { run env PERF="${part[two-perfs]}/$1" perfcheck-bundle/cells/*/reproduce.sh && echo $status; }
	is "$(by_hand faulty) $(by_hand sound)" "1 0" "the bundle's script tells the two apart"
fi

finish
