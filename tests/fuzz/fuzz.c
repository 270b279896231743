#include "tests/fuzz/fuzz.h"

#include <ctype.h>
#include <limits.h>
#include <setjmp.h>
#include <stdio.h>

enum { MAX_BATCHES = 8 };

static struct {
  Text input;
  jmp_buf end;
  WavefoldBatch *batches[MAX_BATCHES];
  uint32_t batch_count;
  Arena texts;
} trial;

// Findings are of one kind if their messages start with the same letters.
static uint32_t kind_of_finding(const char *what, const char *detail) {
  enum { COMPARED_LETTERS = 40 };
  uint64_t hash = hash_bytes(0, what, strlen(what));
  for (uint32_t letters = 0; *detail && *detail != '\n' && letters < COMPARED_LETTERS; detail++)
    if (isalpha((unsigned char)*detail)) hash = hash_step(hash, (uint64_t)*detail), letters++;
  return (uint32_t)hash;
}

void found(const char *what, const char *detail) {
  const char *folder = getenv("WAVEFOLD_FINDINGS");
  if (!folder) {
    fprintf(stderr, "finding: %s: %s\n", what, detail);
    abort();
  }
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s/finding-%08x", folder, kind_of_finding(what, detail));
  FILE *file = fopen(path, "wx");
  if (file) {
    fprintf(stderr, "finding: %s: %s: %s\n", path, what, detail);
    fwrite(trial.input.at, 1, trial.input.length, file);
    fclose(file);
  }
  longjmp(trial.end, 1);
}

bool accepted(bool succeeded, const WavefoldError *error) {
  if (!succeeded && (error->code != WAVEFOLD_ERROR_INPUT || !*error->message))
    found("a call failed", error->message);
  return succeeded;
}

WavefoldBatch *create_batch(WavefoldOptions options) {
  WavefoldError error;
  options.threads = 1;
  if (!options.device) options.device = WAVEFOLD_DEVICE_CPU;
  WavefoldBatch *batch = wavefold_batch_create(&options, &error);
  if (!batch) found("no batch", error.message);
  return trial.batches[trial.batch_count++] = batch;
}

Text keep(Text text) {
  char *copy = NEW_ZEROED(&trial.texts, char, text.length + 1);
  copy_bytes(copy, text.at, text.length);
  return text_span(copy, text.length);
}

bool read_text(WavefoldBatch *batch, Text text) {
  WavefoldError error;
  return accepted(wavefold_batch_read(batch, text.at, text.length, &error), &error);
}

Text print_text_of(WavefoldBatch *batch, size_t module) {
  WavefoldError error;
  size_t length = 0;
  const char *text = wavefold_batch_print(batch, module, &length, &error);
  if (!text) found("a module cannot be printed", error.message);
  return keep(text_span(text, length));
}

void rewrite(WavefoldBatch *batch, const char *pipeline) {
  WavefoldError error;
  WavefoldPipeline *passes = wavefold_pipeline_create(pipeline, &error);
  bool done = passes && wavefold_batch_run(batch, passes, &error);
  wavefold_pipeline_destroy(passes);
  if (!done) found("a module cannot be rewritten", error.message);
}

static int line_length(const char *line) { return (int)MINIMUM(strcspn(line, "\n"), 400); }

// Gives where it starts.
static uint32_t first_different_line(Text a, Text b) {
  uint32_t line = 0;
  for (uint32_t i = 0; i < a.length && i < b.length && a.at[i] == b.at[i]; i++)
    if (a.at[i] == '\n') line = i + 1;
  return line;
}

void expect_same(const char *what, Text a, Text b) {
  if (!compare_text(a, b)) return;
  uint32_t line = first_different_line(a, b);
  char lines[1024];
  snprintf(lines, sizeof lines, "\n< %.*s\n> %.*s", line_length(a.at + line), a.at + line,
           line_length(b.at + line), b.at + line);
  found(what, lines);
}

// As in mlir-opt, reading an affine expression simplifies it, and may find more to do each time.
static bool may_simplify(Text text, Text again) {
  const char *line = text.at + first_different_line(text, again);
  return memmem(line, strcspn(line, "\n"), "affine", strlen("affine"));
}

void expect_stable(WavefoldOptions options, Text text) {
  enum { MOST_READINGS = 8 };
  WavefoldBatch *batch = create_batch(options);
  for (size_t reading = 0;; reading++) {
    WavefoldError error;
    if (!wavefold_batch_read(batch, text.at, text.length, &error))
      found("the output is refused", error.message);
    Text again = print_text_of(batch, reading);
    if (!compare_text(text, again)) return;
    if (!may_simplify(text, again) || reading == MOST_READINGS)
      expect_same("the output changes when it is read again", text, again);
    text = again;
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  trial.input = text_span((const char *)data, size);
  if (!setjmp(trial.end)) fuzz(trial.input, (uint32_t)size);
  while (trial.batch_count) wavefold_batch_destroy(trial.batches[--trial.batch_count]);
  arena_free(&trial.texts);
  return 0;
}
