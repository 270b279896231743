// The instructions of llvm. A directive fails only on text that another release may have written, which is
// then kept. It leaves what is plainly wrong for the hooks and the checks to refuse.
#include "host/dialects/syntax/syntax.h"
#include "host/text/read/llvm_types.h"

static void print_nothing(Printer *p, const uint8_t *arguments) {}

// Aggregates.

// NONE if a type on the way cannot be read, or if there is a problem.
static Term member_at(Reader *r, Term type, Term position, const char **problem) {
  for (uint32_t i = 0; type && i < term_integers(r->pool, position).count; i++) {
    int64_t index = term_integers(r->pool, position).at[i];
    LlvmType whole = split_llvm_type(r->pool, &r->scratch, type);
    if (whole.kind == LLVM_UNREAD) return NONE;
    if (whole.kind != LLVM_STRUCT && whole.kind != LLVM_ARRAY)
      *problem = "has a position in a type that is no struct or array";
    else if (index < 0 || index >= whole.length)
      *problem = "has a position that is out of bounds";
    type = *problem ? NONE : type_of_piece(r, whole.pieces[whole.kind == LLVM_STRUCT ? index : 0]);
  }
  return type;
}

// The second group of llvm.extractvalue is its result, and that of llvm.insertvalue the new member.
enum { CONTAINER, MEMBER };

static void infer_member(Reader *r, OpState *op, const uint8_t *arguments) {
  const char *problem = NULL;
  Term type = member_at(r, given_type(op, CONTAINER), op->parts.attributes[AGGREGATE_POSITION], &problem);
  if (!type && !problem) fail_op(r, op, "has a type whose members cannot be read");
  if (type) add_type(r, op, MEMBER, type);
}

static void complete_member(Reader *r, OpState *op) {
  if (!op->is_generic && given_type(op, MEMBER)) return;
  const char *problem = NULL;
  Term type = member_at(r, given_type(op, CONTAINER), op->parts.attributes[AGGREGATE_POSITION], &problem);
  if (problem) fail_op(r, op, problem);
  if (!may_be_same_type(r->pool, type, given_type(op, MEMBER)))
    fail_op(r, op, "has a value of another type than the member at its position");
}

static void complete_constant(Reader *r, OpState *op) {
  Term value = op->parts.attributes[0];
  TermKind kind = kind_of(r->pool, value);
  if (kind == ATTRIBUTE_SYMBOL) fail_op(r, op, "cannot hold a symbol");
  LlvmType type = split_llvm_type(r->pool, &r->scratch, given_type(op, 0));
  if (kind == ATTRIBUTE_STRING && type.kind &&
      (type.kind != LLVM_ARRAY || type.length != term_size(r->pool, value)))
    fail_op(r, op, "needs an array with an i8 for each byte of its string");
  if (type.kind != LLVM_STRUCT || kind == ATTRIBUTE_OPAQUE) return;
  if (kind != ATTRIBUTE_ARRAY || term_children(r->pool, value).count != type.length)
    fail_op(r, op, "needs an array attribute with an element for each member of its struct");
  for (uint32_t i = 0; i < type.length; i++) {
    Term element = term_child(r->pool, value, i), member = type_of_piece(r, type.pieces[i]);
    if (is_float(r->pool, member) && !may_be_same_type(r->pool, attribute_type(r->pool, element), member))
      fail_op(r, op, "has an element of another type than the member of its struct");
  }
}

static void infer_exchanged(Reader *r, OpState *op, const uint8_t *arguments) {
  Term members[] = {given_type(op, arguments[0]), r->pool->i1_type};
  add_type(r, op, arguments[1], join_llvm_type(r, "!llvm.struct<", NONE, "(", span(members, 2), ")>"));
}

// Addresses.

static void parse_indices(Reader *r, OpState *op, const uint8_t *arguments) {
  IntegerList indices = {0};
  for (bool more = begin_list(r, '[', ']'); more; more = continue_list(r, ']')) {
    bool is_operand = *r->at == '%';
    if (is_operand) parse_operand(r, op, arguments[0]);
    int64_t index = is_operand ? GEP_DYNAMIC : parse_integer(r);
    if (!is_operand && (index <= GEP_DYNAMIC || index > INT32_MAX))
      fail_op(r, op, "has an index that is too large");
    integers_add(&r->scratch, &indices, index);
  }
  op->parts.attributes[GEP_INDICES] = integers_attribute(r->pool, r->pool->i32_type, integers_of(indices));
}

static void print_indices(Printer *p, const uint8_t *arguments) {
  Integers indices = term_integers(p->pool, slot_value(p, GEP_INDICES));
  print(p, "[");
  for (uint32_t i = 0, next = 1; i < indices.count; i++) {
    print_comma(p, i);
    indices.at[i] == GEP_DYNAMIC ? print_operand(p, next++) : print_integer(p, indices.at[i]);
  }
  print(p, "]");
}

// mlir-opt spells the flags in an order of its own, and `inbounds` implies `nusw`.
static void parse_wrap_flags(Reader *r, OpState *op, const uint8_t *arguments) {
  if (peek_word(r).length) parse_slot(r, op, arguments[0]);
}

static void print_wrap_flags(Printer *p, const uint8_t *arguments) {
  enum { IN_BOUNDS = 3, NO_UNSIGNED_WRAP = 4 };
  int64_t flags = integer_value(p->pool, slot_value(p, arguments[0]));
  if (flags) print(p, " ");
  if (flags == (IN_BOUNDS | NO_UNSIGNED_WRAP))
    print(p, "inbounds|nuw");
  else if (flags)
    print_slot(p, arguments[0]);
}

