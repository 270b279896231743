#include "ir/terms/affine/expression.h"

#include "ir/base/checked.h"
#include "ir/base/hash.h"

IR_FUNCTION bool affine_arithmetic(AffineKind kind, int64_t a, int64_t b, int64_t *result) {
  if (kind == AFFINE_ADD) return checked_add(a, b, result);
  if (kind == AFFINE_MULTIPLY) return checked_multiply(a, b, result);
  if (kind == AFFINE_MOD ? b < 1 : !b || (a == INT64_MIN && b == -1)) return false;
  if (kind == AFFINE_MOD)
    *result = a % b + (a % b < 0 ? b : 0);
  else
    *result = kind == AFFINE_FLOOR_DIVIDE ? floor_quotient(a, b) : ceil_quotient(a, b);
  return true;
}

IR_INLINE bool is_known_multiple(Expression e, int64_t factor) {
  return e->divisor % absolute_value(factor) == 0;
}

IR_INLINE uint64_t divisor_of_operation(AffineKind kind, Expression left, Expression right) {
  if (kind == AFFINE_ADD || kind == AFFINE_MOD)
    return left->divisor == 1 ? 1 : greatest_common_divisor(left->divisor, right->divisor);
  if (kind == AFFINE_MULTIPLY) {
    int64_t product;
    return checked_multiply((int64_t)left->divisor, (int64_t)right->divisor, &product)
               ? absolute_value(product)
               : right->divisor;
  }
  bool is_exact = is_affine_constant(right) && right->value && is_known_multiple(left, right->value);
  return is_exact ? left->divisor / right->divisor : 1;
}

IR_FUNCTION Expression affine_node(Arena *scratch, AffineKind kind, Expression left, Expression right) {
  AffineNode *node = NEW_ARRAY(scratch, AffineNode, 1);
  bool is_linear = kind == AFFINE_ADD || is_affine_constant(right) ||
                   (kind == AFFINE_MULTIPLY && is_affine_constant(left));
  node->left = left;
  node->right = right;
  node->value = (int64_t)hash_step((uint64_t)left->value * 65599 + left->kind, (uint64_t)right->value << 8);
  node->divisor = divisor_of_operation(kind, left, right);
  // A dimension in the place of a symbol can give what is not affine. That is no more kept than a huge tree.
  bool is_affine = kind == AFFINE_ADD || is_symbolic(right) || (kind == AFFINE_MULTIPLY && is_symbolic(left));
  node->size = MINIMUM(is_affine ? left->size + right->size : UINT32_MAX, (uint32_t)MAX_EXPRESSION_SIZE) + 1;
  node->kind = (uint8_t)kind;
  node->flags =
      (uint8_t)(left->flags | right->flags | (kind >= AFFINE_MOD ? AFFINE_HAS_DIVISION : 0) |
                (is_linear ? 0 : AFFINE_IS_SEMI) |
                (is_affine_constant(left) && is_affine_constant(right) ? AFFINE_HAS_UNFOLDED_CONSTANTS : 0));
  return node;
}

IR_FUNCTION Expression *in_postfix_order(Arena *scratch, Expression e) {
  REQUIRE(!is_too_large(e));
  Expression *nodes = NEW_ARRAY(scratch, Expression, e->size);
  nodes[e->size - 1] = e;
  for (uint32_t i = e->size - 1; i; i--)
    if (nodes[i]->left) {
      nodes[i - 1] = nodes[i]->right;
      nodes[left_index(nodes[i], i)] = nodes[i]->left;
    }
  return nodes;
}

IR_FUNCTION bool same_operations(Arena *scratch, Expression a, Expression b) {
  if (a->size != b->size || is_too_large(a)) return false;
  ExpressionList pending = ZEROED;
  for (;;) {
    if (a->kind != b->kind || a->value != b->value) return false;
    if (a != b && a->left) {
      if (a->right->left) {
        expressions_add(scratch, &pending, b->right);
        expressions_add(scratch, &pending, a->right);
      } else if (a->right->kind != b->right->kind || a->right->value != b->right->value) {
        return false;
      }
      a = a->left;
      b = b->left;
    } else {
      if (!pending.count) return true;
      a = pending.at[--pending.count];
      b = pending.at[--pending.count];
    }
  }
}

