/* tracefs: finding it, and the tracepoints that it describes. */
#pragma once

#include "probes/text.h"

#include <stdint.h>

#define TRACEFS_HOME "/sys/kernel/tracing"

/* Where it is mounted; TRACEFS_HOME if it is not. */
const char *tracefs_root(void);
bool tracefs_is_mounted(void);
/* What follows a usual mount point in @path, or NULL if it is not in tracefs. */
const char *tracefs_relative(const char *path);
/* Only ever to be called in a private mount namespace. */
int tracefs_mount(void);

#define TRACEFS_PATH(format, ...) FORMAT("%s/" format, tracefs_root(), ##__VA_ARGS__)

/* Tracepoints are named "system/event". */
int tracepoint_id(const char *name, uint64_t *id);
/* The name of one that this process has looked up lately, or NULL. */
const char *tracepoint_name(uint64_t id);

struct tracepoint {
	uint64_t id;
	struct tep_handle *parser;
	struct tep_event *format;
};

int tracepoint_load(struct tracepoint *tracepoint, const char *name);
/* The same, from the text of a format file. */
int tracepoint_parse(struct tracepoint *tracepoint, const char *name, const char *text);
void tracepoint_free(struct tracepoint *tracepoint);

/*
 * Reads a number from a raw sample, at the place and width that the format file gives. @index
 * picks an element of an array, and is otherwise 0. Signed fields are sign-extended.
 */
int tracepoint_field(const struct tracepoint *tracepoint, const void *raw, size_t size,
		     const char *name, unsigned int index, uint64_t *value);
/* In bytes; 0 if there is no such field. That of a long tells the kernel's word size. */
unsigned int tracepoint_field_size(const struct tracepoint *tracepoint, const char *name);
