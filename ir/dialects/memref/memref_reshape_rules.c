// expand_shape and collapse_shape, of memrefs and of tensors.
#include "ir/dialects/memref/casts.h"
#include "ir/dialects/tensor/casts.h"
#include "ir/graph/mixed_list.h"
#include "ir/graph/slots/memref.h"
#include "ir/terms/reassociation.h"

IR_INLINE bool is_expansion(const Unit *u, Node op) {
  return opcode_of(u, op) == OP_MEMREF_EXPAND_SHAPE || opcode_of(u, op) == OP_TENSOR_EXPAND_SHAPE;
}

IR_INLINE Opcode reshape_opcode(const Unit *u, Term type, bool expands) {
  if (is_tensor(u->pool, type)) return expands ? OP_TENSOR_EXPAND_SHAPE : OP_TENSOR_COLLAPSE_SHAPE;
  return expands ? OP_MEMREF_EXPAND_SHAPE : OP_MEMREF_COLLAPSE_SHAPE;
}

// The op that makes the source of a reshape, if it expands or collapses as asked.
IR_INLINE Node inner_reshape(const Unit *u, Node op, bool expands) {
  return defined_by(u, operand(u, op, 0), reshape_opcode(u, result_type(u, op, 0), expands));
}

// One of the two ops, taken apart.
typedef struct {
  Node op;
  Integers ends, expanded, collapsed;
} Reshape;

// False for NONE, and for an op that has a group of no dimensions.
IR_LOCAL bool open_reshape(Unit *u, Node op, Reshape *reshape) {
  if (!op || !read_grouping(u->pool, &u->scratch, attribute(u, op, RESHAPE_GROUPS), &reshape->ends))
    return false;
  Integers from = shape_of(u->pool, operand_type(u, op, 0)), to = shape_of(u->pool, result_type(u, op, 0));
  bool expands = is_expansion(u, op);
  reshape->op = op;
  reshape->expanded = expands ? to : from;
  reshape->collapsed = expands ? from : to;
  for (uint32_t i = 0; i < reshape->ends.count; i++)
    if (reshape->ends.at[i] == group_start(reshape->ends, i)) return false;
  return true;
}

// A reshape of a reshape, all in the identity layout.
IR_LOCAL bool open_reshape_pair(Unit *u, Node op, bool inner_expands, Reshape *outer, Reshape *inner) {
  return open_reshape(u, inner_reshape(u, op, inner_expands), inner) &&
         has_identity_layout(u->pool, operand_type(u, inner->op, 0)) &&
         has_identity_layout(u->pool, operand_type(u, op, 0)) &&
         has_identity_layout(u->pool, result_type(u, op, 0)) && open_reshape(u, op, outer);
}

IR_INLINE MixedList expanded_sizes(const Unit *u, Node expand) {
  return mixed_list(integers_slot(u, expand, RESHAPE_SIZES), span_from(operands_of(u, expand), 1));
}

// The op that reshapes `source` to `type`. `sizes` is for one that expands.
IR_LOCAL Draft reshape_draft(Unit *u, bool expands, Value source, Term type, Integers ends, MixedList sizes) {
  Draft draft = new_draft(reshape_opcode(u, type, expands));
  add_operand(u, &draft, source);
  add_result(u, &draft, type);
  draft.parts.attributes[RESHAPE_GROUPS] = grouping_attribute(u->pool, &u->scratch, ends);
  if (!expands) return draft;
  add_operands(u, &draft, sizes.values);
  draft.parts.attributes[RESHAPE_SIZES] = integers_attribute(u->pool, u->pool->i64_type, sizes.numbers);
  return draft;
}

IR_LOCAL bool reshapes_in_one_step(Unit *u, Node op, Node inner, Integers ends) {
  Integers from = shape_of(u->pool, operand_type(u, inner, 0)), to = shape_of(u->pool, result_type(u, op, 0));
  return from.count < to.count ? grouping_fits(ends, to, from)
                               : from.count > to.count && grouping_fits(ends, from, to);
}

// Replaces `op` with one reshape of the source of `inner`.
IR_LOCAL Outcome to_single_reshape(Unit *u, Node op, Node inner, Integers ends, MixedList sizes) {
  if (!reshapes_in_one_step(u, op, inner, ends)) return no_match();
  Term type = result_type(u, op, 0);
  bool expands = rank_of(u->pool, operand_type(u, inner, 0)) < rank_of(u->pool, type);
  Draft draft = reshape_draft(u, expands, operand(u, inner, 0), type, ends, sizes);
  return to_redrafted_op(u, op, &draft, NULL);
}

IR_LOCAL bool has_ambiguous_group(const Reshape *reshape) {
  for (uint32_t i = 0; i < reshape->ends.count; i++)
    if (dynamic_count(group_part(reshape->expanded, reshape->ends, i)) > 1) return true;
  return false;
}

