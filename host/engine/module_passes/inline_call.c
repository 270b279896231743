// Copies the body of a callee to the place of a call.
#include "host/engine/module_passes/callee.h"
#include "host/text/read/names.h"
#include "host/text/syntax/origins.h"
#include "ir/graph/edit.h"

typedef struct {
  Unit *u, *body;
  Node call, continuation; // The latter is the block that returns go to, unless the callee is straight.
  Value *copies;           // Of the callee's values and labels.
  List early_uses;         // Three words each: a new op, the number of an operand, and the callee's value.
  Span returned;
} Copying;

static Term plain_location(const Pool *pool, Term location) {
  return is_origin(pool, location) ? term_child(pool, location, 0) : location;
}

// An op's location becomes `callsite(its own at the call's)`. The comments of the callee stay with it.
static void locate_copy(const Copying *c, Node node, Node copy) {
  static const char call_site[] = "callsite(\0 at \0)";
  Pool *pool = c->u->pool;
  if (!c->u->location || !c->body->location) return;
  Term own = c->body->location[node], site = c->u->location[c->call];
  if (!is_op(c->body, node)) {
    c->u->location[copy] = own ? array_attribute(pool, term_children(pool, own)) : NONE;
    return;
  }
  Term parts[] = {plain_location(pool, own), plain_location(pool, site)};
  Term location = parts[0] ? parts[0] : parts[1];
  if (parts[0] && parts[1] &&
      MAXIMUM(term_header(pool, parts[0])->depth, term_header(pool, parts[1])->depth) < MAX_NESTING / 2)
    location = intern(pool, ATTRIBUTE_LOCATION, 0, span(parts, 2), call_site, sizeof call_site - 1);
  c->u->location[copy] = is_origin(pool, site) ? make_origin(pool, origin_position(pool, site), false,
                                                             span(&location, !!location))
                                               : location;
}

static void note_results(const Copying *c, Node node, Node copy) {
  for (uint32_t i = 0; i < result_count(c->body, node); i++)
    c->copies[result(c->body, node, i)] = result(c->u, copy, i);
  locate_copy(c, node, copy);
}

static Node copy_of_block(const Copying *c, Node block) {
  return owner_of(c->u, c->copies[label_of(c->body, block)]);
}

static void create_blocks(const Copying *c, Node first, Node region, Node before) {
  for (Node block = first; block; block = c->body->next[block]) {
    Node copy = create_block(c->u, region, before, result_types(c->body, block));
    c->copies[label_of(c->body, block)] = label_of(c->u, copy);
    note_results(c, block, copy);
  }
}

// A value that has no copy yet is stood in for by a label, which has no type.
static Node create_copy(Copying *c, Node op, Term form) {
  Unit *u = c->u;
  List values = list_copy(&u->scratch, span(operands_of(c->body, op).at,
                                            operand_count(c->body, op) + successor_count(c->body, op)));
  Value stand_in = label_of(u, entry_block(u, ROOT, 0));
  for (uint32_t i = 0; i < values.count; i++)
    values.at[i] = c->copies[values.at[i]] ? c->copies[values.at[i]] : stand_in;
  if (form != c->body->form[op]) list_add(&u->scratch, &values, label_of(u, c->continuation));
  Node copy = create_from_form(u, form, list_span(values));
  for (uint32_t i = 0; i < operand_count(c->body, op); i++)
    if (values.at[i] == stand_in)
      list_extend(&u->scratch, &c->early_uses, span((uint32_t[]){copy, i, operand(c->body, op, i)}, 3));
  return copy;
}

static void copy_return(Copying *c, Node op) {
  c->returned = operands_of(c->body, op);
  if (!c->continuation) return;
  FormParts branch = form_parts(OP_CF_BR);
  branch.operand_types = form_operand_types(form_of(c->body, op));
  branch.successor_count = 1;
  locate_copy(c, op, create_copy(c, op, intern_form(c->u->pool, &c->u->scratch, &branch)));
}

// The copies go into the block `into`, before the op `before` or else at the end.
static void copy_ops(Copying *c, Node block, Node into, Node before, bool is_top_level) {
  Unit *u = c->u;
  FOR_CHILDREN (c->body, op, block) {
    before ? insert_before(u, before) : insert_at_end(u, into);
    if (is_top_level && !c->body->next[op] && is_return(c->body, op)) {
      copy_return(c, op);
      break;
    }
    Node copy = create_copy(c, op, c->body->form[op]), new_region = u->first_child[copy];
    note_results(c, op, copy);
    FOR_CHILDREN (c->body, region, op) {
      if (u->location) u->location[new_region] = NONE;
      create_blocks(c, c->body->first_child[region], new_region, NONE);
      FOR_CHILDREN (c->body, inner, region) copy_ops(c, inner, copy_of_block(c, inner), NONE, false);
      new_region = u->next[new_region];
    }
  }
}

// Moves the ops after the call to a new block, whose arguments stand for the call's results.
static Node split_after(Unit *u, Node call) {
  Node block = u->parent[call];
  Node continuation = create_block(u, u->parent[block], u->next[block], result_types(u, call));
  if (u->location) u->location[continuation] = NONE;
  while (u->next[call]) move_node(u, u->next[call], continuation, NONE);
  return continuation;
}

void inline_call(Unit *u, Node call, Callee *callee) {
  Unit *body = &callee->body;
  Copying c = {u, body, call, .copies = NEW_ZEROED(&u->scratch, Value, body->value_count)};
  Node entry = entry_block(body, ROOT, 0), block = u->parent[call];
  u->visited = call;
  u->flags |= body->flags & (UNIT_HAS_EARLY_USES | UNIT_HAS_UNTYPED_VALUES);
  for (uint32_t i = 0; i < operand_count(u, call); i++)
    c.copies[result(body, entry, i)] = operand(u, call, i);
  if (!callee->is_straight) c.continuation = split_after(u, call);
  create_blocks(&c, body->next[entry], u->parent[block], c.continuation);
  copy_ops(&c, entry, block, call, true);
  for (Node other = body->next[entry]; other; other = body->next[other])
    copy_ops(&c, other, copy_of_block(&c, other), NONE, true);
  for (const uint32_t *use = c.early_uses.at; c.early_uses.count; c.early_uses.count -= 3, use += 3)
    set_operand(u, use[0], use[1], c.copies[use[2]]);
  for (uint32_t i = 0; i < result_count(u, call); i++)
    replace_value(u, result(u, call, i),
                  c.continuation ? result(u, c.continuation, i) : c.copies[c.returned.at[i]]);
  erase_node(u, call);
}
