// Helpers for every benchmark. Like all helpers in this folder, they end the program if anything fails.
#pragma once

#include "api/base/clock.h"

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

_Noreturn void die(const char *what, const char *why);

// Returns zeroed memory.
void *allocate(size_t count, size_t size);

// A stream that fills `*text`. Once the stream is closed, the caller owns the text.
FILE *text_open(char **text);

// Starts a Markdown table. `columns` has a bar between each two, and all but the first are aligned right.
void print_heading(const char *columns);

// These advance a seeded series, which is the same on every machine.
double random_between(uint64_t *state, double low, double high);
int random_below(uint64_t *state, int count);

// Sorts the values in place. A share of 0.5 gives the median.
double quantile(double *values, int count, double share);
