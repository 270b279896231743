#include "ir/graph/releases.h"

#include "ir/graph/slots/affine.h"
#include "ir/graph/slots/control.h"
#include "ir/graph/slots/memref.h"
#include "ir/graph/slots/vector.h"

// Up to LLVM 20, a cast between ranks must split or merge whole dimensions.
IR_FUNCTION uint32_t first_release_with_shape_cast(const Pool *pool, Term from, Term to) {
  Integers a = shape_of(pool, from), b = shape_of(pool, to);
  Integers few = a.count < b.count ? a : b, many = a.count < b.count ? b : a;
  for (uint32_t i = 0, next = 0; i < few.count && few.count < many.count; i++) {
    int64_t rest = few.at[i];
    while (rest > 1 && next < many.count && rest % many.at[next] == 0) rest /= many.at[next++];
    if (rest > 1) return 21;
  }
  return FIRST_RELEASE;
}

IR_LOCAL bool has_poison_lane(const Pool *pool, Term position) {
  Integers lanes = term_integers(pool, position);
  for (uint32_t i = 0; i < lanes.count; i++)
    if (lanes.at[i] == POISON_LANE) return true;
  return false;
}

IR_INLINE uint32_t release_if(bool condition, uint32_t release) {
  return condition ? release : (uint32_t)FIRST_RELEASE;
}

IR_FUNCTION uint32_t first_release_with(const Pool *pool, const Form *form) {
  Term first = form_attribute(form, 0);
  switch (form->opcode) {
  case OP_AFFINE_LINEARIZE_INDEX:
  case OP_GPU_WARP_EXECUTE: return 20;
  case OP_AFFINE_DELINEARIZE_INDEX: // Before, there was an operand for each result.
    return release_if(form->operand_count != form->result_count + 1 ||
                          term_integers(pool, first).count != form->result_count,
                      20);
  case OP_VECTOR_EXTRACT:
  case OP_VECTOR_INSERT:
  case OP_VECTOR_SHUFFLE: return release_if(has_poison_lane(pool, first), 20);

  case OP_AMDGPU_FAT_RAW_BUFFER_CAST:
  case OP_AMDGPU_SCALED_MFMA:
  case OP_AMDGPU_TRANSPOSE_LOAD:
  case OP_ARITH_SCALING_EXTF:
  case OP_ARITH_SCALING_TRUNCF:
  case OP_BUFFERIZATION_TO_BUFFER:
  case OP_LINALG_PACK:
  case OP_LINALG_UNPACK:
  case OP_MEMREF_ASSUME_ALIGNMENT:
  case OP_TOSA_CONST:
  case OP_TOSA_CONST_SHAPE:
  case OP_VECTOR_TO_ELEMENTS: return 21;
  case OP_ARITH_TRUNCI: return release_if(first, 21);
  case OP_VECTOR_SHAPE_CAST:
    return first_release_with_shape_cast(pool, form_operand_types(form).at[0], form_result_types(form).at[0]);

  case OP_AMDGPU_MEMORY_COUNTER_WAIT:
  case OP_GPU_SUBGROUP_BROADCAST:
  case OP_MEMREF_DISTINCT_OBJECTS: return 22;
  case OP_ARITH_DIVSI:
  case OP_ARITH_DIVUI:
  case OP_ARITH_SHRSI:
  case OP_ARITH_SHRUI:
  case OP_SCF_FOR: return release_if(first, 22); // `exact` and `unsigned`.

  case OP_ARITH_EXTUI:
  case OP_ARITH_INDEX_CASTUI:
  case OP_ARITH_UITOFP:
  case OP_GPU_BARRIER: return release_if(first, LATEST_RELEASE); // `nneg` and `memfence`.
  case OP_AMDGPU_GATHER_TO_LDS: return form_attribute(form, GATHER_IS_ASYNC) ? (uint32_t)LATEST_RELEASE : 21;
  case OP_GPU_LAUNCH: return release_if(form_attribute(form, LAUNCH_IS_COOPERATIVE), LATEST_RELEASE);
  case OP_GPU_LAUNCH_FUNC: return release_if(form_attribute(form, LAUNCHED_COOPERATIVELY), LATEST_RELEASE);
  default: return FIRST_RELEASE;
  }
}

IR_FUNCTION bool suits_release(const Unit *u, Term term) {
  const Pool *pool = u->pool;
  const Form *form = form_at(pool, term);
  if (oldest_release(u) < LATEST_RELEASE) return first_release_with(pool, form) <= oldest_release(u);
  // The latest release cannot read bits that are packed into hexadecimal text.
  Term value = form_attribute(form, 0), type = attribute_type(pool, value);
  return kind_of(pool, value) != ATTRIBUTE_DENSE || is_splat(pool, value) ||
         bit_width(pool, element_type(pool, type)) != 1 || element_count(pool, type) <= MOST_LISTED_ELEMENTS;
}

IR_TABLE uint8_t older_atomic_kinds[] = {ATOMIC_ADDF, ATOMIC_ADDI,    ATOMIC_ASSIGN,   ATOMIC_MAXIMUMF,
                                         ATOMIC_MAXS, ATOMIC_MAXU,    ATOMIC_MINIMUMF, ATOMIC_MINS,
                                         ATOMIC_MINU, ATOMIC_MULF,    ATOMIC_MULI,     ATOMIC_ORI,
                                         ATOMIC_ANDI, ATOMIC_MAXNUMF, ATOMIC_MINNUMF};

IR_FUNCTION int64_t atomic_kind_from_older(int64_t number) {
  return (uint64_t)number < COUNT_OF(older_atomic_kinds) ? older_atomic_kinds[number] : -1;
}

IR_FUNCTION int64_t atomic_kind_to_older(int64_t kind) {
  int64_t number = (int64_t)COUNT_OF(older_atomic_kinds) - 1;
  while (number >= 0 && older_atomic_kinds[number] != kind) number--;
  return number;
}
