#include "ir/passes/unroll.h"

#include "ir/graph/constants.h"
#include "ir/graph/edit.h"
#include "ir/graph/slots/affine.h"
#include "ir/graph/slots/control.h"
#include "ir/passes/find_assertions.h"
#include "ir/passes/pipeline.h"

typedef struct {
  Node op, body;
  bool is_affine, is_counted; // The second: `first`, `step` and `trips` are known.
  int64_t first, step;
  uint64_t trips, factor; // A factor of 0 asks for all the trips.
} MarkedLoop;

IR_LOCAL Term unroll_mark(const Unit *u, Node op) {
  Term extra = form_of(u, op)->extra;
  return extra ? dictionary_entry(u->pool, extra, UNROLL_ATTRIBUTE) : NONE;
}

IR_LOCAL void count_marked_loop(Unit *u, MarkedLoop *loop) {
  Node op = loop->op;
  int64_t end = 0;
  if (loop->is_affine) {
    loop->step = integer_slot(u, op, AFFINE_FOR_STEP);
    loop->is_counted =
        is_constant_map(u->pool, attribute(u, op, AFFINE_FOR_MAPS + LOWER_BOUND), &loop->first) &&
        is_constant_map(u->pool, attribute(u, op, AFFINE_FOR_MAPS + UPPER_BOUND), &end);
  } else {
    loop->is_counted = constant_integer(u, operand(u, op, LOOP_LOWER), &loop->first) &&
                       constant_integer(u, operand(u, op, LOOP_UPPER), &end) &&
                       constant_integer(u, operand(u, op, LOOP_STEP), &loop->step) &&
                       (!attribute(u, op, FOR_IS_UNSIGNED) || (loop->first | end) >= 0);
  }
  loop->is_counted = loop->is_counted && loop->step > 0;
  if (loop->is_counted && loop->first < end)
    loop->trips = ((uint64_t)end - (uint64_t)loop->first - 1) / (uint64_t)loop->step + 1;
}

// The most nodes, values or uses inside a node.
IR_LOCAL uint64_t rows_inside(Unit *u, Node root) {
  uint64_t nodes = 0, values = 0, uses = 0;
  FOR_NESTED (u, node, root) {
    nodes++;
    values += result_count(u, node) + !is_op(u, node);
    uses += operand_count(u, node) + successor_count(u, node);
  }
  return MAXIMUM(nodes, MAXIMUM(values, uses));
}

// Gives what stands in the way, or NULL.
IR_LOCAL const char *plan_unrolling(Unit *u, Node op, MarkedLoop *loop) {
  enum { ROWS_OF_A_COUNTER = 3 };
  Term mark = unroll_mark(u, op);
  int64_t factor = 0;
  loop->op = op;
  loop->is_affine = opcode_of(u, op) == OP_AFFINE_FOR;
  if (!loop->is_affine && opcode_of(u, op) != OP_SCF_FOR)
    return "is marked '" UNROLL_ATTRIBUTE "', but is no scf.for or affine.for";
  if (mark == bool_attribute(u->pool, false))
    factor = 1;
  else if (mark != u->pool->unit_attribute && mark != bool_attribute(u->pool, true) &&
           (!small_integer(u->pool, mark, &factor) || factor < 1))
    return "has a factor for '" UNROLL_ATTRIBUTE "' that is not a positive integer";
  loop->body = entry_block(u, op, 0);
  count_marked_loop(u, loop);
  loop->factor = factor > 1 && loop->is_counted && loop->trips <= (uint64_t)factor ? 0 : (uint64_t)factor;
  if (factor == 1) return NULL;
  if (!loop->is_counted && (loop->is_affine || !factor))
    return "cannot be unrolled, since its bounds are not constants";
  uint64_t copies = loop->factor ? loop->factor : loop->trips;
  if (copies > MOST_UNROLLED_ROWS ||
      copies * (rows_inside(u, loop->body) + ROWS_OF_A_COUNTER) + rows_inside(u, ROOT) > MOST_UNROLLED_ROWS)
    return "would be too large if it were unrolled";
  return NULL;
}

IR_FUNCTION const char *unrolling_obstacle(Unit *u, Node op) {
  MarkedLoop loop = ZEROED;
  return unroll_mark(u, op) ? plan_unrolling(u, op, &loop) : NULL;
}

// Copies. While they are made, `new_value` has the copy of each value of the body, and `link` of each node.

IR_LOCAL Value copied_value(Unit *u, const MarkedLoop *loop, Value value) {
  return is_inside(u, owner_of(u, value), loop->body) ? u->new_value[value] : value;
}

IR_LOCAL void note_copy(Unit *u, Node node, Node copy) {
  u->link[node] = copy;
  if (u->location) u->location[copy] = u->location[node];
  if (opcode_of(u, node) == OP_BLOCK) u->new_value[label_of(u, node)] = label_of(u, copy);
  for (uint32_t i = 0; i < result_count(u, node); i++) {
    u->new_value[result(u, node, i)] = result(u, copy, i);
    u->value_type[result(u, copy, i)] = type_of(u, result(u, node, i));
  }
}