// reshape(x : T) : T -> x;  expand(collapse(x : T)) : T -> x, if T and the groups fix every size
NATIVE(fold_reshape_round_trip) {
  bool expands = is_expansion(u, op);
  Term type = result_type(u, op, 0);
  if (operand_type(u, op, 0) == type) return to_value(operand(u, op, 0));
  Node inner = inner_reshape(u, op, !expands);
  Reshape outer;
  if (!inner || operand_type(u, inner, 0) != type || !open_reshape(u, op, &outer)) return no_match();
  uint32_t unknowns = dynamic_count(shape_of(u->pool, type));
  if (expands && unknowns && has_empty_dimension(u->pool, type)) return no_match();
  if (unknowns > 1 && (attribute(u, op, RESHAPE_GROUPS) != attribute(u, inner, RESHAPE_GROUPS) ||
                       (expands && has_ambiguous_group(&outer))))
    return no_match();
  return to_value(operand(u, inner, 0));
}

// expand(expand(x)) -> expand(x);  collapse(collapse(x)) -> collapse(x)
NATIVE(compose_like_reshapes) {
  Reshape outer, inner;
  if (!open_reshape_pair(u, op, is_expansion(u, op), &outer, &inner)) return no_match();
  bool expands = is_expansion(u, op);
  Integers fine = expands ? outer.ends : inner.ends, coarse = expands ? inner.ends : outer.ends;
  IntegerList ends = ZEROED;
  for (uint32_t i = 0; i < coarse.count; i++) integers_add(&u->scratch, &ends, fine.at[coarse.at[i] - 1]);
  return to_single_reshape(u, op, inner.op, integers_of(ends), expanded_sizes(u, op));
}

// The groups of `coarse` in terms of those of `fine`, if each is a run of them.
IR_LOCAL bool regroup(Arena *scratch, Integers fine, Integers coarse, IntegerList *ends) {
  for (uint32_t i = 0, next = 0; i < coarse.count; i++) {
    while (next < fine.count && fine.at[next] < coarse.at[i]) next++;
    if (next == fine.count || fine.at[next] != coarse.at[i]) return false;
    integers_add(scratch, ends, ++next);
  }
  return true;
}

// The product of the numbers among some sizes; negative if one of them is, or if it overflows.
IR_LOCAL int64_t static_factor(Integers sizes) {
  int64_t factor = 1;
  for (uint32_t i = 0; i < sizes.count && factor >= 0; i++)
    if (sizes.at[i] != DYNAMIC) factor = static_product(factor, sizes.at[i]);
  return factor;
}

IR_LOCAL Value multiply_sizes(Unit *u, Span values, int64_t factor) {
  Term index = u->pool->index_type;
  Value product = values.at[0];
  for (uint32_t i = 1; i < values.count + (factor != 1); i++)
    product = create_value(u, OP_ARITH_MULI, index, NONE, product,
                           i < values.count ? values.at[i] : create_integer(u, index, factor), NONE);
  return product;
}

// One size for each group, with new ops for those that are not constant.
IR_LOCAL MixedList collapse_sizes(Unit *u, MixedList sizes, Integers ends) {
  IntegerList numbers = ZEROED;
  List values = ZEROED;
  for (uint32_t i = 0, next = 0; i < ends.count; i++) {
    Integers group = group_part(sizes.numbers, ends, i);
    Span unknowns = subspan(sizes.values, next, dynamic_count(group));
    next += unknowns.count;
    integers_add(&u->scratch, &numbers, unknowns.count ? DYNAMIC : static_factor(group));
    if (unknowns.count) list_add(&u->scratch, &values, multiply_sizes(u, unknowns, static_factor(group)));
  }
  return mixed_list(integers_of(numbers), list_span(values));
}

// collapse(expand(x)) -> cast(x), collapse(x) or expand(x), if the groups of one nest in those of the other
NATIVE(compose_collapse_of_expand) {
  Reshape outer, inner;
  if (!open_reshape_pair(u, op, true, &outer, &inner)) return no_match();
  if (outer.collapsed.count == inner.collapsed.count && same_integers(outer.ends, inner.ends))
    return opcode_of(u, op) == OP_TENSOR_COLLAPSE_SHAPE ? to_tensor_cast(u, op, operand(u, inner.op, 0))
                                                        : to_memref_cast(u, op, operand(u, inner.op, 0));
  bool expands = inner.collapsed.count < outer.collapsed.count;
  IntegerList ends = ZEROED;
  if (!regroup(&u->scratch, expands ? outer.ends : inner.ends, expands ? inner.ends : outer.ends, &ends) ||
      !reshapes_in_one_step(u, op, inner.op, integers_of(ends)))
    return no_match();
  MixedList sizes = expanded_sizes(u, inner.op);
  if (expands) {
    absorb_constants(u, &sizes, 0);
    for (uint32_t i = 0; i < outer.ends.count; i++)
      if (static_factor(group_part(sizes.numbers, outer.ends, i)) < 0) return no_match();
    TAKE_TURN(u);
    sizes = collapse_sizes(u, sizes, outer.ends);
  }
  return to_single_reshape(u, op, inner.op, integers_of(ends), sizes);
}

