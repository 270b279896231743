// An op's row as one context has compiled it. It drives the parser, the checks and the printer.
// docs/dialects.md describes how signatures and syntaxes are written.
#pragma once

#include "host/text/context.h"
#include "ir/terms/constraints.h"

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
  // Only a directive that states these can be used in a user's file. Each letter is an argument: `g` any
  // group, `v` a group of any number of operands, `t` an optional result of one type, `i` a slot of kind
  // `ints` with a DYNAMIC for each operand of the `v` before it. A last `*` says that it spells all operands.
  const char *parameters;
} Directive;

// What the row of a named op cannot say. A check gives NULL, or the rest of "'dialect.op' op ...".
typedef struct {
  Opcode opcode;
  // After either syntax has been parsed, and before types are inferred: supplies what the text leaves out.
  void (*complete)(Reader *r, OpState *op);
  // For an op with regions, once they are read. The unit has its packed columns and `value_type`.
  const char *(*check_regions)(Unit *u, Node op);
  // Prints the name of the first result, without its `%`, where that depends on the form.
  void (*name_result)(Printer *p);
  // The name of an argument of the op's entry block, without its `%`.
  const char *(*name_argument)(const Pool *pool, const Form *form, uint32_t index);
  // For a terminator: the ops whose regions it may end, up to an OP_ABSENT. Any may end an unknown op's.
  const Opcode *parents;
  const char *default_dialect; // Whose prefix ops directly inside may leave out. It has four letters or more.
  // For an op with regions: all the text around them follows from its form, so it is recorded once.
  bool has_fixed_text;
} OpHooks;

// Each array ends with a zeroed entry, and may be NULL.
typedef struct {
  const OpHooks *hooks;
  const Directive *directives;
} DialectSyntax;

typedef struct {
  Text name, type_text;
  Arity arity;
  TypeRule rule;
  uint32_t source; // The exact type, or the group that the type comes from.
  Span patterns;   // Of its class.
  bool names_value;
  uint8_t fixed_before, varying_before; // Among the groups of operands, or of results.
} Group;

typedef struct {
  Term name;
  SlotKind kind;
  Term type;     // Of the number, or of each of the integers.
  Term fallback; // The value that absence stands for, or NONE.
  const Enumeration *enumeration;
  bool optional;
  bool prints_fallback; // In generic syntax.
} Slot;

typedef struct {
  Arity arity;
  Opcode terminator;  // OP_ABSENT if the region may end with any op.
  bool has_one_block; // Custom syntax may leave the block out if it is empty.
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

enum { MAX_REGION_RULES = 4, MAX_DIRECTIVE_ARGUMENTS = 12 };

typedef struct {
  ElementKind kind;
  uint8_t index;              // The group, slot, successor or region; 1 for a dictionary with its keyword.
  uint8_t otherwise, end;     // Where an optional part's second branch starts, and where the part ends.
  Text literal;               // With a zero byte after it, and slack. Of a type or attribute: its prefix.
  const Directive *directive; //
  uint8_t arguments[MAX_DIRECTIVE_ARGUMENTS];
} Element;

// What decides whether an optional part is printed: its first operand, type, attribute or region, or NULL.
static inline const Element *anchor_of(const Element *elements, const Element *part) {
  for (const Element *element = part + 1; element < elements + part->otherwise;) {
    if (element->kind == ELEMENT_OPERANDS || element->kind == ELEMENT_TYPES ||
        element->kind == ELEMENT_ATTRIBUTE || element->kind == ELEMENT_REGION)
      return element;
    element = element->kind == ELEMENT_OPTIONAL ? elements + element->end : element + 1;
  }
  return NULL;
}

// A row with several syntaxes has one of these for each, which differ only in their last part.
typedef struct Signature {
  Opcode opcode;
  Opcode next_row; // Of the same op, or OP_ABSENT.
  const char *name;
  Term form_name; // What its forms have as their name: NONE for a named opcode.
  Traits traits;
  const uint32_t *constraints; // For check_constraints.
  uint32_t constraint_count;
  const OpHooks *hooks;     // Never NULL.
  Group groups[MAX_GROUPS]; // Of operands, then of results.
  uint32_t operand_groups, group_count;
  uint8_t fixed_groups[2], varying_groups[2]; // Of operands, and of results.

  Slot slots[MAX_ATTRIBUTE_SLOTS];
  uint32_t slot_count;
  uint32_t discardable_slots, volatile_slots; // Masks.
  bool segmented;
  RegionRule regions[MAX_REGION_RULES];
  uint32_t region_rules, least_successors;
  bool more_successors;

  Element *elements; // NULL if the op's custom syntax is not known.
  uint32_t element_count;
  uint32_t spelled_slots; // A mask of those that the syntax mentions; the dictionary has the others.
  uint32_t syntax_index;
  uint8_t since, until; // The first and the last release of LLVM that spell the op so, or 0.
  bool has_optional_regions;
  const struct Signature *next_syntax;
} Signature;

const Signature *compile_signature(Context *context, Opcode opcode);
static inline const Signature *signature_of(Context *context, Opcode opcode) {
  const Signature *known = opcode < context->signature_capacity ? context->signatures[opcode] : NULL;
  return LIKELY(known) ? known : compile_signature(context, opcode);
}

// Compiles each row of the context's own table, and fails with a position in that table's text.
void check_rows(Context *context);

// What form_parts is for a named opcode.
static inline FormParts parts_for(const Signature *signature) {
  return (FormParts){.opcode = signature->opcode, .traits = signature->traits, .name = signature->form_name};
}

// What a class of types is called in a message, or NULL if it has only its text.
const char *describe_class(Text name);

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

// Steps through an enumeration's cases. `cursor` starts at `cases`, and `value` at -1.
bool next_case(const char **cursor, Text *keyword, int64_t *value);
