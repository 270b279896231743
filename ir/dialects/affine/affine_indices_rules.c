// affine.linearize_index and affine.delinearize_index.
#include "ir/base/checked.h"
#include "ir/graph/slots/affine.h"
#include "ir/match/primitives.h"

// A constant, a value with the size DYNAMIC, or neither for an outer bound that is left out.
typedef struct {
  int64_t size;
  Value value;
} BasisElement;

// One element for each index.
typedef struct {
  BasisElement *at;
  uint32_t count;
} Basis;

IR_INLINE BasisElement basis_element(int64_t size, Value value) {
  BasisElement element = {size, value};
  return element;
}
IR_INLINE bool is_unbounded(BasisElement element) { return element.size == DYNAMIC && !element.value; }
IR_INLINE bool same_basis_element(BasisElement a, BasisElement b) {
  return a.size == b.size && a.value == b.value;
}

IR_INLINE Basis sub_basis(Basis whole, uint32_t first, uint32_t count) {
  Basis part = {whole.at + first, count};
  return part;
}

IR_INLINE bool is_linearize(const Unit *u, Node op) { return opcode_of(u, op) == OP_AFFINE_LINEARIZE_INDEX; }
IR_INLINE Span linearized_indices(const Unit *u, Node op) { return operand_group(u, op, 0); }
IR_INLINE bool is_disjoint_linearize(const Unit *u, Node op) {
  return op && attribute(u, op, LINEARIZE_DISJOINT) == u->pool->unit_attribute;
}

IR_LOCAL Basis basis_of(Unit *u, Node op) {
  bool linearizes = is_linearize(u, op);
  Integers sizes = integers_slot(u, op, linearizes ? (uint32_t)LINEARIZE_BASIS : (uint32_t)DELINEARIZE_BASIS);
  uint32_t count = linearizes ? linearized_indices(u, op).count : result_count(u, op),
           next = linearizes ? count : 1;
  Basis basis = {NEW_ARRAY(&u->scratch, BasisElement, count), 0};
  if (count > sizes.count) basis.at[basis.count++] = basis_element(DYNAMIC, NONE);
  for (uint32_t i = 0; i < sizes.count; i++)
    basis.at[basis.count++] =
        basis_element(sizes.at[i], sizes.at[i] == DYNAMIC ? operand(u, op, next++) : NONE);
  return basis;
}

// The values of the basis follow the operands that the draft has.
IR_LOCAL void add_basis(Unit *u, Draft *draft, Basis basis) {
  Pool *pool = u->pool;
  uint32_t indices = draft->operands.count;
  IntegerList sizes = ZEROED;
  for (uint32_t i = 0; i < basis.count; i++) {
    if (!is_unbounded(basis.at[i])) integers_add(&u->scratch, &sizes, basis.at[i].size);
    if (basis.at[i].value) add_operand(u, draft, basis.at[i].value);
  }
  Term list = integers_attribute(pool, pool->i64_type, integers_of(sizes));
  if (draft->parts.opcode == OP_AFFINE_DELINEARIZE_INDEX) {
    draft->parts.attributes[DELINEARIZE_BASIS] = list;
    return;
  }
  int64_t groups[] = {indices, draft->operands.count - indices};
  draft->parts.attributes[SEGMENT_SIZES] = integers_attribute(pool, pool->i32_type, integers(groups, 2));
  draft->parts.attributes[LINEARIZE_BASIS] = list;
}

// As disjoint as `like` is.
IR_LOCAL Value create_linearize(Unit *u, Node like, const Value *indices, Basis basis) {
  Draft draft = new_draft(OP_AFFINE_LINEARIZE_INDEX);
  add_operands(u, &draft, span(indices, basis.count));
  add_basis(u, &draft, basis);
  add_result(u, &draft, u->pool->index_type);
  draft.parts.attributes[LINEARIZE_DISJOINT] = attribute(u, like, LINEARIZE_DISJOINT);
  return result(u, create_op(u, &draft), 0);
}

IR_LOCAL Span create_delinearize(Unit *u, Value linear, Basis basis) {
  Draft draft = new_draft(OP_AFFINE_DELINEARIZE_INDEX);
  add_operand(u, &draft, linear);
  add_basis(u, &draft, basis);
  for (uint32_t i = 0; i < basis.count; i++) add_result(u, &draft, u->pool->index_type);
  return results_of(u, create_op(u, &draft));
}

