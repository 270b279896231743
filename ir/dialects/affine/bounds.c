#include "ir/dialects/affine/bounds.h"

#include "ir/base/checked.h"
#include "ir/terms/affine/flatten.h"

// Both ends are inclusive, and are indexed by an AffineBound.
typedef struct {
  int64_t end[2];
  bool is_known[2];
} AffineRange;

IR_INLINE AffineRange affine_range(int64_t lower, int64_t upper, bool is_known) {
  AffineRange range = {{lower, upper}, {is_known, is_known}};
  return range;
}

IR_INLINE bool is_closed_range(AffineRange range) {
  return range.is_known[LOWER_BOUND] && range.is_known[UPPER_BOUND];
}

IR_LOCAL AffineRange range_of_variable(Unit *u, Value value) {
  AffineRange range = affine_range(0, 0, false);
  Node loop = loop_of_variable(u, value);
  if (!loop) return range;
  int64_t *last = &range.end[UPPER_BOUND], length;
  range.is_known[LOWER_BOUND] = constant_loop_bound(u, loop, LOWER_BOUND, &range.end[LOWER_BOUND]);
  range.is_known[UPPER_BOUND] =
      constant_loop_bound(u, loop, UPPER_BOUND, last) && checked_subtract(*last, 1, last);
  if (is_closed_range(range) && checked_subtract(*last, range.end[LOWER_BOUND], &length))
    *last -= length % integer_slot(u, loop, AFFINE_FOR_STEP);
  return range;
}

typedef struct {
  Unit *u;
  const Application *application;
  bool has_loop_variable;
} RangeContext;

IR_LOCAL RangeContext range_context(Unit *u, const Application *application) {
  RangeContext context = {u, application, false};
  Span inputs = inputs_of(application);
  for (uint32_t i = 0; i < inputs.count; i++)
    context.has_loop_variable |= loop_of_variable(u, inputs.at[i]) != NONE;
  return context;
}

IR_LOCAL AffineRange range_of_sum(const RangeContext *context, Expression e) {
  if (is_affine_constant(e) || !context->has_loop_variable)
    return affine_range(e->value, e->value, is_affine_constant(e));
  const AffineMap *map = &context->application->map;
  const int64_t *row = linear_row(&context->u->scratch, e, map->dimension_count, map->symbol_count);
  if (!row) return affine_range(0, 0, false);
  AffineRange sum = affine_range(row[FLAT_CONSTANT], row[FLAT_CONSTANT], true);
  for (uint32_t i = 0; i < map->dimension_count + map->symbol_count; i++) {
    int64_t factor = row[FLAT_FIRST_INPUT + i], term;
    if (!factor) continue;
    AffineRange input = range_of_variable(context->u, context->application->inputs[i]);
    for (uint32_t bound = LOWER_BOUND; bound <= UPPER_BOUND; bound++) {
      uint32_t from = factor > 0 ? bound : !bound;
      sum.is_known[bound] &= input.is_known[from] && checked_multiply(input.end[from], factor, &term) &&
                             checked_add(sum.end[bound], term, &sum.end[bound]);
    }
  }
  return sum;
}

IR_INLINE bool divides_by_positive(Expression e) {
  return e->kind >= AFFINE_MOD && is_affine_constant(e->right) && e->right->value > 0;
}

IR_LOCAL AffineRange range_of_division(Expression e, AffineRange range) {
  int64_t divisor = e->right->value;
  if (e->kind == AFFINE_MOD &&
      (!is_closed_range(range) ||
       floor_quotient(range.end[LOWER_BOUND], divisor) != floor_quotient(range.end[UPPER_BOUND], divisor)))
    return affine_range(0, divisor - 1, true);
  for (uint32_t bound = LOWER_BOUND; bound <= UPPER_BOUND; bound++)
    if (range.is_known[bound])
      affine_arithmetic((AffineKind)e->kind, range.end[bound], divisor, &range.end[bound]);
  return range;
}

IR_LOCAL AffineRange range_of_expression(const RangeContext *context, Expression e) {
  ExpressionList divisions = ZEROED;
  for (; divides_by_positive(e); e = e->left) expressions_add(&context->u->scratch, &divisions, e);
  AffineRange range = range_of_sum(context, e);
  while (divisions.count) range = range_of_division(divisions.at[--divisions.count], range);
  return range;
}

IR_INLINE Value dimension_value(const RangeContext *context, Expression e) {
  return e->kind == AFFINE_DIMENSION && context->has_loop_variable ? context->application->inputs[e->value]
                                                                   : NONE;
}

// The variable of a loop is a multiple of whatever divides both its start and its step.
IR_LOCAL uint64_t divisor_in_loops(const RangeContext *context, Expression e) {
  Unit *u = context->u;
  Node loop = dimension_value(context, e) ? loop_of_variable(u, dimension_value(context, e)) : NONE;
  if (!loop) return e->divisor;
  uint64_t divisor = (uint64_t)integer_slot(u, loop, AFFINE_FOR_STEP);
  Term lower = attribute(u, loop, AFFINE_FOR_MAPS + LOWER_BOUND);
  if (divisor == 1 || !is_rewritable_map(u->pool, lower)) return 1;
  AffineMap starts = open_map(u->pool, &u->scratch, lower);
  for (uint32_t i = 0; i < starts.result_count; i++)
    divisor = greatest_common_divisor(divisor, starts.results[i]->divisor);
  return divisor;
}

