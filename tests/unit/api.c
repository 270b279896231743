// The public API, through its header alone.
#include <errno.h>
#include <pthread.h>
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

static void check_errors(void) {
  WavefoldError error;
  CHECK(!wavefold_pipeline_create("cse,inline", &error) && error.code == WAVEFOLD_ERROR_INPUT);
  CHECK(strstr(error.message, "unknown pass 'inline'"));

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
  check_errors();
  check_job();
  return 0;
}
