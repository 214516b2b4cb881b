#include "probes/unwind.h"

#include <elfutils/libdwfl.h>
#include <errno.h>
#include <unistd.h>

/* libdw wants a thread id, and any will do. */
enum { THREAD = 1 };

struct walk {
	const struct arch *arch;
	const struct sample *sample;
	uint64_t *frames;
	size_t count, room;
};

static pid_t only_thread(Dwfl *dwfl, void *walk, void **thread)
{
	if (*thread)
		return 0;
	*thread = walk;
	return THREAD;
}

static bool read_stack(Dwfl *dwfl, Dwarf_Addr address, Dwarf_Word *word, void *context)
{
	const struct walk *walk = context;
	const struct sample *sample = walk->sample;
	uint64_t offset = address - sample->user_registers.values[walk->arch->sp];

	return sample_stack_word(sample, walk->arch, offset, word);
}

static bool set_registers(Dwfl_Thread *thread, void *context)
{
	const struct walk *walk = context;
	const struct arch *arch = walk->arch;
	const uint64_t *sampled = walk->sample->user_registers.values;
	Dwarf_Word registers[ARCH_MAX_REGISTERS];

	for (unsigned int i = 0; i < arch->dwarf_register_count; i++)
		registers[i] = sampled[arch->dwarf_registers[i]];
	if (arch->link_register.dwarf &&
	    !dwfl_thread_state_registers(thread, (int)arch->link_register.dwarf, 1,
					 &sampled[arch->link_register.perf]))
		return false;
	dwfl_thread_state_register_pc(thread, sampled[arch->pc]);
	return dwfl_thread_state_registers(thread, 0, arch->dwarf_register_count, registers);
}

static int note_frame(Dwfl_Frame *frame, void *context)
{
	struct walk *walk = context;
	Dwarf_Addr pc;

	if (walk->count == walk->room || !dwfl_frame_pc(frame, &pc, NULL))
		return DWARF_CB_ABORT;
	walk->frames[walk->count++] = pc;
	return DWARF_CB_OK;
}

/* The standard callback would search the machine, and the network, for debug files. */
static int no_debug_file(Dwfl_Module *module, void **user, const char *name, Dwarf_Addr base,
			 const char *file, const char *link, GElf_Word crc, char **found)
{
	return -1;
}

/* With no @program, the modules are the caller's. */
static int unwind(const char *program, struct walk walk)
{
	static const Dwfl_Callbacks files = { .find_elf = dwfl_linux_proc_find_elf,
					      .find_debuginfo = no_debug_file };
	static const Dwfl_Thread_Callbacks threads = {
		.next_thread = only_thread,
		.memory_read = read_stack,
		.set_initial_registers = set_registers,
	};
	Dwfl *dwfl = dwfl_begin(&files);
	bool ready;

	if (!dwfl)
		return -ENOMEM;
	ready = program ? dwfl_report_elf(dwfl, "workload", program, -1, 0, false) != NULL :
			  dwfl_linux_proc_report(dwfl, getpid()) == 0;
	ready = ready && !dwfl_report_end(dwfl, NULL, NULL) &&
		dwfl_attach_state(dwfl, NULL, THREAD, &threads, &walk);
	/* A walk that stops early is a result, for the caller to judge. */
	if (ready)
		dwfl_getthread_frames(dwfl, THREAD, note_frame, &walk);
	dwfl_end(dwfl);
	return ready ? (int)walk.count : -ENOEXEC;
}

int unwind_sample(const char *program, const struct arch *arch, const struct sample *sample,
		  uint64_t *frames, size_t room)
{
	return unwind(program, (struct walk){ arch, sample, frames, .room = room });
}

int unwind_own_sample(const struct arch *arch, const struct sample *sample, uint64_t *frames,
		      size_t room)
{
	return unwind(NULL, (struct walk){ arch, sample, frames, .room = room });
}
