// The primitives that belong to no dialect. docs/rule-language.md describes them.
#include "ir/match/primitives.h"

#include "ir/base/checked.h"
#include "ir/graph/releases.h"
#include "ir/match/literals.h"
#include "ir/numbers/wide_integer.h"

// Numbers. The compiler spells most of these as operators.

PRIMITIVE(int64_t, plus, int64_t, a, int64_t, b) { return checked_add(a, b, &a) ? a : DYNAMIC; }
PRIMITIVE(int64_t, minus, int64_t, a, int64_t, b) { return checked_subtract(a, b, &a) ? a : DYNAMIC; }
PRIMITIVE(int64_t, times, int64_t, a, int64_t, b) { return checked_multiply(a, b, &a) ? a : DYNAMIC; }
PRIMITIVE(int64_t, quotient, int64_t, a, int64_t, b) { return b ? a / b : DYNAMIC; }
PRIMITIVE(int64_t, remainder, int64_t, a, int64_t, b) { return b ? a % b : DYNAMIC; }
PRIMITIVE(int64_t, bits_in_both, int64_t, a, int64_t, b) { return a & b; }
PRIMITIVE(int64_t, bits_in_either, int64_t, a, int64_t, b) { return a | b; }
PRIMITIVE(int64_t, min, int64_t, a, int64_t, b) { return MINIMUM(a, b); }
PRIMITIVE(int64_t, max, int64_t, a, int64_t, b) { return MAXIMUM(a, b); }
PRIMITIVE(int64_t, log2, int64_t, a) { return a > 0 ? 63 - __builtin_clzll((uint64_t)a) : DYNAMIC; }
PRIMITIVE(bool, is_power_of_two, int64_t, a) { return a > 0 && !(a & (a - 1)); }
PRIMITIVE(bool, less, int64_t, a, int64_t, b) { return a < b; }
PRIMITIVE(bool, at_most, int64_t, a, int64_t, b) { return a <= b; }
PRIMITIVE(bool, greater, int64_t, a, int64_t, b) { return a > b; }
PRIMITIVE(bool, at_least, int64_t, a, int64_t, b) { return a >= b; }
PRIMITIVE(bool, has, int64_t, flags, int64_t, wanted) { return (flags & wanted) == wanted; }
PRIMITIVE(bool, negation, int64_t, a) { return !a; }
PRIMITIVE(bool, both, int64_t, a, int64_t, b) { return a && b; }
PRIMITIVE(bool, either, int64_t, a, int64_t, b) { return a || b; }
PRIMITIVE(int64_t, choose, int64_t, condition, int64_t, a, int64_t, b) { return condition ? a : b; }

PRIMITIVE(IntegerPredicate, inverted, IntegerPredicate, p) { return inverted_predicate(p); }
PRIMITIVE(IntegerPredicate, mirrored, IntegerPredicate, p) { return mirrored_predicate(p); }
PRIMITIVE(bool, holds_for_equals, IntegerPredicate, p) { return holds_for_equals(p); }

// Types.

PRIMITIVE(TypeTerm, type, TypeTerm, type) { return type; }
PRIMITIVE(TypeTerm, element, TypeTerm, type) { return element_type(u->pool, type); }
PRIMITIVE(int64_t, width, TypeTerm, type) { return bit_width(u->pool, element_type(u->pool, type)); }
PRIMITIVE(int64_t, element_count, TypeTerm, type) { return element_count(u->pool, type); }
PRIMITIVE(bool, is_scalar, TypeTerm, type) { return !is_shaped(u->pool, type); }
PRIMITIVE(bool, is_vector, TypeTerm, type) { return is_vector(u->pool, type); }
PRIMITIVE(bool, is_tensor, TypeTerm, type) { return is_tensor(u->pool, type); }
PRIMITIVE(bool, is_memref, TypeTerm, type) { return is_memref(u->pool, type); }
PRIMITIVE(bool, is_ranked, TypeTerm, type) { return is_ranked(u->pool, type); }
PRIMITIVE(bool, is_static, TypeTerm, type) { return element_count(u->pool, type) != DYNAMIC; }
PRIMITIVE(bool, of_integers, TypeTerm, type) { return is_integer(u->pool, element_type(u->pool, type)); }
PRIMITIVE(bool, of_floats, TypeTerm, type) { return is_float(u->pool, element_type(u->pool, type)); }
PRIMITIVE(bool, of_indices, TypeTerm, type) { return element_type(u->pool, type) == u->pool->index_type; }

