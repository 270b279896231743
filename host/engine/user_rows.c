// Loads a user's rows. Each is compiled once here, so that its faults are reported with their place in its
// file.
#include "host/engine/entry.h"

typedef struct {
  const RowTable *rows;
  Context *context;
} RowTrial;

static void compile_all_rows(void *argument) {
  RowTrial *trial = argument;
  trial->context = require_context(NULL);
  trial->context->rows = trial->rows;
  check_rows(trial->context);
}

void add_user_rows(WavefoldDialects *dialects, Text file) {
  const RowTable *earlier = dialects->rows ? dialects->rows : &shipped_rows;
  RowTable *rows = add_row_file(&shipped_rows, earlier, file);
  RowTrial trial = {rows};
  Failure failure;
  bool is_valid = attempt(compile_all_rows, &trial, &failure);
  destroy_context(trial.context);
  if (is_valid) {
    destroy_rows(dialects->rows);
    dialects->rows = rows;
    return;
  }
  size_t offset = (uintptr_t)failure.at - (uintptr_t)row_text(rows, earlier->text_end);
  failure.at = offset <= file.length ? file.at + offset : NULL;
  destroy_rows(rows);
  fail_again(&failure);
}
