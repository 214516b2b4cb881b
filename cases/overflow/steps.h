/* Hearing of overflows: by signal, and by poll(2). And waiting for those of a clock. */
#pragma once

#include "cases/ring/steps.h"

#include <signal.h>

/*
 * The kernel signals and wakes from an irq_work, which on some machines waits for the next tick.
 * So what is due is waited for, and two signals that are due together may come as one.
 */
enum { NO_WAIT = 0, UNTIL_DUE_MS = 3000 };
enum { NS_PER_S = 1000000000 };

/* Has its overflows queue a signal for the caller. */
void ask_for_signals(struct check *c, const struct event *event);
/* False if none comes. */
bool take_overflow_signal(siginfo_t *info, int timeout_ms);

/* What poll(2) says. Asking clears POLLIN. */
int poll_event(struct check *c, const struct event *event, int timeout_ms);
/* A reader asleep on the event: an epoll set, which looks again only after a real wake-up. */
int add_sleeper(struct check *c, const struct event *event);
/* What it woke up to, or 0. */
int sleeper_events(struct check *c, int sleeper, int timeout_ms);

/* @ns, or so many of the timers' own @steps if that is longer: without fine timers, a step is a
 * tick. */
uint64_t timer_span(uint64_t ns, unsigned int steps);
/*
 * Spins until a timer of @ns expires. A timer may be late by any amount, but those of one CPU
 * expire in order. So if the caller never left its CPU, which is what this returns, a clock event
 * of its own has lost @ns of its period, or else has overflowed.
 */
bool spin_past_timer(struct check *c, uint64_t ns);
/* Empties the ring of a clock with this @period, and counts its samples. Skips if it was throttled.
 */
size_t take_clock_samples(struct check *c, struct event *clock, uint64_t period);