PRIMITIVE(bool, is_signless_integer, TypeTerm, type) {
  return is_integer(u->pool, type) && signedness_of(u->pool, type) == SIGNLESS;
}

PRIMITIVE(int64_t, rank, TypeTerm, type) {
  return is_shaped(u->pool, type) && !is_ranked(u->pool, type) ? DYNAMIC : (int64_t)rank_of(u->pool, type);
}

PRIMITIVE(int64_t, dimension, TypeTerm, type, int64_t, index) {
  if ((uint64_t)index >= rank_of(u->pool, type)) return DYNAMIC;
  return index < 32 && scalable_dimensions(u->pool, type) >> index & 1 ? DYNAMIC
                                                                       : shape_of(u->pool, type).at[index];
}

PRIMITIVE(TypeTerm, with_element, TypeTerm, type, TypeTerm, element) {
  bool is_number = kind_of(u->pool, element) >= TYPE_INTEGER && kind_of(u->pool, element) <= TYPE_FLOAT;
  return is_number ? with_element(u->pool, type, element) : NONE;
}

// Values and ops.

PRIMITIVE(Node, defining_op, Value, value) { return defining_op(u, value); }
PRIMITIVE(AttributeTerm, constant_of, Value, value) { return constant_of(u, value); }
PRIMITIVE(bool, is_constant, Value, value) { return has_trait(u, owner_of(u, value), CONSTANT); }
PRIMITIVE(bool, has_one_use, Value, value) { return has_one_use(u, value); }
PRIMITIVE(int64_t, operand_count, Node, op) { return operand_count(u, op); }

PRIMITIVE(int64_t, mlir_version, Node, op) { return oldest_release(u); }

// Whether the next op has the same name, attributes and types.
PRIMITIVE(bool, is_repeated, Node, op) { return u->form[next_of(u, op)] == u->form[op]; }

PRIMITIVE(bool, has_constant_operand, Node, op) {
  Span operands = operands_of(u, op);
  for (uint32_t i = 0; i < operands.count; i++)
    if (constant_of(u, operands.at[i])) return true;
  return false;
}

// Attributes.

PRIMITIVE(TypeTerm, type_of_attribute, AttributeTerm, constant) { return attribute_type(u->pool, constant); }
PRIMITIVE(bool, is_splat, AttributeTerm, constant) { return is_splat(u->pool, constant); }

PRIMITIVE(AttributeTerm, splat, AttributeTerm, constant, TypeTerm, type) {
  Term scalar = scalar_or_splat(u->pool, &u->scratch, constant);
  if (!scalar || attribute_type(u->pool, scalar) != element_type(u->pool, type)) return NONE;
  if (is_memref(u->pool, type) || element_count(u->pool, type) == DYNAMIC) return NONE;
  return splat_attribute(u->pool, &u->scratch, type, scalar);
}

IR_LOCAL bool is_limit_of_signed(Unit *u, Term constant, bool greatest) {
  const int64_t *words = uniform_words(u, constant);
  return words && is_signed_limit(primitive_width(u, attribute_type(u->pool, constant)), words, greatest);
}

PRIMITIVE(bool, is_signed_min, AttributeTerm, constant) { return is_limit_of_signed(u, constant, false); }
PRIMITIVE(bool, is_signed_max, AttributeTerm, constant) { return is_limit_of_signed(u, constant, true); }

PRIMITIVE(int64_t, length, AttributeTerm, list) {
  if (kind_of(u->pool, list) == ATTRIBUTE_ARRAY) return term_children(u->pool, list).count;
  return kind_of(u->pool, list) == ATTRIBUTE_INTEGERS ? (int64_t)term_integers(u->pool, list).count : DYNAMIC;
}

PRIMITIVE(int64_t, item, AttributeTerm, list, int64_t, index) {
  int64_t item = DYNAMIC;
  if (index < 0 || index >= primitive_length(u, list)) return DYNAMIC;
  if (kind_of(u->pool, list) == ATTRIBUTE_INTEGERS) return term_integers(u->pool, list).at[index];
  return small_integer(u->pool, term_child(u->pool, list, (uint32_t)index), &item) ? item : DYNAMIC;
}
