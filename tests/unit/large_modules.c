// A batch shares a large module among its threads, and nothing may show that.
#include "host/api/large_modules.h"

#include "host/engine/contexts.h"
#include "tests/check.h"

enum { FUNCTIONS = 120, THREADS = 3 };

// Calls and aliases reach from chunk to chunk. `middle` comes after half of the functions.
static Buffer large_text(const char *before, const char *middle, const char *after) {
  Buffer text = {0};
  for (int i = 0; i < 7; i++) buffer_format(&text, "#m%d = affine_map<()[s0] -> (s0 * %d)>\n", i, 9 - i);
  buffer_format(&text, "#mine = #my.attribute<#m3>\n%s", before);
  for (int i = 0; i < FUNCTIONS; i++)
    buffer_format(&text,
                  "%sfunc.func @f%d(%%x: index) -> index attributes {a = #mine} {\n"
                  "  %%0 = affine.apply #m%d()[%%x]\n  %%1 = arith.andi %%0, %%0 : index\n"
                  "  %%2 = func.call @f%d(%%1) : (index) -> index\n  return %%2 : index\n}\n",
                  i == FUNCTIONS / 2 ? middle : "", i, i % 7, (i + 50) % FUNCTIONS);
  buffer_format(&text, "%s", after);
  return text;
}

static void check_sharing(Buffer text, bool is_shared) {
  SharedWork threads = {.threads = THREADS, .context = create_context()};
  const WavefoldOptions options = {0};
  Module module = {0};
  Buffer printed = {0};
  CHECK(is_worth_sharing(&threads, text.length, text.length) &&
        !is_worth_sharing(&threads, text.length, text.length * THREADS));
  CHECK(read_in_chunks(&threads, &options, text_span(text.at, text.length), &module) == is_shared);
  CHECK(!is_shared || print_in_chunks(&threads, &options, &module, &printed));
  buffer_free(&printed);
  free_module(&module);
  destroy_context(threads.context);
}

// All that a caller can see.
static Buffer outcome_of(Buffer text, uint32_t threads) {
  const char *small = "func.func private @small()";
  const WavefoldText texts[] = {{small, strlen(small)}, {text.at, text.length}};
  WavefoldBatch *batch = wavefold_batch_create(&(WavefoldOptions){.threads = threads}, NULL);
  WavefoldPipeline *pipeline = wavefold_pipeline_create("canonicalize,cse,symbol-dce", NULL);
  WavefoldError error = {0};
  WavefoldFeatures features[2];
  Buffer seen = {0};
  size_t failed = 0;
  if (wavefold_batch_read_all(batch, texts, 2, &failed, &error)) {
    CHECK(wavefold_batch_run(batch, pipeline, NULL) && wavefold_batch_fingerprint(batch, features, NULL));
    buffer_append(&seen, &features[1].fingerprint, sizeof features[1].fingerprint);
    buffer_format(&seen, "%s", wavefold_batch_print_all(batch, NULL)[1].text);
    buffer_format(&seen, "%s", wavefold_batch_print(batch, 1, NULL, NULL));
    wavefold_batch_warning(batch, 0, &error);
  }
  buffer_format(&seen, "%zu:%u:%u: %s", failed, error.line, error.column, error.message);
  wavefold_pipeline_destroy(pipeline);
  wavefold_batch_destroy(batch);
  return seen;
}

static void check_text(Buffer text, bool is_shared, const char *ending) {
  check_sharing(text, is_shared);
  Buffer alone = outcome_of(text, 1), shared = outcome_of(text, THREADS);
  CHECK(alone.length == shared.length && !memcmp(alone.at, shared.at, alone.length));
  CHECK(memmem(shared.at, shared.length, ending, strlen(ending)));
  buffer_free(&alone);
  buffer_free(&shared);
  buffer_free(&text);
}

int main(void) {
  setenv("WAVEFOLD_CHUNK_BYTES", "256", true);
  check_text(large_text("", "", ""), true, "2:0:0: ");
  check_text(
      large_text("module @named attributes {my.a = #m6} {\n", "", "}\n{-#\n  external_resources: {}\n#-}\n"),
      true, "module @named");
  check_text(large_text("", "func.func @g() {\n  arith.lacking\n  return\n}\n", ""), true, "2:370:3: ");
  check_text(large_text("my.func @first {\n  %0 = my.value : i32\n  my.use %0 : i32\n}\n", "", ""), true,
             "my.use %0");
  check_text(large_text("", "memref.global constant @g : memref<1xi32> = dense<7>\n", ""), false,
             "memref.global");
  check_text(large_text("", "%v = \"my.value\"() : () -> i32\n", "\"my.use\"(%v) : (i32) -> ()\n"), false,
             "my.use");
  check_text(large_text("", "func.func private @f0()\n", ""), false, "1:369:1: redefinition of symbol '@f0'");
  return 0;
}