IR_FUNCTION ExpressionList summands_of(Arena *scratch, Expression e) {
  ExpressionList summands = ZEROED, pending = ZEROED;
  for (;; e = pending.at[--pending.count]) {
    for (; e->kind == AFFINE_ADD; e = e->left) expressions_add(scratch, &pending, e->right);
    expressions_add(scratch, &summands, e);
    if (!pending.count) return summands;
  }
}

// The constant for an operation on two constants, or the operation itself where that has no value.
IR_LOCAL Expression fold_affine_constants(Arena *scratch, AffineKind kind, Expression left,
                                          Expression right) {
  int64_t value;
  return affine_arithmetic(kind, left->value, right->value, &value) ? affine_constant(scratch, value)
                                                                    : affine_node(scratch, kind, left, right);
}

// Two inputs are put in order: dimensions before symbols, and each by position.
IR_INLINE Expression commutative_node(Arena *scratch, AffineKind kind, Expression left, Expression right) {
  bool swapped = is_affine_input(left) && is_affine_input(right) &&
                 (left->kind == right->kind ? left->value > right->value : left->kind == AFFINE_SYMBOL);
  return swapped ? affine_node(scratch, kind, right, left) : affine_node(scratch, kind, left, right);
}

// Whether the operands of a commutative operation must change places, so that the more constant is right.
IR_INLINE bool belongs_on_right(Expression left, Expression right) {
  return is_affine_constant(left) ? !is_affine_constant(right) : is_symbolic(left) && !is_symbolic(right);
}

// (x * a) * b -> x * (a * b), and x * 1 -> x, x * 0 -> 0
IR_LOCAL Expression multiply_by_constant(Arena *scratch, Expression left, Expression right) {
  int64_t product;
  while (right->value && is_by_constant(left, AFFINE_MULTIPLY) &&
         checked_multiply(left->right->value, right->value, &product)) {
    left = left->left;
    right = affine_constant(scratch, product);
  }
  if (is_affine_constant(left)) return fold_affine_constants(scratch, AFFINE_MULTIPLY, left, right);
  if (right->value == 0 || right->value == 1) return right->value ? left : right;
  return affine_node(scratch, AFFINE_MULTIPLY, left, right);
}

// (x * c) * y -> (x * y) * c
IR_FUNCTION Expression affine_multiply(Arena *scratch, Expression left, Expression right) {
  bool swapped = belongs_on_right(left, right);
  Expression a = swapped ? right : left, b = swapped ? left : right;
  if (is_affine_constant(b)) return multiply_by_constant(scratch, a, b);
  if (!is_symbolic(b) || !is_by_constant(a, AFFINE_MULTIPLY))
    return commutative_node(scratch, AFFINE_MULTIPLY, a, b);
  return multiply_by_constant(scratch, commutative_node(scratch, AFFINE_MULTIPLY, a->left, b), a->right);
}

// Drops what is known to be a multiple of the modulus: (4 * x + y) mod 4 -> y mod 4, (x mod 8) mod 4 -> x mod
// 4
IR_LOCAL Expression affine_remainder(Arena *scratch, Expression left, Expression right) {
  int64_t modulus = is_affine_constant(right) ? right->value : 0;
  while (modulus > 0) {
    if (is_affine_constant(left)) return fold_affine_constants(scratch, AFFINE_MOD, left, right);
    if (is_known_multiple(left, modulus)) return affine_constant(scratch, 0);
    if (left->kind == AFFINE_ADD && is_known_multiple(left->left, modulus))
      left = left->right;
    else if ((left->kind == AFFINE_ADD || (is_by_constant(left, AFFINE_MOD) && left->right->value > 0)) &&
             is_known_multiple(left->right, modulus))
      left = left->left;
    else
      break;
  }
  return affine_node(scratch, AFFINE_MOD, left, right);
}

