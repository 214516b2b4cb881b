/*
 * The record of a run that is under way, one JSON object a line:
 *
 *   {"format": 1, "partial": true, "host": {...}, "cells": [...]}
 *   {"started": CELL}
 *   {"result": {...}, "causes": {...}, "ms": N}     a later one for the same cell replaces it
 */
#pragma once

#include "reports/report.h"

bool partial_is_heading(const json_t *json);

/* From the first line and the text of the others, an unfinished report's JSON; or NULL. */
json_t *partial_assemble(json_t *heading, const char *lines, size_t size,
			 char error[REPORT_ERROR_SIZE]);
