#include "runner/attachments.h"

#include "probes/text.h"
#include "reports/format.h"

#include <string.h>

void attach_capture(struct bundle *bundle, struct capture *capture, const char *name,
		    const char *about)
{
	char *text AUTO_FREE = capture_end(capture);

	bundle_add(bundle,
		   (struct attachment){ name, about, text, capture->size,
					.executable = strcmp(strrchr(name, '.'), ".sh") == 0 });
}

static void attach_rendered(struct bundle *bundle, const struct report *report, renderer *render,
			    const char *name, const char *about)
{
	struct capture capture;

	capture_begin(&capture);
	render(report, &(struct rendering){ .page = capture.page });
	attach_capture(bundle, &capture, name, about);
}

static void render_summary(const struct report *report, const struct rendering *how)
{
	bundle_put_summary(how->page.out, report);
}

static void render_host(const struct report *report, const struct rendering *how)
{
	render_json(&(struct report){ .json = report->host }, how);
}

void attach_report(struct bundle *bundle, const struct report *report)
{
	attach_rendered(bundle, report, render_summary, "summary.txt",
			"The summary, for the body of a mail");
	attach_rendered(bundle, report, render_json, "report.json",
			"The report, for \"perfcheck report\"");
	attach_rendered(bundle, report, render_html, "report.html", "The report, for a browser");
	attach_rendered(bundle, report, render_host, "host.json", "Facts about the machine");
}
