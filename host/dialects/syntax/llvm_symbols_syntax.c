// The functions, calls and globals of llvm.
#include <stdio.h>

#include "host/dialects/syntax/func.h"
#include "host/text/read/llvm_types.h"

// Functions.

static void parse_function(Reader *r, OpState *op, const uint8_t *arguments) {
  TypedList inputs = {0}, results = {0};
  Arguments named = {0};
  bool is_variadic = false;
  parse_slot(r, op, FUNCTION_NAME);
  parse_typed_lists(r, &named, &inputs, &results, &is_variadic);
  Term returned = results.types.count ? *results.types.at : NONE;
  if (results.types.count <= 1)
    op->parts.attributes[FUNCTION_TYPE] =
        join_llvm_type(r, "!llvm.func<", returned, returned ? " (" : "void (", list_span(inputs.types),
                       !is_variadic         ? ")>"
                       : inputs.types.count ? ", ...)>"
                                            : "...)>");
  op->parts.attributes[FUNCTION_ARGUMENT_ATTRIBUTES] = attributes_of_list(r, &inputs);
  op->parts.attributes[FUNCTION_RESULT_ATTRIBUTES] = attributes_of_list(r, &results);
  if (accept_keyword(r, "comdat")) {
    expect(r, '(');
    parse_slot(r, op, LLVM_FUNCTION_COMDAT);
    expect(r, ')');
  }
  parse_function_body(r, op, &named);
}

static void print_function(Printer *p, const uint8_t *arguments) {
  LlvmType type = split_llvm_type(p->pool, &p->scratch, slot_value(p, FUNCTION_TYPE));
  Term *types = NEW_ARRAY(&p->scratch, Term, type.piece_count);
  for (uint32_t i = 0; i < type.piece_count; i++)
    types[i] = printable_piece(p->pool, &p->scratch, type.pieces[i]);
  print_slot(p, FUNCTION_NAME);
  print(p, "(");
  print_attributed_types(p, span(types + 1, (uint32_t)type.length),
                         slot_value(p, FUNCTION_ARGUMENT_ATTRIBUTES), entry_block(p->unit, p->node, 0));
  print(p, !type.is_variadic ? ")" : type.length ? ", ...)" : "...)");
  if (!is_spelled_from(p->pool, *types, "!llvm.void"))
    print_attributed_results(p, span(types, 1), slot_value(p, FUNCTION_RESULT_ATTRIBUTES));
  if (slot_value(p, LLVM_FUNCTION_COMDAT)) {
    print(p, " comdat(");
    print_slot(p, LLVM_FUNCTION_COMDAT);
    print(p, ")");
  }
  print_function_body(p);
}

// This is no `check_regions` hook, since it takes a reader to tell the members of the type.
static void match_body_with_type(Reader *r, const OpState *op, LlvmType type) {
  const Unit *u = &r->builder->unit;
  Node entry = u->first_child[u->first_child[op->node]];
  bool fits = !entry || result_count(u, entry) == type.length;
  for (uint32_t i = 0; entry && fits && i < type.length; i++)
    fits = may_be_piece(r, type.pieces[i + 1], result_type(u, entry, i));
  if (!fits) fail_op(r, op, "has an entry block whose arguments do not match its type");
  for (Node block = entry; block; block = u->next[block]) {
    Node last = last_op_of(u, block);
    if (opcode_of(u, last) == OP_LLVM_RETURN &&
        !may_be_piece(r, *type.pieces, operand_count(u, last) ? operand_type(u, last, 0) : NONE))
      fail_op(r, op, "returns values that do not match its result type");
  }
}

static void require_dictionaries(Reader *r, const OpState *op, uint32_t slot) {
  Span entries = term_children(r->pool, op->parts.attributes[slot]);
  for (uint32_t i = 0; i < entries.count; i++)
    if (kind_of(r->pool, entries.at[i]) != ATTRIBUTE_DICTIONARY)
      fail_op(r, op, "needs dictionaries in 'arg_attrs' and 'res_attrs'");
}

