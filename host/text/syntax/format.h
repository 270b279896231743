// The last two columns of the op table, which drive the parser, the checks and the printer.
//
// SIGNATURE    operands, regions and successors -> results ; attribute slots
//
//   name:type      One value. `name?:type` is none or one, and `name*:type` any number. A result spelled
//                  `%name` lends its name to the value when printed.
//   type           A type as MLIR spells it, without spaces. Or `=other`, `element(other)` or `bool(other)`,
//                  from another group. Or a class: any, integer (a signless integer or index), float, ints,
//                  fixed_ints (no index), floats, bools (these four also in a vector or tensor), vector,
//                  memref, ranked_memref, shaped.
//   {}             A region. `{scf.yield}` has one block, which ends in that op; custom syntax may leave
//                  the op out. `{...}?` may be empty, and `{...}*` stands for any number of regions.
//   ^              A successor; `^*` for any number.
//   name:kind      An attribute slot. `name?:kind` may be absent, and `name:kind=N` is absent when it is N.
//                  Generic syntax spells that N out, except for `name?:kind=N`. `~name` is not a property.
//   kind           i8, i16, i32, i64, index, bool, unit, string, name (a string spelled `@name`), symbol,
//                  type, ints (array<i64>, spelled `[1, 2]`), ints32, any, or the name of an Enumeration.
//   segments       Slot 0 of an op with several operand groups that vary in size.
//
// SYNTAX       what follows the op's name. It is printed with exactly its spaces, and parsed with any.
//
//   %name  !name   The operands, or the types, of a group.
//   #name          An attribute. A unit attribute prints nothing, and is set if its optional part is there.
//   &  &&          The remaining attributes after a space, if there are any; with `attributes` before them.
//   ^  {}          The next successor, or region.
//   `a|b`          `a` if its first operand, type or attribute is present; otherwise `b`, which may be left
//                  out. Adjacent optional parts that start with keywords are accepted in any order.
//   $name(a,b)     A Directive, given the numbers of those groups or slots.
//   \c             The character c itself. A newline is printed with the op's indentation.
#pragma once

#include "host/text/context.h"

typedef struct Reader Reader;
typedef struct Printer Printer;
typedef struct OpState OpState;

typedef struct {
  const char *name;
  const char *cases;     // "eq ne slt", or with values: "none=0 nsw=1 nuw=2".
  const char *separator; // Between flags; NULL if it is not a set of flags.
  const char *opening;   // Of its attribute, such as "#arith.overflow<"; or an integer type in its place.
} Enumeration;

typedef struct {
  const char *name;
  void (*parse)(Reader *r, OpState *op, const uint8_t *arguments);
  void (*print)(Printer *p, const uint8_t *arguments);
} Directive;

// What a row of the op table cannot say. A check gives NULL, or the rest of "'dialect.op' op ...".
typedef struct {
  Opcode opcode;
  // After either syntax has been parsed, and before types are inferred: supplies what the text leaves out.
  void (*complete)(Reader *r, OpState *op);
  // For an op with regions, once they are read. The unit has its packed columns and `value_type`.
  const char *(*check_regions)(Unit *u, Node op);
  // Prints the name of the first result, without its `%`, where that depends on the form.
  void (*name_result)(Printer *p);
  // For a terminator: the ops whose regions it may end, up to an OP_ABSENT. Any may end an unknown op's.
  const Opcode *parents;
  const char *default_dialect; // Whose prefix ops directly inside may leave out.
} OpHooks;

// Each array ends with a zeroed entry, and may be NULL.
typedef struct {
  const OpHooks *hooks;
  const Directive *directives;
  const Enumeration *enumerations;
} DialectSyntax;

typedef enum { ONE, OPTIONAL, VARIADIC } Arity;

typedef enum {
  CLASS_ANY,
  CLASS_INTEGER,
  CLASS_FLOAT,
  CLASS_INTS,
  CLASS_FIXED_INTS,
  CLASS_FLOATS,
  CLASS_BOOLS,
  CLASS_VECTOR,
  CLASS_MEMREF,
  CLASS_RANKED_MEMREF,
  CLASS_SHAPED,
  EXACT_TYPE,
  SAME_TYPE,
  ELEMENT_TYPE,
  BOOL_TYPE,
} TypeRule;

