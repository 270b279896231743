// A module to MLIR text, and what the syntax of an op is printed with.
//
// An op without regions is printed once for each form, into a form text with holes for its names, and from
// then on by copying. So what a directive prints for such an op may depend on nothing but `p->form`. The same
// goes for an op with regions whose hooks say that its text is fixed.
#pragma once

#include "host/text/module.h"
#include "host/text/syntax/format.h"

typedef struct {
  bool generic;              // Every op that can be, in generic syntax.
  bool locations;            //
  bool only_known_locations; // With `locations`: no `loc(unknown)` for what has none.
  Text source; // With `locations`: the text of a module that has origins, whose comments are put back. A zero
               // byte follows it.
  bool leaves_holes; // For aliases, and prints nothing but the module op: see holes.h.
  // Given `hole_ends`, these terms are printed in place of the module op. That receives where in the output
  // the first starts, and where each ends.
  Span hole_terms;
  size_t *hole_ends;
  bool local_scope; // Aliases are written out.
  // A constant with more elements is left out; 0 for no limit. Form texts depend on this, so a context must
  // always be given the same.
  uint64_t elide_above;
} PrintOptions;

// Appends the text, which ends as mlir-opt's does, with an empty line. If generic syntax is asked for, gives
// a warning, as a string, about the first op that has had to stay in custom syntax; otherwise NONE.
Term print_module(Context *context, const Module *module, const PrintOptions *options, Buffer *out);

// A type or attribute for a message, in quotes, and cut short if it is long.
const char *quote_term(Context *context, Arena *scratch, Term term);

void create_printer(Context *context);
void destroy_printer(Printer *p);

typedef enum { HOLE_END, HOLE_USE, HOLE_TERM, HOLE_NEWLINE, HOLE_ARGUMENT, HOLE_REGION } HoleKind;

// Some text, and then a hole.
typedef struct {
  uint32_t length;
  HoleKind hole;
  uint32_t argument; // The operand or successor, the term, the argument, or the region and its flags.
} Piece;

// A result that starts a group of names, as in `%base, %sizes:2`.
typedef struct {
  uint32_t first;
  Term hint; // A string, or NONE for a number.
} ResultName;

// Followed by its names, its pieces and its text.
typedef struct {
  uint32_t piece_count; // 0 if its text is not fixed.
  uint32_t room;        // Enough for the text with short names, and for the excess of copying in whole steps.
  uint32_t result_count;
  uint32_t dialect; // The first bytes of its name, if a region may let it leave out the dialect; or else 0.
  uint16_t opcode;
  uint8_t name_count;
  bool is_simple : 1;   // It has pieces, no more than one result, and no holes but uses and terms.
  bool is_numbered : 1; // It has one result, without a hint.
  ResultName names[];
} FormText;

enum { SHORT_NAME = 15 };

typedef union {
  struct {
    char text[SHORT_NAME];
    uint8_t length; // Past SHORT_NAME for a long name.
  };
  struct {
    uint32_t offset, long_length; // In the printer's `name_text`.
  };
} ValueName;

// The next numbers for `%0`, `%arg0` and `%name_0`. A region starts from where its parent region ended.
typedef struct {
  uint32_t value, argument, conflict;
} NameCounters;

typedef struct {
  Term target, name;
  uint32_t number; // Of a generated name.
  bool used;       // It must be defined before the module; a location can also be defined after it.
} PrintedAlias;

typedef struct {
  Node op, region;
  uint32_t index;
} PrintedRegion;

// The text of a builtin type that has nothing in it for an alias to stand for.
typedef struct {
  Term type;
  uint32_t length;
  char text[120];
} TypeText;

enum { TYPE_TEXT_BITS = 8 };

typedef struct KeptNames KeptNames;

struct Printer {
  Buffer *out;
  Context *context;
  Pool *pool;
  Arena scratch;
  const Module *module; // NULL while a term is quoted.
  PrintOptions options;

  // The op being printed. `unit` and `node` are for ops with regions.
  const Form *form;
  const Signature *signature;
  Unit *unit;
  Node node;
  PrintedRegion last_region; // So that the next need not be searched for.
  uint32_t indent;
  Term unconverted;     // See print_module.
  Text default_dialect; // It may be empty.

  Buffer form_texts;   // A form's `memo` is the place of its text, in words.
  uint32_t stub_place; // Of the one that all stubs share, or 0.

  // While a form text is recorded.
  bool recording;
  Buffer recorded;
  size_t piece_start;
  Piece *pieces;
  uint32_t piece_count, piece_capacity;

  ValueName *names; // Those of the current unit start at `first_name`.
  uint32_t first_name, name_count, name_capacity;
  Buffer name_text, hint;
  NameCounters counters;
  bool has_vscale;
  Span borrowed;               // The values whose names the first arguments of the next region take.
  Span header_names;           // Those that its other arguments keep: see SPELL_NAME.
  const KeptNames *kept_names; // Of the current unit, or NULL.
  Term *hints_in_use;
  uint32_t hint_count, hint_capacity;

  PrintedAlias *aliases;
  uint32_t alias_count, alias_capacity, alias_epoch;
  uint32_t next_map, next_set, next_location;
  Buffer definitions;
  const Buffer *out_with_holes; // Or NULL.
  uint64_t aliased_count;       // Of the calls to print_aliased.

  Buffer noted_lines, comments; // See comments.c.

