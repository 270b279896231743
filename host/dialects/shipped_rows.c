// The rows of ir/dialects/NAME/*.rows, as embed/main.c has laid them out.
#include "host/text/rows.h"
#include "ir/base/platform.h"
#include "ir/terms/ops.h"

// Defines `shipped_text`, `shipped`, and `rows_of_named_ops`.
#include "shipped_rows.inc"

const RowTable shipped_rows = {.text = shipped_text,
                               .rows = shipped,
                               .text_end = sizeof shipped_text,
                               .count = COUNT_OF(shipped),
                               .opcode_end = OPCODE_COUNT + COUNT_OF(shipped)};

const OpRow *row_of_opcode(const RowTable *table, uint32_t opcode) {
  // A user's file may give a shipped op other traits, or one more syntax.
  for (uint32_t i = 0; table->base && i < table->count; i++)
    if (table->rows[i].opcode == opcode) return &table->rows[i];
  REQUIRE(opcode >= FIRST_TABLE_OPCODE && opcode < shipped_rows.opcode_end);
  return &shipped[opcode < OPCODE_COUNT ? rows_of_named_ops[opcode - FIRST_TABLE_OPCODE]
                                        : opcode - OPCODE_COUNT];
}
