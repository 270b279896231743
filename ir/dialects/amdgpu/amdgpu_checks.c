#include "ir/graph/slots/memref.h"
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

IR_LOCAL bool may_be_global_memref(const Pool *pool, Term type) {
  int64_t number = 0;
  if (small_integer(pool, memory_space_of(pool, type), &number)) return number == 1;
  return may_be_gpu_space(pool, memory_space_of(pool, type), "#gpu.address_space<global>");
}

IR_LOCAL bool may_be_workgroup_memref(const Pool *pool, Term type) {
  Term space = memory_space_of(pool, type);
  return is_workgroup_memref(pool, type) ||
         (has_opaque_part(pool, space) && may_be_gpu_space(pool, space, "#gpu.address_space<workgroup>"));
}

IR_LOCAL const char *check_amdgpu_gather(Pool *pool, Arena *scratch, const Form *form) {
  Term source = operand_type_at(form, 0), target = operand_type_at(form, form_segment(pool, form, 2).first);
  if (!are_memrefs_of_same_element(pool, source, target))
    return "needs a source and a target with the same element type";
  if (is_workgroup_memref(pool, source) || !may_be_workgroup_memref(pool, target))
    return "must copy from global memory to workgroup memory";
  // MLIR does not count the indices, and some compilers write fewer than the memref has dimensions.
  return has_gaps_in_rows(pool, scratch, target) ? "needs a target whose last dimension has stride 1" : NULL;
}

// The last three groups are the memref, its indices and the scalar offset.
IR_LOCAL const char *check_amdgpu_buffer_access(Pool *pool, Arena *scratch, const Form *form) {
  uint32_t group = term_integers(pool, form_attribute(form, SEGMENT_SIZES)).count - 3;
  Term memref = operand_type_at(form, group),
       value = group ? operand_type_at(form, 0) : first_result_type(form);
  if (!may_be_global_memref(pool, memref)) return "needs a memref in global memory";
  if (!may_be_same_type(pool, element_type(pool, value), element_type(pool, memref)))
    return "needs a value and a memref with the same element type";
  return check_amdgpu_indexed_memref(pool, form, group);
}

// The first operands and slots of the matrix ops, and the other slots of amdgpu.mfma.
enum { MATRIX_A, MATRIX_B, MATRIX_C };
enum {
  MATRIX_M,
  MATRIX_N,
  MATRIX_K,
  MFMA_BLOCKS,
  MFMA_CBSZ,
  MFMA_ABID,
  MFMA_BLGP,
  MFMA_NEGATIONS = MFMA_BLGP + 2
};

// A 32-bit or 64-bit integer stands for its bytes.
IR_LOCAL int64_t mfma_source_length(const Pool *pool, Term type) {
  Term element = element_type(pool, type);
  int64_t length = is_vector(pool, type) ? element_count(pool, type) : 1;
  return is_integer(pool, element) && bit_width(pool, element) >= 32
             ? static_product(length, bit_width(pool, element) / 8)
             : length;
}

IR_LOCAL const char *check_amdgpu_mfma(const Pool *pool, const Form *form) {
  enum { WAVEFRONT_LANES = 64 };
  Term a = operand_type_at(form, MATRIX_A), b = operand_type_at(form, MATRIX_B),
       c = operand_type_at(form, MATRIX_C);
  bool are_small_floats = is_float(pool, element_type(pool, a)) && is_float(pool, element_type(pool, b)) &&
                          bit_width(pool, element_type(pool, a)) <= 8 &&
                          bit_width(pool, element_type(pool, b)) <= 8;
  if (are_small_floats ? !has_same_sizes(pool, a, b) : a != b)
    return "needs factors of one type, or of small floats and one length";
  int64_t blocks =
      form_attribute(form, MFMA_BLOCKS) ? integer_value(pool, form_attribute(form, MFMA_BLOCKS)) : 1;
  int64_t rows = static_product(integer_value(pool, form_attribute(form, MATRIX_M)), blocks);
  if (mfma_source_length(pool, a) !=
          static_product(rows, integer_value(pool, form_attribute(form, MATRIX_K))) / WAVEFRONT_LANES ||
      (is_vector(pool, c) ? element_count(pool, c) : 1) !=
          static_product(rows, integer_value(pool, form_attribute(form, MATRIX_N))) / WAVEFRONT_LANES)
    return "has operands whose lengths do not match the sizes of its matrices";
  uint64_t cbsz = (uint64_t)integer_value(pool, form_attribute(form, MFMA_CBSZ));
  if (cbsz < 32 && (uint64_t)integer_value(pool, form_attribute(form, MFMA_ABID)) >> cbsz)
    return "needs an 'abid' below 2 ** cbsz";
  if (bit_width(pool, element_type(pool, c)) == 64)
    return cbsz || form_attribute(form, MFMA_BLGP) ? "cannot permute lanes in double precision" : NULL;
  return form->attribute_count > MFMA_NEGATIONS ? "can negate only in double precision" : NULL;
}

IR_LOCAL const char *check_amdgpu_wmma(const Pool *pool, const Form *form) {
  Term a = operand_type_at(form, MATRIX_A), b = operand_type_at(form, MATRIX_B);
  if (!has_same_sizes(pool, a, b)) return "needs factors of one length";
  a = element_type(pool, a);
  if (is_float(pool, a) != is_float(pool, element_type(pool, first_result_type(form))))
    return "needs factors and a result that are all floats or all integers";
  b = element_type(pool, b);
  return a == b || (is_float(pool, a) && is_float(pool, b) && bit_width(pool, a) == 8 &&
                    bit_width(pool, b) == 8)
             ? NULL
             : "needs factors with the same element type";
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
  case OP_AMDGPU_MFMA: return check_amdgpu_mfma(pool, form);
  case OP_AMDGPU_WMMA: return check_amdgpu_wmma(pool, form);
  case OP_AMDGPU_TRANSPOSE_LOAD:
    return may_be_workgroup_memref(pool, operand_type_at(form, 0)) ? NULL
                                                                   : "needs a memref in workgroup memory";
  default: return NULL;
  }
}