  ValueName numbers[1024]; // `%0` and so on, once they have been spelled.
  TypeText recent_types[1 << TYPE_TEXT_BITS];
  char slack[COPY_STEP];
};

static inline __attribute__((always_inline)) void print(Printer *p, const char *text) {
  buffer_append_string(p->out, text);
}
static inline void print_text(Printer *p, Text text) { buffer_append(p->out, text.at, text.length); }
static inline void print_integer(Printer *p, int64_t value) { buffer_append_integer(p->out, value); }

// Before each item of a list but the first.
static inline void print_comma(Printer *p, size_t index) {
  if (index) print(p, ", ");
}

// Also undoes whatever a failed printing has left. Without a module there are no aliases.
void begin_printing(Printer *p, const Module *module, Buffer *out);

static inline bool has_aliases(const Printer *p) { return p->module && !p->options.local_scope; }

// What stands for the elements of a constant that are left out.
#define ELIDED_ELEMENTS "dense_resource<__elided__>"

static inline bool elides(const Printer *p, uint64_t elements) {
  return p->options.elide_above && elements > p->options.elide_above;
}

// A new line, indented as the op is.
void print_newline(Printer *p);

// Types and attributes.

void print_type(Printer *p, Term type);
void print_types(Printer *p, Span types);

// As after an arrow: in parentheses, unless there is one that is not a function type.
void print_result_types(Printer *p, Span types);
void print_function_type(Printer *p, Span inputs, Span results);

void print_attribute(Printer *p, Term attribute);

// An integer or float attribute, without its type.
void print_number(Printer *p, Term attribute);

// The value of a type from its words, as attributes hold them. A float gives whether it came out in
// hexadecimal.
void print_integer_words(Printer *p, Term type, const int64_t *words);
bool print_float_words(Printer *p, Term type, const int64_t *words);

// `[1, 2]`
void print_integers(Printer *p, Integers values);
void print_string(Printer *p, Text text);
void print_symbol_name(Printer *p, Term name);

// `name = value, ...` from pairs.
void print_entries(Printer *p, Span entries);

// Each prints the whole attribute, never an alias.
void print_dense(Printer *p, Term dense);
void print_affine_map(Printer *p, Term map);
void print_integer_set(Printer *p, Term set);
void print_location_attribute(Printer *p, Term location);
void print_bare_location(Printer *p, Term location); // Without `loc(` and `)`.
void print_unaliased(Printer *p, Term term);

// The parts of the op being printed.

static inline Term slot_value(const Printer *p, uint32_t slot) { return form_attribute(p->form, slot); }
static inline Segment segment_of(const Printer *p, uint32_t group) {
  return group_segment(p->pool, p->signature, p->form, group);
}
static inline Span types_of_group(const Printer *p, uint32_t group) {
  return group_types(p->pool, p->signature, p->form, group);
}

void print_operand(Printer *p, uint32_t index);
void print_operands(Printer *p, Segment operands);
static inline void print_group(Printer *p, uint32_t group) { print_operands(p, segment_of(p, group)); }
static inline void print_successor(Printer *p, uint32_t index) {
  print_operand(p, p->form->operand_count + index);
}

// A slot as its kind is spelled in custom syntax.
void print_slot(Printer *p, uint32_t slot);
void print_enumeration(Printer *p, const Enumeration *enumeration, int64_t value);

// ` {...}` with the extra attributes and the slots that are not in the mask `spelled`, if there are any.
void print_attributes_except(Printer *p, uint32_t spelled, bool with_keyword);
static inline void print_attributes(Printer *p) {
  print_attributes_except(p, p->signature->spelled_slots, false);
}

// For ops with regions.

// An argument of the entry block of any of the op's regions.
void print_argument(Printer *p, uint32_t index);

// `(%argument = %operand, ...)`
void print_assignments(Printer *p, uint32_t first_argument, Segment operands);

enum {
  PRINT_ENTRY_ARGUMENTS = 1, // With the entry block's label, if it has arguments.
  PRINT_EMPTY_ENTRY = 2,     // The label also if the block is empty.
  PRINT_TERMINATOR = 4,      // Even an implicit one that has no operands and no attributes.
  PRINT_LABEL = 8,           // The label in any case.
};
void print_region(Printer *p, uint32_t region, int flags);

// Sets `p->signature` to the syntax that the op was read in. Gives false if it needs generic syntax.
bool choose_syntax(Printer *p);

// The steps of printing an op, from its name on.
void print_format(Printer *p);
void print_generic(Printer *p);

// The op stays in custom syntax although generic syntax is asked for. No reason means that it has no types.
void note_unconverted(Printer *p, const char *reason);
void print_unknown(Printer *p);

// Prints an empty line between two ops, or at the start of a block, if an unknown op needs one to be read
// again. One of the two is then a stub, or has a form that may run together with its neighbour.
void separate_ops(Printer *p, Node block, Node before, Node after);

// An op that stays in custom syntax may take an optional string, unless it has come to its types or ends with
// a region. This keeps it from taking the quoted name of the next op.
void end_before_generic_op(Printer *p, Node op, Node after);
bool may_run_together(const Pool *pool, const Form *form);

// ` loc(...)`, for a node of the current unit.
void number_location(Printer *p, Node op); // Ahead of those in its regions.
void print_location(Printer *p, Node node);
void print_argument_location(Printer *p, Node block, uint32_t index);
