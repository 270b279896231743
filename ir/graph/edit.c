#include "ir/graph/edit.h"

#include "ir/graph/links.h"

// The users of an op that is not stable are not stable either.
IR_LOCAL void unsettle(Unit *u, Node op) {
  List stack = ZEROED;
  for (u->state[op] &= (uint16_t)~(NODE_STABLE | NODE_IDLE);; op = stack.at[--stack.count]) {
    for (uint32_t i = 0, count = result_count(u, op); i < count; i++)
      for (Use use = u->first_use[result(u, op, i)]; use; use = u->next_use[use]) {
        Node user = u->user[use];
        if (!(u->state[user] & NODE_STABLE)) continue;
        u->state[user] &= (uint16_t)~(NODE_STABLE | NODE_IDLE);
        list_add(&u->scratch, &stack, user);
      }
    if (!stack.count) return;
  }
}

// Every edit names the node that it changes.
IR_INLINE void note_edit(Unit *u, Node node) {
  REQUIRE(!u->probing);
  u->edited_elsewhere |= node != u->visited && node < u->first_fresh_node;
  if ((u->state[node] & (NODE_STABLE | NODE_STRUCTURE)) == NODE_STABLE) unsettle(u, node);
}

IR_INLINE void release_use(Unit *u, Use use) {
  Value value = u->used_value[use];
  unlink_use(u, use);
  Node definer = u->definer[value];
  if (LIKELY(u->first_use[value]) || u->state[definer] & NODE_STRUCTURE || !definer) return;
  u->state[definer] &= (uint16_t)~NODE_IDLE;
  u->edited_elsewhere |= u->state[definer] & NODE_QUEUED && definer < u->first_fresh_node;
  revisit(u, definer);
}

IR_INLINE void acquire_use(Unit *u, Use use, Node user, Value value) {
  REQUIRE(value);
  u->user[use] = user;
  u->used_value[use] = value;
  link_use(u, use, value);
}

IR_INLINE __attribute__((always_inline)) void release_uses(Unit *u, Node node) {
  const Form *form = form_of(u, node);
  for (Use use = u->first_operand[node], end = use + form->operand_count + form->successor_count; use < end;
       use++)
    release_use(u, use);
}

IR_LOCAL Use reserve_uses(Unit *u, uint32_t count) {
  if (count > u->use_capacity - u->use_count) unit_overflow(u);
  u->use_count += count;
  return u->use_count - count;
}

IR_LOCAL void reserve_results(Unit *u, Node node) {
  const Form *form = form_of(u, node);
  uint32_t labels = form->opcode == OP_BLOCK, count = form->result_count + labels;
  if (count > u->value_capacity - u->value_count) unit_overflow(u);
  u->first_result[node] = u->value_count + labels;
  while (count--) u->first_use[u->value_count++] = NONE;
  describe_results(u, node, form);
}

IR_LOCAL Node create_node(Unit *u, Term form, Node parent, Node before) {
  REQUIRE(!u->probing && parent && !is_erased(u, parent) && !is_erased(u, before));
  if (u->node_count == u->node_capacity) unit_overflow(u);
  Node node = u->node_count++;
  u->form[node] = form;
  u->first_operand[node] = u->first_child[node] = NONE;

  if (u->location) u->location[node] = u->location[u->visited];
  u->state[node] = first_state(form_of(u, node));
  reserve_results(u, node);
  link_node(u, node, parent, before);
  return node;
}

IR_FUNCTION Span results_of(Unit *u, Node node) {
  uint32_t count = result_count(u, node);
  Value *values = NEW_ARRAY(&u->scratch, Value, count);
  for (uint32_t i = 0; i < count; i++) values[i] = result(u, node, i);
  return span(values, count);
}

IR_FUNCTION Span types_of(Unit *u, Span values) {
  Term *types = NEW_ARRAY(&u->scratch, Term, values.count);
  for (uint32_t i = 0; i < values.count; i++) types[i] = type_of(u, values.at[i]);
  return span(types, values.count);
}

IR_FUNCTION Draft new_draft(Opcode opcode) {
  Draft draft = ZEROED;
  draft.parts.opcode = opcode;
  draft.parts.traits = opcode_traits(opcode);
  return draft;
}

IR_FUNCTION Draft draft_of(Unit *u, Node op) {
  Draft draft = ZEROED;
  draft.parts = parts_of_form(u->pool, u->form[op]);
  draft.operands = list_copy(&u->scratch, operands_of(u, op));
  draft.result_types = list_copy(&u->scratch, result_types(u, op));
  for (uint32_t i = 0; i < successor_count(u, op); i++)
    list_add(&u->scratch, &draft.successors, successor(u, op, i));
  return draft;
}

IR_LOCAL Term form_of_draft(Unit *u, const Draft *draft) {
  FormParts parts = draft->parts;
  if (!parts.spelling) parts.operand_types = types_of(u, list_span(draft->operands));
  parts.result_types = list_span(draft->result_types);
  parts.successor_count = draft->successors.count;
  return intern_form(u->pool, &u->scratch, &parts);
}

