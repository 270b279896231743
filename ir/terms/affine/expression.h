// Affine expressions as immutable trees in scratch. Each is simplified as it is built, exactly as MLIR does
// it, because the shape of the tree shows in the output. A coefficient that would overflow is left unfolded.
#pragma once

#include "ir/base/arena.h"

// Digests cover these numbers.
typedef enum {
  AFFINE_CONSTANT,
  AFFINE_DIMENSION,
  AFFINE_SYMBOL,
  AFFINE_ADD,
  AFFINE_MULTIPLY,
  AFFINE_MOD,
  AFFINE_FLOOR_DIVIDE,
  AFFINE_CEIL_DIVIDE,
} AffineKind;

enum {
  AFFINE_HAS_DIMENSION = 1,
  AFFINE_HAS_DIVISION = 2,           // Or a remainder.
  AFFINE_IS_SEMI = 4,                // Multiplies or divides by something that is not a constant.
  AFFINE_HAS_UNFOLDED_CONSTANTS = 8, // An operation on two constants, which overflows or is undefined.
};

// Larger trees can be built, since they share their parts, but are neither walked nor kept.
enum { MAX_EXPRESSION_SIZE = 1 << 14 };

typedef struct AffineNode {
  const struct AffineNode *left, *right; // NULL in a leaf.
  int64_t value;                         // A constant, the position of an input, or a hash of the operands.
  uint64_t divisor;                      // The greatest that is known.
  uint32_t size;                         // In nodes; saturates.
  uint8_t kind, flags;
} AffineNode;

typedef const AffineNode *Expression;

IR_INLINE uint64_t absolute_value(int64_t value) { return value < 0 ? 0 - (uint64_t)value : (uint64_t)value; }

IR_INLINE uint64_t greatest_common_divisor(uint64_t a, uint64_t b) {
  while (b > 1) {
    uint64_t rest = a % b;
    a = b;
    b = rest;
  }
  return b ? 1 : a;
}

// For a quotient that exists.
IR_INLINE int64_t floor_quotient(int64_t a, int64_t b) { return a / b - (a % b && (a < 0) != (b < 0)); }
IR_INLINE int64_t ceil_quotient(int64_t a, int64_t b) { return a / b + (a % b && (a < 0) == (b < 0)); }

// One operation on numbers. False if it divides by zero, takes a remainder by less than 1, or overflows. A
// sum or product is then given wrapped.
IR_FUNCTION bool affine_arithmetic(AffineKind kind, int64_t a, int64_t b, int64_t *result);

IR_INLINE Expression affine_leaf(Arena *scratch, AffineKind kind, int64_t value) {
  AffineNode *node = NEW_ARRAY(scratch, AffineNode, 1);
  node->left = node->right = NULL;
  node->value = value;
  node->divisor = kind == AFFINE_CONSTANT ? absolute_value(value) : 1;
  node->size = 1;
  node->kind = (uint8_t)kind;
  node->flags = kind == AFFINE_DIMENSION ? AFFINE_HAS_DIMENSION : 0;
  return node;
}

IR_INLINE Expression affine_constant(Arena *scratch, int64_t value) {
  return affine_leaf(scratch, AFFINE_CONSTANT, value);
}
IR_INLINE Expression affine_dimension(Arena *scratch, uint32_t position) {
  return affine_leaf(scratch, AFFINE_DIMENSION, position);
}
IR_INLINE Expression affine_symbol(Arena *scratch, uint32_t position) {
  return affine_leaf(scratch, AFFINE_SYMBOL, position);
}

// Inputs count the dimensions first, and then the symbols.
IR_INLINE Expression affine_input(Arena *scratch, uint32_t dimension_count, uint32_t input) {
  return input < dimension_count ? affine_dimension(scratch, input)
                                 : affine_symbol(scratch, input - dimension_count);
}
IR_INLINE bool is_affine_input(Expression e) {
  return e->kind == AFFINE_DIMENSION || e->kind == AFFINE_SYMBOL;
}
IR_INLINE uint32_t input_number(Expression e, uint32_t dimension_count) {
  return (uint32_t)e->value + (e->kind == AFFINE_SYMBOL ? dimension_count : 0);
}

IR_INLINE bool is_affine_constant(Expression e) { return e->kind == AFFINE_CONSTANT; }
IR_INLINE bool is_affine_number(Expression e, int64_t value) {
  return is_affine_constant(e) && e->value == value;
}
IR_INLINE bool is_symbolic(Expression e) { return !(e->flags & AFFINE_HAS_DIMENSION); }
IR_INLINE bool is_too_large(Expression e) { return e->size > MAX_EXPRESSION_SIZE; }

// Whether this is an operation of this kind whose right operand is a constant.
IR_INLINE bool is_by_constant(Expression e, AffineKind kind) {
  return e->kind == kind && is_affine_constant(e->right);
}

// The operation as it stands, and simplified.
IR_FUNCTION Expression affine_node(Arena *scratch, AffineKind kind, Expression left, Expression right);
IR_FUNCTION Expression affine_binary(Arena *scratch, AffineKind kind, Expression left, Expression right);

IR_FUNCTION Expression affine_add(Arena *scratch, Expression left, Expression right);
IR_FUNCTION Expression affine_multiply(Arena *scratch, Expression left, Expression right);

IR_INLINE Expression affine_scale(Arena *scratch, Expression e, int64_t factor) {
  return factor == 1 ? e : affine_multiply(scratch, e, affine_constant(scratch, factor));
}
IR_INLINE Expression affine_subtract(Arena *scratch, Expression left, Expression right) {
  return affine_add(scratch, left, affine_scale(scratch, right, -1));
}

// The `size` nodes of a tree that is not too large, operands first. A pass over a tree is a loop over these.
IR_FUNCTION Expression *in_postfix_order(Arena *scratch, Expression e);

// Where the left operand of the operation at `index` lies. The right one is at `index - 1`.
IR_INLINE uint32_t left_index(Expression operation, uint32_t index) {
  return index - 1 - operation->right->size;
}

IR_FUNCTION bool same_operations(Arena *scratch, Expression a, Expression b);
IR_INLINE bool same_expression(Arena *scratch, Expression a, Expression b) {
  return a->value == b->value && a->kind == b->kind && (a == b || !a->left || same_operations(scratch, a, b));
}

// An operation with other operands. It is simplified only if they are new.
IR_INLINE Expression with_operands(Arena *scratch, Expression e, Expression left, Expression right) {
  return left == e->left && right == e->right ? e : affine_binary(scratch, (AffineKind)e->kind, left, right);
}

// Replaces each input whose entry is not NULL, and simplifies the operations above those that change.
IR_FUNCTION Expression substitute_inputs(Arena *scratch, Expression e, uint32_t dimension_count,
                                         const Expression *inputs);

// A stack or list that grows in scratch. Starts as `ExpressionList list = ZEROED;`.
typedef struct {
  Expression *at;
  uint32_t count, capacity;
} ExpressionList;

IR_INLINE void expressions_add(Arena *scratch, ExpressionList *list, Expression item) {
  if (list->count == list->capacity)
    list->at = (Expression *)arena_grow_array(scratch, list->at, &list->capacity, sizeof(Expression));
  list->at[list->count++] = item;
}

// The operands of a tree of additions, from left to right.
IR_FUNCTION ExpressionList summands_of(Arena *scratch, Expression e);
