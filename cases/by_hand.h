/*
 * A perf route as a shell script, for someone who has no perfcheck. That of cases/AREA/NAME.c is
 * cases/AREA/NAME.sh, and by_hand.sh comes before each.
 */
#pragma once

#include "cases/registry.h"

#include <stdio.h>

/* Returns false, having written nothing, if the case has none. */
bool by_hand_put(FILE *out, const struct test_case *test, struct axes axes, bool perf_gave_up);
