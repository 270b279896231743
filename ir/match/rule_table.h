// Compiled rules: one array of words, with offsets in place of pointers and no terms, so that one table
// serves every context and can be copied to a device. host/dialects/rules/ writes it, and interpreter.c runs
// it.
//
// Each opcode has a decision tree, which branches on what defines the first few operands. A leaf lists the
// programs that may still match, in the order of their priority. A program is one way to match one rule.
#pragma once

#include "ir/base/base.h"

enum { MAX_RULES = 4096, MAX_RULE_REGISTERS = 64, TREE_OPERANDS = 3 };

// The start of a table. `ops` is the offset of an OpRules for each opcode below `opcode_count`, and `rules`
// that of a RuleRecord for each rule. Rules are numbered from 1, so the first record is not used.
typedef struct RuleTable {
  uint32_t length;
  uint32_t opcode_count, ops;
  uint32_t rule_limit, rules;
  uint32_t file_count;
} RuleTable;

// Either offset is 0 if there are no rules. `programs` is a leaf with all of them.
typedef struct {
  uint32_t tree, programs;
} OpRules;

// The place of an opcode that no op has holds the rules for every commutative op.
#define ANY_COMMUTATIVE_OP OP_ABSENT
// Likewise for the structured ops of linalg, into whose trees these rules are copied.
#define ANY_STRUCTURED_OP OP_REGION

typedef struct {
  uint32_t name; // The offset of a string: `arith.addi/plus_zero`.
  uint32_t is_fold;
} RuleRecord;

// A branch is followed by its cases, each a key and an offset. A leaf is a zero word, the offsets of its
// programs, and another zero word.
typedef struct {
  uint32_t operand; // From 1.
  uint32_t case_count, otherwise;
  uint32_t key_bits; // Those of all the cases, since most operands have none of their keys.
} TreeBranch;

IR_INLINE uint32_t bit_of_key(uint32_t key) { return 1U << key % 32; }

// A key is the opcode of an operand's definer, or one of these.
// Most rules on constants want 0, 1 or -1, and most constants are other integers. So an operand has the key
// KEY_CONSTANT only if it is such an integer, and a program with that key takes KEY_MAYBE_IDENTITY too.
enum { KEY_CONSTANT = 1 << 16, KEY_MAYBE_IDENTITY, KEY_POISON, KEY_ANY };

// Followed by its instructions.
typedef struct {
  uint32_t rule, is_fold;
  uint32_t is_checked; // A user's: each op that it builds must pass the checks of its row.
  uint32_t native;     // The number of the C function that does all the work, or 0.
  // The rest is for the compiler, when it adds more rules.
  int32_t priority;
  uint32_t file;
  uint32_t keys[TREE_OPERANDS];
  uint32_t
      conditions; // The offset of a count and as many hashes, or 0 unless meeting those is enough to fire.
} RuleProgram;

// An instruction is a word with the bytes code, d, a and b, from the lowest, and then the words named below.
// d, a and b are registers unless they are called numbers. Register 0 holds the op. An instruction that
// cannot be carried out ends the program without a match.
typedef enum {
  RULE_OPERAND,        // d = operand number b of the op a, from the end if b is negative
  RULE_OPERAND_COUNT,  // The op a has the number b of operands, or more if the number d is 1.
  RULE_DEFINER,        // d = the op that defines a, as its result number b. Words: its opcode.
  RULE_CONSTANT,       // d = the attribute of the constant a, which is not poison
  RULE_POISON,         // a is poison.
  RULE_EQUALS_INTEGER, // The attribute a is this scalar or splat. Words: two, low first.
  RULE_EQUALS_FLOAT,   // The same for the bits of an f64.
  RULE_SAME,           // a is b.
  RULE_REQUIRE,        // a is not zero.
  RULE_UNUSED,         // Nothing uses result number b of the op.
  RULE_SLOT,           // d = the attribute in slot number b of the op a
  RULE_SLOT_NUMBER,    // The same as a number. Words: two, for what absence means.
  RULE_TYPE,           // d = the type of the value a
  RULE_RESULT_TYPE,    // d = the type of result number b of the op
  RULE_NUMBER,         // d = a number. Words: two.
  RULE_TERM,           // d = a type or attribute. Words: their count, and then what intern_listed takes.
  RULE_EQUAL,          // d = whether a is b
  RULE_CALL,           // d = a primitive of a, b and one more. Words: its number, and that register.
  RULE_EVALUATE,       // d = an evaluator of a and b. Words: its number, and the register of the type.
  RULE_EVALUATE_INDEX, // The same, if 32 bits and 64 agree.
  RULE_TO_NUMBER,      // d = the scalar or splat integer a
  RULE_SPLAT,          // d = the number a as an attribute of type b
  RULE_SPLAT_FLOAT,    // The same for the bits of an f64.
  RULE_TO_SLOT,        // d = the number a as an attribute of type b, or a unit attribute if the type is NONE.
                       // Words: two, for the number that is left out.
  RULE_NEW_CONSTANT,   // d = a new constant with the attribute a and the type b
  RULE_NEW_OP,         // d = a new op of type a. Words: a NewOp.
  RULE_END_VALUE,      // The op becomes the value a.
  RULE_END_CONSTANT,   // It becomes the constant with the attribute a.
  RULE_END_VALUES,     // Words: the number b of registers, one for each result; 0 for an unused one.
  RULE_END_REPLACEMENT, // An op without results becomes another. Words: a NewOp.
  RULE_END_UPDATE,      // The op changes in place. Words: a NewOp, with only the parts that change.
  RULE_END_NATIVE,      //
} RuleInstruction;

// Followed by its operands and then its attributes, one word each: a register in the low byte, and above that
// the slot or, in an update, the operand's place. RULE_OPERAND_RUN marks the operands of a matched op, less
// as many at the start and at the end as the second and the third byte say.
typedef struct {
  uint32_t opcode, traits;
  uint32_t name; // The register of its form's name, or 0 if the form has none.
  uint32_t operand_count, attribute_count;
  uint32_t constraint_count; // The words of its row's constraints come last, in a rule that is checked.
} NewOp;

enum { RULE_OPERAND_RUN = 1 << 24 };

// Beside the number of a primitive that gives a term, a value or an op.
enum { CALL_FAILS_ON_NONE = 1 << 16 };

IR_INLINE const uint32_t *table_words(const RuleTable *table, uint32_t offset) {
  return (const uint32_t *)table + offset;
}

IR_INLINE OpRules rules_of_opcode(const RuleTable *table, uint32_t opcode) {
  OpRules none = {0, 0};
  return opcode < table->opcode_count ? ((const OpRules *)table_words(table, table->ops))[opcode] : none;
}
