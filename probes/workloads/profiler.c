#include "probes/workloads/profiler.h"
#include "probes/workloads/job.h"

#include <linux/mman.h>
#include <linux/perf_event.h>

static struct profiler_truth truth;

static struct perf_event_attr attr = {
	.type = PERF_TYPE_SOFTWARE,
	.size = PERF_ATTR_SIZE_VER0,
	.config = PERF_COUNT_SW_PAGE_FAULTS,
	.sample_period = 1,
	.sample_type = PERF_SAMPLE_ADDR | PERF_SAMPLE_ID,
	.read_format = PERF_FORMAT_ID,
	.disabled = 1,
	.exclude_kernel = 1,
	.exclude_hv = 1,
};

static void sample_a_fault(long fd, unsigned long page_size)
{
	const unsigned long arguments[6] = { MMAP_ARGUMENTS(
		0, 2 * page_size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0) };
	const volatile struct perf_event_mmap_page *ring =
		(void *)must(raw_syscall(NR_MMAP, arguments));
	const volatile uint64_t *words = (const void *)((unsigned long)ring + page_size);
	volatile char *page = map_fresh_page();
	unsigned long end;

	truth.page = (unsigned long)page;
	must(SYSCALL(ioctl, fd, PERF_EVENT_IOC_ENABLE));
	*page = 1;
	must(SYSCALL(ioctl, fd, PERF_EVENT_IOC_DISABLE));
	/* A sample is a header, an address and an id. */
	end = (unsigned long)ring->data_head / sizeof(*words);
	for (unsigned long at = 0; at + 3 <= end && truth.sampled_address != truth.page; at += 3) {
		truth.sampled_address = words[at + 1];
		truth.sampled_id = words[at + 2];
	}
}

static void run(unsigned long page_size)
{
	static uint64_t reading[2], query;
	const long fd = SYSCALL(perf_event_open, (unsigned long)&attr, 0, -1UL, -1UL, 0);

	truth.opened = fd;
	if (fd < 0)
		return;
	truth.id_ioctl = SYSCALL(ioctl, fd, PERF_EVENT_IOC_ID, (unsigned long)&truth.id_by_ioctl);
	truth.filter_ioctl = SYSCALL(ioctl, fd, PERF_EVENT_IOC_SET_FILTER, (unsigned long)"");
	truth.query_ioctl = SYSCALL(ioctl, fd, PERF_EVENT_IOC_QUERY_BPF, (unsigned long)&query);
	truth.modify_ioctl =
		SYSCALL(ioctl, fd, PERF_EVENT_IOC_MODIFY_ATTRIBUTES, (unsigned long)&attr);
	truth.period_ioctl =
		SYSCALL(ioctl, fd, PERF_EVENT_IOC_PERIOD, (unsigned long)&attr.sample_period);
	must(SYSCALL(read, fd, (unsigned long)reading, sizeof(reading)));
	truth.id_by_read = reading[1];
	sample_a_fault(fd, page_size);
}

JOB("profiler", run, truth);
