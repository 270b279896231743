#include "ir/dialects/vector/values.h"

enum { INSERT_FIRST_INDEX = 2 };

IR_INLINE Node earlier_insert(const Unit *u, Node insert) {
  return defined_by(u, operand(u, insert, INSERT_DESTINATION), OP_VECTOR_INSERT);
}

IR_INLINE int64_t first_inserted_lane(Unit *u, Node insert) {
  return lane_at(u, result_type(u, insert, 0), integers_slot(u, insert, VECTOR_POSITION));
}

// insert y, (insert x, v[p])[p] -> insert y, v[p]
NATIVE(insert_over_insert) {
  Node earlier = earlier_insert(u, op);
  if (!earlier || attribute(u, earlier, VECTOR_POSITION) != attribute(u, op, VECTOR_POSITION) ||
      !same_span(span_from(operands_of(u, earlier), INSERT_FIRST_INDEX),
                 span_from(operands_of(u, op), INSERT_FIRST_INDEX)))
    return no_match();
  return with_operand(u, op, INSERT_DESTINATION, operand(u, earlier, INSERT_DESTINATION));
}

// insert constant, constant[p] -> constant
NATIVE(insert_into_constant) {
  if (!constant_of(u, operand(u, op, INSERTED_VALUE)) || !constant_of(u, operand(u, op, INSERT_DESTINATION)))
    return no_match();
  Integers position = integers_slot(u, op, VECTOR_POSITION);
  if (!is_known_position(position) || !inserts_exact_type(u, op) ||
      (lane_count(u, result_type(u, op, 0)) > MOST_SHARED_LANES && !has_one_use(u, result(u, op, 0))))
    return no_match();
  return to_overwritten_constant(u, op, position);
}

// `first` and the inserts after it, while each writes a constant and has only one use.
IR_LOCAL Span run_of_constant_inserts(Unit *u, Node first) {
  List run = ZEROED;
  for (Node insert = first; has_one_use(u, result(u, insert, 0));) {
    ConstantLanes part = ZEROED;
    if (!constant_lanes(u, operand(u, insert, INSERTED_VALUE), &part) || !inserts_exact_type(u, insert) ||
        !is_known_position(integers_slot(u, insert, VECTOR_POSITION)))
      break;
    list_add(&u->scratch, &run, insert);
    Node next = user_of(u, first_use_of(u, result(u, insert, 0)));
    if (opcode_of(u, next) != OP_VECTOR_INSERT || earlier_insert(u, next) != insert) break;
    insert = next;
  }
  return list_span(run);
}

// The same for a whole run, since the pool would keep each of the long constants on the way.
NATIVE(insert_run_into_constant) {
  if (!constant_of(u, operand(u, op, INSERT_DESTINATION))) return no_match();
  Term type = result_type(u, op, 0);
  int64_t count = lane_count(u, type);
  ConstantLanes lanes = ZEROED;
  if (count <= MOST_SHARED_LANES || count > MOST_COPIED_LANES || scalable_dimensions(u->pool, type) ||
      !constant_lanes(u, operand(u, op, INSERT_DESTINATION), &lanes))
    return no_match();
  Span run = run_of_constant_inserts(u, op);
  if (run.count < 2) return no_match();
  TAKE_TURN(u);
  uint8_t *bytes = NEW_ARRAY(&u->scratch, uint8_t, ((size_t)count * lanes.size));
  for (int64_t lane = 0; lane < count; lane++) copy_lane(bytes, lane, &lanes, lane);
  for (uint32_t i = 0; i < run.count; i++) {
    Value part = operand(u, run.at[i], INSERTED_VALUE);
    int64_t first = first_inserted_lane(u, run.at[i]);
    constant_lanes(u, part, &lanes);
    for (int64_t lane = lane_count(u, type_of(u, part)); lane--;)
      copy_lane(bytes, first + lane, &lanes, lane);
  }
  replace_value(u, result(u, run.at[run.count - 1], 0),
                create_constant(u, dense_from_bytes(u->pool, type, bytes, (size_t)count)));
  while (run.count) erase_node(u, run.at[--run.count]);
  return rewritten();
}

IR_LOCAL bool is_inserted_into(Unit *u, Value vector) {
  FOR_USES (u, use, vector)
    if (opcode_of(u, user_of(u, use)) == OP_VECTOR_INSERT && operand_index(u, use) == INSERT_DESTINATION)
      return true;
  return false;
}

// How many lanes the inserts that lead to `last` write, counting twice what they write twice. 0 if any has a
// dynamic position, or serves more than the next.
IR_LOCAL int64_t lanes_written_by_chain(Unit *u, Node last) {
  int64_t written = 0;
  for (Node insert = last; insert; insert = earlier_insert(u, insert)) {
    if (operand_count(u, insert) > INSERT_FIRST_INDEX || !inserts_exact_type(u, insert) ||
        (insert != last && !has_one_use(u, result(u, insert, 0))))
      return 0;
    written += lane_count(u, operand_type(u, insert, INSERTED_VALUE));
  }
  return written;
}

// The fewest inserts, from `last` backwards, that write all `count` lanes; or none.
IR_LOCAL Span covering_inserts(Unit *u, Node last, int64_t count) {
  bool *written = NEW_ZEROED(&u->scratch, bool, count);
  List inserts = ZEROED;
  for (Node insert = last; insert && count; insert = earlier_insert(u, insert)) {
    if (!is_known_position(integers_slot(u, insert, VECTOR_POSITION))) break;
    bool *lanes = written + first_inserted_lane(u, insert);
    for (int64_t lane = lane_count(u, operand_type(u, insert, INSERTED_VALUE)); lane--; lanes[lane] = true)
      count -= !lanes[lane];
    list_add(&u->scratch, &inserts, insert);
  }
  return span(inserts.at, count ? 0 : inserts.count);
}

// insert xn, (... insert x1, v[p1])[pn] -> from_elements, if they leave nothing of v
NATIVE(insert_chain_as_elements) {
  Term type = result_type(u, op, 0);
  int64_t count = lane_count(u, type);
  if ((count != 1 && !earlier_insert(u, op)) || count == DYNAMIC || count > MOST_LANE_VALUES ||
      scalable_dimensions(u->pool, type) || is_inserted_into(u, result(u, op, 0)) ||
      lanes_written_by_chain(u, op) < count)
    return no_match();
  Span inserts = covering_inserts(u, op, count);
  if (!inserts.count) return no_match();
  for (uint32_t i = 0; i < inserts.count && oldest_release(u) < 21; i++) // There is no vector.to_elements.
    if (is_vector(u->pool, operand_type(u, inserts.at[i], INSERTED_VALUE))) return no_match();
  TAKE_TURN(u);
  Value *elements = NEW_ARRAY(&u->scratch, Value, count);
  for (uint32_t i = inserts.count; i--;) {
    Value part = operand(u, inserts.at[i], INSERTED_VALUE);
    Span lanes =
        is_vector(u->pool, type_of(u, part)) ? results_of(u, create_to_elements(u, part)) : span(&part, 1);
    copy_bytes(elements + first_inserted_lane(u, inserts.at[i]), lanes.at, lanes.count * sizeof *elements);
  }
  return to_vector_op(u, op, OP_VECTOR_FROM_ELEMENTS, span(elements, (uint32_t)count));
}