// How the expanded shape of `higher` collapses into that of `lower`, within the groups that both make.
IR_LOCAL bool group_within_groups(Arena *scratch, const Reshape *higher, const Reshape *lower,
                                  IntegerList *ends) {
  if (!higher->ends.count) return find_grouping(scratch, higher->expanded, lower->expanded, 0, ends);
  for (uint32_t i = 0; i < higher->ends.count; i++) {
    Integers from = group_part(higher->expanded, higher->ends, i),
             to = group_part(lower->expanded, lower->ends, i);
    uint32_t start = group_start(higher->ends, i);
    if (dynamic_count(to) > 1 || (dynamic_count(to) && !static_factor(to))) return false;
    if (same_integers(from, to))
      for (uint32_t j = 1; j <= from.count; j++) integers_add(scratch, ends, start + j);
    else if (!find_grouping(scratch, from, to, start, ends))
      return false;
  }
  return true;
}

// expand(collapse(x)) -> collapse(x) or expand(x), if the shapes allow just one way
NATIVE(compose_expand_of_collapse) {
  Reshape outer, inner;
  if (!open_reshape_pair(u, op, false, &outer, &inner)) return no_match();
  bool expands = inner.expanded.count < outer.expanded.count;
  IntegerList ends = ZEROED;
  if (!group_within_groups(&u->scratch, expands ? &outer : &inner, expands ? &inner : &outer, &ends))
    return no_match();
  return to_single_reshape(u, op, inner.op, integers_of(ends), expanded_sizes(u, op));
}

// reshape(cast(x)) -> cast(reshape(x))
NATIVE(move_cast_past_reshape) {
  Value source = forgetful_cast_source(u, operand(u, op, 0));
  Reshape reshape;
  if (!source || !open_reshape(u, op, &reshape)) return no_match();
  bool expands = is_expansion(u, op);
  Term from = type_of(u, source);
  MixedList sizes = expanded_sizes(u, op);
  absorb_constants(u, &sizes, 0);
  if (expands && (static_factor(sizes.numbers) < 0 ||
                  !grouping_fits(reshape.ends, sizes.numbers, shape_of(u->pool, from))))
    return no_match();
  Term type = expands ? expanded_type(u->pool, &u->scratch, from, reshape.ends, sizes.numbers)
                      : collapsed_type(u->pool, &u->scratch, from, reshape.ends);
  if (type == result_type(u, op, 0)) return with_operand(u, op, 0, source);
  Draft draft = reshape_draft(u, expands, source, type, reshape.ends, sizes);
  return to_retyped_op(u, op, &draft, type);
}

// reshape(cast(x)) -> cast(reshape(x)) on tensors. An expansion takes in the constant sizes of static groups.
NATIVE(move_tensor_cast_past_reshape) {
  Value source = forgetful_tensor_source(u, operand(u, op, 0));
  Reshape reshape;
  if (!source || !open_reshape(u, op, &reshape)) return no_match();
  Integers known = shape_of(u->pool, type_of(u, source)), expanded = known;
  Term from = type_of(u, source), type = result_type(u, op, 0);
  MixedList sizes = expanded_sizes(u, op);
  bool expands = is_expansion(u, op);
  if (expands) {
    if (!same_integers(reshape.expanded, sizes.numbers)) return no_match();
    MixedEntry *entries = mixed_entries(u, sizes);
    for (uint32_t group = 0, i = 0; group < reshape.ends.count; group++)
      for (; i < reshape.ends.at[group]; i++)
        if (known.at[group] == DYNAMIC && entries[i].value) entries[i].number = DYNAMIC;
    sizes = list_of_entries(u, entries, sizes.numbers.count);
    if (sizes.values.count == operand_count(u, op) - 1) return no_match();
    expanded = sizes.numbers;
  }
  int64_t *products = NEW_ARRAY(&u->scratch, int64_t, reshape.ends.count);
  for (uint32_t i = 0; i < reshape.ends.count; i++)
    products[i] = collapsed_size(group_part(expanded, reshape.ends, i));
  Integers collapsed = integers(products, reshape.ends.count);
  if (!grouping_fits(reshape.ends, expanded, collapsed)) return no_match();
  Draft draft =
      reshape_draft(u, expands, source, with_tensor_shape(u->pool, type, expands ? expanded : collapsed),
                    reshape.ends, sizes);
  Term *types = operand_types_of_draft(u, &draft);
  if (expands) types[0] = with_tensor_shape(u->pool, from, collapsed);
  if (draft.result_types.at[0] == type) draft.parts.extra = form_of(u, op)->extra;
  return shapes_may_match(u->pool, from, types[0]) ? to_redrafted_op(u, op, &draft, types) : no_match();
}
