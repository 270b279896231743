#include "ir/terms/form_checks.h"

// The operand groups of a descriptor, after its base and rows.
enum {
  DESCRIPTOR_SIZES,
  DESCRIPTOR_STRIDES,
  DESCRIPTOR_SHARED_SIZES,
  DESCRIPTOR_MASK,
  DESCRIPTOR_TIMEOUT,
  DESCRIPTOR_PADDING,
  DESCRIPTOR_INTERVAL,
  DESCRIPTOR_BARRIER,
  DESCRIPTOR_BARRIER_INDICES,
  DESCRIPTOR_ITERATION
};

IR_LOCAL const char *check_amdgpu_indexed_memref(Pool *pool, const Form *form, uint32_t group) {
  Term type = form_operand_types(form).at[form_segment(pool, form, group).first];
  return is_memref(pool, type) && rank_of(pool, type) == form_segment(pool, form, group + 1).count
             ? NULL
             : "needs an index for each dimension of its memref";
}

IR_LOCAL const char *check_amdgpu_gather(Pool *pool, Arena *scratch, const Form *form) {
  const char *problem = check_amdgpu_indexed_memref(pool, form, 0);
  return problem ? problem : check_amdgpu_indexed_memref(pool, form, 2);
}

// The last three groups are the memref, its indices and the scalar offset.
IR_LOCAL const char *check_amdgpu_buffer_access(Pool *pool, Arena *scratch, const Form *form) {
  return check_amdgpu_indexed_memref(pool, form,
                                     term_integers(pool, form_attribute(form, SEGMENT_SIZES)).count - 3);
}

IR_LOCAL const char *check_amdgpu_descriptor(Pool *pool, Arena *scratch, const Form *form) {
  const int64_t *counts = term_integers(pool, form_attribute(form, SEGMENT_SIZES)).at +
                          (form->opcode == OP_AMDGPU_MAKE_DMA_DESCRIPTOR ? 1 : 2);
  uint32_t rank = term_integers(pool, form_attribute(form, SEGMENT_SIZES + 1)).count;
  for (uint32_t i = DESCRIPTOR_SIZES; i <= DESCRIPTOR_SHARED_SIZES; i++) {
    Term list = form_attribute(form, SEGMENT_SIZES + 1 + i);
    if (!rank || term_integers(pool, list).count != rank ||
        !has_dynamic_count(pool, list, (uint32_t)counts[i]))
      return "needs a size, a stride and a shared size for each dimension";
  }
  if (counts[DESCRIPTOR_TIMEOUT] > counts[DESCRIPTOR_MASK] ||
      counts[DESCRIPTOR_PADDING] != counts[DESCRIPTOR_INTERVAL] ||
      (counts[DESCRIPTOR_BARRIER_INDICES] && !counts[DESCRIPTOR_BARRIER]) ||
      counts[DESCRIPTOR_ITERATION] != counts[DESCRIPTOR_ITERATION + 1] ||
      counts[DESCRIPTOR_ITERATION] != counts[DESCRIPTOR_ITERATION + 2])
    return "has only part of a clause";
  return NULL;
}

IR_FUNCTION const char *check_amdgpu_form(Pool *pool, Arena *scratch, const Form *form) {
  switch (form->opcode) {
  case OP_AMDGPU_GATHER_TO_LDS: return check_amdgpu_gather(pool, scratch, form);
  case OP_AMDGPU_RAW_BUFFER_LOAD:
  case OP_AMDGPU_RAW_BUFFER_STORE:
  case OP_AMDGPU_RAW_BUFFER_CMPSWAP:
  case OP_AMDGPU_RAW_BUFFER_FADD:
  case OP_AMDGPU_RAW_BUFFER_FMAX:
  case OP_AMDGPU_RAW_BUFFER_SMAX:
  case OP_AMDGPU_RAW_BUFFER_UMIN: return check_amdgpu_buffer_access(pool, scratch, form);
  case OP_AMDGPU_MAKE_DMA_DESCRIPTOR:
  case OP_AMDGPU_MAKE_GATHER_DMA_DESCRIPTOR: return check_amdgpu_descriptor(pool, scratch, form);
  default: return NULL;
  }
}
