#include "reports/bundle.h"

#include "reports/memory.h"
#include "reports/printable.h"

#include <archive.h>
#include <archive_entry.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define FOLDER "perfcheck-bundle/"

void bundle_begin(struct bundle *bundle, FILE *out)
{
	*bundle = (struct bundle){ .archive = allocated(archive_write_new()),
				   .manifest = json_pack("{s:i, s:[], s:[]}", "bundle", 1, "files",
							 "left_out") };
	bundle->failed = archive_write_add_filter_gzip(bundle->archive) ||
			 archive_write_set_format_pax_restricted(bundle->archive) ||
			 archive_write_set_bytes_in_last_block(bundle->archive, 1) ||
			 archive_write_open_FILE(bundle->archive, out);
}

/* An entry names no owner. */
static void write_entry(struct bundle *bundle, struct attachment file)
{
	struct archive_entry *entry = allocated(archive_entry_new());
	char *path = printable_copy(FOLDER "%s", file.name);

	archive_entry_set_pathname(entry, path);
	archive_entry_set_mode(entry, AE_IFREG | (file.executable ? 0755 : 0644));
	archive_entry_set_size(entry, (la_int64_t)file.size);
	archive_entry_set_mtime(entry, time(NULL), 0);
	bundle->failed |= archive_write_header(bundle->archive, entry) ||
			  archive_write_data(bundle->archive, file.data, file.size) < 0;
	archive_entry_free(entry);
	free(path);
}

void bundle_add(struct bundle *bundle, struct attachment file)
{
	json_array_append_new(json_object_get(bundle->manifest, "files"),
			      json_pack("{s:s, s:I, s:s}", "name", file.name, "size",
					(json_int_t)file.size, "about", file.about));
	write_entry(bundle, file);
}

void bundle_leave_out(struct bundle *bundle, const char *name, const char *why)
{
	json_array_append_new(json_object_get(bundle->manifest, "left_out"),
			      json_pack("{s:s, s:s}", "name", name, "why", why));
}

bool bundle_end(struct bundle *bundle)
{
	char *manifest = allocated(json_dumps(bundle->manifest, JSON_INDENT(2)));

	write_entry(bundle, (struct attachment){ "manifest.json", .data = manifest,
						 .size = strlen(manifest) });
	bundle->failed |= archive_write_close(bundle->archive) != ARCHIVE_OK;
	archive_write_free(bundle->archive);
	json_decref(bundle->manifest);
	free(manifest);
	return !bundle->failed;
}
