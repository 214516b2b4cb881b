#include "cases/sideband/judge.h"

/* The first switch on the CPU is away from the thread that has just enabled the event there. */
static void in_thread(struct check *c)
{
	struct request request = SIDEBAND(.context_switch = 1, .sample_period = 1, .disabled = 1);
	const struct record *sample, *out, *in;
	struct record_list list;
	struct sideband band;

	request.attr.config = PERF_COUNT_SW_CONTEXT_SWITCHES;
	request.attr.exclude_kernel = 0;
	request.pid = -1;
	open_sideband(c, &band, request);
	control_event(c, &band.event, PERF_EVENT_IOC_ENABLE, 0);
	give_up_cpu(c, false);
	control_event(c, &band.event, PERF_EVENT_IOC_DISABLE, 0);

	list = take_records(c, &band.event);
	EXPECT(c, &sideband_wrong, list.count >= 3, "a switch gave only %zu records", list.count);
	sample = &list.at[0];
	out = &list.at[1];
	in = &list.at[2];
	EXPECT(c, &sideband_wrong,
	       sample->type == PERF_RECORD_SAMPLE && out->type == PERF_RECORD_SWITCH_CPU_WIDE &&
		       in->type == PERF_RECORD_SWITCH_CPU_WIDE &&
		       out->misc & PERF_RECORD_MISC_SWITCH_OUT && !in->misc,
	       "a switch did not give a sample, a record out and a record in");
	judge_trailer(c, &band, sample);
	judge_trailer(c, &band, out);
	/* Each names the task on the other side. */
	judge_subject(c, in, getpid(), gettid());
	judge_subject(c, out, (pid_t)in->sample.pid, (pid_t)in->sample.tid);
	EXPECT(c, &sideband_wrong, (pid_t)out->tid != gettid(), "a task switched to itself");
	check_measured(c, "a switch gave a sample and two records, each naming the other task");
}

static void through_kernel(struct check *c)
{
	on_second_thread(c, in_thread);
}

CASE(sideband_switch_cpu) = {
	.id = "sideband.switch-cpu",
	.summary = "CPU-wide switch records name the next and last task",
	.like = "perf record -a --switch-events -e context-switches -c 1",
	.kernel = through_kernel,
	.needs = NEEDS(&need_kernel_events, &need_cpu_wide),
};
