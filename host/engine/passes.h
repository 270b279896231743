// The passes that users can name, and pipelines of them.
#pragma once

#include "host/include/wavefold.h"
#include "host/text/module.h"

enum { MAX_ANCHORS = 32 };

// One level of nesting in a pipeline: the ops of this name directly in those of the parent anchor. Anchor 0
// is the top-level module.
typedef struct {
  uint32_t parent;
  char name[64]; // `any` matches every unit.
} Anchor;

// Starts zeroed.
struct WavefoldPipeline {
  Pipeline pipeline;
  const WavefoldDialects *dialects; // Whose rules the options of passes may name, or NULL.
  Anchor anchors[MAX_ANCHORS];
  uint32_t last_anchor;
  Buffer scratch;
};

// Each of these fails with FAILURE_INPUT on an unknown pass or option.
void parse_pipeline(WavefoldPipeline *pipeline, const char *text);
void add_named_pass(WavefoldPipeline *pipeline, uint32_t anchor, Text name, Text options);

// As a pipeline spells it. Users must be able to name the pass.
const char *pass_name(PassKind kind);

// Appends a pass with the default options, which runs on every unit.
Pass *add_pass(WavefoldPipeline *pipeline, PassKind kind);

// `to` must be zeroed.
void copy_pipeline(WavefoldPipeline *to, const WavefoldPipeline *from);
void free_pipeline(WavefoldPipeline *pipeline);

// Sets the `anchors` of each unit.
void assign_anchors(Context *context, const WavefoldPipeline *pipeline, Module *module);

// Takes from `rest` up to the first of the separators outside quotes and brackets, and skips that.
Text take_item(Text *rest, const char *separators);
