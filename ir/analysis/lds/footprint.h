// The workgroup memory (LDS) that a unit takes. That of a kernel depends on the functions that it calls, and
// on what it passes them, so each unit lists what it knows, and host/engine/features.c adds the lists up.
#pragma once

#include "ir/analysis/op_kinds.h"
#include "ir/terms/memref_types.h"

// An entry is an array: its kind as an integer, and then what the comments say.
typedef enum {
  FOOTPRINT_BUFFER,         // Its size.
  FOOTPRINT_GLOBAL,         // The form of a memref.get_global.
  FOOTPRINT_CALL,           // A symbol, or a spelling that holds some; then a size or NONE for each argument.
  FOOTPRINT_DYNAMIC_NEEDED, // The size up to the end of a view of the dynamic shared memory.
  FOOTPRINT_DYNAMIC_GIVEN,  // The size that the launch gives it.
  FOOTPRINT_LAUNCH,         // Nothing. The entries up to the next of these are those of one launched kernel.
} FootprintKind;

// A size is an array of integers, which are pairs of a kind and a number in prefix order.
typedef enum {
  SIZE_UNKNOWN,
  SIZE_CONSTANT,
  SIZE_ARGUMENT,  // Of the function.
  SIZE_OPERATION, // An IntegerOperation on the next two sizes.
} SizeKind;

enum { MOST_SIZE_PAIRS = 64 };

typedef struct {
  uint64_t static_bytes; // Of the unit's own buffers outside launches. They have no entries.
  Term entries;          // An array, or NONE.
  bool is_hidden;        // Some op takes memory in a way that cannot be followed.
} Footprint;

// One lane looks at the ops that pass this test, so it leaves out views, and the ops of a known kind that
// give neither buffers nor tensors.
IR_INLINE bool may_have_footprint(const Unit *u, Node op, OpKind kind) {
  const Form *form = form_of(u, op);
  Term type = form->result_count ? result_type(u, op, 0) : NONE;
  if (!form->name && !(form->traits & ANY_EFFECT) && is_memref(u->pool, type))
    return is_workgroup_memref(u->pool, type) &&
           !(form->operand_count && is_workgroup_memref(u->pool, operand_type(u, op, 0)));
  if (kind_of(u->pool, type) >= TYPE_TENSOR) return true;
  bool gives_number = type == u->pool->index_type || kind_of(u->pool, type) == TYPE_VECTOR;
  if (gives_number && !form->spelling && !(form->traits & (WRITES | CONSTANT | ALLOCATES))) return false;
  if (kind != KIND_OTHER && kind != KIND_UNKNOWN && !form->spelling &&
      !has_prefix(term_text(u->pool, form->name), "tt"))
    return false;
  return form->name || form->traits & ALLOCATES || form->opcode == OP_GPU_LAUNCH ||
         form->opcode == OP_FUNC_CONSTANT || form->opcode == OP_GPU_LAUNCH_FUNC ||
         (form->traits & ANY_EFFECT) == ANY_EFFECT;
}

// `ops` are those that may have one, in program order.
IR_FUNCTION Footprint find_footprint(Unit *u, Span ops);

// The symbol that an op calls or launches, or NONE.
IR_INLINE Term callee_of(const Unit *u, Node op) {
  return opcode_of(u, op) == OP_FUNC_CALL         ? attribute(u, op, 0)
         : opcode_of(u, op) == OP_GPU_LAUNCH_FUNC ? attribute(u, op, SEGMENT_SIZES + 1)
                                                  : NONE;
}
