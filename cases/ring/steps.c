#include "cases/ring/steps.h"

#include "cases/diagnosis/diagnosis.h"
#include "probes/process.h"
#include "probes/task.h"

#include <elf.h>
#include <pthread.h>
#include <sched.h>
#include <sys/mman.h>

void start_walker(struct check *c, struct walker *walker)
{
	const struct arch *arch;
	bool reports_page_only;

	walker->cpu = stay_on_this_cpu(c);
	start_workload(c, &walker->load, "walk");
	arch = walker->load.arch;
	reports_page_only = arch->elf_machine == EM_S390 || arch == &arch_generic;
	RUN_WORKLOAD(c, &walker->load, getpagesize() + (reports_page_only ? 0 : 0x123),
		     &walker->truth);
	walk(c, walker, 2);
}

uint64_t walk(struct check *c, struct walker *walker, uint64_t steps)
{
	RUN_WORKLOAD(c, &walker->load, steps, &walker->truth);
	return walker->truth.steps - steps;
}

uint64_t step_address(const struct walker *walker, uint64_t step)
{
	return walker->truth.first_address + step % WALK_PAGES * getpagesize();
}

int stay_on_this_cpu(struct check *c)
{
	const int cpu = sched_getcpu();

	SETUP(c, cpu < 0 ? -errno : process_pin(0, cpu));
	return cpu;
}

void find_outer_cpus(struct check *c, int cpus[2])
{
	cpu_set_t allowed[8];

	SETUP(c, sched_getaffinity(0, sizeof(allowed), allowed) ? -errno : 0);
	cpus[0] = cpus[1] = -1;
	for (int cpu = 0; cpu < (int)sizeof(allowed) * CHAR_BIT; cpu++)
		if (CPU_ISSET_S(cpu, sizeof(allowed), allowed)) {
			cpus[0] = cpus[0] < 0 ? cpu : cpus[0];
			cpus[1] = cpu;
		}
}

void choose_two_cpus(struct check *c, int cpus[2])
{
	find_outer_cpus(c, cpus);
	if (cpus[0] == cpus[1])
		check_skip(c, "it takes two CPUs, and perfcheck may use only CPU %d", cpus[0]);
}

void require_own_proc(struct check *c)
{
	if (!task_proc_is_ours())
		check_stop(c, &proc_foreign, "/proc/self does not lead to the caller's pid");
}

struct errand {
	struct check *c;
	void (*steps)(struct check *c);
};

static void *run_errand(void *argument)
{
	const struct errand *errand = argument;

	errand->steps(errand->c);
	return NULL;
}

void on_thread_with_stack(struct check *c, void (*steps)(struct check *c), void *stack, size_t size)
{
	struct errand errand = { c, steps };
	pthread_attr_t attributes;
	pthread_t thread;

	pthread_attr_init(&attributes);
	if (stack)
		SETUP(c, -pthread_attr_setstack(&attributes, stack, size));
	check_setup(c, -pthread_create(&thread, &attributes, run_errand, &errand),
		    "pthread_create");
	pthread_join(thread, NULL);
	pthread_attr_destroy(&attributes);
}

void on_second_thread(struct check *c, void (*steps)(struct check *c))
{
	on_thread_with_stack(c, steps, NULL, 0);
}

char *map_memory(struct check *c, size_t size, int protection, int flags, int fd, off_t offset)
{
	char *memory = mmap(NULL, size, protection, flags, fd, offset);

	check_setup(c, memory == MAP_FAILED ? -errno : 0, "mmap");
	return memory;
}

int make_memory_file(struct check *c, const char *name, size_t size)
{
	const int fd = memfd_create(name, MFD_CLOEXEC);

	return check_setup(c, fd < 0 || ftruncate(fd, (off_t)size) ? -errno : fd, "memfd_create");
}

uint64_t fault_here(struct check *c)
{
	/* Shared, so that it cannot merge with a neighbour and lie in a huge page. */
	volatile char *page =
		map_memory(c, 1, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);

	*page = 1;
	return (uintptr_t)page;
}

uint64_t clock_ns(clockid_t clock)
{
	struct timespec now = { 0 };

	clock_gettime(clock, &now);
	return now.tv_sec * 1000000000ULL + now.tv_nsec;
}

void open_with_ring(struct check *c, struct event *event, struct request request)
{
	open_event(c, event, request);
	map_ring(c, event, 1);
}

void watch_next_program(struct check *c, struct event *event, struct request request)
{
	request.attr.inherit = request.attr.disabled = request.attr.enable_on_exec = 1;
	request.cpu = stay_on_this_cpu(c);
	open_event(c, event, request);
	map_ring(c, event, 16 << 10);
}

void map_read_only_ring(struct check *c, struct event *event, size_t size)
{
	int err = ring_map_read_only(&event->ring, event->fd, size);

	if (!err)
		return;
	diagnose_use(c->outcome, &event->request, "mmap", err, size);
	check_conclude(c);
}

uint64_t id_of_event(struct check *c, const struct event *event)
{
	uint64_t id = 0;

	control_event(c, event, PERF_EVENT_IOC_ID, (uintptr_t)&id);
	return id;
}

static struct record_list decode(struct check *c, const struct event *event, struct records *bytes,
				 int err)
{
	const struct perf_event_header *header;
	struct record_list list = { 0 };
	size_t total = 1;

	if (err == -EBADMSG)
		check_stop(c, &ring_malformed, "data_head has moved by more than a whole ring");
	check_setup(c, err, "ring_copy");
	while ((err = records_next(bytes, &header)) > 0)
		total++;
	if (err)
		check_stop(c, &ring_malformed, "byte %zu does not start a record", bytes->position);
	list.at = calloc(total, sizeof(*list.at));
	if (!list.at)
		check_error(c, "out of memory");
	for (bytes->position = 0; records_next(bytes, &header) > 0;) {
		err = record_parse(&event->request.attr, header, &list.at[list.count++]);
		if (err == -EBADMSG)
			check_stop(
				c, &ring_malformed,
				"a record of type %u and %u bytes is not laid out as sample_type %#llx says",
				header->type, header->size, event->request.attr.sample_type);
		check_setup(c, err, "record_parse");
	}
	return list;
}

struct record_list take_records(struct check *c, struct event *event)
{
	struct records bytes;

	return decode(c, event, &bytes, ring_drain(&event->ring, &bytes));
}

struct record_list peek_records(struct check *c, const struct event *event, uint64_t from,
				uint64_t size)
{
	struct records bytes;

	return decode(c, event, &bytes, ring_copy(&event->ring, from, size, &bytes));
}

const struct record *take_only_record(struct check *c, const struct cause *cause,
				      struct event *event, uint32_t type)
{
	const struct record_list list = take_records(c, event);

	EXPECT_EQ(c, cause, list.count, 1, "one record of type %u was due", type);
	EXPECT_EQ(c, cause, list.at->type, type, "the record has the wrong type");
	return list.at;
}

const struct sample *sample_one_step(struct check *c, struct walker *walker, struct event *event)
{
	walk(c, walker, 1);
	return &take_only_record(c, &sample_wrong, event, PERF_RECORD_SAMPLE)->sample;
}
