#include "runner/matrix.h"

#include "reports/memory.h"
#include "runner/filters.h"

enum { CELLS_PER_CASE = ROUTES * ABIS * PRIVILEGES };

bool matrix_uses_perf(const struct matrix *matrix)
{
	for (size_t i = 0; i < matrix->count; i++)
		if (matrix->cells[i].axes.route == ROUTE_PERF)
			return true;
	return false;
}

/* A misspelt pattern would otherwise pass for a clean result. */
static void require_matches(const char *const *patterns)
{
	for_each_item(pattern, patterns) {
		bool matched = false;

		for_each_item(test, all_cases())
			matched |= case_matches(test, pattern);
		if (!matched)
			usage_error("no case matches \"%s\"; see \"perfcheck list\"", pattern);
	}
}

static void require_cells(const struct matrix *matrix, const json_t *filters, const char *pattern)
{
	if (filters_overlook(filters, pattern))
		usage_error("--require %s: no pattern of this run names %s", pattern,
			    filters_overlook(filters, pattern));
	for (size_t i = 0; i < matrix->count; i++)
		if (case_matches(matrix->cells[i].test, pattern))
			return;
	usage_error("--require %s: this run has no such case", pattern);
}

/* Returns how many cells the filters choose, and fills in @cells unless that is NULL. */
static size_t choose(struct cell *cells, const json_t *filters, bool as_root)
{
	size_t count = 0;

	for_each_item(test, all_cases()) {
		for (int i = 0; i < CELLS_PER_CASE; i++) {
			const struct axes axes = { .privilege = i / (ROUTES * ABIS),
						   .route = i / ABIS % ROUTES,
						   .abi = i % ABIS };

			if (!case_has_cell(test, axes) || !filters_pass(filters, test->id, axes) ||
			    (!as_root && axes.privilege != PRIVILEGE_CALLER))
				continue;
			if (cells) {
				cells[count].test = test;
				cells[count].axes = axes;
			}
			count++;
		}
	}
	return count;
}

struct matrix matrix_select(const struct options *options, bool as_root)
{
	json_auto_t *filters = filters_to_json(options);
	struct matrix matrix = { .count = choose(NULL, filters, as_root) };

	require_matches(options->operands);
	require_matches(options->excluded);
	if (matrix.count == 0 && !as_root && !(options->privileges >> PRIVILEGE_CALLER & 1))
		usage_error(
			"only root has unprivileged cells; an ordinary user's are those of the caller");
	if (matrix.count == 0)
		usage_error("the filters leave no cell; see \"perfcheck list -v\"");
	matrix.cells = allocate(matrix.count, sizeof(*matrix.cells));
	choose(matrix.cells, filters, as_root);
	for_each_item(pattern, options->required)
		require_cells(&matrix, filters, pattern);
	return matrix;
}

void matrix_free(struct matrix *matrix)
{
	for (size_t i = 0; i < matrix->count; i++)
		json_decref(matrix->cells[i].transcript);
	free(matrix->cells);
}