// Whether a constant or the variable of a loop is at least 0, and less than `limit`.
IR_LOCAL bool is_leaf_below(const RangeContext *context, Expression e, uint64_t limit) {
  if (is_affine_constant(e)) return e->value >= 0 && (uint64_t)e->value < limit;
  Node loop = dimension_value(context, e) ? loop_of_variable(context->u, dimension_value(context, e)) : NONE;
  int64_t lower, upper;
  return loop && constant_loop_bound(context->u, loop, LOWER_BOUND, &lower) && lower >= 0 &&
         constant_loop_bound(context->u, loop, UPPER_BOUND, &upper) &&
         (upper < 0 || (uint64_t)upper <= limit);
}

// With x a multiple of k and 0 <= y < k: (x + y) floordiv (n * k) -> x floordiv (n * k), and
// (x + y) mod c -> y mod c if c divides k. NULL if the left operand is no such sum.
IR_LOCAL Expression divide_multiple_plus_rest(const RangeContext *context, Expression e) {
  Expression sum = e->left;
  for (uint32_t swapped = 0; sum->kind == AFFINE_ADD && swapped < 2; swapped++) {
    Expression multiple = swapped ? sum->right : sum->left, rest = swapped ? sum->left : sum->right;
    uint64_t k = divisor_in_loops(context, multiple), divisor = e->right->divisor;
    if (!k || !is_leaf_below(context, rest, k)) continue;
    if (e->kind == AFFINE_FLOOR_DIVIDE && divisor % k == 0)
      return affine_binary(&context->u->scratch, AFFINE_FLOOR_DIVIDE, multiple, e->right);
    return e->kind == AFFINE_MOD && k % divisor == 0
               ? affine_binary(&context->u->scratch, AFFINE_MOD, rest, e->right)
               : e;
  }
  return NULL;
}

IR_LOCAL Expression simplify_bounded_division(const RangeContext *context, Expression e) {
  Arena *scratch = &context->u->scratch;
  AffineRange range = range_of_expression(context, e->left);
  if (is_closed_range(range)) {
    int64_t lower = range.end[LOWER_BOUND], upper = range.end[UPPER_BOUND], divisor = e->right->value;
    if (e->kind == AFFINE_MOD && lower >= 0 && lower < divisor && upper < divisor) return e->left;
    range = range_of_division(e, range);
    if (e->kind != AFFINE_MOD && range.end[LOWER_BOUND] == range.end[UPPER_BOUND])
      return affine_constant(scratch, range.end[LOWER_BOUND]);
  }
  Expression simpler = divide_multiple_plus_rest(context, e);
  if (simpler) return simpler;
  bool is_zero = e->kind == AFFINE_MOD
                     ? divisor_in_loops(context, e->left) % e->right->divisor == 0
                     : e->kind == AFFINE_FLOOR_DIVIDE && is_leaf_below(context, e->left, e->right->divisor);
  return is_zero ? affine_constant(scratch, 0) : e;
}

IR_FUNCTION void simplify_bounded_divisions(Unit *u, Application *application) {
  for (uint32_t result = 0; result < application->map.result_count; result++) {
    Expression e = application->map.results[result];
    if (!(e->flags & AFFINE_HAS_DIVISION) || is_too_large(e)) continue;
    RangeContext context = range_context(u, application);
    Expression *nodes = in_postfix_order(&u->scratch, e);
    for (uint32_t i = 0; i < e->size; i++) {
      if (!nodes[i]->left) continue;
      Expression node = with_operands(&u->scratch, nodes[i], nodes[left_index(nodes[i], i)], nodes[i - 1]);
      nodes[i] = divides_by_positive(node) ? simplify_bounded_division(&context, node) : node;
    }
    application->map.results[result] = nodes[e->size - 1];
  }
}

IR_INLINE bool is_single_value(AffineRange range) {
  return is_closed_range(range) && range.end[LOWER_BOUND] == range.end[UPPER_BOUND];
}

// Of several results that are the same constant, the first stays.
IR_LOCAL bool is_dominated(const AffineRange *ranges, uint32_t count, uint32_t index, bool greatest) {
  uint32_t best = greatest ? UPPER_BOUND : LOWER_BOUND, worst = !best;
  for (uint32_t other = 0; other < count && ranges[index].is_known[best]; other++) {
    if (other == index || !ranges[other].is_known[worst]) continue;
    int64_t own = ranges[index].end[best], rival = ranges[other].end[worst];
    if (own != rival ? (rival > own) == greatest
                     : other < index || !is_single_value(ranges[index]) || !is_single_value(ranges[other]))
      return true;
  }
  return false;
}

IR_FUNCTION void drop_dominated_results(Unit *u, Application *application, bool greatest) {
  AffineMap *map = &application->map;
  if (!inputs_of(application).count) return;
  RangeContext context = range_context(u, application);
  AffineRange *ranges = NEW_ARRAY(&u->scratch, AffineRange, map->result_count);
  for (uint32_t i = 0; i < map->result_count; i++) ranges[i] = range_of_expression(&context, map->results[i]);
  uint32_t kept = 0;
  for (uint32_t i = 0; i < map->result_count; i++)
    if (!is_dominated(ranges, map->result_count, i, greatest))
      map->results[kept++] =
          is_single_value(ranges[i]) ? affine_constant(&u->scratch, ranges[i].end[0]) : map->results[i];
  if (kept) map->result_count = kept; // Inside a loop that never runs, ranges are empty and all can lose.
}
