// One way to take the alternatives of a rule's pattern, as a tree of the ops that the evaluator knows.
#pragma once

#include "host/check/meanings.h"
#include "host/dialects/rules/program.h"

enum { MOST_PARTS = 100, MOST_LITERALS = 32 };

typedef enum { PART_VARIABLE, PART_CONSTANT, PART_POISON, PART_OP } PartKind;

// What the pattern says about one value.
typedef struct Part {
  PartKind kind;
  Text name, binder; // `name` is that of a variable, or of a constant's attribute.
  Text type_name;
  Term type;              // If the pattern states it.
  const Meaning *meaning; // Of the op that gives the value, unless it is a variable.
  const Syntax *number;   // Of a constant that has one value,
  Term attribute;         // which may also be spelled in full.
  bool is_inspected;      // The rule may do otherwise if this variable is a constant, or another variable.
  uint32_t result;
  struct Part *operands[MOST_OPERANDS];
  const Syntax *attributes[MAX_ATTRIBUTE_SLOTS];
} Part;

typedef struct {
  Part parts[MOST_PARTS]; // The first is the root.
  uint32_t part_count;
  const char *root_name;
  bool is_result_used[MOST_RESULTS];
  bool has_poison;
  const Meaning *constant, *poison; // What a variable may also be defined by.
  // The numbers and the types that the rule spells out anywhere.
  int64_t numbers[MOST_LITERALS];
  Term types[MOST_LITERALS];
  uint32_t number_count, type_count;
} Variant;

// Takes the choices of `p`. Gives NULL, or why the variant cannot be checked, in the program's arena.
const char *choose_variant(Program *p, Meanings *meanings, Variant *variant);