static void complete_function(Reader *r, OpState *op) {
  enum { NO_INLINE = LLVM_FUNCTION_PERSONALITY + 1, ALWAYS_INLINE, OPTIMIZE_NONE };
  const Term *slots = op->parts.attributes;
  LlvmType type = split_llvm_type(r->pool, &r->scratch, slots[FUNCTION_TYPE]);
  if (type.kind != LLVM_FUNCTION) fail_op(r, op, "needs a function type of llvm, with at most one result");
  for (uint32_t i = 0; i < type.piece_count; i++)
    if (!may_be_llvm_type(r->pool, type_of_piece(r, type.pieces[i])))
      fail_op(r, op, "has an argument or a result of a type that LLVM lacks");
  if (slots[NO_INLINE] && slots[ALWAYS_INLINE]) fail_op(r, op, "has both 'no_inline' and 'always_inline'");
  if (slots[OPTIMIZE_NONE] && !slots[NO_INLINE]) fail_op(r, op, "has 'optimize_none' without 'no_inline'");
  require_dictionaries(r, op, FUNCTION_ARGUMENT_ATTRIBUTES);
  require_dictionaries(r, op, FUNCTION_RESULT_ATTRIBUTES);
  if (!op->is_trial) match_body_with_type(r, op, type);
}

// All landing pads of a function give one type, and each `resume` takes it.
static const char *check_exception_type(Unit *u, Node op, Term *known) {
  Term type = opcode_of(u, op) == OP_LLVM_RESUME       ? operand_type(u, op, 0)
              : opcode_of(u, op) == OP_LLVM_LANDINGPAD ? result_type(u, op, 0)
                                                       : NONE;
  if (!may_be_same_type(u->pool, type, *known)) return "has landing pads and resumes of different types";
  if (type) *known = type;
  return NULL;
}

static const char *check_function(Unit *u, Node op) {
  Term exception = NONE;
  for (Node block = entry_block(u, op, 0); block; block = u->next[block]) {
    Node first = u->first_child[block], last = last_op_of(u, block);
    if (!has_trait(u, last, TERMINATOR | MAY_BE_TERMINATOR)) return "has a block with no terminator";
    if (opcode_of(u, first) == OP_LLVM_LANDINGPAD && !attribute(u, op, LLVM_FUNCTION_PERSONALITY))
      return "has a landing pad, so it needs a 'personality'";
    Opcode handler = opcode_of(u, last) == OP_LLVM_INVOKE
                         ? opcode_of(u, u->first_child[successor(u, last, 1)])
                         : OP_UNKNOWN;
    if (handler != OP_LLVM_LANDINGPAD && handler != OP_UNKNOWN)
      return "unwinds to a block that starts with no landing pad";
    const char *problem = check_exception_type(u, first, &exception);
    if (problem || (problem = check_exception_type(u, last, &exception))) return problem;
  }
  return NULL;
}

// Calls. The first operand of an indirect one is its callee.

static void parse_callee(Reader *r, OpState *op, const uint8_t *arguments) {
  *r->at == '%' ? parse_operand(r, op, 0) : parse_slot(r, op, CALL_CALLEE);
  parse_bracketed_operands(r, op, 0, '(', ')');
}

static void print_callee(Printer *p, const uint8_t *arguments) {
  uint32_t is_indirect = !slot_value(p, CALL_CALLEE);
  is_indirect ? print_operand(p, 0) : print_slot(p, CALL_CALLEE);
  print(p, "(");
  print_operands(p, (Segment){is_indirect, segment_of(p, 0).count - is_indirect});
  print(p, ")");
}

