// One program while it is compiled. A rule that has alternatives or commutative ops is compiled once for each
// way to choose among them.
#pragma once

#include "host/dialects/rules/syntax_tree.h"
#include "host/text/read/reader.h"
#include "ir/match/rule_table.h"

enum { MAX_INSTRUCTIONS = 192, MAX_VARIABLES = 64, MAX_CHOICES = 32, MAX_TYPE_VARIABLES = 512 };

typedef uint8_t Register; // 0 holds the op, so where that cannot be meant it stands for none.

typedef enum {
  KIND_NUMBER,
  KIND_FLOAT, // A literal that has no type yet.
  KIND_ATTRIBUTE,
  KIND_TYPE,
  KIND_VALUE,
  KIND_NEW_VALUE,
  KIND_OP,
  KIND_OPERANDS, // Those that `name...` has matched: `known` is the word for a NewOp.
  KIND_OP_NAME,  // What `$name=` has chosen: `known` is the opcode.
} Kind;

// What an expression or a variable holds.
typedef struct {
  Kind kind;
  Register at;
  uint32_t type;                  // Of a value or a constant, or the type itself: a type variable, or 0.
  const Enumeration *enumeration; // Of a number that is surely one of its cases.
  bool is_known;                  // A number that does not depend on the op.
  int64_t known;
} Compiled;

typedef struct {
  Text name;
  Compiled value;
  bool must_be_used;
} Variable;

typedef struct {
  RuleInstruction code;
  uint8_t d, a, b;
  Span words;
  uint64_t reads;   // A bit for each register.
  uint64_t meaning; // A hash of what it computes or tests, which is the same in any program.
  bool takes_graph; // A call of a primitive that takes a value or an op.
} Instruction;

// What is known about a type before the rule runs.
typedef struct {
  uint32_t same_as;
  uint32_t classes;
  Term exact;
} TypeVariable;

typedef struct {
  uint8_t taken[MAX_CHOICES], options[MAX_CHOICES];
  uint32_t count;
} Choices;

typedef struct {
  Context *context;
  Arena *arena;
  const RuleSyntax *rule;
  bool is_users;
  Choices *choices;
  uint32_t choices_made;

  Opcode root;
  const Signature *signature; // NULL for a rule on every commutative op.
  uint32_t result_types[MAX_GROUPS];
  KeySet keys[FEW_OPERANDS];
  uint32_t native;
  bool has_constant; // In the pattern, which then has a static type.
  bool may_fail;     // Even though all its tests have passed.

  Instruction instructions[MAX_INSTRUCTIONS];
  uint32_t instruction_count, register_count;
  uint64_t meanings[MAX_RULE_REGISTERS];
  Variable variables[MAX_VARIABLES];
  uint32_t variable_count;
  TypeVariable types[MAX_TYPE_VARIABLES];
  uint32_t type_count;
} Program;

// program.c

// One of `options` ways to go on, from 0. next_choices steps through all combinations, and then gives false.
uint32_t choose(Program *p, uint32_t options);
bool next_choices(Choices *choices);

// Adds a test or an end; or gives the register that holds what an instruction computes.
void emit_test(Program *p, Instruction instruction);
Register emit(Program *p, Instruction instruction);
Span keep_words(Program *p, const void *words, size_t size);

Register emit_number(Program *p, int64_t number);
Register emit_term(Program *p, Term term);

// The place of the matched op's operand that a register holds, as RULE_OPERAND has it; or -1.
int operand_in_register(const Program *p, Register value);

// Whether it tests that two of the op's first COMPARED_OPERANDS are equal.
bool needs_equal_operands(const Program *p);

// Appends the instructions that are needed, and the hashes of the tests among them.
void encode_program(Program *p, List *words, List *conditions);

Variable *find_variable(Program *p, Text name);
Variable *add_variable(Program *p, Text name, Compiled value);

// terms.c

Term parse_term(Program *p, const Syntax *syntax);

// op_rows.c

// The op that the head of a list names, and which of its results is meant.
Opcode choose_op(Program *p, const Syntax *head, uint32_t *result);
bool names_op(const Syntax *head);

// Fails unless the op can have this many operands, or more if `has_rest`.
void check_operand_count(Program *p, const Signature *signature, const Syntax *op, uint32_t count,
                         bool has_rest);

// The group of an operand, counted from the end if `place` is negative, or of a result; or -1 if that depends
// on the op. `count` is that of all operands, or 0 if it is not known.
int group_of_operand(const Signature *signature, int32_t place, uint32_t count);
int group_of_result(const Signature *signature, uint32_t index);

uint32_t require_slot(Program *p, const Signature *signature, Text name);
bool holds_number(Program *p, const Slot *slot);

// The number that stands for an absent attribute.
int64_t absence_of(Program *p, const Slot *slot);

// A case of an enumeration, or flags joined by `+`.
bool find_case(const Enumeration *enumeration, Text name, int64_t *value);

// type_check.c

uint32_t type_variable(Program *p, Term exact);

// Makes a type variable for each group of an op.
void type_groups(Program *p, const Signature *signature, uint32_t *types);

// These fail, since the rule could never fire, if the types cannot be the same or cannot hold the literal.
void unify_types(Program *p, uint32_t a, uint32_t b, const Syntax *where);
void require_literal_type(Program *p, uint32_t type, const Syntax *literal);
bool are_same_types(Program *p, uint32_t a, uint32_t b);

// patterns.c

// The pattern itself, unless it is an `or`. The alternative takes the name and the type that the `or` has.
const Syntax *choose_alternative(Program *p, const Syntax *pattern);
void compile_pattern(Program *p);

// expressions.c

// What the place of an expression tells about it. Each part may be 0.
typedef struct {
  Register type;
  const Enumeration *enumeration;
} Expected;

Compiled compile_expression(Program *p, const Syntax *syntax, Expected expected);

// `type` is for a number that becomes a constant, and may be 0.
Compiled convert(Program *p, Compiled from, Kind to, Register type, const Syntax *where);

Register emit_call(Program *p, const char *primitive, Register a, Register b);
bool takes_only_types(Text function);
void compile_clauses(Program *p);

// results.c

Compiled compile_new_op(Program *p, const Syntax *syntax, Register type);
void compile_result(Program *p);
