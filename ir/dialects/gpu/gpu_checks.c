#include "ir/graph/slots/memref.h"
#include "ir/graph/slots/vector.h"
#include "ir/terms/form_checks.h"

IR_LOCAL const char *check_gpu_clusters(Pool *pool, Arena *scratch, const Form *form) {
  uint32_t count = 0;
  for (uint32_t axis = 0; axis < GRID_AXES; axis++)
    count += form_segment(pool, form, LAUNCH_CLUSTER + axis).count;
  if (count % GRID_AXES) return "needs all three sizes of a cluster, or none";
  const Term *sizes = form_operand_types(form).at + form_segment(pool, form, LAUNCH_GRID).first,
             *cluster = sizes + (LAUNCH_CLUSTER - LAUNCH_GRID);
  if (count && (cluster[0] != cluster[1] || cluster[0] != cluster[2]))
    return "needs sizes of one type for its cluster";
  return *sizes == pool->index_type || *sizes == pool->i32_type || *sizes == pool->i64_type
             ? NULL
             : "needs sizes of type index, i32 or i64";
}

IR_LOCAL const char *check_gpu_allocation(Pool *pool, Arena *scratch, const Form *form) {
  const char *problem = check_dynamic_sizes(pool, form, form_segment(pool, form, GPU_ALLOCATION_SIZES).count);
  return problem ? problem
                 : check_layout_symbols(pool, form, form_segment(pool, form, GPU_ALLOCATION_SIZES + 1).count);
}

// What the lanes of a subgroup can exchange.
IR_LOCAL const char *check_gpu_lane_value(const Pool *pool, const Form *form) {
  Term type = operand_type_at(form, 0), element = lane_type(pool, type);
  if (is_vector(pool, type) &&
      (form->opcode == OP_GPU_ALL_REDUCE || rank_of(pool, type) != 1 || scalable_dimensions(pool, type)))
    return "cannot take this kind of vector";
  return (is_integer(pool, element) && !signedness_of(pool, element)) || is_float(pool, element)
             ? NULL
             : "needs signless integers or floats";
}

IR_LOCAL const char *check_gpu_reduction(const Pool *pool, const Form *form) {
  Term size = form_attribute(form, REDUCE_CLUSTER_SIZE), stride = form_attribute(form, REDUCE_CLUSTER_STRIDE);
  if (stride && !size) return "has the stride of a cluster without its size";
  if ((size && !is_power_of_two_above_zero(integer_value(pool, size))) ||
      (stride && !is_power_of_two_above_zero(integer_value(pool, stride))))
    return "needs powers of two as the size and stride of its cluster";
  const char *problem = check_gpu_lane_value(pool, form);
  return problem || combining_kind_suits(pool, integer_value(pool, form_attribute(form, REDUCE_KIND)),
                                         lane_type(pool, first_result_type(form)))
             ? problem
             : "has a kind that does not suit its elements";
}

IR_LOCAL const char *check_gpu_rotation(const Pool *pool, const Form *form) {
  int64_t offset = integer_value(pool, form_attribute(form, 0)),
          width = integer_value(pool, form_attribute(form, 1));
  if (!is_power_of_two_above_zero(width)) return "needs a power of two as its width";
  return offset < 0 || offset >= width ? "needs an offset from 0 to below its width"
                                       : check_gpu_lane_value(pool, form);
}

IR_LOCAL const char *check_gpu_function(const Pool *pool, const Form *form) {
  for (uint32_t slot = KERNEL_BLOCK_SIZE; slot <= KERNEL_CLUSTER_SIZE; slot++)
    if (form_attribute(form, slot) && term_integers(pool, form_attribute(form, slot)).count != GRID_AXES)
      return "needs three numbers in each of its known sizes";
  return check_function_slots(pool, form);
}

IR_LOCAL const char *check_gpu_targets(const Pool *pool, Term list) {
  Span targets = term_children(pool, list);
  bool fits = !list || (kind_of(pool, list) == ATTRIBUTE_ARRAY && targets.count);
  for (uint32_t i = 0; fits && i < targets.count; i++)
    fits = kind_of(pool, targets.at[i]) == ATTRIBUTE_OPAQUE;
  return fits ? NULL : "needs an array of at least one target attribute as its targets";
}

IR_LOCAL const char *check_gpu_shared_memory(const Pool *pool, Term type) {
  Term element = element_type(pool, type), space = memory_space_of(pool, type);
  return rank_of(pool, type) == 1 && shape_of(pool, type).at[0] == DYNAMIC && is_integer(pool, element) &&
                 bit_width(pool, element) == 8 &&
                 may_be_gpu_space(pool, space, "#gpu.address_space<workgroup>") &&
                 has_opaque_part(pool, space)
             ? NULL
             : "must give a memref<?xi8, #gpu.address_space<workgroup>>";
}

IR_LOCAL const char *check_gpu_printed(const Pool *pool, Span types) {
  for (uint32_t i = 0; i < types.count; i++)
    if (kind_of(pool, types.at[i]) > TYPE_FLOAT) return "can print only integers, indices and floats";
  return NULL;
}

IR_FUNCTION const char *check_gpu_form(Pool *pool, Arena *scratch, const Form *form) {
  switch (form->opcode) {
  case OP_GPU_ALLOC: return check_gpu_allocation(pool, scratch, form);
  case OP_GPU_MEMCPY: return check_memref_copy(pool, scratch, form);
  case OP_GPU_LAUNCH:
  case OP_GPU_LAUNCH_FUNC: return check_gpu_clusters(pool, scratch, form);
  case OP_GPU_ALL_REDUCE:
  case OP_GPU_SUBGROUP_REDUCE: return check_gpu_reduction(pool, form);
  case OP_GPU_SHUFFLE: return check_gpu_lane_value(pool, form);
  case OP_GPU_ROTATE: return check_gpu_rotation(pool, form);
  case OP_GPU_FUNC: return check_gpu_function(pool, form);
  case OP_GPU_MODULE: return check_gpu_targets(pool, form_attribute(form, 1));
  case OP_GPU_DYNAMIC_SHARED_MEMORY: return check_gpu_shared_memory(pool, first_result_type(form));
  case OP_GPU_PRINTF: return check_gpu_printed(pool, form_operand_types(form));
  case OP_GPU_SUBGROUP_BROADCAST:
    return form->operand_count - 1 == integer_value(pool, form_attribute(form, 0))
               ? NULL
               : "needs a lane for 'specific_lane', and otherwise none";
  case OP_GPU_MEMSET:
    return may_be_same_type(pool, element_type(pool, operand_type_at(form, form->operand_count - 2)),
                            element_type(pool, operand_type_at(form, form->operand_count - 1)))
               ? NULL
               : "needs a value of its memref's element type";
  default: return NULL;
  }
}