// `!llvm.ptr, (types) -> type`. Where a part is missing, the checks find the wrong number of types.
static void parse_call_types(Reader *r, OpState *op, const uint8_t *arguments) {
  while (*r->at != '(') {
    add_type(r, op, 0, parse_type(r));
    if (!accept(r, ',')) return;
  }
  TypedList inputs = {0}, results = {0};
  parse_typed_lists(r, NULL, &inputs, &results, NULL);
  list_extend(&r->scratch, &op->groups[0].types, list_span(inputs.types));
  op->groups[op->signature->operand_groups].types = results.types;
  op->parts.attributes[CALL_ARGUMENT_ATTRIBUTES] = attributes_of_list(r, &inputs);
  op->parts.attributes[CALL_RESULT_ATTRIBUTES] = attributes_of_list(r, &results);
}

static void print_call_types(Printer *p, const uint8_t *arguments) {
  Span types = types_of_group(p, 0);
  if (!slot_value(p, CALL_CALLEE)) {
    print_type(p, *types.at);
    print(p, ", ");
    types = span_from(types, 1);
  }
  print(p, "(");
  print_attributed_types(p, types, slot_value(p, CALL_ARGUMENT_ATTRIBUTES), false);
  print(p, ")");
  print_attributed_results(p, form_result_types(p->form), slot_value(p, CALL_RESULT_ATTRIBUTES));
}

static void complete_call(Reader *r, OpState *op) {
  Span types = list_span(op->groups[0].types);
  require_dictionaries(r, op, CALL_ARGUMENT_ATTRIBUTES);
  require_dictionaries(r, op, CALL_RESULT_ATTRIBUTES);
  if (!op->parts.attributes[CALL_CALLEE]) {
    if (!types.count || kind_of(r->pool, *types.at) != TYPE_OPAQUE)
      fail_op(r, op, "needs a symbol or a pointer as its callee");
    types = span_from(types, 1);
  }
  Term returned = given_type(op, op->signature->operand_groups);
  if (is_spelled_from(r->pool, returned, "!llvm.void")) fail_op(r, op, "cannot have a result that is void");
  LlvmType callee = split_llvm_type(r->pool, &r->scratch, op->parts.attributes[CALL_VARIADIC_TYPE]);
  if (callee.kind == LLVM_UNREAD) return;
  bool fits = callee.is_variadic && callee.length <= types.count;
  for (uint32_t i = 0; fits && i < callee.piece_count; i++)
    fits = may_be_piece(r, callee.pieces[i], i ? types.at[i - 1] : returned);
  if (!fits) fail_op(r, op, "needs a variadic function type that matches its operands and its result");
}

// Globals.

enum { GLOBAL_VALUE_TYPE = FUNCTION_NAME + 1, GLOBAL_LINKAGE, GLOBAL_VALUE, GLOBAL_ALIGNMENT };
enum { EXTERNAL, COMMON, APPENDING };

static void parse_initial_value(Reader *r, OpState *op, const uint8_t *arguments) {
  if (*r->at != ')') parse_slot(r, op, GLOBAL_VALUE);
}

static void print_initial_value(Printer *p, const uint8_t *arguments) {
  if (slot_value(p, GLOBAL_VALUE)) print_slot(p, GLOBAL_VALUE);
}

static bool is_string(const Pool *pool, Term value) { return kind_of(pool, value) == ATTRIBUTE_STRING; }

// ` : type {...}`. A string implies its type.
static void parse_initializer(Reader *r, OpState *op, const uint8_t *arguments) {
  Term value = op->parts.attributes[GLOBAL_VALUE];
  if (accept(r, ':')) {
    parse_slot(r, op, GLOBAL_VALUE_TYPE);
  } else if (is_string(r->pool, value)) {
    char length[32];
    snprintf(length, sizeof length, "%u x i8", term_size(r->pool, value));
    op->parts.attributes[GLOBAL_VALUE_TYPE] =
        join_llvm_type(r, "!llvm.array<", NONE, length, span(NULL, 0), ">");
  }
  *r->at == '{' && r->at[1] != '-' ? parse_region(r, op, NULL) : add_region(r, op, false);
}

