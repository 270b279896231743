#include "ir/graph/slots/tensor.h"
#include "ir/terms/form_checks.h"

IR_LOCAL const char *check_alloc_tensor(const Pool *pool, const Form *form) {
  uint32_t sizes = form_segment(pool, form, ALLOC_TENSOR_SIZES).count;
  if (form_segment(pool, form, ALLOC_TENSOR_COPY).count) return sizes ? "needs no sizes for a copy" : NULL;
  return dynamic_count(shape_of(pool, first_result_type(form))) == sizes
             ? NULL
             : "needs an operand for each dynamic size";
}

IR_LOCAL const char *check_materialization(const Pool *pool, const Form *form) {
  Term destination = operand_type_at(form, TENSOR_DESTINATION);
  if (is_vector(pool, destination) || !shapes_may_match(pool, operand_type_at(form, 0), destination))
    return "needs a tensor or a memref with the shape of its source";
  if (!is_tensor(pool, destination)) return form->result_count ? "has no result for a memref" : NULL;
  if (form_attribute(form, MATERIALIZE_IS_RESTRICT) || form_attribute(form, MATERIALIZE_IS_WRITABLE))
    return "can have 'restrict' and 'writable' only for a memref";
  return form->result_count && may_be_same_type(pool, first_result_type(form), destination)
             ? NULL
             : "needs a result with the type of its destination";
}

IR_LOCAL const char *check_deallocation(const Pool *pool, const Form *form) {
  if (form_segment(pool, form, DEALLOC_MEMREFS).count != form_segment(pool, form, DEALLOC_CONDITIONS).count)
    return "needs a condition for each memref";
  return form_segment(pool, form, DEALLOC_RETAINED).count == form->result_count
             ? NULL
             : "needs a result for each retained memref";
}

IR_FUNCTION const char *check_bufferization_form(Pool *pool, Arena *scratch, const Form *form) {
  switch (form->opcode) {
  case OP_BUFFERIZATION_ALLOC_TENSOR: return check_alloc_tensor(pool, form);
  case OP_BUFFERIZATION_MATERIALIZE_IN_DESTINATION: return check_materialization(pool, form);
  case OP_BUFFERIZATION_DEALLOC: return check_deallocation(pool, form);
  default: return NULL;
  }
}
