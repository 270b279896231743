// Most of an autotuner's candidates fail an assertion about the parameters alone. A screen is a function cut
// down to such assertions, which is far cheaper to run. What fails it would fail the whole function.
#include "host/sweep/template.h"

static bool has_known_operands(const Unit *u, Node op, const bool *is_known) {
  for (uint32_t i = 0; i < operand_count(u, op); i++)
    if (!is_known[operand(u, op, i)]) return false;
  return true;
}

// Marks the ops of the entry block that need nothing but the parameters. Gives whether one is an assertion.
static bool mark_screened_ops(Unit *u, const TemplateUnit *function, Node entry) {
  bool *is_known = NEW_ZEROED(&u->scratch, bool, u->value_count), has_assertion = false;
  for (uint32_t i = 0; i < function->argument_count; i++)
    is_known[result(u, entry, i)] = function->is_parameter[i];
  FOR_CHILDREN (u, op, entry) {
    bool is_assertion = opcode_of(u, op) == OP_CF_ASSERT;
    u->mark[op] = (is_assertion || (!first_child_of(u, op) && result_count(u, op) &&
                                    !has_trait(u, op, ANY_EFFECT | MAY_BE_TERMINATOR))) &&
                  has_known_operands(u, op, is_known);
    for (uint32_t i = 0; i < result_count(u, op); i++) is_known[result(u, op, i)] = u->mark[op];
    has_assertion |= is_assertion && u->mark[op];
  }
  return has_assertion;
}

static void cut_down_to_marks(Unit *u, Node entry) {
  while (next_of(u, entry)) erase_node(u, next_of(u, entry));
  for (Node op = last_child_of(u, entry), previous = NONE; op; op = previous) {
    previous = previous_of(u, op);
    if (!u->mark[op] || is_dead(u, op)) erase_node(u, op);
  }
  Draft end = new_draft(opcode_of(u, ROOT) == OP_GPU_FUNC ? OP_GPU_RETURN : OP_FUNC_RETURN);
  insert_at_end(u, entry);
  create_op(u, &end);
}

UnitList make_screens(SweepTemplate *source) {
  UnitList screens = {NEW_ARRAY(&source->storage, PackedUnit, source->entries.count)};
  for (const uint32_t *index = source->entries.at; index < source->entries.at + source->entries.count;
       index++) {
    if (!source->units[*index].arguments) continue;
    Unit *u = unpack_into(&source->context->workspace, &source->context->pool,
                          &source->module.units[*index].packed, 1);
    if (!mark_screened_ops(u, &source->units[*index], entry_block(u, ROOT, 0))) continue;
    cut_down_to_marks(u, entry_block(u, ROOT, 0));
    screens.at[screens.count] = allocate_packed(&source->module.storage, measure_unit(u));
    pack_unit(u, &screens.at[screens.count++]);
  }
  return screens;
}
