// Compiled rules: one array of words, with offsets in place of pointers and no terms, so that one table
// serves every context and can be copied to a device. host/dialects/rules/ writes it, and interpreter.c runs
// it.
//
// A program is one way to match one rule. Each opcode lists its programs in the order of their priority, and
// has masks that tell, from what defines the first few operands, which of them may match.
#pragma once

#include "ir/graph/operands.h"

enum { MAX_RULES = 4096, MAX_RULE_REGISTERS = 64, COMPARED_OPERANDS = 3 };

// The start of a table. `ops` is the offset of an OpRules for each opcode below `opcode_count`, and `rules`
// that of a RuleRecord for each rule. Rules are numbered from 1, so the first record is not used.
typedef struct RuleTable {
  uint32_t length;
  uint32_t opcode_count, ops;
  uint32_t rule_limit, rules;
  uint32_t file_count;
} RuleTable;

// A bit for each program in the list of an opcode. The last bit stands for all that are left.
typedef uint32_t ProgramMask;
enum { LAST_PROGRAM_BIT = 31 };

// A bit for each OperandKey.
typedef uint64_t KeySet;

typedef struct {
  ProgramMask all;
  ProgramMask if_distinct; // Those that can do without two equal ones among the first COMPARED_OPERANDS.
  uint32_t by_key;         // The offset of a mask for each of those operands and each key that it may have.
  uint32_t listed;         // The offset of a ListedProgram for each, and of a zeroed one.
  uint32_t own;            // For the compiler: the offset of those written for this very opcode, or 0.
} OpRules;

typedef struct {
  uint32_t offset;
  uint16_t native;                    // If it does nothing but call that; or else 0.
  uint16_t rule : 15, needs_care : 1; // The second: it is checked, or has the last bit.
} ListedProgram;

// The place of an opcode that no op has holds the rules for every commutative op.
#define ANY_COMMUTATIVE_OP OP_ABSENT
// Likewise for the structured ops of linalg, into whose lists these rules are copied.
#define ANY_STRUCTURED_OP OP_REGION

typedef struct {
  uint32_t name; // The offset of a string: `arith.addi/plus_zero`.
  uint32_t is_fold;
} RuleRecord;

// Followed by its instructions.
typedef struct {
  uint32_t rule, is_fold;
  uint32_t is_checked; // A user's: each op that it builds must pass the checks of its row.
  uint32_t native;     // The number of the C function that does all the work, or 0.
  // The rest is for the compiler, when it adds more rules.
  int32_t priority;
  uint32_t file;
  uint32_t keys[FEW_OPERANDS][2]; // A KeySet for each.
  uint32_t needs_equal_operands;
  uint32_t
      conditions; // The offset of a count and as many hashes, or 0 unless meeting those is enough to fire.
} RuleProgram;

// An instruction is a word with the bytes code, d, a and b, from the lowest, and then the words named below.
// d, a and b are registers unless they are called numbers. Register 0 holds the op. An instruction that
// cannot be carried out ends the program without a match. If its code has the bit FAILS_FOR_FORM, it would do
// so for every op of the same form.
enum { FAILS_FOR_FORM = 1 << 7 };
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
  RULE_OPERAND_TYPE,   // d = the type of operand number b of the op, from the end if b is negative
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

// A block has no rules, and neither has an opcode past the end of the table.
IR_INLINE const OpRules *rules_of_opcode(const RuleTable *table, uint32_t opcode) {
  return (const OpRules *)table_words(table, table->ops) +
         (opcode < table->opcode_count ? opcode : (uint32_t)OP_BLOCK);
}

IR_INLINE const ListedProgram *listed_programs(const RuleTable *table, uint32_t offset) {
  return (const ListedProgram *)table_words(table, offset);
}
