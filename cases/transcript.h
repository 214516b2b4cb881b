/* The perf commands that a cell ran, and the start of what they printed. It is flat, as an outcome
 * is. */
#pragma once

#include "probes/perf.h"

struct transcript {
	char text[16 << 10];
};

/* These do nothing with a NULL @transcript. The cell's folder is written as ".". */
void transcript_command(struct transcript *transcript, const struct perf_call *call);
void transcript_output(struct transcript *transcript, const struct output *output);
void transcript_file(struct transcript *transcript, const char *name, const char *text);
