// Counts ops for a job's summary, at far less cost than PASS_MEASURE. The top-level module is not counted.
#pragma once

#include "host/include/wavefold.h"
#include "host/text/module.h"

// How often each unknown op occurs. Starts zeroed.
typedef struct {
  struct NameCount *by_memo; // For the names of one context.
  uint32_t capacity;
  struct json_t *by_name; // For those of earlier contexts.
} Census;

// Gives the ops that are left in a rewritten module.
uint64_t take_census(Census *census, Context *context, const Module *module);

// Must be called before the census moves on to another context.
void settle_census(Census *census, const Context *context);

// Of settled censuses.
void add_census(Census *total, const Census *part);
void summarize_census(const Census *census, WavefoldSummary *summary);

void free_census(Census *census);