// A constant operand of the basis moves into the attribute, unless it is not valid there.
NATIVE(fold_constant_basis) {
  uint32_t leading = is_linearize(u, op) ? linearized_indices(u, op).count : 1;
  if (operand_count(u, op) == leading) return no_match();
  Basis basis = basis_of(u, op);
  bool has_changed = false;
  for (uint32_t i = 0; i < basis.count; i++) {
    int64_t size;
    if (!basis.at[i].value || !constant_integer(u, basis.at[i].value, &size)) continue;
    if (is_linearize(u, op) ? size == DYNAMIC : size <= 0) continue;
    basis.at[i] = basis_element(size, NONE);
    has_changed = true;
  }
  if (!has_changed) return no_match();
  Draft draft = draft_of(u, op);
  draft.operands.count = leading;
  add_basis(u, &draft, basis);
  return to_draft(u, &draft);
}

// delinearize(constant) -> constants
NATIVE(fold_constant_delinearize) {
  int64_t rest, digit;
  if (operand_count(u, op) > 1 || !constant_integer(u, operand(u, op, 0), &rest)) return no_match();
  TAKE_TURN(u);
  Basis basis = basis_of(u, op);
  int64_t *digits = NEW_ARRAY(&u->scratch, int64_t, basis.count);
  for (uint32_t i = basis.count; i--; digits[i] = digit) {
    digit = rest;
    if (i && affine_arithmetic(AFFINE_MOD, rest, basis.at[i].size, &digit))
      rest = floor_quotient(rest, basis.at[i].size);
  }
  List values = ZEROED;
  for (uint32_t i = 0; i < basis.count; i++)
    list_add(&u->scratch, &values, create_integer(u, u->pool->index_type, digits[i]));
  replace_op(u, op, list_span(values));
  return rewritten();
}

// The index along a size of 1 is 0.
NATIVE(drop_unit_delinearize_sizes) {
  Basis basis = basis_of(u, op), kept = {NEW_ARRAY(&u->scratch, BasisElement, basis.count), 0};
  for (uint32_t i = 0; i < basis.count; i++)
    if (basis.at[i].size != 1) kept.at[kept.count++] = basis.at[i];
  if (kept.count == basis.count) return no_match();
  TAKE_TURN(u);
  Value zero = create_integer(u, u->pool->index_type, 0);
  Span indices = create_delinearize(u, operand(u, op, 0), kept);
  List values = ZEROED;
  for (uint32_t i = 0, next = 0; i < basis.count; i++)
    list_add(&u->scratch, &values, basis.at[i].size == 1 ? zero : indices.at[next++]);
  replace_op(u, op, list_span(values));
  return rewritten();
}

// The first results of a delinearization, from only the first indices of the linearization that it undoes.
IR_LOCAL List delinearize_front(Unit *u, Node linearize, uint32_t index_count, Basis basis) {
  Value front = create_linearize(u, linearize, linearized_indices(u, linearize).at,
                                 sub_basis(basis_of(u, linearize), 0, index_count));
  return list_copy(&u->scratch, create_delinearize(u, front, basis));
}

// delinearize(linearize disjoint [..., x] by (..., n)) into (..., n) -> ..., x
NATIVE(cancel_common_tail) {
  Node linearize = defined_by(u, operand(u, op, 0), OP_AFFINE_LINEARIZE_INDEX);
  if (!is_disjoint_linearize(u, linearize)) return no_match();
  Basis inner = basis_of(u, linearize), outer = basis_of(u, op);
  uint32_t tail = 0;
  while (inner.count && outer.count && !is_unbounded(inner.at[inner.count - 1]) &&
         same_basis_element(inner.at[inner.count - 1], outer.at[outer.count - 1])) {
    inner.count--;
    outer.count--;
    tail++;
  }
  if (!tail) return no_match();
  TAKE_TURN(u);
  List values = delinearize_front(u, linearize, inner.count, outer);
  list_extend(&u->scratch, &values, span_from(linearized_indices(u, linearize), inner.count));
  replace_op(u, op, list_span(values));
  return rewritten();
}

