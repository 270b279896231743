#include "ir/passes/remarks.h"
#include "ir/passes/swizzle_plan.h"

// Finding the buffers.

typedef struct {
  LdsBuffer *at;
  uint32_t count, capacity;
} LdsBuffers;

IR_LOCAL void add_lds_buffer(Unit *u, LdsBuffers *buffers, Value memref, bool is_owned) {
  if (!is_workgroup_memref(u->pool, type_of(u, memref))) return;
  if (buffers->count == buffers->capacity)
    buffers->at =
        (LdsBuffer *)arena_grow_array(&u->scratch, buffers->at, &buffers->capacity, sizeof(LdsBuffer));
  LdsBuffer buffer = ZEROED;
  buffer.memref = memref;
  buffer.obstacle = is_owned ? NO_OBSTACLE : OBSTACLE_NOT_OWNED;
  buffer.culprit = is_owned ? NONE : owner_of(u, memref);
  buffers->at[buffers->count++] = buffer;
}

IR_LOCAL void add_buffers_of_op(Unit *u, LdsBuffers *buffers, Node op) {
  switch (opcode_of(u, op)) {
  case OP_MEMREF_ALLOC:
  case OP_MEMREF_ALLOCA: add_lds_buffer(u, buffers, result(u, op, 0), true); return;
  case OP_MEMREF_GET_GLOBAL:
  case OP_GPU_DYNAMIC_SHARED_MEMORY: add_lds_buffer(u, buffers, result(u, op, 0), false); return;
  case OP_GPU_FUNC:
  case OP_GPU_LAUNCH: {
    Segment arguments = workgroup_attributions(u, op);
    for (uint32_t i = 0; i < arguments.count; i++)
      add_lds_buffer(u, buffers, result(u, entry_block(u, op, 0), arguments.first + i), true);
    return;
  }
  default: return;
  }
}

IR_LOCAL void deal_lds_uses(Unit *u, LdsBuffers buffers, LdsUses uses) {
  uint32_t *numbers = NEW_ZEROED(&u->scratch, uint32_t, u->value_count); // From 1.
  for (uint32_t i = 0; i < buffers.count; i++) numbers[buffers.at[i].memref] = i + 1;
  for (uint32_t i = 0; i < uses.count; i++) {
    uint32_t number = numbers[operand(u, uses.at[i].op, uses.at[i].memref)];
    if (number) list_add(&u->scratch, &buffers.at[number - 1].uses, i);
  }
}

// Rewriting.

// The constant stands beside its use, as the op's own, until canonicalization gathers it.
IR_LOCAL Value with_index_constant(Unit *u, Opcode opcode, Value value, int64_t constant) {
  Term index = u->pool->index_type;
  Value right =
      create_value(u, OP_ARITH_CONSTANT, index, index_attribute(u->pool, constant), NONE, NONE, NONE);
  return create_value(u, opcode, index, NONE, value, right, NONE);
}

// An address moves by a multiple of the unit, so it can promise no more alignment than that.
IR_LOCAL void limit_alignment(Unit *u, const LdsUse *use, Swizzle swizzle) {
  uint32_t moves = shifted_by(swizzle.mask, swizzle.shift);
  int64_t bytes = MAXIMUM((int64_t)(moves & (0U - moves)) * use->element_bits / 8, (int64_t)1);
  if (integer_slot(u, use->op, use->alignment_slot) > bytes)
    set_attribute(u, use->op, use->alignment_slot, i64_attribute(u->pool, bytes));
}

IR_LOCAL void swizzle_access(const SwizzlePlanner *planner, const LdsUse *use, Swizzle swizzle) {
  Unit *u = planner->unit;
  Term index = u->pool->index_type;
  uint32_t place = column_operand(u, use);
  Value row = operand(u, use->op, place - 1), column = operand(u, use->op, place);
  Node parent = enclosing_op(u, use->op);
  insert_before(u, opcode_of(u, parent) == OP_VECTOR_MASK ? parent : use->op);
  if (may_pass_row_end(planner, use))
    row = create_value(u, OP_ARITH_ADDI, index, NONE, row,
                       with_index_constant(u, OP_ARITH_SHRSI, column, swizzle.column_bits), NONE);
  Value bits = with_index_constant(u, OP_ARITH_ANDI, row, swizzle.mask);
  if (swizzle.shift > 0) bits = with_index_constant(u, OP_ARITH_SHLI, bits, swizzle.shift);
  if (swizzle.shift < 0) bits = with_index_constant(u, OP_ARITH_SHRUI, bits, -swizzle.shift);
  set_operand(u, use->op, place, create_value(u, OP_ARITH_XORI, index, NONE, column, bits, NONE));
  limit_alignment(u, use, swizzle);
}

// Remarks.

#define OBSTACLE_CODE(identifier, code, words) code,
IR_TABLE char obstacle_codes[][28] = {"", SWIZZLE_OBSTACLES(OBSTACLE_CODE)};
#undef OBSTACLE_CODE

IR_LOCAL Term op_name_attribute(Unit *u, Node op) {
  Term name = form_of(u, op)->name;
  return name || !op ? name : string_attribute(u->pool, text_of(opcode_name(opcode_of(u, op))));
}

