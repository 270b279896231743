// Rows are compiled only when their ops are met, so this compiles them all.
#include "host/engine/contexts.h"
#include "host/text/syntax/format.h"
#include "tests/check.h"

static void compile_all(void *context) { check_rows(context); }

int main(void) {
  Context *context = create_context();
  Failure failure;
  bool compiled = attempt(compile_all, context, &failure);
  if (!compiled) fprintf(stderr, "%s\n", failure.message);
  CHECK(compiled);
  for (const OpRow *row = shipped_rows.rows; row < shipped_rows.rows + shipped_rows.count; row++) {
    CHECK(!row->opcode || row_of_opcode(&shipped_rows, row->opcode) == row);
    CHECK(find_rows(&shipped_rows, text_of(row_text(&shipped_rows, row->name))).count);
  }
  destroy_context(context);
}
