// What the syntax of an op is parsed with. Names are noted by their positions in the text, and resolved when
// the op is complete.
#pragma once

#include "host/text/read/reader.h"

typedef struct {
  List names; // Of an operand group.
  List types;
} GroupState;

// The arguments of an entry block that an op's header defines.
typedef struct {
  List names, types;
  bool may_be_redefined; // It is not certain that the region has them.
} Arguments;

// Where an op's first region is in the text, and the arguments that it was given.
typedef struct {
  const char *opening, *end;
  Arguments arguments;
} Header;

struct OpState {
  const Signature *signature;
  const char *start; // Of the op's name.
  Node node, last_region;
  uint32_t named_results; // How many the text names.
  List result_names;      // Pairs of a position and a count.
  bool is_generic;
  bool is_bare;           // Its name leaves out its dialect.
  bool is_trial;          // Its regions are skipped, so that nothing is left if the row does not fit.
  bool has_dialect_float; // It failed for a dialect's type where it needs a float, which the type may be.
  Term properties;        // In generic syntax.
  Text manifest_dialect;  // The default dialect of an op that is not named.
  FormParts parts;        // The parser sets the attribute slots; its types and counts are worked out.
  GroupState *groups;     // As in the signature. An unknown op has two: its operands and its results.
  List successors;
  Header header; // Its `end` is set before the parser starts if the region has been read already.
  List entries;  // Of attribute dictionaries: name, value, name, value...
};

// Fails with "'dialect.op' op ...".
_Noreturn void fail_op(Reader *r, const OpState *op, const char *message);

// Takes `%name` or `%name#1`, and gives its position.
uint32_t parse_value_name(Reader *r);

static inline void add_name(Reader *r, OpState *op, uint32_t group, uint32_t position) {
  list_add(&r->scratch, &op->groups[group].names, position);
}
static inline void add_type(Reader *r, OpState *op, uint32_t group, Term type) {
  list_add(&r->scratch, &op->groups[group].types, type);
}
static inline void parse_operand(Reader *r, OpState *op, uint32_t group) {
  add_name(r, op, group, parse_value_name(r));
}

// Any number, with commas between them; and the same in brackets.
void parse_operands(Reader *r, OpState *op, uint32_t group);
void parse_bracketed_operands(Reader *r, OpState *op, uint32_t group, char open, char close);

// As many types as the group has operands; for a group of results, as many as there are.
void parse_group_types(Reader *r, OpState *op, uint32_t group);

// Deals the types of a function type out to the op's operand groups, and to its result groups.
void parse_functional_type(Reader *r, OpState *op);

// Operands with commas between them, dealt out to all groups; and a type for each operand of the op.
void parse_all_operands(Reader *r, OpState *op);
void parse_operand_types(Reader *r, OpState *op);

void parse_successor(Reader *r, OpState *op);

// An attribute as the slot's kind spells it in custom syntax.
void parse_slot(Reader *r, OpState *op, uint32_t slot);
bool find_enumeration_case(const Enumeration *enumeration, Text word, int64_t *value);
int64_t parse_enumeration(Reader *r, const Enumeration *enumeration);

// `{...}`, or `attributes {...}`, if it comes next.
void parse_optional_attributes(Reader *r, OpState *op);
void parse_keyword_attributes(Reader *r, OpState *op);

static inline void add_argument(Reader *r, Arguments *arguments, uint32_t name, Term type) {
  list_add(&r->scratch, &arguments->names, name);
  list_add(&r->scratch, &arguments->types, type);
}

// `(%argument = %operand, ...)`. The types of both are left to the caller.
void parse_assignments(Reader *r, OpState *op, uint32_t group, Arguments *arguments);

// Reads `{...}` as the op's next region. `arguments` may be NULL. A region that must have one block gets it,
// and gets its terminator, if custom syntax leaves them out.
Node parse_region(Reader *r, OpState *op, const Arguments *arguments);

// A region that the text leaves out. With `has_block` it is as if the text had `{}`.
Node add_region(Reader *r, OpState *op, bool has_block);

// Moves the op's last region to the front, for syntax that spells its first region last.
void rotate_regions(Reader *r, OpState *op);

// Parses what follows an op's name by the first of its rows that fits, or keeps its text. `op` comes as an
// unknown op, with the signature of its first row. Gives the form, and the names of the operands.
Term parse_by_rows(Reader *r, OpState *op, List *operands);

// The steps of that. Generic syntax is read as for an unknown op, and then dealt out to a row's groups.
void parse_format(Reader *r, OpState *op);
void parse_unknown(Reader *r, OpState *op);
void parse_generic_head(Reader *r, OpState *op);
void parse_generic_tail(Reader *r, OpState *op);
void deal_generic_op(Reader *r, OpState *op, const GroupState *unknown);

// The slot that an attribute of this name goes to, or -1.
int slot_of_entry(const Pool *pool, const Signature *signature, Term name);

// Infers the missing types, fills the slots, checks it all and gives the form. `operands` gets their names.
Term finish_form(Reader *r, OpState *op, List *operands);

// Moves the entries that have slots into them. Directives that need an attribute early may call it.
void take_slots(Reader *r, OpState *op);
