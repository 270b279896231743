#include "ir/terms/form_checks.h"
#include "ir/terms/index_tensors.h"

IR_FUNCTION const char *check_shape_form(Pool *pool, Arena *scratch, const Form *form) {
  if (form->opcode != OP_SHAPE_CONST_SHAPE) return NULL;
  IntegerList extents = ZEROED;
  Term value = form_attribute(form, 0), type = first_result_type(form);
  return listed_indices(pool, scratch, value, &extents) &&
                 (!is_tensor(pool, type) || shapes_may_match(pool, type, attribute_type(pool, value)))
             ? NULL
             : "needs a list of extents that fits its type";
}
