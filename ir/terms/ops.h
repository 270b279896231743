// Opcodes. Each full row of ir/dialects/NAME/*.rows, or of a user's file, has one; docs/dialects.md describes
// rows. A row that says `named` also gets a constant here, such as OP_ARITH_ADDI. All others are numbered
// from OPCODE_COUNT on, and their forms carry their names.
#pragma once

#include "ir/terms/traits.h"

typedef enum {
  OP_ABSENT,  // The opcode of NONE.
  OP_REGION,  // Its children are blocks.
  OP_BLOCK,   // Its results are the block's arguments.
  OP_UNIT,    // Stands in its parent for a nested unit. See stub_form.
  OP_UNKNOWN, // It fits no row. In generic syntax, attribute 0 is its properties.
#define OP(identifier, name, traits) OP_##identifier,
#include "named_ops.def"
#undef OP
  OPCODE_COUNT,
  LAST_OPCODE = UINT16_MAX
} Opcode;

enum { FIRST_TABLE_OPCODE = OP_UNKNOWN + 1 };

// An op that is not named gives those of OP_UNKNOWN. Its form, and on the host its Signature, have its own.
IR_FUNCTION Traits opcode_traits(Opcode opcode);
IR_FUNCTION const char *opcode_name(Opcode opcode);

// Whether C code knows all about the op, and has checked all of it.
IR_INLINE bool is_built_in(Opcode opcode) {
  return opcode > OP_UNKNOWN && !(opcode_traits(opcode) & FOREIGN);
}