// Of the access that loses most before the swizzle.
IR_LOCAL Term drawing_of(const SwizzlePlanner *planner, const LdsBuffer *buffer, uint8_t *schedule) {
  Unit *u = planner->unit;
  Swizzle swizzles[2] = ZEROED;
  const LdsUse *worst = NULL;
  uint64_t most = 0;
  for (uint32_t i = 0; i < buffer->uses.count; i++) {
    const LdsUse *use = &planner->uses.at[buffer->uses.at[i]];
    uint64_t rank = use->positions ? 1 + access_conflicts(planner->chipset, use, swizzles[0]) : 0;
    if (rank > most) worst = use;
    most = MAXIMUM(most, rank);
  }
  if (!worst) return NONE;
  swizzles[1] = buffer->swizzle;
  Term parts[DRAWING_PARTS] = {op_name_attribute(u, worst->op),
                               i64_attribute(u->pool, (int64_t)worst->width * worst->element_bits)};
  uint64_t phase = worst_phase(planner->chipset, worst);
  for (uint32_t i = 0; i < 2; i++) {
    size_t cycles = schedule_phase(planner->chipset, worst, swizzles[i], phase, schedule);
    parts[DRAWING_BEFORE + i] =
        string_attribute(u->pool, text_span((const char *)schedule, cycles * MOST_BANKS));
  }
  return array_attribute(u->pool, span(parts, DRAWING_PARTS));
}

// Entries come in the order of their names. One without a value is left out.
IR_LOCAL void add_remark_entry(Unit *u, List *entries, const char *name, Term value) {
  if (!value) return;
  list_add(&u->scratch, entries, string_attribute(u->pool, text_of(name)));
  list_add(&u->scratch, entries, value);
}

IR_LOCAL void add_remark_number(Unit *u, List *entries, const char *name, int64_t value, bool is_wanted) {
  if (is_wanted) add_remark_entry(u, entries, name, i64_attribute(u->pool, value));
}

IR_LOCAL void add_remark_word(Unit *u, List *entries, const char *name, const char *word) {
  if (*word) add_remark_entry(u, entries, name, string_attribute(u->pool, text_of(word)));
}

IR_LOCAL Term buffer_remark(const SwizzlePlanner *planner, const LdsBuffer *buffer, uint32_t number,
                            Term drawing) {
  Unit *u = planner->unit;
  Term function = attribute(u, ROOT, 0);
  List entries = ZEROED;
  add_remark_number(u, &entries, "buffer", number, true);
  add_remark_word(u, &entries, "chipset", chipset_name(planner->chipset));
  add_remark_number(u, &entries, "conflict_cycles_after", (int64_t)buffer->cycles_after, buffer->modelled);
  add_remark_number(u, &entries, "conflict_cycles_before", (int64_t)buffer->cycles_before, buffer->modelled);
  add_remark_entry(u, &entries, "drawing", drawing);
  add_remark_entry(u, &entries, "function", kind_of(u->pool, function) == ATTRIBUTE_STRING ? function : NONE);
  add_remark_number(u, &entries, "mask", buffer->swizzle.mask, !buffer->obstacle);
  add_remark_number(u, &entries, "modelled_accesses", buffer->modelled, planner->chipset);
  add_remark_entry(u, &entries, "op", op_name_attribute(u, buffer->culprit));
  add_remark_word(u, &entries, "pass", SWIZZLE_PASS_NAME);
  add_remark_word(u, &entries, "reason", obstacle_codes[buffer->obstacle]);
  add_remark_number(u, &entries, "shift", buffer->swizzle.shift, !buffer->obstacle);
  add_remark_entry(u, &entries, "swizzled", bool_attribute(u->pool, !buffer->obstacle));
  add_remark_entry(u, &entries, "type", type_of(u, buffer->memref));
  add_remark_number(u, &entries, "unmodelled_accesses", buffer->unmodelled, planner->chipset);
  return intern(u->pool, ATTRIBUTE_DICTIONARY, 0, list_span(entries), NULL, 0);
}

IR_FUNCTION void swizzle_shared_memory(Run *run) {
  Unit *u = run->unit;
  LdsBuffers buffers = ZEROED;
  for (Node node = ROOT; node; node = walk_next(u, node, ROOT)) add_buffers_of_op(u, &buffers, node);
  if (!buffers.count) return;
  SwizzlePlanner planner;
  begin_planning(&planner, u, run->pass->options, find_lds_uses(u));
  deal_lds_uses(u, buffers, planner.uses);
  uint8_t *schedule =
      planner.options[SWIZZLE_DRAWS] ? NEW_ARRAY(&u->scratch, uint8_t, MOST_BANKS *MOST_BANKS) : NULL;
  List remarks = ZEROED;
  for (uint32_t number = 0; number < buffers.count; number++) {
    LdsBuffer *buffer = &buffers.at[number];
    plan_swizzle(&planner, buffer);
    Term drawing = schedule ? drawing_of(&planner, buffer, schedule) : NONE;
    list_add(&u->scratch, &remarks, buffer_remark(&planner, buffer, number, drawing));
    for (uint32_t i = 0; !buffer->obstacle && i < buffer->uses.count; i++) {
      const LdsUse *use = &planner.uses.at[buffer->uses.at[i]];
      if (use->can_be_swizzled) swizzle_access(&planner, use, buffer->swizzle);
    }
    run->changed |= !buffer->obstacle;
  }
  add_remarks(run, list_span(remarks));
}
