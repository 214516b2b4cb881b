#include "cases/registry.h"

#include "probes/host.h"
#include "probes/text.h"
#include "reports/memory.h"

#include <fnmatch.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

extern const struct registration __start_test_cases[], __stop_test_cases[];
extern const struct registration __start_causes[], __stop_causes[];

/* Both kinds of entry start with their id. */
_Static_assert(offsetof(struct test_case, id) == 0 && offsetof(struct cause, id) == 0, "");

static const char *id_of(const void *entry)
{
	return *(const char *const *)entry;
}

static int compare_ids(const void *a, const void *b)
{
	return strcmp(id_of(*(const void *const *)a), id_of(*(const void *const *)b));
}

static const void **sorted(const struct registration *start, const struct registration *stop)
{
	const size_t count = ((uintptr_t)stop - (uintptr_t)start) / sizeof(*start);
	const void **list = allocate(count + 1, sizeof(*list));

	for (size_t i = 0; i < count; i++)
		list[i] = start[i].entry;
	qsort(list, count, sizeof(*list), compare_ids);
	return list;
}

const struct test_case *const *all_cases(void)
{
	static const void **list;

	if (!list)
		list = sorted(__start_test_cases, __stop_test_cases);
	return (const struct test_case *const *)list;
}

const struct cause *const *all_causes(void)
{
	static const void **list;

	if (!list)
		list = sorted(__start_causes, __stop_causes);
	return (const struct cause *const *)list;
}

const struct test_case *case_find(const char *id)
{
	for_each_item(test, all_cases())
		if (strcmp(test->id, id) == 0)
			return test;
	return NULL;
}

const struct cause *cause_find(const char *id)
{
	for_each_item(cause, all_causes())
		if (strcmp(cause->id, id) == 0)
			return cause;
	return NULL;
}

/* @entry is certainly there. */
static const struct registration *registration_of(const void *entry, const struct registration *all)
{
	while (all->entry != entry)
		all++;
	return all;
}

enum verdict cause_verdict(const struct cause *cause)
{
	return registration_of(cause, __start_causes)->verdict;
}

const char *case_source_file(const struct test_case *test)
{
	return registration_of(test, __start_test_cases)->source_file;
}

const char *hazard_applies(const struct hazard *hazard)
{
	for (size_t i = 0; i < ARRAY_SIZE(hazard->releases) && hazard->releases[i][0]; i++)
		if (!host_is_before(hazard->releases[i][0]) &&
		    host_is_before(hazard->releases[i][1]))
			return "this kernel's release is one of those affected";
	return host_sysctl("panic_on_warn") > 0 ? "panic_on_warn is set" : NULL;
}

bool case_matches(const struct test_case *test, const char *pattern)
{
	if (pattern[0] != '@')
		return fnmatch(pattern, test->id, 0) == 0;
	for_each_item(tag, test->tags)
		if (strcmp(tag, pattern + 1) == 0)
			return true;
	return text_starts(test->id, FORMAT("%s.", pattern + 1));
}

bool case_has_cell(const struct test_case *test, struct axes axes)
{
	return (axes.route == ROUTE_KERNEL ? test->kernel : test->perf) &&
	       (axes.abi == ABI_NATIVE || test->compat) &&
	       (axes.privilege == PRIVILEGE_CALLER || test->unprivileged);
}

bool case_owns_cause(const struct test_case *test, const struct cause *cause)
{
	const char *its = registration_of(cause, __start_causes)->source_file,
		   *own = case_source_file(test);

	return strcmp(its, own) == 0 ||
	       strcmp(its, FORMAT("%.*s/judge.c", (int)(strrchr(own, '/') - own), own)) == 0;
}
