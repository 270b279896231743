// The passes that look across functions. The host runs them, between the batches of the other passes.
#pragma once

#include "host/engine/batch.h"

// The options of PASS_INLINE.
enum { INLINE_ITERATIONS, INLINE_THRESHOLD, INLINE_CANONICALIZES };

static inline bool is_module_pass(PassKind kind) { return kind == PASS_INLINE || kind == PASS_SYMBOL_DCE; }

static inline bool has_module_pass(const Pipeline *pipeline) {
  for (uint32_t i = 0; i < pipeline->pass_count; i++)
    if (is_module_pass(pipeline->passes[i].kind)) return true;
  return false;
}

// Both allocate in the context's `batch_scratch`. The first takes many modules, so that their functions are
// canonicalized in common batches, on the device of the options.
void inline_functions(Context *context, Module *const *modules, uint32_t count, const Pass *pass,
                      const BatchOptions *options);
void remove_dead_symbols(Context *context, Module *module, const Pass *pass);
