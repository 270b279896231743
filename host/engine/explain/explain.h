// Traces, and the IR between passes. The module is read and rewritten once more for these, on the CPU and in
// a context of its own, so that the run which gives the results stays as it is.
#pragma once

#include "host/engine/entry.h"
#include "host/engine/passes.h"

static inline bool wants_explanation(WavefoldExplanation what) {
  return what.trace || what.print_before_all || what.print_after_all;
}

typedef struct {
  WavefoldExplanation what;
  const WavefoldOptions *options;
  const WavefoldPipeline *pipeline;
  Text text;           // As read_module needs it.
  ReadOptions reading; // Its `file_name` may be NULL.
} ExplainRequest;

// Appends the text. Gives false, with the reason in `failure`, if the module cannot be read or a pass fails;
// what came before that is appended all the same.
bool explain_module(const ExplainRequest *request, Buffer *out, Failure *failure);
