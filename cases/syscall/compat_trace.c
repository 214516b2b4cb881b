#include "cases/case.h"
#include "cases/syscall/judge.h"
#include "probes/file.h"
#include "probes/task.h"

#define ENTER "raw_syscalls/sys_enter"
#define EXIT "raw_syscalls/sys_exit"

enum { MAX_CALLS = 32 };

/* The ABI word comes only with a register, and calls are traced where none can be sampled. */
static uint64_t register_for_abi_word(const struct arch *arch)
{
	return arch->planted_registers ? event_accepted_registers() & 1ULL << arch->pc : 0;
}

static void trace(struct check *c, const struct workload *load, const char *name,
		  uint64_t registers, struct tracepoint *tracepoint, struct event *event)
{
	SETUP(c, tracepoint_load(tracepoint, name));
	open_event(c, event,
		   REQUEST(load->pid, TRACEPOINT(tracepoint->id), .sample_period = 1, .disabled = 1,
			   .sample_type = PERF_SAMPLE_RAW | (registers ? PERF_SAMPLE_REGS_USER : 0),
			   .sample_regs_user = registers));
}

/* Joins each sys_enter sample to the sys_exit samples that follow it. */
static size_t pair_up(struct check *c, struct samples samples, const struct tracepoint *enter,
		      const struct tracepoint *exit, struct traced_call calls[MAX_CALLS])
{
	size_t count = 0;

	for (const struct sample *s = samples.at;
	     s < samples.at + samples.count && count < MAX_CALLS; s++) {
		if (raw_field(c, enter, s, "common_type", 0) == enter->id) {
			calls[count] =
				(struct traced_call){ .number = raw_field(c, enter, s, "id", 0),
						      .abi = s->user_registers.abi };
			for (int i = 0; i < SYSCALL_ARGUMENTS; i++)
				calls[count].arguments[i] = raw_field(c, enter, s, "args", i);
			count++;
		} else if (count) {
			calls[count - 1].exits++;
			calls[count - 1].exit_number = raw_field(c, exit, s, "id", 0);
			calls[count - 1].result = raw_field(c, exit, s, "ret", 0);
		}
	}
	return count;
}

/* A filter acts before the tracepoint. The only error that the job's own calls earn is EBADF. */
static void require_calls_were_made(struct check *c, const struct syscalls_truth *truth)
{
	for (const struct made_call *call = truth->calls; call < truth->calls + SYSCALLS_MADE;
	     call++)
		if (call->result < 0 && call->result > -4096 && call->result != -EBADF &&
		    task_has_seccomp_filter())
			check_stop(c, &seccomp_other,
				   "system call %" PRIu64
				   " gave %s, and a seccomp filter is in force",
				   call->number, errno_name((int)call->result));
}

static void through_kernel(struct check *c)
{
	struct traced_call calls[MAX_CALLS];
	struct tracepoint enter, exit;
	struct event entries, exits;
	struct syscalls_truth truth;
	struct trace_terms terms;
	struct workload load;
	uint64_t registers;

	start_workload(c, &load, "syscalls");
	registers = register_for_abi_word(load.arch);
	trace(c, &load, ENTER, registers, &enter, &entries);
	trace(c, &load, EXIT, registers, &exit, &exits);
	terms = (struct trace_terms){ .arch = load.arch,
				      .kernel_word_size = tracepoint_field_size(&exit, "ret"),
				      .has_abi_word = registers != 0 };
	map_ring(c, &entries, 16 << 10);
	control_event(c, &exits, PERF_EVENT_IOC_SET_OUTPUT, entries.fd);
	control_event(c, &exits, PERF_EVENT_IOC_ENABLE, 0);
	control_event(c, &entries, PERF_EVENT_IOC_ENABLE, 0);
	RUN_WORKLOAD(c, &load, 0, &truth);
	require_calls_were_made(c, &truth);
	judge_traced_calls(c, &truth, &terms, calls,
			   pair_up(c, read_samples(c, &entries), &enter, &exit, calls));
}

static void through_perf(struct check *c)
{
	struct syscalls_truth truth;
	struct workload load;
	char *text;

	install_workload(c, &load);
	PERF_ON(c, &load, "syscalls", &truth, "trace", "-m", "16", "-o", "trace.txt");
	require_calls_were_made(c, &truth);
	file_read("trace.txt", &text);
	transcript_file(c->transcript, "trace.txt", text);
	judge_printed_calls(c, &truth, load.arch, text);
}

CASE(syscall_compat_trace) = {
	.id = "syscall.compat-trace",
	.summary = "System calls of 32-bit and native tasks are traced truly",
	.like = "perf trace PROGRAM",
	.tags = STRINGS("core"),
	.kernel = through_kernel,
	.perf = through_perf,
	.compat = true,
	.needs = NEEDS(&need_kernel_events),
	.tracepoints = STRINGS(ENTER, EXIT),
	.perf_needs = NEEDS(&need_syscall_formats),
	.perf_libraries = STRINGS("libtraceevent", "syscall_table|libaudit"),
};
