// Any bytes are loaded as rules or refused, and no rules make the engine fail or write what it cannot read.
#include "host/engine/entry.h"
#include "host/files/source.h"
#include "tests/fuzz/fuzz.h"

static WavefoldDialects dialects;
static Buffer module;

static void read_module_text(void *unused) {
  read_whole_source(&(Source){0}, FUZZ_FOLDER "/many-ops.mlir", &module);
}

static void load(void *text) { add_user_rules(&dialects, *(Text *)text); }

void fuzz(Text input, uint32_t choices) {
  WavefoldError error;
  if (!module.length && !guard(read_module_text, NULL, NULL, &error)) found("no module", error.message);
  free(dialects.rules);
  dialects.rules = NULL;
  Text text = keep(input);
  if (!accepted(guard(load, &text, NULL, &error), &error)) return;
  WavefoldOptions options = {.dialects = &dialects, .print_generic = choices & 1};
  WavefoldBatch *batch = create_batch(options);
  if (!read_text(batch, text_span(module.at, module.length))) found("the module is refused", "");
  // Rules may well undo each other, so the pass stops early.
  rewrite(batch, "canonicalize{max-iterations=2 max-num-rewrites=200}");
  // Most rules do not fire, and so give a text that has been read before.
  static uint64_t last_outputs[2];
  Text output = print_text_of(batch, 0);
  uint64_t hash = hash_bytes(0, output.at, output.length);
  if (hash != last_outputs[options.print_generic]) expect_stable(options, output);
  last_outputs[options.print_generic] = hash;
}
