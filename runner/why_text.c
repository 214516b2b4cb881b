#include "runner/why_text.h"

#include "cases/causes/causes.h"
#include "cases/diagnosis/diagnosis.h"
#include "cases/diagnosis/replay.h"
#include "probes/attr.h"
#include "probes/gate.h"
#include "probes/process.h"
#include "reports/memory.h"
#include "runner/facts.h"
#include "runner/secrets.h"

#include <string.h>

/* A refusal, with those that differ from it only in ways that do not bear on its cause. */
struct story {
	const struct refused_call *refused;
	enum effect effect;
	const struct request *instead;
	struct outcome outcome;
	size_t times;
};

/* Each cause's fixes are shown once, at the end. */
struct causes_seen {
	const struct cause *at[4 * MAX_REASONS];
	size_t count;
};

static bool is_same_story(const struct story *a, const struct story *b)
{
	const struct perf_event_attr *one = &a->refused->request.attr,
				     *other = &b->refused->request.attr;

	if (a->effect != b->effect || a->refused->call != b->refused->call ||
	    one->type != other->type || one->config != other->config)
		return false;
	/* A later try has some of the first one's causes, and never others. */
	for (size_t i = 0; i < b->outcome.cause_count; i++) {
		size_t j = 0;

		while (j < a->outcome.cause_count && a->outcome.causes[j] != b->outcome.causes[i])
			j++;
		if (j == a->outcome.cause_count)
			return false;
	}
	return true;
}

static size_t gather(const struct call_log *log, bool verbose, struct story *stories,
		     size_t *harmless)
{
	size_t count = 0;

	for (const struct refused_call *refused = log->refused;
	     refused < log->refused + log->refused_count; refused++) {
		struct story *story = &stories[count], *same = stories;

		*story = (struct story){ .refused = refused };
		story->effect = refusal_effect(log, refused, &story->instead);
		if (story->effect == EFFECT_NONE && refusal_is_of_file(refused))
			continue;
		*harmless += story->effect == EFFECT_NONE ? refused->times : 0;
		if (story->effect == EFFECT_NONE && !verbose)
			continue;
		if (!refused->was_stripped)
			story->outcome = refusal_diagnose(log, refused);
		while (same < story && !is_same_story(same, story))
			same++;
		same->times += refused->times;
		count += same == story;
	}
	return count;
}

static const char *target_of(const struct request *request)
{
	if (request->flags & PERF_FLAG_PID_CGROUP)
		return "a cgroup";
	if (request->pid < 0)
		return "whole CPUs";
	return request->pid ? "a process" : "itself";
}

static void tell_downgrade(const struct page *page, const struct request *wanted,
			   const struct request *got)
{
	const struct perf_event_attr *attr = &got->attr;
	const bool user_only = attr->exclude_kernel > wanted->attr.exclude_kernel;
	const bool never_in_user = attr->type == PERF_TYPE_SOFTWARE &&
				   (attr->config == PERF_COUNT_SW_CONTEXT_SWITCHES ||
				    attr->config == PERF_COUNT_SW_CPU_MIGRATIONS ||
				    attr->config == PERF_COUNT_SW_CGROUP_SWITCHES);
	char name[96];

	page_field(page, "Instead", "%s%s, on %s.%s", attr_event_name(attr, name, sizeof(name)),
		   user_only ? " in user code only" : "", target_of(got),
		   user_only && never_in_user ?
			   " That event happens only in the kernel, so it counts 0." :
			   "");
}

static void tell_causes(const struct page *page, const struct outcome *outcome,
			struct causes_seen *seen)
{
	for (size_t i = 0; i < outcome->cause_count; i++) {
		size_t j = 0;

		page_field(page, i ? "Also" : "Cause", "%s: %s", outcome->causes[i]->id,
			   CLEAN(outcome->evidence[i]));
		while (j < seen->count && seen->at[j] != outcome->causes[i])
			j++;
		if (j == seen->count && j < ARRAY_SIZE(seen->at))
			seen->at[seen->count++] = outcome->causes[i];
	}
}

