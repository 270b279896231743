#include "host/text/read/checks.h"

#include "host/text/read/boundaries.h"
#include "host/text/read/builder.h"
#include "ir/analysis/dominance.h"
#include "ir/graph/slots/control.h"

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

static void check_branch(Reader *r, Node op, Node entry) {
  Unit *u = &r->builder->unit;
  const Form *form = form_of(u, op);
  Segment passed = {0};
  for (uint32_t i = 0; i < form->successor_count; i++) {
    Node target = successor(u, op, i);
    if (target == entry) fail_at(position_in_text(r, op), "entry block of region may not have predecessors");
    if (!is_known_branch(form->opcode)) continue;
    passed = passed_segment(r->pool, form, i, passed);
    if (!may_be_same_types(r->pool, subspan(form_operand_types(form), passed.first, passed.count),
                           result_types(u, target)))
      fail_at(position_in_text(r, op), "the operands for successor #%u do not match its block's arguments",
              i);
  }
}

_Noreturn void fail_node(Reader *r, Node op, const char *problem) {
  fail_at(position_in_text(r, op), "'%s' op %s", opcode_name(opcode_of(&r->builder->unit, op)), problem);
}

static void check_terminators(Reader *r) {
  const Unit *u = &r->builder->unit;
  for (Node op = ROOT; r->builder->terminators && op < u->node_count; op++)
    if (u->next[op] && ends_block(form_of(u, op)))
      fail_at(position_in_text(r, op), "a terminator must be the last operation in its block");
}

