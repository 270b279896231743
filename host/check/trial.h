// Builds the functions of a sketch, runs one rule on each, and compares them before and after.
#pragma once

#include "host/check/evaluate.h"
#include "host/check/samples.h"
#include "host/check/sketch.h"
#include "host/text/module.h"

// Work is counted in inputs. Building and rewriting a function takes as long as this many.
enum { COST_OF_FUNCTION = 40 };

// What has been seen of one variant.
typedef struct {
  uint64_t inputs;
  uint32_t least_firing_width,
      least_defined_width; // Of the sketches on which it fired, and gave a value; or 0.
  bool is_wrong;
  Buffer reason; // Why it is wrong, or else why some function could not be run; or empty.
  Buffer counterexample;
} Findings;

// Starts zeroed but for `meanings.context`, whose table has only the rule to try.
typedef struct {
  Meanings meanings;
  const Variant *variant;
  Sketch sketch;
  Sampler sampler;
  Findings findings;

  Module module;
  Buffer text;
  Code before, after;
  Evaluation old_run, new_run;
} Trial;

// Of trying all holes and inputs of the sketch. It saturates.
uint64_t exhaustive_cost(const Pool *pool, const Sketch *sketch);

// Tries everything if the budget allows, and otherwise samples. Stops at the first fault.
void try_sketch(Trial *trial, uint64_t budget);

void free_trial(Trial *trial);

// For counterexample.c: makes the function of the sketch as its holes are now filled, in the context's
// workspace, and gives its root op; and applies the rule to that.
Node build_function(Trial *trial);
bool apply_rule(Trial *trial, Node root);

// Records the function, and unless `comparison` is a refinement the last input and its results.
void record_counterexample(Trial *trial, Comparison comparison, uint32_t index_width);
