// The public API, through its header alone.
#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <wavefold.h>

#include "tests/check.h"

static const char *const texts[] = {
    "func.func @f(%x: i8) -> i8 { %0 = arith.constant 0 : i8 %1 = arith.addi %0, %x : i8 return %1 : i8 }",
    "func.func @f(%x: i16) -> i16 { return %x : i16 }",
    "\xEF\xBB\xBF\r\n  func.func @f(%y: i8) -> i8 {\r\n return %y : i8\r\n}\r\n",
};
enum { TEXTS = sizeof texts / sizeof *texts };

static const char folded[] = "module {\n  func.func @f(%arg0: i8) -> i8 {\n    return %arg0 : i8\n  }\n}\n\n";

static WavefoldBatch *read_texts(void) {
  WavefoldBatch *batch = wavefold_batch_create(NULL, NULL);
  for (size_t i = 0; i < TEXTS; i++) CHECK(wavefold_batch_read(batch, texts[i], strlen(texts[i]), NULL));
  return batch;
}

static void *use_resident_batch(void *pipeline) {
  WavefoldBatch *batch = read_texts();
  size_t firsts[TEXTS], length = 0;
  CHECK(wavefold_batch_dedup(batch, firsts, NULL) && firsts[0] == 0 && firsts[1] == 1 && firsts[2] == 2);

  WavefoldFeatures features[TEXTS];
  CHECK(wavefold_batch_run(batch, pipeline, NULL));
  CHECK(wavefold_batch_dedup(batch, firsts, NULL) && firsts[1] == 1 && firsts[2] == 0);
  CHECK(wavefold_batch_fingerprint(batch, features, NULL) && features[0].ops == 2);
  CHECK(strlen(features[0].fingerprint) == 32 && !strcmp(features[0].fingerprint, features[2].fingerprint));
  CHECK(strcmp(features[0].fingerprint, features[1].fingerprint) != 0);
  CHECK(!strcmp(wavefold_batch_print(batch, 0, &length, NULL), folded) && length == strlen(folded));
  wavefold_batch_destroy(batch);
  return NULL;
}

static void check_threads(void) {
  WavefoldPipeline *pipeline = wavefold_pipeline_create("canonicalize", NULL);
  CHECK(wavefold_pipeline_add(pipeline, "cse", NULL, NULL));
  pthread_t threads[8];
  for (size_t i = 0; i < 8; i++) CHECK(!pthread_create(&threads[i], NULL, use_resident_batch, pipeline));
  for (size_t i = 0; i < 8; i++) pthread_join(threads[i], NULL);
  wavefold_pipeline_destroy(pipeline);
}

// Enough text for several threads, with all that must be copied between their contexts.
static void check_many_texts(void) {
  enum { COUNT = 48, LINES = 1500 };
  static char storage[COUNT][LINES * 80];
  WavefoldText many[COUNT];
  for (int i = 0; i < COUNT; i++) {
    char *at = storage[i];
    at += sprintf(at, "#a = #my.a<%d>\nfunc.func @f(%%v0: i32 loc(\"a\":1:2)) {\n", i % 5);
    for (int line = 0; line < LINES; line++)
      at += sprintf(at, "  %%v%d = arith.%s %%v%d, %%v%d {some.attribute = #a} : i32\n", line + 1,
                    line % 7 ? "addi" : "andi", line, line);
    at += sprintf(at, "  my.use %%v%d\n  return\n}\n{-# external_resources: {} #-}", LINES - i % 2);
    many[i] = (WavefoldText){storage[i], (size_t)(at - storage[i])};
  }
  WavefoldPipeline *pipeline = wavefold_pipeline_create("canonicalize,cse", NULL);
  WavefoldBatch *alone =
                    wavefold_batch_create(&(WavefoldOptions){.threads = 1, .keep_locations = true}, NULL),
                *shared =
                    wavefold_batch_create(&(WavefoldOptions){.threads = 3, .keep_locations = true}, NULL);
  for (int i = 0; i < COUNT; i++) CHECK(wavefold_batch_read(alone, many[i].text, many[i].length, NULL));
  CHECK(wavefold_batch_read_all(shared, many, COUNT, NULL, NULL));
  CHECK(wavefold_batch_run(alone, pipeline, NULL) && wavefold_batch_run(shared, pipeline, NULL));
  size_t firsts[COUNT], failed = 0;
  CHECK(wavefold_batch_dedup(shared, firsts, NULL));
  const WavefoldText *printed = wavefold_batch_print_all(shared, NULL);
  for (size_t i = 0; i < COUNT; i++)
    CHECK(firsts[i] == i % 10 && strlen(printed[i].text) == printed[i].length &&
          !strcmp(printed[i].text, wavefold_batch_print(alone, i, NULL, NULL)));

  WavefoldError error;
  many[20].length = many[21].length = 40;
  CHECK(!wavefold_batch_read_all(shared, many, COUNT, &failed, &error) && failed == 20 && error.line == 2);
  CHECK(wavefold_batch_size(shared) == COUNT);
  wavefold_batch_destroy(alone);
  wavefold_batch_destroy(shared);
  wavefold_pipeline_destroy(pipeline);
}

