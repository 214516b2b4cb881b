/* The bring-up checklist: what a person can do on the machine, and what is left to do. */
#pragma once

#include "reports/document.h"
#include "reports/report.h"

void checklist_put(const struct document *document, const struct report *report);
