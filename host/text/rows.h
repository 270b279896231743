// Op rows as text, found by name or by opcode. docs/dialects.md describes the files that they come from.
#pragma once

#include "ir/terms/traits.h"

enum { MAX_SYNTAXES = 4 };

// The place of a zero-terminated string in a table's text, or 0 for none.
typedef uint32_t RowText;

// A row of an op. An enumeration or a class of types is kept as a row too: its name has no dot, and its
// `signature` is the rest of its line.
typedef struct {
  RowText name;
  RowText signature; // None for a line of traits alone, which has no opcode either.
  RowText syntaxes[MAX_SYNTAXES];
  RowText relations, default_dialect, volatile_slots;
  RowText constant; // What follows `named`: nothing, or `=IDENTIFIER`.
  Traits traits;    // As its words give them. See row_traits.
  uint16_t opcode;
  uint8_t definition;                               // A DefinitionKind.
  uint8_t since[MAX_SYNTAXES], until[MAX_SYNTAXES]; // For each syntax. The first is also that of the row.
} OpRow;

typedef enum { NO_DEFINITION, DEFINES_ENUMERATION, DEFINES_FLAGS, DEFINES_CLASS } DefinitionKind;

// The rows are sorted by name, and those of one op by priority. A table hides all rows of its base that have
// the same name, and its text and its opcodes go on where those of the base end.
typedef struct RowTable {
  const struct RowTable *base;
  const char *text;
  const OpRow *rows;
  uint32_t text_end, count, opcode_end;
} RowTable;

// They are searched where they lie, so they cost nothing at start-up.
extern const RowTable shipped_rows;

static inline const char *row_text(const RowTable *table, RowText place) {
  if (!table->base) return table->text + place;
  return place < table->base->text_end ? table->base->text + place
                                       : table->text + (place - table->base->text_end);
}

typedef struct {
  const OpRow *at;
  uint32_t count;
} OpRows;

OpRows find_rows(const RowTable *table, Text name);

// The opcode must be that of a full row, which may be one that is hidden.
const OpRow *row_of_opcode(const RowTable *table, uint32_t opcode);

// Of an op that fits the row, and of one that is kept as text.
Traits row_traits(const RowTable *table, const OpRow *row);
Traits text_traits(const OpRow *row);

// Gives a new table with the rows of `table` and those of one more file. `table` may be `base` itself, and
// both are NULL for the first shipped file. Fails (see failure.h) with FAILURE_INPUT and a position in
// `file`. Any number of threads may read a table.
RowTable *add_row_file(const RowTable *base, const RowTable *table, Text file);
void destroy_rows(RowTable *table);
