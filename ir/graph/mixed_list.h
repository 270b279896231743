// Lists such as `[%a, 4]`, of which an op keeps the numbers in a slot or a type and the rest as operands.
#pragma once

#include "ir/graph/edit.h"

typedef struct {
  Integers numbers; // DYNAMIC stands for the next of the values.
  Span values;
} MixedList;

IR_INLINE MixedList mixed_list(Integers numbers, Span values) {
  MixedList list = {numbers, values};
  return list;
}

IR_INLINE MixedList mixed_group(const Unit *u, Node op, uint32_t group, uint32_t slot) {
  return mixed_list(integers_slot(u, op, slot), operand_group(u, op, group));
}

IR_INLINE bool has_constant(const Unit *u, Span values) {
  for (uint32_t i = 0; i < values.count; i++)
    if (constant_of(u, values.at[i])) return true;
  return false;
}

// A bound that lets every constant in but the one which DYNAMIC stands for.
#define ANY_NUMBER (DYNAMIC + 1)

// Turns the values that are constants of at least `least` into numbers. False if there are none.
IR_FUNCTION bool absorb_constants(Unit *u, MixedList *list, int64_t least);

// Whether every entry is this number, or a constant equal to it.
IR_FUNCTION bool mixed_entries_are(Unit *u, MixedList list, int64_t number);

// One entry of a list. A value that is a constant of at least 0 has its number too, and any other DYNAMIC.
typedef struct {
  int64_t number;
  Value value;
} MixedEntry;

IR_FUNCTION MixedEntry *mixed_entries(Unit *u, MixedList list);

// Takes the number of each entry that has one.
IR_FUNCTION MixedList list_of_entries(Unit *u, const MixedEntry *entries, uint32_t count);

IR_INLINE bool same_entry(MixedEntry a, MixedEntry b) {
  return a.number == b.number && (a.number != DYNAMIC || a.value == b.value);
}
IR_FUNCTION bool same_entries(Unit *u, MixedList a, MixedList b);

// For an op with segment sizes: replaces a group of operands, or that and the slot that goes with it.
IR_FUNCTION void set_draft_group(Unit *u, Draft *draft, uint32_t group, Span values);
IR_FUNCTION void set_mixed_group(Unit *u, Draft *draft, uint32_t group, uint32_t slot, MixedList list);