// `(operand types) -> result types`, for an op with one operand and perhaps a group of more.
static void parse_address_types(Reader *r, OpState *op, const uint8_t *arguments) {
  Term type = parse_type(r);
  if (kind_of(r->pool, type) != TYPE_FUNCTION) return;
  Span inputs = function_inputs(r->pool, type);
  uint32_t results = op->signature->operand_groups;
  for (uint32_t i = 0; i < inputs.count; i++) add_type(r, op, MINIMUM(i, results - 1), inputs.at[i]);
  op->groups[results].types = list_copy(&r->scratch, function_results(r->pool, type));
}

static void print_address_types(Printer *p, const uint8_t *arguments) {
  print_function_type(p, form_operand_types(p->form), form_result_types(p->form));
}

static void complete_gep(Reader *r, OpState *op) {
  Term type = op->parts.attributes[GEP_ELEMENT_TYPE], indices = op->parts.attributes[GEP_INDICES];
  for (uint32_t i = 1; i < term_integers(r->pool, indices).count; i++) {
    int64_t index = term_integers(r->pool, indices).at[i];
    LlvmType whole = split_llvm_type(r->pool, &r->scratch, type);
    if (whole.kind != LLVM_STRUCT && whole.kind != LLVM_ARRAY) return;
    if (whole.kind == LLVM_STRUCT && (index < 0 || index >= whole.length))
      fail_op(r, op, "needs a constant index that is in bounds for each struct");
    type = type_of_piece(r, whole.pieces[whole.kind == LLVM_STRUCT ? index : 0]);
  }
}

// Comparisons and vectors.

static void parse_predicate(Reader *r, OpState *op, const uint8_t *arguments) {
  int64_t value = 0;
  if (find_enumeration_case(op->signature->slots[0].enumeration, parse_string(r), &value))
    op->parts.attributes[0] = i64_attribute(r->pool, value);
}

static void print_predicate(Printer *p, const uint8_t *arguments) {
  print(p, "\"");
  print_slot(p, 0);
  print(p, "\"");
}

static void require_builtin_vector(Reader *r, OpState *op, const uint8_t *arguments) {
  if (is_llvm_vector(r->pool, given_type(op, 0))) fail_op(r, op, "has a vector whose lanes cannot be read");
}

static void infer_shuffled(Reader *r, OpState *op, const uint8_t *arguments) {
  require_builtin_vector(r, op, arguments);
  Term source = given_type(op, 0);
  int64_t lanes = term_integers(r->pool, op->parts.attributes[0]).count;
  if (lanes)
    add_type(r, op, arguments[0],
             vector_type(r->pool, integers(&lanes, 1), scalable_dimensions(r->pool, source),
                         element_type(r->pool, source)));
}

// `(catch %a : type) (filter %b : type) `
static void parse_clauses(Reader *r, OpState *op, const uint8_t *arguments) {
  while (accept(r, '(')) {
    if (!accept_keyword(r, "filter")) expect_keyword(r, "catch");
    parse_operand(r, op, 0);
    expect(r, ':');
    add_type(r, op, 0, parse_type(r));
    expect(r, ')');
  }
}

static void print_clauses(Printer *p, const uint8_t *arguments) {
  for (uint32_t i = 0; i < p->form->operand_count; i++) {
    Term type = operand_type_at(p->form, i);
    print(p, is_spelled_from(p->pool, type, "!llvm.array<") ? "(filter " : "(catch ");
    print_operand(p, i);
    print(p, " : ");
    print_type(p, type);
    print(p, ") ");
  }
}

// An op that has operand bundles keeps its text.
static void infer_no_bundles(Reader *r, OpState *op, const uint8_t *arguments) {
  op->parts.attributes[arguments[0]] = integers_attribute(r->pool, r->pool->i32_type, integers(NULL, 0));
}

// Assembly that does not say `has_side_effects` may still read or write memory.
static void complete_assembly(Reader *r, OpState *op) {
  enum { OPERANDS, RESULT };
  enum { CONSTRAINTS = 1 };
  Text constraints = term_text(r->pool, op->parts.attributes[CONSTRAINTS]);
  bool has_effects = !given_type(op, RESULT) || memchr(constraints.at, '*', constraints.length) ||
                     memmem(constraints.at, constraints.length, "memory", strlen("memory"));
  for (uint32_t i = 0; i < op->groups[OPERANDS].types.count; i++)
    has_effects |= llvm_address_space(r->pool, op->groups[OPERANDS].types.at[i]) >= 0;
  if (has_effects) op->parts.traits |= ANY_EFFECT;
}

static const OpHooks hooks[] = {
    {OP_LLVM_EXTRACTVALUE, .complete = complete_member},
    {OP_LLVM_INSERTVALUE, .complete = complete_member},
    {OP_LLVM_MLIR_CONSTANT, .complete = complete_constant},
    {OP_LLVM_GETELEMENTPTR, .complete = complete_gep},
    {OP_LLVM_INLINE_ASM, .complete = complete_assembly},
    {0},
};

static const Directive directives[] = {
    {"llvm_member", infer_member, print_nothing},
    {"llvm_exchanged", infer_exchanged, print_nothing},
    {"llvm_shuffled", infer_shuffled, print_nothing},
    {"llvm_compared", require_builtin_vector, print_nothing},
    {"llvm_no_bundles", infer_no_bundles, print_nothing},
    {"llvm_indices", parse_indices, print_indices},
    {"llvm_wrap_flags", parse_wrap_flags, print_wrap_flags},
    {"llvm_address_types", parse_address_types, print_address_types},
    {"llvm_predicate", parse_predicate, print_predicate},
    {"llvm_clauses", parse_clauses, print_clauses},
    {0},
};

const DialectSyntax llvm_syntax = {.hooks = hooks, .directives = directives};
