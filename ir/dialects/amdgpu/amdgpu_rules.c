#include "ir/dialects/memref/casts.h"
#include "ir/dialects/vector/values.h"
#include "ir/graph/mixed_list.h"
#include "ir/graph/releases.h"
#include "ir/graph/slots/memref.h"

enum { WAIT_COUNTERS = 5 }; // load, store, ds, exp and tensor.

// wait a; wait b -> wait min(a, b), for each counter, unsigned
NATIVE(fuse_counter_waits) {
  Node next = next_of(u, op);
  if (opcode_of(u, next) != OP_AMDGPU_MEMORY_COUNTER_WAIT) return no_match();
  TAKE_TURN(u);
  Draft fused = draft_of(u, op);
  for (uint32_t counter = 0; counter < WAIT_COUNTERS; counter++) {
    Term ours = attribute(u, op, counter), theirs = attribute(u, next, counter);
    if (theirs &&
        (!ours || (uint32_t)integer_value(u->pool, theirs) < (uint32_t)integer_value(u->pool, ours)))
      fused.parts.attributes[counter] = theirs;
  }
  update_op(u, op, &fused);
  erase_node(u, next);
  return rewritten();
}

// gather_to_lds(cast(x), cast(y)) -> gather_to_lds(x, y)
NATIVE(skip_casts_before_gather) {
  uint32_t target = form_segment(u->pool, form_of(u, op), 2).first;
  Outcome source = with_operand(u, op, 0, forgetful_cast_source(u, operand(u, op, 0)));
  if (source.kind != NO_MATCH) return source;
  return with_operand(u, op, target, forgetful_cast_source(u, operand(u, op, target)));
}

// Adds values * factors to a sum; DYNAMIC unless all are constants and nothing overflows.
IR_LOCAL int64_t add_buffer_terms(const Unit *u, int64_t sum, Span values, const int64_t *factors) {
  for (uint32_t i = 0; i < values.count; i++) {
    int64_t value = 0;
    if (!constant_integer(u, values.at[i], &value)) return DYNAMIC;
    sum = static_sum(sum, static_product((uint32_t)value, factors[i]));
  }
  return sum;
}

// A number of elements that covers both the memref and the bound that the hardware gets for it, or DYNAMIC.
IR_LOCAL int64_t buffer_extent(Integers shape, Integers strides, int64_t elements) {
  int64_t extent = elements, reach = 1;
  for (uint32_t i = 0; i < shape.count; i++) {
    int64_t length = static_product(shape.at[i], strides.at[i]);
    if (strides.at[i] < 0 || length == DYNAMIC) return DYNAMIC;
    extent = MAXIMUM(extent, length);
    reach = static_sum(reach, length - strides.at[i]);
  }
  return reach == DYNAMIC ? DYNAMIC : MAXIMUM(extent, elements ? reach : 0);
}

// Whether a checked access surely starts past the end of its buffer. The hardware counts from the memref's
// own offset, in bytes, and in 32 bits that wrap. `group` is the memref's.
IR_LOCAL bool misses_buffer(Unit *u, Node op, uint32_t group) {
  Span indices = operand_group(u, op, group + 1);
  if (attribute(u, op, BUFFER_IS_UNCHECKED) || (indices.count && !constant_of(u, indices.at[0])))
    return false;
  Term type = operand_type(u, op, group);
  int64_t elements = element_count(u->pool, type), one = 1;
  StridedLayout layout;
  if (elements == DYNAMIC || !strided_layout(u->pool, &u->scratch, type, &layout) || layout.offset < 0)
    return false;
  int64_t start = (uint32_t)integer_slot(u, op, BUFFER_INDEX_OFFSET);
  start = add_buffer_terms(u, start, indices, layout.strides.at);
  start = add_buffer_terms(u, start, operand_group(u, op, group + 2), &one);
  int64_t extent = buffer_extent(shape_of(u->pool, type), layout.strides, elements),
          width = (bit_width(u->pool, element_type(u->pool, type)) + 7) / 8;
  return extent != DYNAMIC && width && start >= extent && start <= UINT32_MAX / width;
}

// A load past the end of its buffer -> zero bits
NATIVE(zero_missed_buffer_load) {
  uint32_t group = opcode_of(u, op) == OP_AMDGPU_RAW_BUFFER_CMPSWAP ? 2 : 0;
  if (!misses_buffer(u, op, group)) return no_match();
  Term type = result_type(u, op, 0), element = lane_type(u->pool, type);
  uint32_t width = bit_width(u->pool, element);
  if (!width || (type == element && signedness_of(u->pool, type) != SIGNLESS)) return no_match();
  Term zero = scalar_attribute(u->pool, element, NEW_ZEROED(&u->scratch, int64_t, words_for_width(width)));
  return to_constant(u, op, splat_attribute(u->pool, &u->scratch, type, zero));
}

