#include "ir/graph/slots/memref.h"
#include "ir/terms/form_checks.h"

IR_LOCAL const char *check_gpu_clusters(Pool *pool, Arena *scratch, const Form *form) {
  uint32_t count = 0;
  for (uint32_t axis = 0; axis < GRID_AXES; axis++)
    count += form_segment(pool, form, LAUNCH_CLUSTER + axis).count;
  return count % GRID_AXES ? "needs all three sizes of a cluster, or none" : NULL;
}

IR_LOCAL const char *check_gpu_allocation(Pool *pool, Arena *scratch, const Form *form) {
  return check_dynamic_sizes(pool, form, form_segment(pool, form, GPU_ALLOCATION_SIZES).count);
}

IR_FUNCTION const char *check_gpu_form(Pool *pool, Arena *scratch, const Form *form) {
  switch (form->opcode) {
  case OP_GPU_ALLOC: return check_gpu_allocation(pool, scratch, form);
  case OP_GPU_MEMCPY: return check_memref_copy(pool, scratch, form);
  case OP_GPU_LAUNCH:
  case OP_GPU_LAUNCH_FUNC: return check_gpu_clusters(pool, scratch, form);
  default: return NULL;
  }
}
