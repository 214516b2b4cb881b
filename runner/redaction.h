/* Masking this machine's secrets wherever results and reports have free text. */
#pragma once

#include "reports/report.h"

json_t *redaction_of_result(struct result result);
/* For a stored report, which another user or an older release may have made. */
void redaction_again(struct report *report);