IR_LOCAL Span values_of_draft(Unit *u, const Draft *draft) {
  if (!draft->successors.count) return list_span(draft->operands);
  List values = list_copy(&u->scratch, list_span(draft->operands));
  for (uint32_t i = 0; i < draft->successors.count; i++)
    list_add(&u->scratch, &values, label_of(u, draft->successors.at[i]));
  return list_span(values);
}

IR_LOCAL void set_insertion(Unit *u, Node block, Node before) {
  REQUIRE(!u->probing);
  u->insertion_block = block;
  u->insertion_before = before;
}

IR_FUNCTION void insert_before(Unit *u, Node op) { set_insertion(u, u->parent[op], op); }
IR_FUNCTION void insert_after(Unit *u, Node op) { set_insertion(u, u->parent[op], u->next[op]); }
IR_FUNCTION void insert_at_start(Unit *u, Node block) { set_insertion(u, block, u->first_child[block]); }
IR_FUNCTION void insert_at_end(Unit *u, Node block) { set_insertion(u, block, NONE); }

// Keeps the insertion point where it is when the op that marks it leaves.
IR_INLINE void detach_node(Unit *u, Node node) {
  if (u->insertion_before == node) u->insertion_before = u->next[node];
  unlink_node(u, node);
}

IR_FUNCTION Node create_from_form(Unit *u, Term form, Span values) {
  Node op = create_node(u, form, u->insertion_block, u->insertion_before);
  Use first = u->first_operand[op] = reserve_uses(u, values.count);
  for (uint32_t i = 0; i < values.count; i++) acquire_use(u, first + i, op, values.at[i]);
  for (uint32_t i = form_of(u, op)->region_count; i; i--) create_node(u, u->pool->region_form, op, NONE);
  u->constants_need_hoisting |= has_trait(u, op, CONSTANT);
  revisit(u, op);
  return op;
}

IR_FUNCTION Node create_op(Unit *u, const Draft *draft) {
  return create_from_form(u, form_of_draft(u, draft), values_of_draft(u, draft));
}

IR_FUNCTION Value create_value(Unit *u, Opcode opcode, Term type, Term attribute, Value a, Value b, Value c) {
  Value values[] = {a, b, c};
  Term types[] = {type_of(u, a), type_of(u, b), type_of(u, c)};
  FormParts parts = form_parts(opcode);
  parts.result_types = span(&type, 1);
  parts.operand_types = span(types, (uint32_t)(!!a + !!b + !!c));
  parts.attributes[0] = attribute;
  Term form = intern_form(u->pool, &u->scratch, &parts);
  return result(u, create_from_form(u, form, span(values, parts.operand_types.count)), 0);
}

IR_LOCAL void set_form(Unit *u, Node node, const FormParts *parts) {
  note_edit(u, node);
  u->form[node] = intern_form(u->pool, &u->scratch, parts);
  if (parts->opcode != OP_BLOCK) revisit(u, node);
}

IR_FUNCTION void update_from_form(Unit *u, Node op, Term form, Span values) {
  note_edit(u, op);
  REQUIRE(same_span(result_types(u, op), form_result_types(form_at(u->pool, form))));
  REQUIRE(!has_trait(u, op, CONSTANT) && !(form_at(u->pool, form)->traits & CONSTANT));
  revisit(u, op);
  release_uses(u, op);
  if (values.count > operand_count(u, op) + successor_count(u, op))
    u->first_operand[op] = reserve_uses(u, values.count);
  u->form[op] = form;
  for (uint32_t i = 0; i < values.count; i++) acquire_use(u, u->first_operand[op] + i, op, values.at[i]);
}

IR_FUNCTION void update_op(Unit *u, Node op, const Draft *draft) {
  update_from_form(u, op, form_of_draft(u, draft), values_of_draft(u, draft));
}

IR_LOCAL void redirect_use(Unit *u, Node op, uint32_t index, Value value) {
  note_edit(u, op);
  revisit(u, op);
  release_use(u, u->first_operand[op] + index);
  acquire_use(u, u->first_operand[op] + index, op, value);
}

IR_LOCAL void refresh_operand_type(Unit *u, Node op, uint32_t index) {
  Term type = type_of(u, operand(u, op, index)), stated = operand_type(u, op, index);
  if (type == stated || !type || !stated) return;
  FormParts parts = parts_of_form(u->pool, u->form[op]);
  List types = list_copy(&u->scratch, parts.operand_types);
  types.at[index] = type;
  parts.operand_types = list_span(types);
  set_form(u, op, &parts);
}

IR_FUNCTION void set_operand(Unit *u, Node op, uint32_t index, Value value) {
  redirect_use(u, op, index, value);
  refresh_operand_type(u, op, index);
}

IR_FUNCTION void set_successor(Unit *u, Node op, uint32_t index, Node block) {
  redirect_use(u, op, operand_count(u, op) + index, label_of(u, block));
}

