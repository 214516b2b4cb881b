/* See arch/workload.h. */

#include "arch/asm.inc"

/* The caller's frame has room for these. */
.macro save_registers
	stmg %r6, %r15, 48(%r15)
.irp n, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
	.cfi_rel_offset %r\n, \n*8
.endr
	oi 0(%r15), 0			/* the kernel copies no stack if its first page is untouched */
.endm

	.text
	.balign 8
function _start
	.cfi_undefined %r14
	lgr %r2, %r15
	aghi %r15, -160
	brasl %r14, workload_main
end _start

function raw_syscall
	save_registers
	lgr %r1, %r2
	lmg %r2, %r7, 0(%r3)
	svc 0
	lmg %r6, %r15, 48(%r15)
	br %r14
end raw_syscall

function plant_registers
	save_registers
	stg %r3, 3*8(%r2)
	stg %r15, 15*8(%r2)
	aghi %r4, 1
	lmg %r5, %r14, 5*8(%r2)
	lmg %r0, %r2, 0(%r2)
.Lplanted:
	mvi 0(%r3), 1
1:	brctg %r4, 1b
.Lplanted_end:
	lmg %r6, %r15, 48(%r15)
	br %r14
end plant_registers

function unprobeable
	.short 0x0002			/* the kernel's own breakpoint */
end unprobeable

publish_planted_code
