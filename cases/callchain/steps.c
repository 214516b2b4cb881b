#include "cases/callchain/frames.h"

#include "cases/callchain/judge.h"
#include "cases/known_arch.h"
#include "probes/unwind.h"
#include "probes/workloads/kernel_faults.h"

void require_frame_records(struct check *c, const struct workload *load)
{
	if (!load->arch->has_frame_records)
		check_skip(c,
			   "perfcheck does not know how frames are walked for this architecture");
}

void start_frames(struct check *c, struct workload *load, uint64_t argument)
{
	struct frames_truth truth;

	start_workload(c, load, "frames");
	require_known_arch(c, load);
	if (argument & FRAMES_ENDED)
		require_frame_records(c, load);
	RUN_WORKLOAD(c, load, argument, &truth);
}

/* @address is in the job's @truth. */
static struct sample sample_address(struct check *c, struct workload *load, struct request request,
				    uint64_t argument, void *truth, size_t size,
				    const uint64_t *address)
{
	struct samples samples;
	struct event faults;

	open_event(c, &faults, request);
	map_ring(c, &faults, 32 << 10);
	run_workload(c, load, argument, truth, size);
	samples = read_samples(c, &faults);
	event_close(&faults);
	for (size_t i = 0; i < samples.count; i++)
		if (samples.at[i].addr == *address)
			return samples.at[i];
	check_stop(c, &chain_not_sampled, "the workload's page fault was not sampled");
}

struct sample sample_the_fault(struct check *c, struct workload *load, struct request request,
			       uint64_t argument, struct frames_truth *truth)
{
	return sample_address(c, load, request, argument, truth, sizeof(*truth), &truth->page);
}

struct sample sample_kernel_fault(struct check *c, struct workload *load, struct request request)
{
	struct kernel_faults_truth truth = { 0 };

	return sample_address(c, load, request, 0, &truth, sizeof(truth), truth.addresses);
}

struct request with_stack(const struct workload *load, struct request request, uint32_t size)
{
	const uint64_t mask = event_accepted_registers() & ~load->arch->unsafe_registers;

	request.attr.sample_type |= PERF_SAMPLE_REGS_USER | PERF_SAMPLE_STACK_USER;
	request.attr.sample_regs_user = mask ?: 1ULL << load->arch->pc;
	request.attr.sample_stack_user = size;
	return request;
}

struct chain_part chain_part(const struct sample *sample, uint64_t context)
{
	struct chain_part part = { 0 };

	for (size_t i = 0; i < sample->callchain_length; i++) {
		if (part.present && sample->callchain[i] >= PERF_CONTEXT_MAX)
			break;
		part.count += part.present;
		if (sample->callchain[i] == context)
			part = (struct chain_part){ .at = &sample->callchain[i + 1],
						    .present = true };
	}
	return part;
}

struct chain_part callers_of(struct check *c, const struct sample *sample)
{
	const struct chain_part user = chain_part(sample, PERF_CONTEXT_USER);

	EXPECT(c, &callchain_wrong, user.count > 0, "the chain has no user part");
	EXPECT_EQ(c, &callchain_wrong, sample->callchain_length, 1 + user.count,
		  "the chain of a sample in user space has more than a user part");
	EXPECT_EQ(c, &callchain_wrong, user.at[0], sample->ip,
		  "the chain does not start at the sample's address");
	return (struct chain_part){ user.at + 1, user.count - 1, true };
}

struct chain_part sample_callers(struct check *c, uint64_t argument, struct frames_truth *truth)
{
	struct workload load;
	struct sample sample;

	start_frames(c, &load, argument & ~FRAMES_SIGNAL);
	sample = sample_the_fault(c, &load, FAULT_CHAINS(load.pid, USER_CHAIN), argument, truth);
	return callers_of(c, &sample);
}

void judge_returns(struct check *c, const struct frames_truth *truth, const uint64_t *found,
		   size_t count)
{
	for (size_t i = 0; i < count; i++)
		EXPECT_EQ(c, &callchain_wrong, found[i], truth->returns[truth->count - 1 - i],
			  "caller %zu of %zu is wrong", i + 1, count);
}

/* That it holds every return address, in order. */
static void judge_stack_copy(struct check *c, const struct workload *load,
			     const struct frames_truth *truth, const struct sample *sample)
{
	const struct arch *arch = load->arch;
	size_t missing = truth->count;
	uint64_t word;

	for (uint64_t at = 0; missing && sample_stack_word(sample, arch, at, &word);
	     at += arch->word_size)
		missing -= word == truth->returns[missing - 1];
	EXPECT_EQ(c, &callchain_wrong, missing, 0,
		  "a stack copy of %" PRIu64 " bytes lacks return addresses", sample->stack_size);
}

void judge_unwinding(struct check *c, const struct workload *load, const struct frames_truth *truth,
		     const struct sample *sample, size_t inner)
{
	uint64_t frames[FRAMES_MOST];
	size_t count;

	judge_stack_copy(c, load, truth, sample);
	if (!load->arch->dwarf_register_count)
		return;
	count = SETUP(c, unwind_sample(load->path, load->arch, sample, frames, FRAMES_MOST));
	EXPECT(c, &callchain_wrong, count >= inner + truth->count,
	       "unwinding the copy ended after %zu frames", count);
	judge_returns(c, truth, frames + inner, truth->count);
}
