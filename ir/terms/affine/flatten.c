#include "ir/terms/affine/flatten.h"

#include "ir/base/checked.h"

enum { MAX_FLATTENING_WORK = 1 << 20 }; // In coefficients.

// Its row goes on with a coefficient for each local: a quotient, or a product or remainder that is not
// affine.
typedef struct {
  Arena *scratch;
  uint32_t dimension_count, input_count;
  Expression *locals; // NULL if there may be none.
  uint32_t local_count;
  int64_t *row; // NULL if a coefficient overflows, a divisor is not positive, or the work would be too great.
} FlatForm;

IR_INLINE uint32_t first_local_column(const FlatForm *flat) { return FLAT_FIRST_INPUT + flat->input_count; }
IR_INLINE uint32_t flat_column_count(const FlatForm *flat) {
  return first_local_column(flat) + flat->local_count;
}

IR_INLINE Expression flat_column_term(const FlatForm *flat, uint32_t column) {
  return column < first_local_column(flat)
             ? affine_input(flat->scratch, flat->dimension_count, column - FLAT_FIRST_INPUT)
             : flat->locals[column - first_local_column(flat)];
}

// `sum` is NULL while it is empty.
IR_INLINE Expression add_flat_column(const FlatForm *flat, Expression sum, const int64_t *row,
                                     uint32_t column) {
  Expression term = affine_scale(flat->scratch, flat_column_term(flat, column), row[column]);
  return sum ? affine_add(flat->scratch, sum, term) : term;
}

IR_INLINE Expression add_flat_constant(const FlatForm *flat, Expression sum, const int64_t *row) {
  if (sum && !row[FLAT_CONSTANT]) return sum;
  Expression constant = affine_constant(flat->scratch, row[FLAT_CONSTANT]);
  return sum ? affine_add(flat->scratch, sum, constant) : constant;
}

IR_LOCAL Expression expression_of_row(const FlatForm *flat, const int64_t *row) {
  Expression sum = NULL;
  for (uint32_t column = FLAT_FIRST_INPUT, end = flat_column_count(flat); column < end; column++)
    if (row[column]) sum = add_flat_column(flat, sum, row, column);
  return add_flat_constant(flat, sum, row);
}

IR_LOCAL uint32_t column_of_local(FlatForm *flat, Expression local) {
  uint32_t i = 0;
  while (i < flat->local_count && !same_expression(flat->scratch, flat->locals[i], local)) i++;
  if (i == flat->local_count) flat->locals[flat->local_count++] = local;
  return first_local_column(flat) + i;
}

IR_LOCAL void set_row_to_local(FlatForm *flat, int64_t *row, Expression local) {
  clear_bytes(row, (size_t)flat_column_count(flat) * sizeof *row);
  row[column_of_local(flat, local)] = 1;
}

IR_LOCAL bool scale_row(const FlatForm *flat, int64_t *row, int64_t factor) {
  for (uint32_t i = 0, end = flat_column_count(flat); i < end; i++)
    if (!checked_multiply(row[i], factor, &row[i])) return false;
  return true;
}

IR_LOCAL bool add_rows(const FlatForm *flat, int64_t *row, const int64_t *other) {
  for (uint32_t i = 0, end = flat_column_count(flat); i < end; i++)
    if (!checked_add(row[i], other[i], &row[i])) return false;
  return true;
}

// Cancels the common factor, and makes the quotient a local. x mod c is x - (x floordiv c) * c.
IR_LOCAL bool divide_row(FlatForm *flat, AffineKind kind, int64_t *row, int64_t divisor) {
  if (divisor <= 0) return false;
  uint32_t columns = flat_column_count(flat);
  int64_t common = divisor;
  for (uint32_t i = 0; i < columns && common != 1; i++)
    common = (int64_t)greatest_common_divisor((uint64_t)common, absolute_value(row[i]));
  if (common == divisor && kind == AFFINE_MOD) return scale_row(flat, row, 0);
  if (common != 1)
    for (uint32_t i = 0; i < columns; i++) row[i] /= common;
  if (common == divisor) return true;
  if (!flat->locals) return false;
  Expression quotient =
      affine_binary(flat->scratch, kind == AFFINE_MOD ? AFFINE_FLOOR_DIVIDE : kind,
                    expression_of_row(flat, row), affine_constant(flat->scratch, divisor / common));
  if (kind != AFFINE_MOD) {
    set_row_to_local(flat, row, quotient);
    return true;
  }
  if (common != 1) scale_row(flat, row, common);
  int64_t *coefficient = &row[column_of_local(flat, quotient)];
  return checked_subtract(*coefficient, divisor, coefficient);
}