static void print_initializer(Printer *p, const uint8_t *arguments) {
  if (!is_string(p->pool, slot_value(p, GLOBAL_VALUE))) {
    print(p, " : ");
    print_slot(p, GLOBAL_VALUE_TYPE);
  }
  if (!entry_block(p->unit, p->node, 0)) return;
  print(p, " ");
  print_region(p, 0, 0);
}

static void complete_global(Reader *r, OpState *op) {
  Term *slots = op->parts.attributes, value = slots[GLOBAL_VALUE];
  int64_t linkage = integer_value(r->pool, slots[GLOBAL_LINKAGE]), number = 0;
  slots[GLOBAL_LINKAGE] = i64_attribute(r->pool, linkage);
  LlvmType type = split_llvm_type(r->pool, &r->scratch, slots[GLOBAL_VALUE_TYPE]);
  if (!may_be_llvm_type(r->pool, slots[GLOBAL_VALUE_TYPE])) fail_op(r, op, "has a type that LLVM lacks");
  if (small_integer(r->pool, slots[GLOBAL_ALIGNMENT], &number) && !is_power_of_two_above_zero(number))
    fail_op(r, op, "needs a power of two as its alignment");
  if (is_string(r->pool, value) && (type.kind != LLVM_ARRAY || type.length != term_size(r->pool, value) ||
                                    !may_be_piece(r, *type.pieces, integer_type(r->pool, 8))))
    fail_op(r, op, "needs an array with an i8 for each byte of its string");
  if (linkage == COMMON && small_integer(r->pool, value, &number) && number)
    fail_op(r, op, "is 'common', so its value must be zero");
  if (linkage == APPENDING && type.kind && type.kind != LLVM_ARRAY)
    fail_op(r, op, "is 'appending', so it must be an array");
}

static const char *check_initializer(Unit *u, Node op) {
  Node body = entry_block(u, op, 0);
  if (!body) return NULL;
  if (attribute(u, op, GLOBAL_VALUE)) return "has both a value and a region that gives one";
  for (Node inner = u->first_child[body]; inner; inner = u->next[inner])
    if (opcode_of(u, inner) == OP_LLVM_ALLOCA || opcode_of(u, inner) == OP_LLVM_LOAD ||
        opcode_of(u, inner) == OP_LLVM_STORE || opcode_of(u, inner) == OP_LLVM_CALL)
      return "has an op with side effects in its region";
  Term type = attribute(u, op, GLOBAL_VALUE_TYPE);
  return opcode_of(u, last_op_of(u, body)) != OP_LLVM_RETURN || ends_with_types(u, body, 0, span(&type, 1))
             ? NULL
             : "has a region that does not return its type";
}

static const char *check_comdat(Unit *u, Node op) {
  for (Node inner = u->first_child[entry_block(u, op, 0)]; inner; inner = u->next[inner])
    if (!has_trait(u, inner, SYMBOL) && opcode_of(u, inner) != OP_UNKNOWN) return "may hold only selectors";
  return NULL;
}

static const OpHooks hooks[] = {
    {OP_LLVM_FUNC, .complete = complete_function, .check_regions = check_function},
    {OP_LLVM_CALL, .complete = complete_call},
    {OP_LLVM_INVOKE, .complete = complete_call},
    {OP_LLVM_MLIR_GLOBAL, .complete = complete_global, .check_regions = check_initializer},
    {OP_LLVM_COMDAT, .check_regions = check_comdat},
    {0},
};

static const Directive directives[] = {
    {"llvm_function", parse_function, print_function},
    {"llvm_callee", parse_callee, print_callee},
    {"llvm_call_types", parse_call_types, print_call_types},
    {"llvm_initial_value", parse_initial_value, print_initial_value},
    {"llvm_initializer", parse_initializer, print_initializer},
    {0},
};

const DialectSyntax llvm_symbols_syntax = {.hooks = hooks, .directives = directives};