IR_FUNCTION void set_attribute(Unit *u, Node op, uint32_t slot, Term value) {
  FormParts parts = parts_of_form(u->pool, u->form[op]);
  parts.attributes[slot] = value;
  set_form(u, op, &parts);
}

IR_FUNCTION void replace_value(Unit *u, Value from, Value to) {
  Use first = u->first_use[from], last = NONE;
  if (!first || from == to) return;
  note_edit(u, u->definer[from]);
  REQUIRE(to && may_be_same_type(u->pool, u->value_type[from], u->value_type[to]));
  if (UNLIKELY(!u->value_type[to] && u->value_type[from])) {
    u->value_type[to] = u->value_type[from];
    note_edit(u, u->definer[to]);
    u->edited_elsewhere = true;
  }
  for (Use use = first; use; use = u->next_use[use]) {
    u->used_value[last = use] = to;
    Node user = u->user[use];
    if (LIKELY((u->state[user] & (NODE_QUEUED | NODE_STABLE)) == NODE_QUEUED)) continue;
    if (u->state[user] & NODE_QUEUED)
      unsettle(u, user);
    else
      note_edit(u, user);
    revisit(u, user);
  }
  splice_uses(u, from, to, last);
}

IR_FUNCTION void replace_op(Unit *u, Node op, Span values) {
  REQUIRE(values.count == result_count(u, op));
  for (uint32_t i = 0; i < values.count; i++) replace_value(u, result(u, op, i), values.at[i]);
  erase_node(u, op);
}

IR_FUNCTION void replace_op_with_op(Unit *u, Node op, Node replacement) {
  replace_op(u, op, results_of(u, replacement));
}

IR_FUNCTION void erase_node(Unit *u, Node node) {
  REQUIRE(!is_erased(u, node));
  u->state[node] &= (uint16_t)~NODE_STABLE; // Its users have gone, or are about to.
  note_edit(u, node);
  detach_node(u, node);
  u->state[node] |= NODE_ERASED;
  release_uses(u, node);
  if (LIKELY(!u->first_child[node])) return;
  u->edited_elsewhere = true;
  FOR_NESTED (u, inner, node) {
    u->state[inner] |= NODE_ERASED;
    release_uses(u, inner);
  }
}

IR_INLINE void note_branches(Unit *u, Node region) {
  u->flags |= UNIT_HAS_BRANCHES;
  u->last_branching_region = MAXIMUM(u->last_branching_region, region);
}

IR_FUNCTION void move_node(Unit *u, Node node, Node parent, Node before) {
  REQUIRE(!u->probing && !is_erased(u, node) && !is_erased(u, parent));
  if (node == before) return;
  u->edited_elsewhere = true;
  u->constants_need_hoisting |= has_trait(u, node, CONSTANT) || u->first_child[node] ||
                                has_trait(u, before, CONSTANT) || !is_op(u, node);
  detach_node(u, node);
  link_node(u, node, parent, before);
  if (is_op(u, node))
    revisit(u, node);
  else if (opcode_of(u, node) == OP_BLOCK && u->next[u->first_child[parent]])
    note_branches(u, parent);
}

IR_FUNCTION void move_children(Unit *u, Node from, Node parent, Node before) {
  FOR_CHILDREN (u, child, from) move_node(u, child, parent, before);
}

IR_FUNCTION Node create_block(Unit *u, Node region, Node before, Span argument_types) {
  note_edit(u, region);
  if (u->first_child[region]) note_branches(u, region);
  return create_node(u, block_form(u->pool, &u->scratch, argument_types), region, before);
}

IR_FUNCTION void inline_block(Unit *u, Node block, Span arguments) {
  REQUIRE(arguments.count == result_count(u, block));
  for (uint32_t i = 0; i < arguments.count; i++) replace_value(u, result(u, block, i), arguments.at[i]);
  move_children(u, block, u->insertion_block, u->insertion_before);
  erase_node(u, block);
}

// Gives a node new results, and hands the uses of each old one that is not erased to the next of them.
// Without `erased`, all are.
IR_LOCAL void renumber_results(Unit *u, Node node, Span types, const bool *erased) {
  FormParts parts = parts_of_form(u->pool, u->form[node]);
  Value old = u->first_result[node];
  uint32_t old_count = parts.result_types.count;
  parts.result_types = types;
  set_form(u, node, &parts);
  reserve_results(u, node);
  if (parts.opcode == OP_BLOCK) replace_value(u, old - 1, label_of(u, node));
  for (uint32_t i = 0, kept = 0; i < old_count; i++)
    if (!erased || erased[i])
      u->definer[old + i] = NONE;
    else
      replace_value(u, old + i, result(u, node, kept++));
  u->edited_elsewhere = true;
}

IR_FUNCTION void erase_results(Unit *u, Node node, const bool *erased) {
  List types = ZEROED;
  for (uint32_t i = 0; i < result_count(u, node); i++)
    if (!erased[i]) list_add(&u->scratch, &types, result_type(u, node, i));
  renumber_results(u, node, list_span(types), erased);
}

IR_FUNCTION void reset_results(Unit *u, Node node, Span types) { renumber_results(u, node, types, NULL); }