// A store past the end of its buffer -> nothing
NATIVE(erase_missed_buffer_write) { return misses_buffer(u, op, 1) ? erase_idle_op(u, op) : no_match(); }

enum { DESCRIPTOR_LISTS = 3 };

// make_dma_descriptor [c] -> make_dma_descriptor [4], for positive constants. `group` is the first list's.
NATIVE(absorb_descriptor_constants) {
  uint32_t group = opcode_of(u, op) == OP_AMDGPU_MAKE_GATHER_DMA_DESCRIPTOR ? 2 : 1;
  for (uint32_t i = 0; i < DESCRIPTOR_LISTS; i++) {
    MixedList list = mixed_group(u, op, group + i, SEGMENT_SIZES + 1 + i);
    if (!absorb_constants(u, &list, 1)) continue;
    Draft draft = draft_of(u, op);
    set_mixed_group(u, &draft, group + i, SEGMENT_SIZES + 1 + i, list);
    return to_draft(u, &draft);
  }
  return no_match();
}

// The scales of A are operand 3 of amdgpu.scaled_mfma, and slot 3 says which of the four it uses. B is next.
enum { SCALES_OF_A = 3, SCALES_OF_B, SCALES_IN_REGISTER = 4 };

// The vector.extract that gives the scale which the op uses, by way of a vector.insert; or NONE.
IR_LOCAL Node extracted_scale(const Unit *u, Node op, uint32_t side) {
  Node insert = defined_by(u, operand(u, op, side), OP_VECTOR_INSERT);
  if (!insert || is_vector(u->pool, operand_type(u, insert, INSERTED_VALUE))) return NONE;
  Integers lane = integers_slot(u, insert, VECTOR_POSITION);
  if (lane.count != 1 || lane.at[0] != integer_slot(u, op, side)) return NONE;
  return defined_by(u, operand(u, insert, INSERTED_VALUE), OP_VECTOR_EXTRACT);
}

// The row-major place of the element that a vector.extract takes; negative if it is not fixed.
IR_LOCAL int64_t flat_scale_position(Unit *u, Node extract) {
  Term type = operand_type(u, extract, 0);
  Integers position = integers_slot(u, extract, VECTOR_POSITION);
  return scalable_dimensions(u->pool, type) || lane_count(u, type) == DYNAMIC || !is_known_position(position)
             ? -1
             : lane_at(u, type, position);
}

IR_LOCAL Value slice_four_scales(Unit *u, Value scales, int64_t count, int64_t first) {
  Term element = element_type(u->pool, type_of(u, scales));
  const int64_t numbers[] = {first, 1, SCALES_IN_REGISTER};
  Draft slice = new_draft(OP_VECTOR_EXTRACT_STRIDED_SLICE);
  // Its custom syntax changed some time after LLVM 22.
  if (oldest_release(u) == LATEST_RELEASE) slice.parts.style = STYLE_GENERIC;
  add_operand(u, &slice,
              create_value(u, OP_VECTOR_SHAPE_CAST, vector_type(u->pool, integers(&count, 1), 0, element),
                           NONE, scales, NONE, NONE));
  add_result(u, &slice, vector_type(u->pool, integers(&numbers[SLICE_SIZES], 1), 0, element));
  for (uint32_t slot = SLICE_OFFSETS; slot <= SLICE_SIZES; slot++)
    slice.parts.attributes[slot] = i64_array_attribute(u->pool, &u->scratch, integers(&numbers[slot], 1));
  return result(u, create_op(u, &slice), 0);
}

// scaled_mfma(insert(v[6], _, 0)[0]) -> scaled_mfma(v[4:8][2]), so that four ops can share one register.
// As in mlir-opt, the scales of B are packed only along with those of A.
NATIVE(pack_mfma_scales) {
  Outcome done = no_match();
  for (uint32_t side = SCALES_OF_A; side <= SCALES_OF_B; side++) {
    Node extract = extracted_scale(u, op, side);
    int64_t position = extract ? flat_scale_position(u, extract) : -1;
    if (position < 0) break;
    int64_t count = element_count(u->pool, operand_type(u, extract, 0));
    if (count <= SCALES_IN_REGISTER) break;
    TAKE_TURN(u);
    int64_t first = MINIMUM(position - position % SCALES_IN_REGISTER, count - SCALES_IN_REGISTER);
    set_operand(u, op, side, slice_four_scales(u, operand(u, extract, 0), count, first));
    set_attribute(u, op, side, i32_attribute(u->pool, position - first));
    done = rewritten();
  }
  return done;
}
