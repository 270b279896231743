#include "ir/graph/edit.h"

#include "ir/graph/links.h"
#include "ir/graph/queue.h"

// Every edit names the node that it changes.
IR_INLINE void note_edit(Unit *u, Node node) {
  REQUIRE(!u->probing);
  u->is_edited = true;
  u->state[node] &= ~(uint32_t)NODE_SETTLED;
}

IR_INLINE void release_use(Unit *u, Use use) {
  Value value = u->used_value[use];
  unlink_use(u, use);
  Node definer = u->definer[value];
  if (u->state[definer] & NODE_STRUCTURE) return;
  if (u->first_use[value])
    revisit_for_context(u, definer, NODE_QUEUED_LATE);
  else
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

IR_LOCAL Node create_node(Unit *u, Term form, Node parent, Node before) {
  REQUIRE(parent && !is_erased(u, parent) && !is_erased(u, before));
  Node node = create_row(u, form, parent, u->visited);
  note_edit(u, node);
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

IR_FUNCTION Term form_of_draft(Unit *u, const Draft *draft) {
  FormParts parts = draft->parts;
  if (!parts.spelling) parts.operand_types = types_of(u, list_span(draft->operands));
  parts.result_types = list_span(draft->result_types);
  parts.successor_count = draft->successors.count;
  return intern_form(u->pool, &u->scratch, &parts);
}

IR_FUNCTION Span values_of_draft(Unit *u, const Draft *draft) {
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
  if (!(u->state[node] & NODE_STRUCTURE)) {
    revisit_for_context(u, u->previous[node], NODE_QUEUED_LATE);
    revisit_for_context(u, u->next[node], NODE_QUEUED_LATE);
    revisit_for_context(u, enclosing_op(u, node), NODE_QUEUED_LAST);
  }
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
  change_form(u, node, intern_form(u->pool, &u->scratch, parts));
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
  change_form(u, op, form);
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

IR_FUNCTION Term form_with_operand_type(Unit *u, Node op, uint32_t index, Term type) {
  Term stated = operand_type(u, op, index);
  if (type == stated || !type || !stated) return u->form[op];
  FormParts parts = parts_of_form(u->pool, u->form[op]);
  List types = list_copy(&u->scratch, parts.operand_types);
  types.at[index] = type;
  parts.operand_types = list_span(types);
  return intern_form(u->pool, &u->scratch, &parts);
}

IR_FUNCTION void set_operand(Unit *u, Node op, uint32_t index, Value value) {
  redirect_use(u, op, index, value);
  u->form[op] = form_with_operand_type(u, op, index, type_of(u, value));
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
  if (!u->value_type[to] && u->value_type[from]) note_edit(u, u->definer[to]);
  pass_on_type(u, from, to);
  for (Use use = first; use; use = u->next_use[use]) {
    note_edit(u, u->user[use]);
    u->used_value[last = use] = to;
    revisit(u, u->user[use]);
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
  note_edit(u, node);
  u->state[node] |= NODE_ERASED;
  detach_node(u, node);
  release_uses(u, node);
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
  REQUIRE(!is_erased(u, node) && !is_erased(u, parent));
  if (node == before) return;
  note_edit(u, node);
  u->state[node] &= ~(uint32_t)NODE_LISTED;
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

IR_FUNCTION Span inline_body(Unit *u, Node block, Span arguments) {
  Node terminator = last_child_of(u, block);
  inline_block(u, block, arguments);
  Span values = list_span(list_copy(&u->scratch, operands_of(u, terminator)));
  erase_node(u, terminator);
  return values;
}

// Gives a node new results, and hands the uses of each old one that is not erased to the next of them.
// Without `erased`, all are.
IR_LOCAL void renumber_results(Unit *u, Node node, Span types, const bool *erased) {
  FormParts parts = parts_of_form(u->pool, u->form[node]);
  Value old = u->first_result[node];
  uint32_t old_count = parts.result_types.count;
  parts.result_types = types;
  set_form(u, node, &parts);
  reserve_results(u, node, form_of(u, node));
  if (parts.opcode == OP_BLOCK) replace_value(u, old - 1, label_of(u, node));
  for (uint32_t i = 0, kept = 0; i < old_count; i++)
    if (!erased || erased[i])
      u->definer[old + i] = NONE;
    else
      replace_value(u, old + i, result(u, node, kept++));
}

IR_FUNCTION void erase_results(Unit *u, Node node, const bool *erased) {
  List types = ZEROED;
  for (uint32_t i = 0; i < result_count(u, node); i++)
    if (!erased[i]) list_add(&u->scratch, &types, result_type(u, node, i));
  renumber_results(u, node, list_span(types), erased);
}

IR_FUNCTION void reset_results(Unit *u, Node node, Span types) { renumber_results(u, node, types, NULL); }
