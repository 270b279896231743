// A module that is read can be rewritten, to the same text on every device, and that text reads back as it
// is.
#include "tests/fuzz/fuzz.h"

static const char *const pipelines[] = {
    "canonicalize,cse",
    "canonicalize",
    "cse,canonicalize{region-simplify=aggressive}",
    "canonicalize,cse",
    "",
};

// Empty if the input is refused.
static Text rewritten(WavefoldOptions options, const char *pipeline, Text input) {
  WavefoldBatch *batch = create_batch(options);
  if (!read_text(batch, input)) return text_of("");
  rewrite(batch, pipeline);
  WavefoldFeatures features;
  WavefoldError error;
  if (!wavefold_batch_fingerprint(batch, &features, &error)) found("no fingerprint", error.message);
  return print_text_of(batch, 0);
}

void fuzz(Text input, uint32_t choices) {
  WavefoldOptions options = {.print_generic = choices % 4 == 1, .keep_locations = choices % 7 == 1};
  const char *pipeline = pipelines[choices % COUNT_OF(pipelines)];
  Text output = rewritten(options, pipeline, input);
  if (!output.length) return;
  expect_stable(options, output);
  if (choices % 9) return;
  options.device = WAVEFOLD_DEVICE_EMULATE32;
  expect_same("the CPU and the emulated GPU disagree", output, rewritten(options, pipeline, input));
}
