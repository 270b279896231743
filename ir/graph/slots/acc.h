// Where the ops of the acc dialect keep their parts.
#pragma once

#include "ir/terms/attributes.h"
#include "ir/terms/form.h"

// The operand groups of acc.compute_region. The first two are also the arguments of its body.
enum { COMPUTE_LAUNCH, COMPUTE_INS, COMPUTE_STREAM, COMPUTE_GROUPS };

// The operand groups and slots of acc.kernel_environment. Its waits come in lists, each for a device type and
// perhaps with the number of a device first. LLVM 23 has one list, and neither its size nor its device type.
enum { ENVIRONMENT_DATA, ENVIRONMENT_ASYNC, ENVIRONMENT_WAITS };
enum {
  ASYNC_DEVICE_TYPES = SEGMENT_SIZES + 1,
  ASYNC_ONLY,
  WAIT_LIST_SIZES,
  WAIT_DEVICE_TYPES,
  WAIT_HAS_DEVICE,
  WAIT_ONLY,
};

// The first group of acc.enter_data, acc.exit_data, acc.host_data and acc.update, and the last of acc.update.
enum { DIRECTIVE_CONDITION = 0, UPDATE_DATA = ENVIRONMENT_WAITS + 1 };

// The operand groups and slots of acc.wait.
enum { WAIT_QUEUES, WAIT_ASYNC_QUEUE, WAIT_DEVICE, WAIT_CONDITION, WAIT_GROUPS };
enum { WAIT_IS_ASYNC = SEGMENT_SIZES + 1 };

// The slots of omp.atomic.update and omp.atomic.write, which share a rule with those of acc.
enum { OMP_UPDATE_HINT = 1, OMP_UPDATE_ORDER, OMP_WRITE_HINT = 0, OMP_WRITE_ORDER, OMP_RELAXED = 4 };

#define ANY_DEVICE_TYPE "#acc.device_type<none>"

// An absent device type is the default too.
IR_INLINE bool is_default_device_type(const Pool *pool, Term type) {
  return !type ||
         (kind_of(pool, type) == ATTRIBUTE_OPAQUE && text_is(term_text(pool, type), ANY_DEVICE_TYPE));
}

IR_INLINE bool wait_list_has_device(const Pool *pool, const Form *environment, uint32_t list) {
  return integer_value(pool, term_child(pool, form_attribute(environment, WAIT_HAS_DEVICE), list));
}
