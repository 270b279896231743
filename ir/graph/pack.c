#include "ir/graph/operands.h"
#include "ir/graph/order.h"
#include "ir/graph/packed.h"

// Leaves each node's new first result in `link`, and its new first operand in `mark`.
LANE_FUNCTION UnitSize measure_unit(Unit *u) {
  order_as_text(u);
  UnitSize size = {u->order_count, 1, 1, u->flags, u->order_count - (ROOT + 1)};
  clear_words(u->new_value, u->value_count);
  for (uint32_t first = ROOT; first < size.node_count; first += LANES) {
    PER_LANE(Node, node);
    PER_LANE(const Form *, form);
    PER_LANE(uint32_t, values);
    PER_LANE(uint32_t, uses);
    FOR_LANES {
      OWN(node) = first + lane < size.node_count ? u->order[first + lane] : NONE;
      OWN(form) = form_of(u, OWN(node));
      OWN(values) = OWN(form)->result_count + (OWN(form)->opcode == OP_BLOCK);
      OWN(uses) = OWN(form)->operand_count + OWN(form)->successor_count;
    }
    size.op_count -= count_lanes(VOTE(u->state[OWN(node)] & NODE_STRUCTURE));
    uint32_t more_values = sum_over_lanes(values), more_uses = sum_over_lanes(uses);
    FOR_LANES {
      if (!IS_ONE_LANE && !OWN(node)) continue;
      Value value = u->first_result[OWN(node)], number = size.value_count + OWN(values);
      if (UNLIKELY(OWN(form)->opcode == OP_BLOCK)) u->new_value[value - 1] = number++;
      u->link[OWN(node)] = number;
      u->mark[OWN(node)] = size.use_count + OWN(uses);
      for (Value end = value + OWN(form)->result_count; value < end; value++) u->new_value[value] = number++;
    }
    size.value_count += more_values;
    size.use_count += more_uses;
  }
  barrier();
  return size;
}

LANE_FUNCTION void pack_unit(Unit *u, const PackedUnit *packed) {
  PHASE_MEMORY(Unit, to);
  ON_LEADER {
    view_packed(to, packed);
    to->form[NONE] = to->first_operand[NONE] = to->first_result[NONE] = to->next[NONE] =
        to->first_child[NONE] = NONE;
    to->used_value[NONE] = NONE;
    if (to->location) to->location[NONE] = NONE;
  }
  FOR_EACH (row, ROOT, packed->size.node_count) {
    Node node = u->order[row];
    const Form *form = form_of(u, node);
    Use from = u->first_operand[node], end = from + form->operand_count + form->successor_count,
        use = u->mark[node];
    Term term = u->form[node];
    Value first_result = u->link[node];
    Node next = u->position[u->next[node]], first_child = u->first_child[node] ? row + 1 : NONE;
    to->first_operand[row] = use;
    to->form[row] = term;
    to->first_result[row] = first_result;
    to->next[row] = next;
    to->first_child[row] = first_child;
    if (to->location) to->location[row] = u->location[node];
    for (; from < end; from += GROUP_SIZE, use += GROUP_SIZE) {
      Value values[GROUP_SIZE];
      FOR_GROUP (i) values[i] = u->new_value[value_or_none(u, from + i, end)];
      FOR_GROUP (i) {
        bool is_defined = from + i >= end || (to->used_value[use + i] = values[i]);
        REQUIRE(is_defined);
      }
    }
  }
  barrier();
}