// x - (x floordiv q) * q -> x mod q
IR_LOCAL Expression sum_as_remainder(Arena *scratch, Expression left, Expression product) {
  if (!is_by_constant(product, AFFINE_MULTIPLY)) return NULL;
  Expression quotient = product->left;
  int64_t factor = product->right->value;
  if (factor == -1 && quotient->kind == AFFINE_MULTIPLY) {
    Expression multiplier = quotient->right;
    quotient = quotient->left;
    if (quotient->kind != AFFINE_FLOOR_DIVIDE || !same_expression(scratch, quotient->right, multiplier))
      return NULL;
  } else if (!is_by_constant(quotient, AFFINE_FLOOR_DIVIDE) || quotient->right->value <= 0 ||
             -quotient->right->value != factor) {
    return NULL;
  }
  return same_expression(scratch, left, quotient->left) ? affine_remainder(scratch, left, quotient->right)
                                                        : NULL;
}

// x * a + x * b -> x * (a + b)
IR_INLINE Expression sum_of_like_terms(Arena *scratch, Expression left, Expression right) {
  bool left_scaled = is_by_constant(left, AFFINE_MULTIPLY),
       right_scaled = is_by_constant(right, AFFINE_MULTIPLY);
  Expression term = left_scaled ? left->left : left;
  int64_t factor;
  if (!same_expression(scratch, term, right_scaled ? right->left : right) ||
      !checked_add(left_scaled ? left->right->value : 1, right_scaled ? right->right->value : 1, &factor))
    return NULL;
  return affine_scale(scratch, term, factor);
}

// One rewrite of a sum gives nothing (`left` is NULL), the whole sum (`right` is NULL), or what to add
// instead.
typedef struct {
  Expression left, right, last;
} SumStep;

IR_INLINE SumStep sum_step(Expression left, Expression right, Expression last) {
  SumStep step = {left, right, last};
  return step;
}

IR_INLINE SumStep rewrite_sum(Arena *scratch, Expression left, Expression right) {
  if (belongs_on_right(left, right)) return sum_step(right, left, NULL);
  if (is_affine_constant(right)) {
    int64_t sum;
    Expression constant = is_by_constant(left, AFFINE_ADD) ? left->right : left;
    if (!right->value) return sum_step(left, NULL, NULL);
    if (!is_affine_constant(constant) || !checked_add(constant->value, right->value, &sum))
      return sum_step(NULL, NULL, NULL);
    Expression total = affine_constant(scratch, sum);
    return constant == left ? sum_step(total, NULL, NULL) : sum_step(left->left, total, NULL);
  }
  Expression merged = sum_of_like_terms(scratch, left, right);
  if (merged) return sum_step(merged, NULL, NULL);
  if (is_by_constant(left, AFFINE_ADD)) return sum_step(left->left, right, left->right);
  return sum_step(sum_as_remainder(scratch, left, right), NULL, NULL);
}

// What is still to be added to a sum, once it is known.
typedef struct PendingSummand {
  const struct PendingSummand *next;
  Expression summand;
  bool goes_first;
} PendingSummand;

IR_INLINE const PendingSummand *defer_summand(Arena *scratch, const PendingSummand *next, Expression summand,
                                              bool goes_first) {
  PendingSummand *pending = NEW_ARRAY(scratch, PendingSummand, 1);
  pending->next = next;
  pending->summand = summand;
  pending->goes_first = goes_first;
  return pending;
}

