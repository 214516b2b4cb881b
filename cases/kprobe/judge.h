/* How kprobes go wrong. */
#pragma once

#include "cases/check.h"

extern const struct cause kprobe_wrong, kprobe_bookkeeping, kprobe_entry_refused;
