/* Running out of memory ends the program with a message, so that no report lacks a part. */
#pragma once

#include <stddef.h>

/* The exit status then. */
extern int out_of_memory_status;

_Noreturn void out_of_memory(void);
/* Returns @pointer, which some allocator has just returned. */
void *allocated(void *pointer) __attribute__((returns_nonnull));
/* Zeroed room for @count items. */
void *allocate(size_t count, size_t size) __attribute__((returns_nonnull));
/* For json_set_alloc_funcs(). */
void *allocate_json(size_t size);