void check_unit(Reader *r) {
  enum { USES_SYMBOL = 1, HAS_LOOP_INPUTS };
  static const uint8_t needs_by_opcode[OPCODE_COUNT] = {
      [OP_FUNC_CALL] = USES_SYMBOL,
      [OP_FUNC_CONSTANT] = USES_SYMBOL,
      [OP_LLVM_CALL] = USES_SYMBOL,
      [OP_MEMREF_GLOBAL] = USES_SYMBOL,
      [OP_MEMREF_GET_GLOBAL] = USES_SYMBOL,
      [OP_GPU_LAUNCH_FUNC] = USES_SYMBOL,
      [OP_AFFINE_FOR] = HAS_LOOP_INPUTS,
      [OP_AFFINE_PARALLEL] = HAS_LOOP_INPUTS,
      [OP_AFFINE_IF] = HAS_LOOP_INPUTS,
      [OP_AFFINE_LOAD] = HAS_LOOP_INPUTS,
      [OP_AFFINE_STORE] = HAS_LOOP_INPUTS,
      [OP_AFFINE_VECTOR_LOAD] = HAS_LOOP_INPUTS,
      [OP_AFFINE_VECTOR_STORE] = HAS_LOOP_INPUTS,
      [OP_AFFINE_PREFETCH] = HAS_LOOP_INPUTS,
      [OP_AFFINE_DMA_START] = HAS_LOOP_INPUTS,
      [OP_AFFINE_DMA_WAIT] = HAS_LOOP_INPUTS,
      [OP_SCF_PARALLEL] = HAS_LOOP_INPUTS,
  };
  const Unit *u = &r->builder->unit;
  uint32_t needs = 0;
  for (Node op = ROOT; op < u->node_count; op++)
    if (opcode_of(u, op) < OPCODE_COUNT) needs |= needs_by_opcode[opcode_of(u, op)];
  check_terminators(r);
  collect_symbols(r, needs & USES_SYMBOL);
  if (needs & HAS_LOOP_INPUTS) check_loop_inputs(r);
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

static void check_parent(Reader *r, Node terminator, const OpState *op) {
  Opcode opcode = opcode_of(&r->builder->unit, terminator), owner = op->parts.opcode;
  const Opcode *parent = signature_of(r->context, opcode)->hooks->parents;
  while (parent && *parent && *parent != owner) parent++;
  if (!parent || *parent) return;
  const char *name = opcode_name(opcode);
  Text owner_name = op->parts.name ? term_text(r->pool, op->parts.name) : text_of(opcode_name(owner));
  // Another release of the terminator's own dialect may have more parents for it.
  size_t prefix = strcspn(name, ".") + 1;
  if (!is_built_in(owner) && (!has_dialect_prefix(owner_name) ||
                              (owner_name.length > prefix && !memcmp(owner_name.at, name, prefix))))
    return;
  fail_at(position_in_text(r, terminator), "'%s' cannot end a region of '%.*s'", name, (int)owner_name.length,
          owner_name.at);
}

static void check_region(Reader *r, const OpState *op, Node region, RegionRule rule) {
  Unit *u = &r->builder->unit;
  Node entry = u->first_child[region];
  bool has_several = u->next[entry];
  if (op->parts.opcode == OP_UNKNOWN || (op->parts.traits & (LENIENT | CHECKED)) == LENIENT)
    rule = (RegionRule){OPTIONAL};
  if (!entry && rule.arity != OPTIONAL) fail_op(r, op, "needs a block in its region");
  if (has_several && rule.has_one_block) fail_op(r, op, "expects a region of one block");
  FOR_CHILDREN (u, block, region) {
    Node last = check_block(r, block, has_several || !(op->parts.traits & NO_TERMINATOR));
    if (rule.terminator && opcode_of(u, last) != rule.terminator &&
        !(op->parts.traits & FOREIGN &&
          text_is(form_name(r->pool, form_of(u, last)), signature_of(r->context, rule.terminator)->name)))
      fail_at(position_in_text(r, last), "expected the region to end with '%s'",
              signature_of(r->context, rule.terminator)->name);
    if (last) check_parent(r, last, op);
    if (successor_count(u, last)) check_branch(r, last, entry);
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

// Shows or hides the values that a block defines, which lie between its label and the next.
static void set_visible(const Unit *u, bool *visible, Node block, bool is_visible) {
  Value first = u->first_result[block], end = u->next[block] ? label_of(u, u->next[block]) : u->value_count;
  memset(visible + first, is_visible, end - first);
}

// For a unit whose only branches are between the blocks of its one region. Each has its uses in one run of
// rows.
static bool sees_only_dominating_blocks(Reader *r, Node region) {
  Unit u = r->builder->unit;
  u.mark = NEW_ARRAY(&r->scratch, uint32_t, u.node_count);
  u.link = NEW_ARRAY(&r->scratch, uint32_t, u.node_count);

  bool *visible = NEW_ZEROED(&r->scratch, bool, u.value_count), sees_all = true;
  FOR_CHILDREN (&u, block, region) visible[label_of(&u, block)] = true;
  find_dominators(&u, &r->scratch, region);
  for (Node block = u.first_child[region], last = region; block; last = block, block = u.link[block]) {
    for (; last != u.mark[block]; last = u.mark[last]) set_visible(&u, visible, last, false);
    set_visible(&u, visible, block, true);
    Use end = u.next[block] ? u.first_operand[u.next[block]] : u.use_count;
    for (Use use = u.first_operand[block]; use < end; use++) sees_all &= visible[u.used_value[use]];
  }
  return sees_all;
}

void check_dominance(Reader *r, const PackedUnit *packed) {
  const Unit *read = &r->builder->unit;
  Node region = read->first_child[ROOT];
  // Without branches, a name that is in scope where it is used dominates the use.
  if (!(read->flags & UNIT_HAS_EARLY_USES) &&
      (!(read->flags & UNIT_HAS_BRANCHES) ||
       (!r->builder->has_inner_branches && !read->next[region] && sees_only_dominating_blocks(r, region))))
    return;
  Unit *u = unpack_into(&r->context->workspace, r->pool, packed, 1);
  Use use = find_undominated_use(u);
  if (use)
    fail_at(position_in_text(r, user_of(u, use)), "operand #%u does not dominate this use",
            operand_index(u, use));
}