typedef struct {
  Text name, type_text;
  Arity arity;
  TypeRule rule;
  uint32_t source; // The exact type, or the group that the type comes from.
  bool names_value;
  uint8_t fixed_before, varying_before; // Among the groups of operands, or of results.
} Group;

typedef enum {
  SLOT_INTEGER,
  SLOT_UNIT,
  SLOT_STRING,
  SLOT_NAME,
  SLOT_SYMBOL,
  SLOT_TYPE,
  SLOT_INTEGERS,
  SLOT_ANY,
  SLOT_ENUMERATION,
} SlotKind;

typedef struct {
  Term name;
  SlotKind kind;
  Term type;     // Of the integer, or of each of the integers.
  Term fallback; // The value that absence stands for, or NONE.
  const Enumeration *enumeration;
  bool optional;
  bool prints_fallback; // In generic syntax.
} Slot;

typedef struct {
  Arity arity;
  Opcode terminator; // OP_ABSENT if the region may have any blocks.
} RegionRule;

typedef enum {
  ELEMENT_SPACE,
  ELEMENT_NEWLINE,
  ELEMENT_KEYWORD,
  ELEMENT_PUNCTUATION,
  ELEMENT_OPERANDS,
  ELEMENT_TYPES,
  ELEMENT_ATTRIBUTE,
  ELEMENT_DICTIONARY,
  ELEMENT_SUCCESSOR,
  ELEMENT_REGION,
  ELEMENT_DIRECTIVE,
  ELEMENT_OPTIONAL,
} ElementKind;

enum { MAX_GROUPS = 24, MAX_REGION_RULES = 4, MAX_DIRECTIVE_ARGUMENTS = 12 };

typedef struct {
  ElementKind kind;
  uint8_t index;              // The group, slot, successor or region; 1 for a dictionary with its keyword.
  uint8_t otherwise, end;     // Where an optional part's second branch starts, and where the part ends.
  Text literal;               // With a zero byte after it, and slack.
  const Directive *directive; //
  uint8_t arguments[MAX_DIRECTIVE_ARGUMENTS];
} Element;

typedef struct Signature {
  Opcode opcode;
  const OpHooks *hooks;     // Never NULL.
  Group groups[MAX_GROUPS]; // Of operands, then of results.
  uint32_t operand_groups, group_count;
  uint8_t fixed_groups[2], varying_groups[2]; // Of operands, and of results.

  Slot slots[MAX_ATTRIBUTE_SLOTS];
  uint32_t slot_count;
  uint32_t spelled_slots; // A mask of those that the syntax mentions; the dictionary has the others.
  uint32_t discardable_slots;
  bool segmented;
  RegionRule regions[MAX_REGION_RULES];
  uint32_t region_rules, least_successors;
  bool more_successors;
  Element *elements;
  uint32_t element_count;
} Signature;

const Signature *compile_signature(Context *context, Opcode opcode);
static inline const Signature *signature_of(Context *context, Opcode opcode) {
  return LIKELY(context->signatures[opcode]) ? context->signatures[opcode]
                                             : compile_signature(context, opcode);
}

// -1 if the op has no such slot.
int slot_named(const Pool *pool, const Signature *signature, Text name);

// Where a group lies among a form's operands or results, whose counts have been checked.
static inline Segment group_segment(const Pool *pool, const Signature *signature, const Form *form,
                                    uint32_t index) {
  bool is_result = index >= signature->operand_groups;
  if (!is_result && signature->segmented) return form_segment(pool, form, index);
  // Without segment sizes, the groups that vary are all of one size.
  uint32_t size = (is_result ? form->result_count : form->operand_count) - signature->fixed_groups[is_result];
  if (UNLIKELY(signature->varying_groups[is_result] > 1)) size /= signature->varying_groups[is_result];
  const Group *group = &signature->groups[index];
  return (Segment){group->fixed_before + group->varying_before * size, group->arity == ONE ? 1 : size};
}
Span group_types(const Pool *pool, const Signature *signature, const Form *form, uint32_t group);

// The last rule stands for all further regions.
RegionRule region_rule(const Signature *signature, uint32_t index);

// The type that a group must have when its source group has `source_type`.
Term derived_type(Pool *pool, const Group *group, Term source_type);

// Steps through an enumeration's cases. `cursor` starts at `cases`, and `value` at -1.
bool next_case(const char **cursor, Text *keyword, int64_t *value);