static void tell_story(const struct page *page, const struct story *story, struct causes_seen *seen)
{
	static const struct {
		const char *word;
		enum style style;
	} effects[] = {
		[EFFECT_STOPPED] = { "STOPPED", STYLE_RED },
		[EFFECT_DOWNGRADED] = { "DOWNGRADED", STYLE_YELLOW },
		[EFFECT_DROPPED] = { "LEFT OUT", STYLE_YELLOW },
		[EFFECT_NONE] = { "harmless", STYLE_DIM },
	};
	const struct refused_call *refused = story->refused;
	const bool of_file = refusal_is_of_file(refused);
	char text[EVIDENCE_SIZE];

	putc('\n', page->out);
	page_word(page, effects[story->effect].style, effects[story->effect].word, 0);
	page_paragraph(page, " ", "%s",
		       CLEAN(of_file ?
				     refused->path :
				     attr_event_name(&refused->request.attr, text, sizeof(text))));
	page_field(page, "Call", "%s by %s%s%s: %s%s", refused->call,
		   refused->compat ? "32-bit " : "",
		   refused->program[0] ? CLEAN(refused->program) : "the command",
		   of_file ? " in tracefs" : FORMAT(" on %s", target_of(&refused->request)),
		   refused->signal ? "killed by SIGSYS" : errno_name(refused->error),
		   story->times > 1 ? FORMAT(" (the first of %zu tries)", story->times) : "");
	if (!of_file)
		page_field(page, "Asked", "%s",
			   CLEAN(attr_describe(&refused->request.attr, text, sizeof(text))));
	if (story->effect == EFFECT_DOWNGRADED)
		tell_downgrade(page, &refused->request, story->instead);
	if (refused->was_stripped)
		page_field(page, "Cause", "perhaps only that it was watched; see below.");
	tell_causes(page, &story->outcome, seen);
}

static void tell_fixes(const struct page *page, const struct causes_seen *seen)
{
	json_t *host = seen->count ? facts_gather(NULL) : NULL;

	for (size_t i = 0; i < seen->count; i++) {
		const struct cause cause = cause_fitted(seen->at[i], host);

		putc('\n', page->out);
		page_word(page, STYLE_BOLD, cause.id, 0);
		fprintf(page->out, " (%s)\n", layer_names[cause.layer]);
		page_paragraph(page, "  ", "%s", cause.summary);
		page_fixes(page, &cause);
	}
	json_decref(host);
}

static const char *plural(size_t count)
{
	return count == 1 ? "" : "s";
}

/* perf does this unasked, and with no refusal, when it can tell that it may not do more. */
static bool left_out_kernel(const struct call_log *log)
{
	for (size_t i = 0; i < log->opened_count; i++)
		if (!log->opened[i].discarded && !log->opened[i].request.attr.exclude_kernel)
			return false;
	return log->opened_count > 0;
}

static void tell_summary(const struct page *page, const struct call_log *log, size_t harmful,
			 size_t harmless)
{
	const int status = log->watcher.status;
	const char *ending =
		status ? FORMAT(" The command ended with %s.", process_ending(status)) : "";
	const char *probing =
		harmless ?
			FORMAT(" %zu refused call%s only tested for features or had no effect; -v shows why.",
			       harmless, plural(harmless)) :
			"";

	putc('\n', page->out);
	if (harmful)
		page_paragraph(page, "perfcheck: ", "%zu refusal%s mattered.%s%s", harmful,
			       plural(harmful), probing, ending);
	else if (log->opened_count)
		page_paragraph(
			page, "perfcheck: ",
			"All was well: %zu event%s opened, and nothing that was needed was refused.%s%s",
			log->opened_count, plural(log->opened_count), probing, ending);
	else
		page_paragraph(page, "perfcheck: ",
			       "The command opened no perf event, and no refusal stopped it.%s%s",
			       probing, ending);
	if (left_out_kernel(log) && !status)
		page_paragraph(page, "perfcheck: ", "Every event was for user code only.");
	if (log->refused_dropped)
		page_paragraph(page, "perfcheck: ", "%zu more refusals were not kept.",
			       log->refused_dropped);
	if (log->stripped[0])
		page_paragraph(
			page, "perfcheck: ",
			"Watching stripped %s of its set-user-id or file capabilities, which can itself cause refusals. Root can watch it without that.",
			CLEAN(log->stripped));
}

void why_tell(const struct page *page, const struct call_log *log, bool verbose)
{
	struct story *stories AUTO_FREE = allocate(log->refused_count + 1, sizeof(*stories));
	size_t harmless = 0, harmful = 0, count;
	struct causes_seen seen = { 0 };

	count = gather(log, verbose, stories, &harmless);
	for (enum effect effect = EFFECT_STOPPED; effect <= EFFECT_NONE; effect++) {
		for (const struct story *story = stories; story < stories + count; story++) {
			if (story->effect != effect)
				continue;
			tell_story(page, story, &seen);
			harmful += effect != EFFECT_NONE;
		}
	}
	tell_fixes(page, &seen);
	tell_summary(page, log, harmful, harmless);
}

void why_tell_unwatched(const struct page *page, const char *reason)
{
	struct causes_seen seen = { 0 };
	struct outcome outcome = { 0 };

	putc('\n', page->out);
	page_paragraph(page, "perfcheck: ", "The command ran unwatched: %s.", CLEAN(reason));
	/* Whatever stops the call itself stops it for every program. */
	if (!diagnose_gate(&outcome, &PLAIN_REQUEST))
		return;
	fputs("\nNo program can open a perf event here.\n", page->out);
	tell_causes(page, &outcome, &seen);
	tell_fixes(page, &seen);
}
