#include "reports/memory.h"

#include "reports/report.h"

#include <stdio.h>
#include <stdlib.h>

int out_of_memory_status = STATUS_ERROR;

void out_of_memory(void)
{
	fputs("perfcheck: out of memory\n", stderr);
	exit(out_of_memory_status);
}

void *allocated(void *pointer)
{
	if (!pointer)
		out_of_memory();
	return pointer;
}

void *allocate(size_t count, size_t size)
{
	return allocated(calloc(count, size));
}

void *allocate_json(size_t size)
{
	return allocated(malloc(size));
}