// `other` is the row of the right operand, unless that is a constant.
IR_INLINE bool flatten_operation(FlatForm *flat, Expression node, int64_t *row, const int64_t *other) {
  AffineKind kind = (AffineKind)node->kind;
  if (is_affine_constant(node->right)) {
    int64_t constant = node->right->value;
    if (kind == AFFINE_ADD) return checked_add(row[FLAT_CONSTANT], constant, &row[FLAT_CONSTANT]);
    return kind == AFFINE_MULTIPLY ? scale_row(flat, row, constant) : divide_row(flat, kind, row, constant);
  }
  if (kind == AFFINE_ADD) return add_rows(flat, row, other);
  if (!flat->locals) return false;
  Expression left = expression_of_row(flat, row);
  set_row_to_local(flat, row, affine_binary(flat->scratch, kind, left, expression_of_row(flat, other)));
  return true;
}

IR_LOCAL FlatForm flatten_expression(Arena *scratch, Expression e, uint32_t dimension_count,
                                     uint32_t symbol_count, bool allows_locals) {
  FlatForm flat = {scratch, dimension_count, dimension_count + symbol_count, NULL, 0, NULL};
  if (is_too_large(e)) return flat;
  const Expression *nodes = in_postfix_order(scratch, e);
  uint32_t most_locals = 0, depth = 0, most_rows = 0;
  for (uint32_t i = 0; i < e->size; i++) {
    most_locals += nodes[i]->kind >= AFFINE_MULTIPLY && !is_by_constant(nodes[i], AFFINE_MULTIPLY);
    depth = nodes[i]->left ? depth - 1 : depth + 1;
    most_rows = MAXIMUM(most_rows, depth);
  }
  size_t width = (size_t)first_local_column(&flat) + most_locals;
  if (width * e->size > MAX_FLATTENING_WORK) return flat;
  if (allows_locals)
    flat.locals = NEW_ARRAY(scratch, Expression, most_locals);
  else
    width -= most_locals;
  int64_t *rows = NEW_ARRAY(scratch, int64_t, width *most_rows), *free_row = rows;
  for (uint32_t i = 0; i < e->size; i++) {
    Expression node = nodes[i];
    if (node->left) {
      free_row -= width;
      if (!flatten_operation(&flat, node, free_row - width, free_row)) return flat;
      continue;
    }
    bool is_constant_operand = is_affine_constant(node) && i + 1 < e->size && nodes[i + 1]->left;
    if (!is_constant_operand) clear_bytes(free_row, width * sizeof *rows);
    if (is_affine_constant(node))
      free_row[FLAT_CONSTANT] = node->value;
    else
      free_row[FLAT_FIRST_INPUT + input_number(node, dimension_count)] = 1;
    free_row += width;
  }
  flat.row = rows;
  return flat;
}

IR_FUNCTION const int64_t *linear_row(Arena *scratch, Expression e, uint32_t dimension_count,
                                      uint32_t symbol_count) {
  return flatten_expression(scratch, e, dimension_count, symbol_count, false).row;
}

// The terms of a semi-affine sum are sorted by the position of their first input, and then by rank.
typedef struct {
  int64_t position, rank;
  uint32_t column;
} RankedTerm;

typedef struct {
  RankedTerm *at;
  uint32_t count;
} RankedTerms;

IR_LOCAL void insert_ranked_term(RankedTerms *terms, int64_t position, int64_t rank, uint32_t column) {
  RankedTerm term = {position, rank, column}, *at = terms->at + terms->count++;
  for (; at > terms->at && (at[-1].position == position ? at[-1].rank > rank : at[-1].position > position);
       at--)
    at[0] = at[-1];
  *at = term;
}

// d0 + d0 * s0 + s0 + d1 * s1 + s1, and then the locals that have more than two leaves.
IR_LOCAL Expression sorted_expression_of_row(const FlatForm *flat, const int64_t *row) {
  uint32_t first_symbol = FLAT_FIRST_INPUT + flat->dimension_count, first_local = first_local_column(flat);
  RankedTerms terms = {NEW_ARRAY(flat->scratch, RankedTerm, flat_column_count(flat)), 0};
  int64_t late = MAXIMUM(flat->dimension_count, first_local - first_symbol), early = -1;
  for (uint32_t column = first_symbol; column < first_local; column++)
    if (row[column]) insert_ranked_term(&terms, column - first_symbol, late++, column);
  for (uint32_t column = first_local; column < flat_column_count(flat); column++) {
    Expression local = flat_column_term(flat, column);
    if (!row[column]) continue;
    if (local->size != 3 || !is_affine_input(local->left))
      insert_ranked_term(&terms, INT64_MAX, 0, column);
    else if (local->left->kind == AFFINE_SYMBOL)
      insert_ranked_term(&terms, local->left->value, late++, column);
    else
      insert_ranked_term(&terms, local->left->value,
                         is_affine_constant(local->right) ? early-- : local->right->value, column);
  }
  for (uint32_t column = FLAT_FIRST_INPUT; column < first_symbol; column++)
    if (row[column]) insert_ranked_term(&terms, column - FLAT_FIRST_INPUT, early--, column);
  Expression sum = NULL;
  for (uint32_t i = 0; i < terms.count; i++) sum = add_flat_column(flat, sum, row, terms.at[i].column);
  return add_flat_constant(flat, sum, row);
}

