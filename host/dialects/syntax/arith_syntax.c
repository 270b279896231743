#include "host/dialects/syntax/shapes.h"
#include "host/dialects/syntax/syntax.h"

// An attribute that is kept as text has its type as its last child.
static Term type_of_constant(const Pool *pool, Term value) {
  Span children = term_children(pool, value);
  bool is_typed_text = kind_of(pool, value) == ATTRIBUTE_OPAQUE && children.count &&
                       is_type(pool, children.at[children.count - 1]);
  return is_typed_text ? children.at[children.count - 1] : attribute_type(pool, value);
}

static void complete_constant(Reader *r, OpState *op) {
  Term type = type_of_constant(r->pool, op->parts.attributes[0]);
  if (!type) fail_op(r, op, "needs an integer, float or elements attribute as its value");
  if (!op->is_generic) add_type(r, op, 0, type);
}

static const char *check_constant(Pool *pool, Arena *scratch, const Form *form) {
  Term type = form_result_types(form).at[0];
  if (!may_be_same_type(pool, type, type_of_constant(pool, form_attribute(form, 0))))
    return "has a value of another type than its result";
  return signedness_of(pool, type) != SIGNLESS ? "integer return type must be signless" : NULL;
}

static void name_constant(Printer *p) {
  Term value = slot_value(p, 0), type = form_result_types(p->form).at[0];
  bool is_number = kind_of(p->pool, value) == ATTRIBUTE_INTEGER;
  if (type != p->pool->i1_type || !is_number) print(p, is_number ? "c" : "cst");
  if (is_number) print_number(p, value);
  if (!is_number || !is_integer(p->pool, type) || type == p->pool->i1_type) return;
  print(p, "_");
  print_type(p, type);
}

static void parse_select_types(Reader *r, OpState *op, const uint8_t *groups) {
  Term first = parse_type(r);
  bool has_two = accept(r, ',');
  add_type(r, op, groups[0], has_two ? first : r->pool->i1_type);
  add_type(r, op, groups[1], has_two ? parse_type(r) : first);
}

static void print_select_types(Printer *p, const uint8_t *groups) {
  Term condition = types_of_group(p, groups[0]).at[0];
  if (is_shaped(p->pool, condition)) {
    print_type(p, condition);
    print(p, ", ");
  }
  print_types(p, types_of_group(p, groups[1]));
}

static bool casts_between(const Pool *pool, Opcode opcode, Term from, Term to) {
  if (signedness_of(pool, from) != SIGNLESS || signedness_of(pool, to) != SIGNLESS) return false;
  uint32_t from_width = bit_width(pool, from), to_width = bit_width(pool, to);
  switch (opcode) {
  case OP_ARITH_EXTUI:
  case OP_ARITH_EXTSI: return from_width < to_width;
  case OP_ARITH_TRUNCI: return from_width > to_width;
  case OP_ARITH_BITCAST:
    return (is_integer(pool, from) || is_float(pool, from)) && (is_integer(pool, to) || is_float(pool, to)) &&
           from_width == to_width;
  default: return are_index_and_integer(pool, from, to);
  }
}

static const char *check_cast(Pool *pool, Arena *scratch, const Form *form) {
  Term from = form_operand_types(form).at[0], to = form_result_types(form).at[0];
  if (!may_have_same_shape(pool, from, to)) return "requires the same shape for its operand and result";
  return casts_between(pool, form->opcode, element_type(pool, from), element_type(pool, to))
             ? NULL
             : "has operand and result types that are cast incompatible";
}

static const char *check_select(Pool *pool, Arena *scratch, const Form *form) {
  Term condition = form_operand_types(form).at[0], type = form_result_types(form).at[0];
  return condition == pool->i1_type ||
                 may_be_same_type(pool, condition, with_element(pool, type, pool->i1_type))
             ? NULL
             : "expects a condition of i1, or of the shape of its result";
}

static const OpHooks hooks[] = {
    {OP_ARITH_EXTUI, .check = check_cast},
    {OP_ARITH_EXTSI, .check = check_cast},
    {OP_ARITH_TRUNCI, .check = check_cast},
    {OP_ARITH_INDEX_CAST, .check = check_cast},
    {OP_ARITH_INDEX_CASTUI, .check = check_cast},
    {OP_ARITH_BITCAST, .check = check_cast},
    {OP_ARITH_SELECT, .check = check_select},
    {OP_ARITH_CONSTANT, .complete = complete_constant, .check = check_constant, .name_result = name_constant},
    {0},
};

static const Directive directives[] = {
    {"select_types", parse_select_types, print_select_types},
    {0},
};

static const Enumeration enumerations[] = {
    {"overflow", "none=0 nsw=1 nuw=2", ", ", "#arith.overflow<"},
    {"fastmath", "none=0 reassoc=1 nnan=2 ninf=4 nsz=8 arcp=16 contract=32 afn=64 fast=127", ",",
     "#arith.fastmath<"},
    {"integer_predicate", "eq ne slt sle sgt sge ult ule ugt uge", NULL, "i64"},
    {0},
};

const DialectSyntax arith_syntax = {.hooks = hooks, .directives = directives, .enumerations = enumerations};
