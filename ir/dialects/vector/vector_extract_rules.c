// vector.extract looks through whatever made its vector.
#include "ir/dialects/vector/values.h"

IR_INLINE Integers extracted_position(const Unit *u, Node op) {
  return integers_slot(u, op, VECTOR_POSITION);
}

// The op with this opcode that makes the vector, if the extract is plain.
IR_INLINE Node plain_extract_source(const Unit *u, Node op, Opcode opcode) {
  Node source = defined_by(u, operand(u, op, 0), opcode);
  return source && is_plain_extract(u, op) ? source : NONE;
}

IR_LOCAL Outcome redirect_extract(Unit *u, Node op, Value source, Integers position, Span dynamic_indices) {
  if (!position.count && type_of(u, source) == result_type(u, op, 0)) return to_value(source);
  if (!is_vector(u->pool, type_of(u, source))) return no_match();
  Draft draft = draft_of(u, op);
  draft.operands = list_copy(&u->scratch, span(&source, 1));
  add_operands(u, &draft, dynamic_indices);
  draft.parts.attributes[VECTOR_POSITION] = integers_attribute(u->pool, u->pool->i64_type, position);
  return to_draft(u, &draft);
}

IR_INLINE Outcome extract_instead(Unit *u, Node op, Value source, const int64_t *position, uint32_t count) {
  return redirect_extract(u, op, source, integers(position, count), span(NULL, 0));
}

// extract constant[p] -> constant
NATIVE(extract_from_constant) {
  ConstantLanes lanes = ZEROED;
  if (is_poison(u, operand(u, op, 0))) return to_poison(u, op);
  if (!constant_lanes(u, operand(u, op, 0), &lanes)) return no_match();
  if (!lanes.step) return to_constant_lanes(u, op, &lanes, 0);
  Integers position = extracted_position(u, op);
  return is_known_position(position) && !scalable_dimensions(u->pool, result_type(u, op, 0))
             ? to_constant_lanes(u, op, &lanes, lane_at(u, operand_type(u, op, 0), position))
             : no_match();
}

// extract (extract v[p])[q] -> extract v[p, q]
NATIVE(extract_from_extract) {
  Node inner = plain_extract_source(u, op, OP_VECTOR_EXTRACT);
  if (!inner || !is_plain_extract(u, inner)) return no_match();
  IntegerList position = ZEROED;
  integers_extend(&u->scratch, &position, extracted_position(u, inner));
  integers_extend(&u->scratch, &position, extracted_position(u, op));
  return extract_instead(u, op, operand(u, inner, 0), position.at, position.count);
}

// What an extract wants of a vector further back: for each dimension an index, or `-1 - k` where all of it
// becomes dimension k of the result.
typedef struct {
  int64_t *wanted;
  uint32_t rank, result_rank;
} TracedExtract;

// Extracts the same from `source`, which lacks the first `skipped` dimensions, if that needs no transpose.
IR_LOCAL Outcome finish_traced_extract(Unit *u, Node op, const TracedExtract *trace, Value source,
                                       uint32_t skipped) {
  uint32_t indices = trace->rank - trace->result_rank;
  for (uint32_t k = 0; k < trace->result_rank; k++)
    if (trace->wanted[indices + k] != -1 - (int64_t)k) return no_match();
  if (source == operand(u, op, 0) ||
      !same_integers(result_extents(u, op),
                     last_extents(extents_of(u, type_of(u, source)), trace->result_rank)))
    return no_match();
  return extract_instead(u, op, source, trace->wanted + skipped, indices - skipped);
}

typedef enum { INSERT_MISSES, INSERT_COVERS, INSERT_MAY_OVERLAP } InsertOverlap;

IR_INLINE InsertOverlap insert_overlap(Integers inserted, const int64_t *wanted) {
  InsertOverlap overlap = INSERT_COVERS;
  for (uint32_t i = 0; i < inserted.count; i++)
    if (inserted.at[i] < 0 || wanted[i] < 0)
      overlap = INSERT_MAY_OVERLAP;
    else if (inserted.at[i] != wanted[i])
      return INSERT_MISSES;
  return overlap;
}

