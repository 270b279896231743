#include "host/read/checks.h"

#include "host/read/builder.h"
#include "ir/control.h"

Node last_op_of(const Unit *u, Node block) {
  Node op = u->first_child[block];
  if (u->previous) return u->previous[op];
  while (u->next[op]) op = u->next[op];
  return op;
}

bool ends_with_types(const Unit *u, Node block, uint32_t skipped, Span types) {
  Span passed = form_operand_types(form_of(u, last_op_of(u, block)));
  return passed.count >= skipped && may_be_same_types(u->pool, span_from(passed, skipped), types);
}

static const char *position_in_text(const Reader *r, Node node) {
  return r->text + r->builder->position[node];
}

// The blocks of a region lie in the order of their labels.
static Node block_with_label(const Unit *u, Span blocks, Value label) {
  while (blocks.count > 1) {
    uint32_t half = blocks.count / 2;
    blocks = label_of(u, blocks.at[half]) <= label ? span_from(blocks, half) : subspan(blocks, 0, half);
  }
  return blocks.at[0];
}

static void check_branch(Reader *r, Node op, Span blocks) {
  const Unit *u = &r->builder->unit;
  const Form *form = form_of(u, op);
  Segment passed = {0};
  for (uint32_t i = 0; i < form->successor_count; i++) {
    Node target = block_with_label(u, blocks, operand(u, op, form->operand_count + i));
    if (target == blocks.at[0])
      fail_at(position_in_text(r, op), "entry block of region may not have predecessors");
    if (!is_known_branch(form->opcode)) continue;
    passed = passed_segment(r->pool, form, i, passed);
    if (!may_be_same_types(r->pool, subspan(form_operand_types(form), passed.first, passed.count),
                           result_types(u, target)))
      fail_at(position_in_text(r, op), "the operands for successor #%u do not match its block's arguments",
              i);
  }
}

void check_terminators(Reader *r) {
  const Unit *u = &r->builder->unit;
  for (Node op = ROOT; r->builder->terminators && op < u->node_count; op++)
    if (u->next[op] && ends_block(form_of(u, op)))
      fail_at(position_in_text(r, op), "a terminator must be the last operation in its block");
}

// Gives the block's last op.
static Node check_block(Reader *r, Node block, bool needs_terminator) {
  const Unit *u = &r->builder->unit;
  Node op = last_op_of(u, block);
  r->builder->terminators -= ends_block(form_of(u, op));
  if (needs_terminator && !has_trait(u, op, TERMINATOR | MAY_BE_TERMINATOR)) {
    check_terminators(r);
    fail_at(position_in_text(r, op ? op : block), "block with no terminator");
  }
  return op;
}

static void check_parent(Reader *r, Node terminator, Opcode owner) {
  Opcode opcode = opcode_of(&r->builder->unit, terminator);
  const Opcode *parent = signature_of(r->context, opcode)->hooks->parents;
  while (parent && *parent && *parent != owner) parent++;
  if (parent && !*parent)
    fail_at(position_in_text(r, terminator), "'%s' cannot end a region of '%s'", opcode_name(opcode),
            opcode_name(owner));
}

static void check_region(Reader *r, const OpState *op, Node region, RegionRule rule) {
  Unit *u = &r->builder->unit;
  List blocks = {0};
  FOR_CHILDREN (u, block, region) list_add(&r->scratch, &blocks, block);
  if (!blocks.count && rule.arity != OPTIONAL && op->parts.opcode != OP_UNKNOWN)
    fail_op(r, op, "needs a block in its region");
  if (blocks.count > 1 && rule.terminator) fail_op(r, op, "expects a region of one block");
  for (uint32_t i = 0; i < blocks.count; i++) {
    Node last = check_block(r, blocks.at[i], blocks.count > 1 || !(op->parts.traits & NO_TERMINATOR));
    if (rule.terminator && opcode_of(u, last) != rule.terminator)
      fail_at(position_in_text(r, last), "expected the region to end with '%s'",
              opcode_name(rule.terminator));
    if (last && op->parts.opcode != OP_UNKNOWN) check_parent(r, last, op->parts.opcode);
    if (successor_count(u, last)) check_branch(r, last, list_span(blocks));
  }
}

void check_regions(Reader *r, const OpState *op) {
  Unit *u = &r->builder->unit;
  uint32_t index = 0;
  FOR_CHILDREN (u, region, op->node) check_region(r, op, region, region_rule(op->signature, index++));
  const OpHooks *hooks = op->signature->hooks;
  const char *problem = hooks->check_regions ? hooks->check_regions(u, op->node) : NULL;
  if (problem) fail_op(r, op, problem);
}
