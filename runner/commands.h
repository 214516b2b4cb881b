/* Each returns the program's exit status. */
#pragma once

#include "runner/options.h"

int command_run(const struct options *options);
int command_boot(const struct options *options);
int command_report(const struct options *options);
int command_compare(const struct options *options);
int command_bundle(const struct options *options);
int command_fix(const struct options *options);
int command_why(const struct options *options);
int command_list(const struct options *options);
int command_explain(const struct options *options);
