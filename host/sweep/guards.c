#include "host/sweep/template.h"
#include "ir/graph/constants.h"
#include "ir/graph/edit.h"
#include "ir/graph/slots/affine.h"
#include "ir/graph/slots/control.h"
#include "ir/numbers/wide_integer.h"

static const char step_message[] = "a loop has a step that is not positive",
                  divisor_message[] = "an affine map divides by zero";

bool is_guard_message(Text message) {
  return text_is(message, step_message) || text_is(message, divisor_message);
}

// Asserts that a value compares so with zero. NONE stands for zero itself.
static void add_guard(Unit *u, Node op, Value value, IntegerPredicate predicate, const char *message) {
  int64_t constant = 0;
  if (value && constant_integer(u, value, &constant) && constant > 0) return;
  Term type = value ? type_of(u, value) : u->pool->index_type;
  insert_before(u, u->visited = op);
  Term form = constant_form(u->pool, integer_attribute(u->pool, &u->scratch, type, 0), type);
  Value zero = result(u, create_from_form(u, form, span(NULL, 0)), 0);
  Draft guard = new_draft(OP_CF_ASSERT);
  guard.parts.attributes[0] = string_attribute(u->pool, text_of(message));
  add_operand(u, &guard,
              create_value(u, OP_ARITH_CMPI, u->pool->i1_type, i64_attribute(u->pool, predicate),
                           value ? value : zero, zero, NONE));
  create_op(u, &guard);
}

static void guard_steps(Unit *u, Node loop, const Dependence *of_values) {
  bool is_for = opcode_of(u, loop) == OP_SCF_FOR;
  Span steps = is_for ? subspan(operands_of(u, loop), LOOP_STEP, 1) : operand_group(u, loop, LOOP_STEP);
  for (uint32_t i = 0; i < steps.count; i++)
    if (!(of_values[steps.at[i]] & RUN_TIME))
      add_guard(u, loop, steps.at[i],
                is_for && attribute(u, loop, FOR_IS_UNSIGNED) ? PREDICATE_NE : PREDICATE_SGT, step_message);
}

// The words of a map are in postfix order, so a divisor that is a leaf comes just before its division.
static void guard_divisors(Unit *u, Node op, const Dependence *of_values) {
  Term map = attribute(u, op, AFFINE_MAP_SLOT);
  Span words = map_words(u->pool, map);
  bool *is_divisor = NEW_ZEROED(&u->scratch, bool, operand_count(u, op)), has_zero = false;
  AffineKind before = AFFINE_ADD;
  int64_t leaf = 0;
  for (const uint32_t *at = words.at; at < words.at + words.count;) {
    int64_t payload = 0;
    AffineKind kind = read_map_node(&at, &payload);
    bool divides = kind > AFFINE_ADD && kind != AFFINE_MULTIPLY;
    has_zero |= divides && before == AFFINE_CONSTANT && !leaf;
    if (divides && before == AFFINE_SYMBOL) is_divisor[map_dimension_count(u->pool, map) + leaf] = true;
    before = kind;
    leaf = payload;
  }
  if (has_zero) add_guard(u, op, NONE, PREDICATE_NE, divisor_message);
  for (uint32_t i = 0; i < operand_count(u, op); i++)
    if (is_divisor[i] && !(of_values[operand(u, op, i)] & RUN_TIME))
      add_guard(u, op, operand(u, op, i), PREDICATE_NE, divisor_message);
}

void add_guards(Unit *u, const Dependence *of_values) {
  for (Node op = ROOT, end = u->node_count; op < end; op++) {
    Opcode opcode = opcode_of(u, op);
    if (opcode == OP_SCF_FOR || opcode == OP_SCF_PARALLEL || opcode == OP_SCF_FORALL)
      guard_steps(u, op, of_values);
    if (opcode == OP_AFFINE_APPLY || opcode == OP_AFFINE_MIN || opcode == OP_AFFINE_MAX)
      guard_divisors(u, op, of_values);
  }
}