IR_LOCAL void forget_copies(Unit *u, Node op) {
  FOR_NESTED (u, node, op)
    for (Value value = result(u, node, 0) - (opcode_of(u, node) == OP_BLOCK);
         value < result(u, node, result_count(u, node)); value++)
      u->new_value[value] = value;
}

// A use may come before its definition, so the copies first use the old values, and are redirected at the
// end.
IR_LOCAL void copy_loop_body(Unit *u, const MarkedLoop *loop, Node block, Node before, Value counter,
                             List *carried) {
  Node terminator = last_child_of(u, loop->body);
  for (uint32_t i = 0; i < result_count(u, loop->body); i++)
    u->new_value[result(u, loop->body, i)] = i ? carried->at[i - 1] : counter;
  FOR_NESTED (u, node, loop->body) {
    Node parent = u->parent[node];
    if (node == terminator) break;
    if (opcode_of(u, node) == OP_REGION) {
      u->link[node] =
          previous_of(u, node) ? u->next[u->link[previous_of(u, node)]] : u->first_child[u->link[parent]];
    } else if (opcode_of(u, node) == OP_BLOCK) {
      note_copy(u, node, create_block(u, u->link[parent], NONE, result_types(u, node)));
    } else {
      parent == loop->body &&before ? insert_before(u, before)
                                    : insert_at_end(u, parent == loop->body ? block : u->link[parent]);
      Span values = span(operands_of(u, node).at, operand_count(u, node) + successor_count(u, node));
      note_copy(u, node, create_from_form(u, u->form[node], values));
    }
  }
  for (Node node = first_child_of(u, loop->body); node != terminator; node = walk_next(u, node, loop->body)) {
    for (uint32_t i = 0; i < operand_count(u, node); i++)
      set_operand(u, u->link[node], i, copied_value(u, loop, operand(u, node, i)));
    for (uint32_t i = 0; i < successor_count(u, node); i++)
      set_successor(u, u->link[node], i, u->link[successor(u, node, i)]);
  }
  for (uint32_t i = 0; i < carried->count; i++)
    carried->at[i] = copied_value(u, loop, operand(u, terminator, i));
  before ? insert_before(u, before) : insert_at_end(u, block);
}

// Unrolling. Canonicalization folds and hoists the arithmetic that this leaves.

IR_LOCAL Value loop_number(Unit *u, const MarkedLoop *loop, uint64_t number) {
  Term type = result_type(u, loop->body, 0);
  Term form = constant_form(u->pool, integer_attribute(u->pool, &u->scratch, type, (int64_t)number), type);
  return result(u, create_from_form(u, form, span(NULL, 0)), 0);
}

IR_LOCAL Value loop_arithmetic(Unit *u, Opcode opcode, Value a, Value b) {
  return create_value(u, opcode, type_of(u, a), NONE, a, b, NONE);
}

IR_LOCAL uint64_t counter_of_trip(const MarkedLoop *loop, uint64_t trip) {
  return (uint64_t)loop->first + trip * (uint64_t)loop->step;
}

IR_LOCAL Span loop_inits(Unit *u, Node op) {
  return span_from(operands_of(u, op), operand_count(u, op) - result_count(u, op));
}

IR_LOCAL Draft draft_without_mark(Unit *u, Node op) {
  Draft draft = draft_of(u, op);
  List kept = ZEROED;
  for (uint32_t i = 0; term_child(u->pool, draft.parts.extra, i); i += 2)
    if (!text_is(term_text(u->pool, term_child(u->pool, draft.parts.extra, i)), UNROLL_ATTRIBUTE))
      list_extend(&u->scratch, &kept, subspan(term_children(u->pool, draft.parts.extra), i, 2));
  draft.parts.extra = kept.count ? intern(u->pool, ATTRIBUTE_DICTIONARY, 0, list_span(kept), NULL, 0) : NONE;
  return draft;
}

// Where the last whole group of trips ends: lower + (trips - trips % factor) * step.
IR_LOCAL Value end_of_groups(Unit *u, const MarkedLoop *loop) {
  Value lower = operand(u, loop->op, LOOP_LOWER), step = operand(u, loop->op, LOOP_STEP);
  Opcode maximum = attribute(u, loop->op, FOR_IS_UNSIGNED) ? OP_ARITH_MAXUI : OP_ARITH_MAXSI;
  Value upper = loop_arithmetic(u, maximum, operand(u, loop->op, LOOP_UPPER), lower);
  Value trips = loop_arithmetic(u, OP_ARITH_CEILDIVUI, loop_arithmetic(u, OP_ARITH_SUBI, upper, lower), step);
  Value rest = loop_arithmetic(u, OP_ARITH_REMUI, trips, loop_number(u, loop, loop->factor));
  Value length = loop_arithmetic(u, OP_ARITH_MULI, loop_arithmetic(u, OP_ARITH_SUBI, trips, rest), step);
  return loop_arithmetic(u, OP_ARITH_ADDI, lower, length);
}

