// Runs the tool on many functions of one op each, and compares the constants that it prints.
#pragma once

#include "tests/mpfr/formats.h"

typedef struct {
  long cases, folds, failures;
} Tally;

void start_trials(const char *tool);

// `body` defines %r, of type `type`, which is `format` or else an integer type. It must fold to `expected`,
// or stay if that is NULL.
void add_trial(const char *body, const char *type, const Format *format, mpfr_srcptr expected);

// Of the trials since the last call.
Tally finish_trials(void);
