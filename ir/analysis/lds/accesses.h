// The ops that use workgroup memory (LDS), and the elements that each lane touches through them.
#pragma once

#include "ir/analysis/lds/windows.h"

#define IDLE_LANE UINT32_MAX

enum { NO_ALIGNMENT_SLOT = MAX_ATTRIBUTE_SLOTS };

// A transfer or a scalar access stays within each dimension. The others may reach into the next row.
typedef enum { NOT_AN_ACCESS, SCALAR_ACCESS, VECTOR_ACCESS, MASKED_ACCESS, TRANSFER_ACCESS } AccessStyle;

// One operand that is a memref in workgroup memory.
typedef struct {
  Node op;
  uint32_t memref; // The operand's number. The indices follow it.
  uint32_t element_bits;
  uint32_t width;  // Elements that lie side by side in a row; 0 unless it is a load or store of a fixed size.
  uint32_t pieces; // How many such runs it takes.
  Integers extents,
      dimensions; // The sizes of its vector, and the memref's dimension for each or PROJECTS_ZERO.
  uint8_t style, alignment_slot;
  bool writes;
  uint32_t *positions; // Of each lane's first element, or IDLE_LANE. NULL unless it is modelled.
  Formula column;      // If the caller of locate_lanes sets this, it also gets
  uint32_t *columns;   // each lane's value of it.
} LdsUse;

typedef struct {
  LdsUse *at;
  uint32_t count, capacity;
} LdsUses;

// In program order, and in scratch.
IR_FUNCTION LdsUses find_lds_uses(Unit *u);

IR_INLINE bool is_affine_access(const Unit *u, Node op) {
  Opcode opcode = opcode_of(u, op);
  return opcode == OP_AFFINE_LOAD || opcode == OP_AFFINE_STORE || opcode == OP_AFFINE_VECTOR_LOAD ||
         opcode == OP_AFFINE_VECTOR_STORE;
}

// The window that starts at the first element of an access. Its base is NONE if the strides are not static.
IR_FUNCTION MemrefWindow accessed_window(Unit *u, const LdsUse *use);

// `use` is the access whose map the summands may name.
IR_FUNCTION Formula sum_formula(Formulas *formulas, const LdsUse *use, Sum sum);

// Sets `positions` where they follow from thread ids and constants.
IR_FUNCTION void locate_lanes(Formulas *formulas, LdsUses uses);

// The arguments of the body of a gpu.func or gpu.launch that are its buffers in workgroup memory.
IR_FUNCTION Segment workgroup_attributions(Unit *u, Node op);

// 0 if the element has no known size.
IR_FUNCTION uint32_t memref_element_bits(Pool *pool, Term memref);