// The loop over whole groups of trips, still without a body.
IR_LOCAL Node create_group_loop(Unit *u, const MarkedLoop *loop) {
  Draft draft = draft_without_mark(u, loop->op);
  if (loop->is_affine) {
    uint64_t end = counter_of_trip(loop, loop->trips - loop->trips % loop->factor);
    draft.parts.attributes[AFFINE_FOR_MAPS + UPPER_BOUND] = constant_map(u->pool, &u->scratch, (int64_t)end);
    draft.parts.attributes[AFFINE_FOR_STEP] = index_attribute(u->pool, loop->step * (int64_t)loop->factor);
  } else {
    draft.operands.at[LOOP_UPPER] = end_of_groups(u, loop);
    draft.operands.at[LOOP_STEP] =
        loop_arithmetic(u, OP_ARITH_MULI, draft.operands.at[LOOP_STEP], loop_number(u, loop, loop->factor));
  }
  return create_op(u, &draft);
}

// `(d0) -> (d0 + offset)`
IR_LOCAL Term offset_map(Unit *u, int64_t offset) {
  Expression sum =
      affine_add(&u->scratch, affine_dimension(&u->scratch, 0), affine_constant(&u->scratch, offset));
  AffineMap map = new_map(1, 0, &sum, 1);
  return intern_map(u->pool, &u->scratch, &map);
}

IR_LOCAL Value counter_in_group(Unit *u, const MarkedLoop *loop, Value start, uint64_t trip) {
  if (loop->is_affine)
    return create_value(u, OP_AFFINE_APPLY, u->pool->index_type, offset_map(u, (int64_t)trip * loop->step),
                        start, NONE, NONE);
  Value offset =
      loop_arithmetic(u, OP_ARITH_MULI, operand(u, loop->op, LOOP_STEP), loop_number(u, loop, trip));
  return loop_arithmetic(u, OP_ARITH_ADDI, start, offset);
}

IR_LOCAL Node unroll_groups(Unit *u, const MarkedLoop *loop) {
  Node groups = create_group_loop(u, loop);
  Node body = create_block(u, first_child_of(u, groups), NONE, result_types(u, loop->body));
  List carried = list_copy(&u->scratch, span_from(results_of(u, body), 1));
  insert_at_end(u, body);
  for (uint64_t trip = 0; trip < loop->factor; trip++)
    copy_loop_body(u, loop, body, NONE, counter_in_group(u, loop, result(u, body, 0), trip), &carried);
  create_from_form(u, u->form[last_child_of(u, loop->body)], list_span(carried));
  return groups;
}

// The trips that no group has are written out if their count is known, and are otherwise left to the old
// loop.
IR_LOCAL void unroll_marked_loop(Unit *u, const MarkedLoop *loop) {
  Node op = u->visited = loop->op;
  insert_before(u, op);
  Node groups = loop->factor > 1 ? unroll_groups(u, loop) : NONE;
  List carried = list_copy(&u->scratch, groups ? results_of(u, groups) : loop_inits(u, op));
  if (loop->is_counted && loop->factor != 1) {
    insert_before(u, op);
    for (uint64_t trip = groups ? loop->trips - loop->trips % loop->factor : 0; trip < loop->trips; trip++)
      copy_loop_body(u, loop, u->parent[op], op, loop_number(u, loop, counter_of_trip(loop, trip)), &carried);
    replace_op(u, op, list_span(carried));
    return;
  }
  forget_copies(u, op);
  Draft rest = draft_without_mark(u, op);
  if (groups) rest.operands.at[LOOP_LOWER] = operand(u, groups, LOOP_UPPER);
  rest.operands.count -= carried.count;
  add_operands(u, &rest, list_span(carried));
  update_op(u, op, &rest);
}

// Inner loops go first, so that each is unrolled once. Gives whether any was.
IR_LOCAL bool unroll_ready_loops(Unit *u) {
  List marked = ZEROED;
  bool changed = false;
  FOR_NESTED (u, node, ROOT)
    if (unroll_mark(u, node)) list_add(&u->scratch, &marked, node);
  if (!marked.count || has_failed_assertion(u)) return false;
  while (marked.count) {
    MarkedLoop loop = ZEROED;
    if (plan_unrolling(u, marked.at[--marked.count], &loop)) continue;
    unroll_marked_loop(u, &loop);
    changed = true;
  }
  return changed;
}

// The counter of an outer loop may be a bound of an inner one.
IR_FUNCTION void unroll_loops(Run *run) {
  while (unroll_ready_loops(run->unit)) run->changed = true;
  run->unit->visited = NONE;
}
