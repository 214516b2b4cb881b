#include "reports/settings.h"

#include "reports/page.h"

#include <stdlib.h>
#include <string.h>

struct gathering {
	struct capture capture;
	/* What has been written, or is yet to be; each kind has its own use for it. */
	json_t *seen;
};

static void add_kconfig(struct gathering *g, const struct cause *cause, const struct fix *fix)
{
	plan_put_kconfig(g->capture.page.out, cause, g->seen);
}

static void add_once(struct gathering *g, const struct cause *cause, const struct fix *fix)
{
	if (!json_object_get(g->seen, fix->paste))
		page_verbatim(&g->capture.page, "", fix->paste);
	json_object_set_new(g->seen, fix->paste, json_null());
}

/* Where causes want different values, as of perf_event_paranoid, the lowest satisfies them all. */
static void add_sysctl(struct gathering *g, const struct cause *cause, const struct fix *fix)
{
	const json_t *earlier;
	char name[128];
	int value;

	if (sscanf(fix->paste, "sudo sysctl -w %127[a-z_.]=%9d", name, &value) != 2)
		return;
	earlier = json_object_get(g->seen, name);
	if (!earlier || value < json_integer_value(json_array_get(earlier, 0)))
		json_object_set_new(
			g->seen, name,
			json_pack("[i, s, s]", value, cause->id, fix->exposes ?: "nothing."));
}

static void finish_sysctls(struct gathering *g)
{
	const struct page page = { .out = g->capture.page.out, .margin = "# " };
	const char *name, *cause, *exposes;
	json_t *setting;
	int value;

	json_object_foreach(g->seen, name, setting) {
		json_unpack(setting, "[i, s, s]", &value, &cause, &exposes);
		page_paragraph(&page, "", "For %s. It exposes: %s", cause, exposes);
		fprintf(page.out, "%s = %d\n", name, value);
	}
}

static const struct kind {
	const char *title, *usage;
	/* It takes the fixes of this kind whose text starts so. */
	enum fix_kind fix;
	const char *start;
	void (*add)(struct gathering *g, const struct cause *cause, const struct fix *fix);
	void (*finish)(struct gathering *g);
} kinds[SETTINGS_KINDS] = {
	{ "Kernel configuration",
	  "Merge this with scripts/kconfig/merge_config.sh, and build the kernel.", FIX_KCONFIG, "",
	  add_kconfig },
	{ "Sysctls",
	  "Save this as /etc/sysctl.d/60-profiling.conf, and run \"sysctl --system\". It applies to every user; the causes below have narrower ways.",
	  FIX_SYSCTL, "", add_sysctl, finish_sysctls },
	{ "Boot options", "Add these to the kernel's command line.", FIX_CMDLINE, "", add_once },
	{ "Packages", "Install these.", FIX_COMMAND, "Install", add_once },
};

static size_t cells_helped(const struct report *report, const json_t *causes)
{
	size_t count = 0;

	for_each_result(result, report) {
		bool helped = false;

		for (size_t i = 0; i < result->cause_count; i++)
			helped |= json_object_get(causes, result->causes[i]) != NULL;
		count += helped;
	}
	return count;
}

static struct settings gather(const struct kind *kind, const struct report *report,
			      const struct plan *plan)
{
	json_auto_t *seen = json_object(), *causes = json_object();
	struct gathering g = { .seen = seen };

	capture_begin(&g.capture);
	for_each_remedy(remedy, plan) {
		const struct cause cause = report_cause(report, remedy->id);

		/* A cause's further fixes of the same kind are other ways, not more steps. */
		for_each_fix(fix, &cause) {
			if (fix->kind == kind->fix && fix->paste &&
			    strncmp(fix->text, kind->start, strlen(kind->start)) == 0) {
				kind->add(&g, &cause, fix);
				json_object_set_new(causes, cause.id, json_null());
				break;
			}
		}
	}
	if (kind->finish)
		kind->finish(&g);
	return (struct settings){ kind->title, kind->usage, capture_end(&g.capture),
				  cells_helped(report, causes) };
}

static int by_gain(const void *a, const void *b)
{
	const struct settings *left = a, *right = b;

	if (left->cells != right->cells)
		return left->cells > right->cells ? -1 : 1;
	return strcmp(left->title, right->title);
}

void settings_gather(struct settings all[SETTINGS_KINDS], const struct report *report,
		     const struct plan *plan)
{
	for (size_t i = 0; i < SETTINGS_KINDS; i++)
		all[i] = gather(&kinds[i], report, plan);
	qsort(all, SETTINGS_KINDS, sizeof(*all), by_gain);
}