// delinearize(linearize disjoint [..., x] by (..., a * b)) into (..., a, b) -> ..., delinearize(x) into (a,
// b)
NATIVE(split_last_index) {
  Node linearize = defined_by(u, operand(u, op, 0), OP_AFFINE_LINEARIZE_INDEX);
  if (!is_disjoint_linearize(u, linearize)) return no_match();
  Basis inner = basis_of(u, linearize), outer = basis_of(u, op);
  if (!inner.count) return no_match();
  int64_t target = inner.at[inner.count - 1].size, product = 1;
  uint32_t front = outer.count;
  while (front && product < target)
    if (outer.at[--front].size == DYNAMIC || !checked_multiply(product, outer.at[front].size, &product))
      return no_match();
  if (product != target || outer.count - front < 2 || !front) return no_match();
  TAKE_TURN(u);
  List values = delinearize_front(u, linearize, inner.count - 1, sub_basis(outer, 0, front));
  list_extend(&u->scratch, &values,
              create_delinearize(u, operand(u, linearize, inner.count - 1),
                                 sub_basis(outer, front, outer.count - front)));
  replace_op(u, op, list_span(values));
  return rewritten();
}

// linearize [x] -> x, and linearize [constants] -> a constant, which wraps as it would when the program runs
NATIVE(fold_constant_linearize) {
  Span indices = linearized_indices(u, op);
  if (indices.count == 1) return to_value(indices.at[0]);
  if (operand_count(u, op) > indices.count || (indices.count && !constant_of(u, indices.at[0])))
    return no_match();
  Basis basis = basis_of(u, op);
  uint64_t linear = 0;
  for (uint32_t i = 0; i < indices.count; i++) {
    int64_t index;
    if (!constant_integer(u, indices.at[i], &index)) return no_match();
    linear = linear * (uint64_t)basis.at[i].size + (uint64_t)index;
  }
  return to_integer(u, op, (int64_t)linear);
}

IR_INLINE bool is_zero_index(const Unit *u, Value value) {
  int64_t index;
  return constant_integer(u, value, &index) && !index;
}

// linearize [0, x...] by (m, n...) -> linearize [x...] by (n...)
NATIVE(drop_leading_zero_index) {
  Span indices = linearized_indices(u, op);
  if (!indices.count || !is_zero_index(u, indices.at[0])) return no_match();
  TAKE_TURN(u);
  return to_value(create_linearize(u, op, indices.at + 1, sub_basis(basis_of(u, op), 1, indices.count - 1)));
}

// An index along a size of 1 adds nothing, if it is 0 or promises to be in bounds.
NATIVE(drop_unit_linearize_sizes) {
  Basis basis = basis_of(u, op);
  List kept = ZEROED;
  for (uint32_t i = 0; i < basis.count; i++) {
    if (basis.at[i].size == 1 && (is_disjoint_linearize(u, op) || is_zero_index(u, operand(u, op, i))))
      continue;
    basis.at[kept.count] = basis.at[i];
    list_add(&u->scratch, &kept, operand(u, op, i));
  }
  if (kept.count == basis.count) return no_match();
  TAKE_TURN(u);
  return to_value(create_linearize(u, op, kept.at, sub_basis(basis, 0, kept.count)));
}

// The product of the constants of a basis, or 0 if it is not positive or overflows.
IR_LOCAL int64_t constant_basis_product(Basis basis) {
  int64_t product = 1;
  for (uint32_t i = 0; i < basis.count; i++)
    if (basis.at[i].size != DYNAMIC &&
        (basis.at[i].size <= 0 || !checked_multiply(product, basis.at[i].size, &product)))
      return 0;
  return product;
}

IR_LOCAL BasisElement create_basis_product(Unit *u, Basis basis) {
  if (is_unbounded(basis.at[0])) return basis.at[0];
  Draft draft = new_draft(OP_AFFINE_APPLY);
  Expression product = affine_constant(&u->scratch, constant_basis_product(basis));
  for (uint32_t i = 0; i < basis.count; i++)
    if (basis.at[i].value) {
      product = affine_multiply(&u->scratch, product, affine_symbol(&u->scratch, draft.operands.count));
      add_operand(u, &draft, basis.at[i].value);
    }
  if (!draft.operands.count) return basis_element(product->value, NONE);
  AffineMap map = new_map(0, draft.operands.count, &product, 1);
  draft.parts.attributes[AFFINE_MAP_SLOT] = intern_map(u->pool, &u->scratch, &map);
  add_result(u, &draft, u->pool->index_type);
  return basis_element(DYNAMIC, result(u, create_op(u, &draft), 0));
}

