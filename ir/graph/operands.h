// How phases read the operands of an op, and bring them up to date.
#pragma once

#include "ir/graph/unit.h"

// Most ops have no more than this many operands. A GPU would wait for each load of a loop in turn, so its
// lanes take all of these at once, with the use NONE for those that an op lacks. A CPU predicts where to
// stop.
enum { FEW_OPERANDS = 4 };
#define FOR_FEW_OPERANDS(index, count) \
  FOR_UNROLLED(index, FEW_OPERANDS) \
  if (IS_ONE_LANE && (index) >= (count)) \
    break; \
  else

IR_INLINE size_t use_or_none(size_t first, uint32_t index, uint32_t count) {
  return IS_ONE_LANE || index < count ? first + index : NONE;
}

// For the uses of a group, which may go past the end.
IR_INLINE Value value_or_none(const Unit *u, Use use, Use end) {
  return u->used_value[IS_ONE_LANE || use < end ? use : NONE];
}

typedef struct {
  Value values[FEW_OPERANDS];
  uint32_t states[FEW_OPERANDS]; // Of their definers.
  uint32_t all_states;           // Those of all its operands, joined.
  uint32_t programs;             // Those of its form that the keys allow: see ir/match/rule_table.h.
  uint32_t moved;                // Not 0 if any operand has changed.
} Operands;

// Takes the uses from `first` to before `end` one step on. Gives the states of their definers, joined, and in
// the upper half something other than 0 if any has changed.
IR_FUNCTION uint64_t step_more_operands(Unit *u, Use first, Use end);

// Takes each operand one step on to what stands for it.
IR_INLINE __attribute__((always_inline)) Operands step_operands(Unit *u, Node op, const Form *form) {
  Operands seen = ZEROED;
  const uint32_t *by_key = (const uint32_t *)u->pool->rules + form->summary.by_key;
  size_t first = u->first_operand[op];
  uint32_t count = form->operand_count;
  if (UNLIKELY(count > FEW_OPERANDS)) {
    uint64_t more = step_more_operands(u, (Use)first + FEW_OPERANDS, (Use)first + count);
    seen.all_states = (uint32_t)more;
    seen.moved = (uint32_t)(more >> 32);
  }
  seen.programs = read_published(&form->summary.programs);
  FOR_FEW_OPERANDS (i, count) {
    Value *used = u->used_value + use_or_none(first, i, count), value = seen.values[i] = u->new_value[*used];
    seen.moved |= value ^ *used;
    if (IS_ONE_LANE) *used = value; // On a GPU, no load could start before this store.
    seen.all_states |= seen.states[i] = u->state[u->definer[value]];
    seen.programs &= by_key[i * KEY_COUNT + (size_t)(seen.states[i] >> NODE_KEY_SHIFT)];
  }
  FOR_FEW_OPERANDS (i, count)
    if (!IS_ONE_LANE && seen.moved && i < count) u->used_value[first + i] = seen.values[i];
  return seen;
}

// What stands for a value may have been replaced in turn, which is rare.
IR_FUNCTION Operands step_operands_to_end(Unit *u, Node op);

// Brings all operands up to date.
IR_INLINE __attribute__((always_inline)) Operands forward_operands(Unit *u, Node op, const Form *form) {
  Operands seen = step_operands(u, op, form);
  if (LIKELY(!(seen.all_states & NODE_REPLACED))) return seen;
  const Operands last = step_operands_to_end(u, op);
  return last;
}
