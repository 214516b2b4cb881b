/* The steps of the cases that profile the "frames" job. */
#pragma once

#include "cases/case.h"
#include "probes/workloads/frames.h"

extern const struct cause callchain_wrong;

#define FAULT_CHAINS(pid, ...)                                                            \
	REQUEST(pid, SOFTWARE(PAGE_FAULTS), .sample_period = 1,                           \
		.sample_type = PERF_SAMPLE_IP | PERF_SAMPLE_ADDR | PERF_SAMPLE_CALLCHAIN, \
		__VA_ARGS__)
#define USER_CHAIN USER_ONLY, .exclude_callchain_kernel = 1

/* A part of a call chain, without its marker. */
struct chain_part {
	const uint64_t *at;
	size_t count;
	bool present;
};

void require_frame_records(struct check *c, const struct workload *load);
/* Starts the job and runs it once with @argument, so that it takes no fault but its own. */
void start_frames(struct check *c, struct workload *load, uint64_t argument);
/* Opens @request, runs the job, and returns the sample of its fault. */
struct sample sample_the_fault(struct check *c, struct workload *load, struct request request,
			       uint64_t argument, struct frames_truth *truth);
/* The same for the first fault of the job "kernel-faults". */
struct sample sample_kernel_fault(struct check *c, struct workload *load, struct request request);
/* Makes @request ask for the registers and @size bytes of the stack too. */
struct request with_stack(const struct workload *load, struct request request, uint32_t size);

/* @context is PERF_CONTEXT_KERNEL or PERF_CONTEXT_USER. */
struct chain_part chain_part(const struct sample *sample, uint64_t context);
/* The user part of a sample in user space, less its first entry, which must be its address. */
struct chain_part callers_of(struct check *c, const struct sample *sample);
/* Starts the job, and returns those of its fault. */
struct chain_part sample_callers(struct check *c, uint64_t argument, struct frames_truth *truth);
/* That @found is the innermost @count of the job's return addresses. */
void judge_returns(struct check *c, const struct frames_truth *truth, const uint64_t *found,
		   size_t count);
/* That the stack copy unwinds to all of them, after @inner frames of its own. */
void judge_unwinding(struct check *c, const struct workload *load, const struct frames_truth *truth,
		     const struct sample *sample, size_t inner);