// Whether a value is surely defined before an op.
IR_LOCAL bool is_defined_before(Unit *u, Value value, Node op) {
  Node owner = owner_of(u, value), block = is_argument(u, value) ? owner : parent_of(u, owner);
  while (op && parent_of(u, op) != block) op = enclosing_op(u, op);
  if (!op || owner == block) return op;
  for (uint32_t distance = 0; distance < 1024 && (op = previous_of(u, op)); distance++)
    if (op == owner) return true;
  return false;
}

// Consecutive indices of a linearization that are consecutive results of a delinearization, with the same
// sizes.
typedef struct {
  Node delinearize;
  uint32_t first_index, first_result, length;
} IndexRun;

enum { MAX_INDEX_RUN = 1024 };

// The run that starts at this index. Its length is less than 2 if there is none.
IR_LOCAL IndexRun index_run_at(Unit *u, Node op, Basis basis, uint32_t index) {
  Value first = operand(u, op, index);
  IndexRun run = {defined_by(u, first, OP_AFFINE_DELINEARIZE_INDEX), index, result_index(u, first), 0};
  if (!run.delinearize || index + 1 == basis.count || operand(u, op, index + 1) != first + 1) return run;
  Basis source = basis_of(u, run.delinearize);
  BasisElement bound = basis.at[index];
  bool bounds_match = same_basis_element(bound, source.at[run.first_result]);
  bool is_promised = is_disjoint_linearize(u, op) && is_unbounded(source.at[run.first_result]);
  if (!bounds_match && !is_promised && (index || run.first_result)) return run;
  uint32_t length = 1, longest = MINIMUM(basis.count - index, source.count - run.first_result);
  while (length < MINIMUM(longest, (uint32_t)MAX_INDEX_RUN) &&
         operand(u, op, index + length) == first + length &&
         same_basis_element(basis.at[index + length], source.at[run.first_result + length]))
    length++;
  // The first size moves up to the delinearization, where a size of 1 would make an index 0 for all its
  // users.
  if (!bounds_match && bound.size == 1 && length < source.count) return run;
  if (!bounds_match && bound.value && !is_defined_before(u, bound.value, run.delinearize)) return run;
  if (constant_basis_product(sub_basis(basis, index, length))) run.length = length;
  return run;
}

// Splits the delinearization in two: one with a single result for the run, and one that takes that apart.
IR_LOCAL Value merge_run_results(Unit *u, IndexRun run, Basis sizes, BasisElement product) {
  Value linear = operand(u, run.delinearize, 0);
  Basis basis = basis_of(u, run.delinearize);
  if (run.length == basis.count) return linear;
  basis.at[run.first_result] = product;
  basis.count -= run.length - 1;
  for (uint32_t i = run.first_result + 1; i < basis.count; i++) basis.at[i] = basis.at[i + run.length - 1];
  Span merged = create_delinearize(u, linear, basis);
  List values = list_copy(&u->scratch, subspan(merged, 0, run.first_result));
  list_extend(&u->scratch, &values, create_delinearize(u, merged.at[run.first_result], sizes));
  list_extend(&u->scratch, &values, span_from(merged, run.first_result + 1));
  replace_op(u, run.delinearize, list_span(values));
  return merged.at[run.first_result];
}

// linearize [..., s#1, s#2, ...] by (..., a, b, ...) -> linearize [..., s', ...] by (..., a * b, ...), where
// s is delinearized into (..., a, b, ...), and s' from the same value into (..., a * b, ...)
NATIVE(merge_delinearized_run) {
  Basis basis = basis_of(u, op);
  IndexRun run = ZEROED;
  for (uint32_t i = 0; i < basis.count && run.length < 2; i++) run = index_run_at(u, op, basis, i);
  if (run.length < 2) return no_match();
  TAKE_TURN(u);
  insert_before(u, run.delinearize);
  Basis sizes = sub_basis(basis, run.first_index, run.length);
  BasisElement product = create_basis_product(u, sizes);
  Value merged = merge_run_results(u, run, sizes, product);
  basis = basis_of(u, op);
  List indices = ZEROED;
  for (uint32_t i = 0; i < basis.count; i += i == run.first_index ? run.length : 1) {
    basis.at[indices.count] = i == run.first_index ? product : basis.at[i];
    list_add(&u->scratch, &indices, i == run.first_index ? merged : operand(u, op, i));
  }
  insert_before(u, op);
  return to_value(create_linearize(u, op, indices.at, sub_basis(basis, 0, indices.count)));
}
