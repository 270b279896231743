// What the ops that the evaluator knows compute. To teach it another, add a row to the table in meanings.c.
#pragma once

#include "host/text/syntax/format.h"

// In the order of their numbers of operands and results.
typedef enum {
  DO_CONSTANT,
  DO_POISON,
  DO_INDEX_WIDTH,

  DO_RESIZE_SIGNED,
  DO_RESIZE_UNSIGNED,
  DO_ABSOLUTE,
  DO_LEADING_ZEROS,
  DO_TRAILING_ZEROS,
  DO_COUNT_ONES,

  DO_ADD,
  DO_SUBTRACT,
  DO_MULTIPLY,
  DO_DIVIDE_SIGNED,
  DO_DIVIDE_UNSIGNED,
  DO_CEILING_SIGNED,
  DO_CEILING_UNSIGNED,
  DO_FLOOR_SIGNED,
  DO_REMAINDER_SIGNED,
  DO_STRICT_REMAINDER, // Signed, and undefined where the quotient overflows.
  DO_REMAINDER_UNSIGNED,
  DO_AND,
  DO_OR,
  DO_XOR,
  DO_SHIFT_LEFT,
  DO_SHIFT_SIGNED,
  DO_SHIFT_UNSIGNED,
  DO_MAXIMUM_SIGNED,
  DO_MAXIMUM_UNSIGNED,
  DO_MINIMUM_SIGNED,
  DO_MINIMUM_UNSIGNED,
  DO_POWER,
  DO_COMPARE,

  DO_WIDE_ADD,
  DO_WIDE_MULTIPLY_SIGNED,
  DO_WIDE_MULTIPLY_UNSIGNED,

  DO_SELECT,
} Operation;

enum { MOST_OPERANDS = 3, MOST_RESULTS = 2, PREDICATE_COUNT = 10, MOST_MEANINGS = 128 };

// An op with one of these gives poison where the promise is broken. An exact op loses nothing: a division no
// remainder, an `or` no carry, and an extension no sign.
enum { NO_SIGNED_WRAP = 1, NO_UNSIGNED_WRAP = 2, IS_EXACT = 4 };

typedef enum { ROLE_UNKNOWN, ROLE_VALUE, ROLE_PREDICATE, ROLE_OVERFLOW, ROLE_EXACT } AttributeRole;

typedef struct {
  const Signature *signature;
  Operation operation;
  uint32_t operand_count, result_count;
  bool allows_narrow_index; // Its dialect does not know whether an index has 32 bits or 64.
  AttributeRole roles[MAX_ATTRIBUTE_SLOTS];
  // How the op's enumerations number eq, ne, slt, sle, sgt, sge, ult, ule, ugt and uge, and the two flags.
  int64_t predicates[PREDICATE_COUNT], no_signed_wrap, no_unsigned_wrap;
} Meaning;

// Those that have been asked for. Starts zeroed but for `context`.
typedef struct {
  Context *context;
  Meaning known[MOST_MEANINGS];
  uint32_t count;
} Meanings;

// NULL if the evaluator does not know the op.
const Meaning *meaning_of(Meanings *meanings, Opcode opcode);
