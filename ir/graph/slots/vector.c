#include "ir/graph/slots/vector.h"

enum { MOST_SCALABLE_DIMENSIONS = 32 };

IR_FUNCTION Integers vector_extents(const Pool *pool, Arena *scratch, Term type) {
  if (!is_vector(pool, type)) return integers(NULL, 0);
  Integers shape = shape_of(pool, type);
  uint32_t scalable = scalable_dimensions(pool, type);
  if (!scalable) return shape;
  int64_t *extents = NEW_ARRAY(scratch, int64_t, shape.count);
  for (uint32_t i = 0; i < shape.count; i++, scalable >>= 1)
    extents[i] = scalable & 1 ? -shape.at[i] : shape.at[i];
  return integers(extents, shape.count);
}

IR_FUNCTION Term vector_with_extents(Pool *pool, Arena *scratch, Integers extents, Term element) {
  int64_t *shape = NEW_ARRAY(scratch, int64_t, extents.count);
  uint32_t scalable = 0;
  for (uint32_t i = 0; i < extents.count; i++) {
    shape[i] = extent_size(extents.at[i]);
    if (extents.at[i] >= 0) continue;
    if (i >= MOST_SCALABLE_DIMENSIONS) return NONE;
    scalable |= 1U << i;
  }
  return vector_type(pool, integers(shape, extents.count), scalable, element);
}

IR_FUNCTION bool is_broadcastable(const Pool *pool, Arena *scratch, Term source, Term target) {
  if (!is_vector(pool, target) || !may_be_same_type(pool, lane_type(pool, source), lane_type(pool, target)))
    return false;
  Integers from = vector_extents(pool, scratch, source), to = vector_extents(pool, scratch, target);
  if (from.count > to.count) return false;
  to = last_extents(to, from.count);
  for (uint32_t i = 0; i < from.count; i++)
    if (from.at[i] != to.at[i] && from.at[i] != 1) return false;
  return true;
}

IR_FUNCTION Integers array_integers(const Pool *pool, Arena *scratch, Term array) {
  Span elements = term_children(pool, array);
  int64_t *values = NEW_ARRAY(scratch, int64_t, elements.count);
  for (uint32_t i = 0; i < elements.count; i++) values[i] = integer_value(pool, elements.at[i]);
  return integers(values, elements.count);
}

IR_FUNCTION Term i64_array_attribute(Pool *pool, Arena *scratch, Integers values) {
  Term *elements = NEW_ARRAY(scratch, Term, values.count);
  for (uint32_t i = 0; i < values.count; i++) elements[i] = i64_attribute(pool, values.at[i]);
  return array_attribute(pool, span(elements, values.count));
}

IR_FUNCTION bool is_minor_identity_map(const Pool *pool, Arena *scratch, Term map) {
  Integers results = map_projection(pool, scratch, map);
  uint32_t dimensions = map_dimension_count(pool, map);
  if (results.count > dimensions) return false;
  for (uint32_t i = 0; i < results.count; i++)
    if (results.at[i] != dimensions - results.count + i) return false;
  return true;
}