IR_FUNCTION Expression affine_add(Arena *scratch, Expression left, Expression right) {
  for (const PendingSummand *pending = NULL;;) {
    // A multiple of a quotient is also tried on the last summand alone: (x + y) + z -> x + (y + z)
    bool regroups = right->kind == AFFINE_MULTIPLY && right->left->kind == AFFINE_FLOOR_DIVIDE;
    const PendingSummand *outer = pending;
    SumStep step;
    for (Expression last = left;; last = last->right) {
      step = rewrite_sum(scratch, last, right);
      if (step.left || !regroups || last->kind != AFFINE_ADD) break;
      pending = defer_summand(scratch, pending, last->left, true);
    }
    if (step.last) pending = defer_summand(scratch, pending, step.last, false);
    if (step.right) {
      left = step.left;
      right = step.right;
      continue;
    }
    Expression sum = step.left ? step.left : commutative_node(scratch, AFFINE_ADD, left, right);
    if (!step.left) pending = outer;
    if (!pending) return sum;
    left = pending->goes_first ? pending->summand : sum;
    right = pending->goes_first ? sum : pending->summand;
    pending = pending->next;
  }
}

// x / 1 -> x, (x * 8) / 4 -> x * 2
IR_LOCAL Expression divide_one_term(Arena *scratch, AffineKind kind, Expression left, Expression right) {
  int64_t factor;
  if (is_affine_constant(left)) return fold_affine_constants(scratch, kind, left, right);
  if (right->value == 1) return left;
  if (is_by_constant(left, AFFINE_MULTIPLY) && is_known_multiple(left->right, right->value) &&
      affine_arithmetic(kind, left->right->value, right->value, &factor))
    return affine_scale(scratch, left->left, factor);
  return affine_node(scratch, kind, left, right);
}

IR_INLINE bool quotient_distributes(Expression e, int64_t divisor) {
  return e->kind == AFFINE_ADD && divisor != 1 && !is_too_large(e) &&
         (is_known_multiple(e->left, divisor) || is_known_multiple(e->right, divisor));
}

// (x + y) floordiv c -> x floordiv c + y floordiv c, if c divides x or y
IR_LOCAL Expression floor_divide_sum(Arena *scratch, Expression e, Expression divisor) {
  ExpressionList work = ZEROED, quotients = ZEROED; // In `work`, NULL adds the last two quotients.
  for (expressions_add(scratch, &work, e); work.count;) {
    e = work.at[--work.count];
    if (!e) {
      Expression *operands = &quotients.at[--quotients.count - 1];
      operands[0] = affine_add(scratch, operands[0], operands[1]);
    } else if (quotient_distributes(e, divisor->value)) {
      expressions_add(scratch, &work, NULL);
      expressions_add(scratch, &work, e->right);
      expressions_add(scratch, &work, e->left);
    } else {
      expressions_add(scratch, &quotients, divide_one_term(scratch, AFFINE_FLOOR_DIVIDE, e, divisor));
    }
  }
  return quotients.at[0];
}

IR_FUNCTION Expression affine_binary(Arena *scratch, AffineKind kind, Expression left, Expression right) {
  if (kind == AFFINE_ADD) return affine_add(scratch, left, right);
  if (kind == AFFINE_MULTIPLY) return affine_multiply(scratch, left, right);
  if (kind == AFFINE_MOD) return affine_remainder(scratch, left, right);
  if (!is_affine_constant(right) || !right->value) return affine_node(scratch, kind, left, right);
  return kind == AFFINE_FLOOR_DIVIDE && quotient_distributes(left, right->value)
             ? floor_divide_sum(scratch, left, right)
             : divide_one_term(scratch, kind, left, right);
}

IR_FUNCTION Expression substitute_inputs(Arena *scratch, Expression e, uint32_t dimension_count,
                                         const Expression *inputs) {
  if (is_too_large(e)) return e;
  Expression *nodes = in_postfix_order(scratch, e);
  for (uint32_t i = 0; i < e->size; i++) {
    Expression node = nodes[i];
    if (is_affine_input(node)) {
      Expression input = inputs[input_number(node, dimension_count)];
      if (input && (input->kind != node->kind || input->value != node->value)) nodes[i] = input;
    } else if (node->left) {
      nodes[i] = with_operands(scratch, node, nodes[left_index(node, i)], nodes[i - 1]);
    }
  }
  return nodes[e->size - 1];
}
