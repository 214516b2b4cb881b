/* Cells, grouped by what they show that a person can do. */
#pragma once

#include "reports/document.h"
#include "reports/report.h"

/* One item for each ability of which @report has a cell. */
json_t *abilities_list(const struct report *report);
