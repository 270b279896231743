// What the passes know about an op without knowing which it is.
#pragma once

#include "ir/base/base.h"

// The releases of LLVM whose spellings are known. The last stands for all that follow 22.
enum { FIRST_RELEASE = 19, DEFAULT_RELEASE = 22, LATEST_RELEASE = 23 };

typedef uint32_t Traits;

enum {
  PURE = 0,
  READS = 1 << 0,
  WRITES = 1 << 1,
  ALLOCATES = 1 << 2, // Its own result, so the op can go if nothing uses it.
  FREES = 1 << 3,
  ANY_EFFECT = READS | WRITES | ALLOCATES | FREES,
  EFFECTS_OF_BODY = 1 << 4,    // Besides its own.
  EFFECTS_ON_MEMREFS = 1 << 5, // The op is pure if no operand is a memref.
  COMMUTATIVE = 1 << 6,
  CONSTANT = 1 << 7,
  TERMINATOR = 1 << 8,
  ISOLATED = 1 << 9,         // Its regions use no value from outside.
  HOLDS_CONSTANTS = 1 << 10, // Constants are not hoisted out of it.
  MAY_BE_ISOLATED = 1 << 11, // Its regions gain no use of a value from outside.
  GRAPH_REGIONS = 1 << 12,   // In a region of one block, a use may come before the definition.
  NO_TERMINATOR = 1 << 13,   // Its blocks need none.
  SYMBOL = 1 << 14,          // Never dead.
  UNIT = 1 << 15,            // Isolated, with no operands or results: rewritten apart from its parent.
  AFFINE_SCOPE = 1 << 16,    // Values defined directly in it are affine symbols.
  ALLOCATION_SCOPE = 1 << 17,
  ELEMENTWISE = 1 << 18,
  MAY_BE_TERMINATOR = 1 << 19,
  LITERAL = 1 << 20, // A constant whose value is attribute 0.
  LENIENT = 1 << 21, // Text that does not fit the op's row is kept as it is.
  FOREIGN = 1 << 22, // Its row is lenient, or C does not name it, so the engine may assume only its traits.
  CONVERGENT = 1 << 23,      // Its result depends on which lanes run it together. It counts as reading them.
  CHECKED = 1 << 24,         // With LENIENT: text that has the row's syntax must also pass its checks.
  WAIVED_EFFECTS_SHIFT = 28, // Where a form keeps the effects that it would have on memrefs.

  FUNCTION_TRAITS = ANY_EFFECT | ISOLATED | SYMBOL | UNIT | AFFINE_SCOPE | ALLOCATION_SCOPE,
  UNKNOWN_TRAITS = ANY_EFFECT | MAY_BE_ISOLATED | HOLDS_CONSTANTS | GRAPH_REGIONS | NO_TERMINATOR |
                   MAY_BE_TERMINATOR | FOREIGN,
};
