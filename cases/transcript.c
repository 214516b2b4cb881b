#include "cases/transcript.h"

#include "probes/text.h"

#include <string.h>

enum { LINES_KEPT = 24, LINE_KEPT = 240 };

static void add_line(struct transcript *transcript, const char *start, const char *text,
		     size_t length)
{
	char folder[PATH_MAX], *line = FORMAT("%.*s", (int)length, text), *found;

	while (getcwd(folder, sizeof(folder)) && folder[1] && (found = strstr(line, folder))) {
		*found = '.';
		memmove(found + 1, found + strlen(folder), strlen(found + strlen(folder)) + 1);
	}
	TEXT_ADD(transcript->text, "%s%.*s\n", start, LINE_KEPT, line);
}

static void add_lines(struct transcript *transcript, const char *text)
{
	size_t count = 0;

	for (; text && *(text += strspn(text, "\n")); text += strcspn(text, "\n"))
		if (count++ < LINES_KEPT)
			add_line(transcript, "  ", text, strcspn(text, "\n"));
	if (count > LINES_KEPT)
		TEXT_ADD(transcript->text, "  (%zu more lines)\n", count - LINES_KEPT);
}

void transcript_command(struct transcript *transcript, const struct perf_call *call)
{
	char line[PATH_MAX] = "";

	if (!transcript)
		return;
	if (call->setting)
		TEXT_ADD(line, "%s ", call->setting);
	for_each_item(word, call->launcher)
		TEXT_ADD(line, "%s ", word);
	TEXT_ADD(line, "perf");
	for (size_t i = 0; i < call->count; i++)
		TEXT_ADD(line, " %s", call->arguments[i]);
	add_line(transcript, "$ ", line, strlen(line));
}

void transcript_output(struct transcript *transcript, const struct output *output)
{
	if (!transcript)
		return;
	/* A recording holds sampled memory, which no report may. */
	if (output->out && strlen(output->out) < output->out_size)
		TEXT_ADD(transcript->text, "  (%zu bytes of binary data)\n", output->out_size);
	else
		add_lines(transcript, output->out);
	add_lines(transcript, output->err);
	if (output->status)
		TEXT_ADD(transcript->text, "  (%s)\n", process_ending(output->status));
}

void transcript_file(struct transcript *transcript, const char *name, const char *text)
{
	if (!transcript)
		return;
	TEXT_ADD(transcript->text, "$ cat %s\n", name);
	add_lines(transcript, text);
}
