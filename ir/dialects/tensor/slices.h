// The parts of tensor.extract_slice, insert_slice, parallel_insert_slice and pad.
#pragma once

#include "ir/dialects/memref/windows.h"
#include "ir/dialects/tensor/casts.h"

IR_INLINE MixedList slice_list(const Unit *u, Node op, uint32_t part) {
  return mixed_group(u, op, slice_group(opcode_of(u, op), part), part);
}

IR_INLINE void set_slice_list(Unit *u, Draft *draft, uint32_t part, MixedList list) {
  set_mixed_group(u, draft, slice_group(draft->parts.opcode, part), part, list);
}

IR_INLINE bool has_unit_strides(Unit *u, Node op) {
  return mixed_entries_are(u, slice_list(u, op, WINDOW_STRIDES), 1);
}

// Whether a slice starts at the origin and leaves no gaps.
IR_INLINE bool is_leading_slice(Unit *u, Node op) {
  return mixed_entries_are(u, slice_list(u, op, WINDOW_OFFSETS), 0) && has_unit_strides(u, op);
}

// A slice with the offsets, sizes and strides of another. `destination` is NONE for tensor.extract_slice.
IR_FUNCTION Draft slice_draft(Unit *u, Node like, Value source, Value destination, Term type);

// The value with which a tensor.pad fills all its padding, if its body does nothing else; otherwise NONE.
IR_FUNCTION Value uniform_padding(Unit *u, Node pad);

// False if some padding is a negative constant, which cuts elements off.
IR_FUNCTION bool may_only_add(Unit *u, Node pad);
