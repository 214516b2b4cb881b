/* DWARF unwinding of a sample's registers and stack copy, by libdw. */
#pragma once

#include "probes/sample.h"

/*
 * Fills @frames with the sampled address and then each return address. @program is a static,
 * fixed-address executable. Returns how many frames it found, or -errno.
 */
int unwind_sample(const char *program, const struct arch *arch, const struct sample *sample,
		  uint64_t *frames, size_t room);
/* The same for a sample of the caller, through all that it has mapped. */
int unwind_own_sample(const struct arch *arch, const struct sample *sample, uint64_t *frames,
		      size_t room);