// extract (insert x, v[p])[p, q] -> extract x[q];
// extract (insert x, v[p])[q] -> extract v[q]; both past transposes too
NATIVE(extract_from_inserts) {
  if (!plain_extract_source(u, op, OP_VECTOR_INSERT) && !plain_extract_source(u, op, OP_VECTOR_TRANSPOSE))
    return no_match();
  Integers position = extracted_position(u, op);
  uint32_t rank = rank_of(u->pool, operand_type(u, op, 0));
  TracedExtract trace = {NEW_ARRAY(&u->scratch, int64_t, rank), rank, rank - position.count};
  for (uint32_t i = 0; i < rank; i++)
    trace.wanted[i] = i < position.count ? position.at[i] : (int64_t)position.count - 1 - i;
  Value source = operand(u, op, 0);
  for (uint32_t steps = 0; steps < LONGEST_VECTOR_CHAIN; steps++) {
    Node maker = defining_op(u, source);
    if (opcode_of(u, maker) == OP_VECTOR_TRANSPOSE) {
      const int64_t *before = copy_of_integers(u, integers(trace.wanted, rank));
      Integers order = integers_slot(u, maker, TRANSPOSE_PERMUTATION);
      for (uint32_t i = 0; i < rank; i++) trace.wanted[order.at[i]] = before[i];
      source = operand(u, maker, 0);
      continue;
    }
    if (opcode_of(u, maker) != OP_VECTOR_INSERT) return finish_traced_extract(u, op, &trace, source, 0);
    Integers inserted = integers_slot(u, maker, VECTOR_POSITION);
    InsertOverlap overlap = insert_overlap(inserted, trace.wanted);
    if (overlap == INSERT_COVERS && inserts_exact_type(u, maker))
      return finish_traced_extract(u, op, &trace, operand(u, maker, INSERTED_VALUE), inserted.count);
    if (overlap != INSERT_MISSES) break;
    source = operand(u, maker, INSERT_DESTINATION);
  }
  return no_match();
}

// What a broadcast stretches, or a shape cast gives leading dimensions of 1; otherwise NONE.
IR_LOCAL Value stretched_value(Unit *u, Value value) {
  Node op = defining_op(u, value);
  if (opcode_of(u, op) == OP_VECTOR_BROADCAST) return operand(u, op, 0);
  if (opcode_of(u, op) != OP_VECTOR_SHAPE_CAST) return NONE;
  Integers from = operand_extents(u, op, 0), to = result_extents(u, op);
  return from.count <= to.count && same_integers(from, last_extents(to, from.count)) ? operand(u, op, 0)
                                                                                     : NONE;
}

// extract (broadcast x)[p] -> x, or a part of x
NATIVE(extract_from_broadcast) {
  Value input = stretched_value(u, operand(u, op, 0));
  if (!input) return no_match();
  if (type_of(u, input) == result_type(u, op, 0)) return to_value(input);
  Integers have = extents_of(u, type_of(u, input)), want = result_extents(u, op),
           old = extracted_position(u, op);
  if (!extracts_exact_type(u, op) || want.count > have.count ||
      !same_integers(want, last_extents(have, want.count)))
    return no_match();
  uint32_t added = old.count + want.count - have.count;
  IntegerList position = ZEROED;
  List dynamic_indices = ZEROED;
  for (uint32_t i = 0, next = 1; i < old.count; i++) {
    Value index = old.at[i] == DYNAMIC ? operand(u, op, next++) : NONE;
    if (i < added) continue;
    bool is_stretched = have.at[i - added] == 1;
    integers_add(&u->scratch, &position, is_stretched ? 0 : old.at[i]);
    if (index && !is_stretched) list_add(&u->scratch, &dynamic_indices, index);
  }
  return redirect_extract(u, op, input, integers_of(position), list_span(dynamic_indices));
}

// extract (shuffle a, b, mask)[i] -> extract a[mask[i]], or the same of b
NATIVE(extract_from_shuffle) {
  Node shuffle = plain_extract_source(u, op, OP_VECTOR_SHUFFLE);
  if (!shuffle || rank_of(u->pool, operand_type(u, shuffle, 0)) != 1 || !extracted_position(u, op).count)
    return no_match();
  int64_t lane = integers_slot(u, shuffle, SHUFFLE_MASK).at[extracted_position(u, op).at[0]];
  int64_t first_count = lane_count(u, operand_type(u, shuffle, 0));
  bool is_second = lane >= first_count;
  if (is_second) lane -= first_count;
  return extract_instead(u, op, operand(u, shuffle, is_second), &lane, 1);
}

// Whether the lane at a known position is the same for every vscale.
IR_LOCAL bool has_fixed_strides(Integers extents) {
  uint32_t i = 0;
  while (i < extents.count && extents.at[i] == 1) i++;
  while (++i < extents.count)
    if (extents.at[i] < 0) return false;
  return true;
}

IR_LOCAL bool same_but_for_unit_extents(Integers a, Integers b) {
  for (uint32_t i = 0, j = 0;; i++, j++) {
    while (i < a.count && a.at[i] == 1) i++;
    while (j < b.count && b.at[j] == 1) j++;
    if (i == a.count || j == b.count) return i == a.count && j == b.count;
    if (a.at[i] != b.at[j]) return false;
  }
}

// extract (shape_cast v)[p] -> extract v[q], if v ends in the dimensions of the result
NATIVE(extract_from_shape_cast) {
  Node cast = plain_extract_source(u, op, OP_VECTOR_SHAPE_CAST);
  if (!cast || lane_count(u, operand_type(u, op, 0)) == DYNAMIC) return no_match();
  Integers have = operand_extents(u, cast, 0), want = result_extents(u, op), old = extracted_position(u, op);
  if (want.count > have.count || !same_integers(want, last_extents(have, want.count))) return no_match();
  Integers before = first_extents(have, have.count - want.count),
           after = first_extents(operand_extents(u, op, 0), old.count);
  if (!(has_fixed_strides(before) && has_fixed_strides(after)) && !same_but_for_unit_extents(before, after))
    return no_match();
  int64_t part = lane_at(u, operand_type(u, op, 0), old) / lane_count(u, result_type(u, op, 0));
  int64_t *position = NEW_ARRAY(&u->scratch, int64_t, before.count);
  for (uint32_t i = before.count; i--; part /= extent_size(before.at[i]))
    position[i] = part % extent_size(before.at[i]);
  return extract_instead(u, op, operand(u, cast, 0), position, before.count);
}