// (s * x) / s -> x, (s * x) mod s -> 0, and ((s * x) / y) / s -> x / y where both round the same way. A
// quotient that is already rounded may have only exact multiples added to it. NULL if none of this applies.
IR_LOCAL Expression divide_by_symbol(Arena *scratch, AffineKind kind, Expression e, Expression symbol) {
  if (is_too_large(e)) return NULL;
  Expression *quotients = in_postfix_order(scratch, e);
  bool *rounded = NEW_ZEROED(scratch, bool, e->size);
  for (uint32_t i = 0; i < e->size; i++) {
    Expression node = quotients[i];
    quotients[i] = is_affine_number(node, 0) ? node : NULL;
    if (same_expression(scratch, node, symbol)) quotients[i] = affine_constant(scratch, 1);
    if (!node->left) continue;
    uint32_t first = left_index(node, i);
    Expression left = quotients[first], right = quotients[i - 1];
    if (node->kind == AFFINE_MULTIPLY) {
      if (left && !rounded[first])
        quotients[i] = affine_multiply(scratch, left, node->right);
      else if (right && !rounded[i - 1])
        quotients[i] = affine_multiply(scratch, node->left, right);
    } else if (node->kind == AFFINE_ADD || node->kind == AFFINE_MOD) {
      rounded[i] = rounded[first] || rounded[i - 1];
      if (left && right && !(node->kind == AFFINE_MOD ? rounded[i] : rounded[first] && rounded[i - 1]))
        quotients[i] = affine_binary(scratch, (AffineKind)node->kind, left, right);
    } else if (node->kind == kind && left && !(is_affine_constant(node->right) && node->right->value < 1)) {
      rounded[i] = true;
      quotients[i] = affine_binary(scratch, kind, left, node->right);
    }
  }
  return quotients[e->size - 1] && kind == AFFINE_MOD ? affine_constant(scratch, 0) : quotients[e->size - 1];
}

// Whether a sum is x - x mod `modulus`.
IR_LOCAL bool is_rounded_down(Arena *scratch, Expression sum, Expression modulus, uint32_t dimension_count,
                              uint32_t symbol_count) {
  if (sum->kind != AFFINE_ADD || is_too_large(sum)) return false;
  ExpressionList summands = summands_of(scratch, sum);
  for (uint32_t i = 0; i < summands.count; i++) {
    Expression negation = summands.at[i], remainder = negation->left;
    if (negation->kind != AFFINE_MULTIPLY || !is_affine_number(negation->right, -1) ||
        remainder->kind != AFFINE_MOD || !same_expression(scratch, remainder->right, modulus))
      continue;
    Expression difference = affine_subtract(scratch, affine_add(scratch, sum, remainder), remainder->left);
    FlatForm flat = flatten_expression(scratch, difference, dimension_count, symbol_count, true);
    if (flat.row && is_affine_number(expression_of_row(&flat, flat.row), 0)) return true;
  }
  return false;
}

IR_LOCAL Expression simplify_symbolic_divisions(Arena *scratch, Expression e, uint32_t dimension_count,
                                                uint32_t symbol_count) {
  Expression *nodes = in_postfix_order(scratch, e);
  for (uint32_t i = 0; i < e->size; i++) {
    if (!nodes[i]->left) continue;
    AffineKind kind = (AffineKind)nodes[i]->kind;
    Expression left = nodes[left_index(nodes[i], i)], right = nodes[i - 1], simpler = NULL;
    if (kind == AFFINE_MOD && is_rounded_down(scratch, left, right, dimension_count, symbol_count))
      simpler = affine_constant(scratch, 0);
    else if (kind >= AFFINE_MOD && right->kind == AFFINE_SYMBOL)
      simpler = divide_by_symbol(scratch, kind, left, right);
    nodes[i] = simpler ? simpler : with_operands(scratch, nodes[i], left, right);
  }
  return nodes[e->size - 1];
}

IR_FUNCTION Expression simplify_expression(Arena *scratch, Expression e, uint32_t dimension_count,
                                           uint32_t symbol_count) {
  if (!e->left || is_too_large(e)) return e;
  if (e->flags & AFFINE_IS_SEMI) e = simplify_symbolic_divisions(scratch, e, dimension_count, symbol_count);
  FlatForm flat = flatten_expression(scratch, e, dimension_count, symbol_count, true);
  if (!flat.row) return e;
  Expression rebuilt = expression_of_row(&flat, flat.row);
  if (same_expression(scratch, e, rebuilt)) return e;
  if (e->flags & AFFINE_IS_SEMI) rebuilt = sorted_expression_of_row(&flat, flat.row);
  return same_expression(scratch, e, rebuilt) ? e : rebuilt;
}
