// The ops that use workgroup memory (LDS), and the elements that each lane touches through them.
#pragma once

#include "ir/analysis/lds/formulas.h"

#define IDLE_LANE UINT32_MAX

enum { NO_ALIGNMENT_SLOT = MAX_ATTRIBUTE_SLOTS };

// One operand that is a memref in workgroup memory.
typedef struct {
  Node op;
  uint32_t memref; // The operand's number. The indices follow it.
  uint32_t element_bits;
  uint32_t width;  // Elements that lie side by side in a row; 0 unless it is a load or store of a fixed size.
  uint32_t pieces; // How many such runs it takes.
  uint32_t alignment_slot;
  bool writes, can_be_swizzled;
  uint32_t *positions; // Of each lane's first element, or IDLE_LANE. NULL unless it is modelled.
} LdsUse;

typedef struct {
  LdsUse *at;
  uint32_t count, capacity;
} LdsUses;

// In program order, and in scratch.
IR_FUNCTION LdsUses find_lds_uses(Unit *u);

// Sets `positions` where they follow from thread ids and constants.
IR_FUNCTION void locate_lanes(Formulas *formulas, LdsUses uses);

// The arguments of the body of a gpu.func or gpu.launch that are its buffers in workgroup memory.
IR_FUNCTION Segment workgroup_attributions(Unit *u, Node op);

// 0 if the element has no known size.
IR_FUNCTION uint32_t memref_element_bits(Pool *pool, Term memref);
