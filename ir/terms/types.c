#include "ir/terms/types.h"

#define FLOAT_WIDTH(identifier, spelling, width) width,
IR_TABLE uint8_t float_format_widths[] = {FLOAT_FORMATS(FLOAT_WIDTH)};

IR_FUNCTION uint32_t bit_width(const Pool *pool, Term type) {
  switch (kind_of(pool, type)) {
  case TYPE_INTEGER: return term_detail(pool, type) >> 2;
  case TYPE_INDEX: return 64;
  case TYPE_FLOAT: return float_format_widths[term_detail(pool, type)];
  default: return 0;
  }
}

IR_FUNCTION int64_t element_count(const Pool *pool, Term type) {
  if (is_shaped(pool, type) && !is_ranked(pool, type)) return DYNAMIC;
  Integers shape = shape_of(pool, type);
  int64_t count = 1;
  for (uint32_t i = 0; i < shape.count; i++) {
    int64_t size = shape.at[i];
    if (size < 0 || ((size | count) >> 31 && size && count > INT64_MAX / size)) return DYNAMIC;
    count *= size;
  }
  return count;
}

IR_FUNCTION Term vector_type(Pool *pool, Integers shape, uint32_t scalable, Term element) {
  return intern(pool, TYPE_VECTOR, scalable, span(&element, 1), shape.at, (size_t)shape.count * 8);
}

IR_FUNCTION Term tensor_type(Pool *pool, Integers shape, Term element, Term encoding) {
  Term children[] = {element, encoding};
  return intern(pool, TYPE_TENSOR, 0, span(children, 2), shape.at, (size_t)shape.count * 8);
}

IR_FUNCTION Term memref_type(Pool *pool, Integers shape, Term element, Term layout, Term memory_space) {
  Term children[] = {element, layout, memory_space};
  return intern(pool, TYPE_MEMREF, 0, span(children, 3), shape.at, (size_t)shape.count * 8);
}

IR_FUNCTION Term with_element(Pool *pool, Term type, Term element) {
  if (!is_shaped(pool, type)) return element;
  Term children[] = {element, term_child(pool, type, 1), term_child(pool, type, 2)};
  return intern(pool, kind_of(pool, type), term_detail(pool, type),
                span(children, term_children(pool, type).count), term_data(pool, type),
                term_size(pool, type));
}

IR_FUNCTION Term function_type(Pool *pool, Arena *scratch, Span inputs, Span results) {
  List children = list_copy(scratch, inputs);
  list_extend(scratch, &children, results);
  return intern(pool, TYPE_FUNCTION, inputs.count, list_span(children), NULL, 0);
}

// Shapes and element types must agree all the way down, since rules rely on them.
IR_FUNCTION bool may_be_respelled(const Pool *pool, Term a, Term b) {
  for (; a != b; a = term_child(pool, a, 0), b = term_child(pool, b, 0)) {
    if (kind_of(pool, a) != kind_of(pool, b) || !has_opaque_part(pool, a) || !has_opaque_part(pool, b))
      return false;
    if (kind_of(pool, a) == TYPE_OPAQUE) return true;
    Span ours = term_children(pool, a), theirs = term_children(pool, b);
    if (term_detail(pool, a) != term_detail(pool, b) || ours.count != theirs.count ||
        !same_integers(term_integers(pool, a), term_integers(pool, b)))
      return false;
    for (uint32_t i = 1; i < ours.count; i++)
      if (ours.at[i] != theirs.at[i] &&
          !(has_opaque_part(pool, ours.at[i]) && has_opaque_part(pool, theirs.at[i])))
        return false;
  }
  return true;
}

IR_FUNCTION bool may_be_same_types(const Pool *pool, Span a, Span b) {
  if (a.count != b.count) return false;
  for (uint32_t i = 0; i < a.count; i++)
    if (!may_be_same_type(pool, a.at[i], b.at[i])) return false;
  return true;
}
