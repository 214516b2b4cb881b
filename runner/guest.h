/* perfcheck inside a guest of "perfcheck boot". The name that it is run by chooses its role. */
#pragma once

#define GUEST_HOME "/perfcheck"
#define GUEST_INIT GUEST_HOME "/init"
#define GUEST_RUNNER GUEST_HOME "/runner"
#define GUEST_PERF GUEST_HOME "/perf"
/* Loaded in the order of their names. */
#define GUEST_MODULES GUEST_HOME "/modules"
/* JSON: "version", "cells", "runs", "jobs", "timeout_ms" and perhaps "wrapper". */
#define GUEST_ORDER GUEST_HOME "/order"

/* As PID 1: sets the system up, and starts the runner. */
_Noreturn void guest_init(void);
/* Runs the order's cells, and reports on each as it goes. */
int guest_run(void);