// The batch is on the device before and after the passes that the host runs, and loses a function to them.
static void check_module_passes(void) {
  const char *calling = "func.func private @g(%x: i8) -> i8 { return %x : i8 }\n"
                        "func.func @f(%x: i8) -> i8 { %0 = call @g(%x) : (i8) -> i8 return %0 : i8 }";
  const char *const pipelines[] = {"cse", "inline,symbol-dce", "canonicalize"};
  WavefoldBatch *batch = wavefold_batch_create(&(WavefoldOptions){.device = WAVEFOLD_DEVICE_EMULATE32}, NULL);
  CHECK(wavefold_batch_read(batch, calling, strlen(calling), NULL));
  CHECK(wavefold_batch_read(batch, texts[0], strlen(texts[0]), NULL));
  for (size_t i = 0; i < sizeof pipelines / sizeof *pipelines; i++) {
    WavefoldPipeline *pipeline = wavefold_pipeline_create(pipelines[i], NULL);
    CHECK(pipeline && wavefold_batch_run(batch, pipeline, NULL));
    wavefold_pipeline_destroy(pipeline);
  }
  size_t firsts[2];
  CHECK(wavefold_batch_dedup(batch, firsts, NULL) && firsts[1] == 0);
  CHECK(!strcmp(wavefold_batch_print(batch, 0, NULL, NULL), folded));
  wavefold_batch_destroy(batch);
}

static void check_errors(void) {
  WavefoldError error;
  CHECK(!wavefold_pipeline_create("cse,sccp", &error) && error.code == WAVEFOLD_ERROR_INPUT);
  CHECK(strstr(error.message, "unknown pass 'sccp'"));

  WavefoldBatch *batch = read_texts();
  const char *bad = "func.func @f() -> i8 {\n  return %x : i8\n}";
  CHECK(!wavefold_batch_read(batch, bad, strlen(bad), &error) && error.line == 2 && error.column == 10);
  CHECK(wavefold_batch_size(batch) == TEXTS && !wavefold_batch_print(batch, TEXTS, NULL, &error));

  WavefoldPipeline *strict =
      wavefold_pipeline_create("canonicalize{max-iterations=1 test-convergence}", NULL);
  CHECK(!wavefold_batch_run(batch, strict, &error) && strstr(error.message, "module 0: ") && error.line == 1);
  CHECK(strstr(wavefold_batch_print(batch, 0, NULL, &error), "arith.addi") && error.code == WAVEFOLD_OK);
  wavefold_pipeline_destroy(strict);
  wavefold_batch_destroy(batch);

  WavefoldDialects *dialects = wavefold_dialects_create(NULL);
  CHECK(!wavefold_dialects_load(dialects, "/dev/null/absent", &error) && error.code == WAVEFOLD_ERROR_SYSTEM);
  wavefold_dialects_destroy(dialects);
}

static int refuse_output(void *user, const char *text, size_t length) { return EPIPE; }

static void count_diagnostic(void *user, const WavefoldDiagnostic *diagnostic) {
  *(int *)user += !strcmp(diagnostic->path, "/dev/null/absent");
}

static void check_job(void) {
  int diagnostics = 0, cancel = 0;
  WavefoldJob job = {.inputs = (const char *[]){"/dev/null/absent", "/dev/null"},
                     .input_count = 2,
                     .callbacks = {.diagnostic = count_diagnostic, .user = &diagnostics, .cancel = &cancel}};
  WavefoldSummary summary;
  WavefoldError error;
  CHECK(wavefold_run_job(&job, &summary, &error) && diagnostics == 1);
  CHECK(summary.files == 2 && summary.modules == 1 && summary.failures == 1);
  job.callbacks.output = refuse_output;
  CHECK(!wavefold_run_job(&job, NULL, &error) && strstr(error.message, strerror(EPIPE)));
  cancel = 1;
  CHECK(!wavefold_run_job(&job, NULL, &error) && strstr(error.message, "cancelled"));
}

int main(void) {
  check_threads();
  check_module_passes();
  check_errors();
  check_many_texts();
  check_job();
  return 0;
}