// extract (extract_strided_slice v, offsets)[p] -> extract v[p + offsets]
NATIVE(extract_from_slice) {
  Node slice = plain_extract_source(u, op, OP_VECTOR_EXTRACT_STRIDED_SLICE);
  if (!slice) return no_match();
  Integers want = result_extents(u, op), old = extracted_position(u, op);
  if (!same_integers(want, last_extents(operand_extents(u, slice, 0), want.count))) return no_match();
  Integers offsets = array_integers(u->pool, &u->scratch, attribute(u, slice, SLICE_OFFSETS));
  int64_t *position = copy_of_integers(u, old);
  for (uint32_t i = 0; i < MINIMUM(old.count, offsets.count); i++) position[i] += offsets.at[i];
  return extract_instead(u, op, operand(u, slice, 0), position, old.count);
}

// extract (insert_strided_slice x, v, offsets)[p] -> extract x[p - offsets], past the slices that p misses
NATIVE(extract_from_inserted_slices) {
  Node insert = plain_extract_source(u, op, OP_VECTOR_INSERT_STRIDED_SLICE);
  if (!insert) return no_match();
  Integers want = result_extents(u, op), old = extracted_position(u, op);
  int64_t *position = NEW_ARRAY(&u->scratch, int64_t, old.count);
  for (uint32_t steps = 0; insert && steps < LONGEST_VECTOR_CHAIN; steps++) {
    Integers part = operand_extents(u, insert, INSERTED_VALUE);
    if (want.count > part.count) break;
    Span offsets = term_children(u->pool, attribute(u, insert, SLICE_OFFSETS));
    uint32_t added = offsets.count - part.count;
    bool inside = true;
    for (uint32_t i = 0; i < old.count && inside; i++) {
      position[i] = old.at[i] - integer_value(u->pool, offsets.at[i]);
      inside = position[i] >= 0 && position[i] < (i < added ? 1 : extent_size(part.at[i - added]));
    }
    if (inside)
      return same_integers(want, last_extents(part, want.count))
                 ? extract_instead(u, op, operand(u, insert, INSERTED_VALUE), position + added,
                                   old.count - added)
                 : no_match();
    insert = defined_by(u, operand(u, insert, INSERT_DESTINATION), OP_VECTOR_INSERT_STRIDED_SLICE);
  }
  return no_match();
}

// extract (from_elements xs)[p] -> one of xs, or from_elements of some
IR_LOCAL Outcome extract_from_elements(Unit *u, Node op, bool as_vector) {
  Node elements = plain_extract_source(u, op, OP_VECTOR_FROM_ELEMENTS);
  if (!elements || is_vector(u->pool, result_type(u, op, 0)) != as_vector) return no_match();
  Span wanted = subspan(operands_of(u, elements),
                        (uint32_t)lane_at(u, operand_type(u, op, 0), extracted_position(u, op)),
                        (uint32_t)lane_count(u, result_type(u, op, 0)));
  return as_vector ? to_vector_op(u, op, OP_VECTOR_FROM_ELEMENTS, wanted) : to_value(wanted.at[0]);
}

// extract (create_mask bounds)[p] -> false, or create_mask of the last bounds
NATIVE(extract_from_create_mask) {
  Node mask = defined_by(u, operand(u, op, 0), OP_VECTOR_CREATE_MASK);
  if (!mask || !is_vector(u->pool, result_type(u, op, 0)) || !extracts_exact_type(u, op)) return no_match();
  if (mask_kind(u, operand(u, op, 0)) == MASK_ALL_FALSE) return to_integer(u, op, 0);
  Integers position = extracted_position(u, op), extents = operand_extents(u, op, 0);
  bool is_inside_bounds = true;
  for (uint32_t i = 0; i < position.count; i++) {
    int64_t bound = 0;
    bool is_known = constant_integer(u, operand(u, mask, i), &bound);
    if (is_known && position.at[i] >= bound) return to_integer(u, op, 0);
    is_inside_bounds &=
        is_known && (position.at[i] != DYNAMIC || (extents.at[i] > 0 && bound >= extents.at[i]));
  }
  return is_inside_bounds
             ? to_vector_op(u, op, OP_VECTOR_CREATE_MASK, span_from(operands_of(u, mask), position.count))
             : no_match();
}

NATIVE(extract_one_of_elements) { return extract_from_elements(u, op, false); }
NATIVE(extract_some_of_elements) { return extract_from_elements(u, op, true); }

// extract (broadcast x)[p] -> broadcast x
NATIVE(extract_as_broadcast) { return to_broadcast(u, op, stretched_value(u, operand(u, op, 0))); }
