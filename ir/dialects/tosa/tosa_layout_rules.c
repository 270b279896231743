// The rules of TOSA's ops that move elements: reshapes, transposes, concatenations, slices and pads.
#include "ir/graph/slots/tosa.h"
#include "ir/match/float_rules.h"
#include "ir/match/rewrites.h"
#include "ir/terms/index_tensors.h"
#include "ir/terms/memref_types.h"

// Sums of a few sizes up to this cannot overflow.
#define GREATEST_TOSA_SIZE (1LL << 48)

// The most padding that TOSA's 8K level lets a convolution or a pool have.
enum { GREATEST_IMPLICIT_PADDING = 8192 };

// Whether an operand is a constant shape of this length, with no number below `least`.
IR_LOCAL bool tosa_shape_operand(Unit *u, Node op, uint32_t index, uint32_t length, int64_t least,
                                 IntegerList *numbers) {
  Node constant = defined_by(u, operand(u, op, index), OP_TOSA_CONST_SHAPE);
  if (!constant || !listed_indices(u->pool, &u->scratch, attribute(u, constant, 0), numbers)) return false;
  for (uint32_t i = 0; i < numbers->count; i++)
    if (numbers->at[i] < least || numbers->at[i] > GREATEST_TOSA_SIZE) return false;
  return numbers->count == length;
}

IR_LOCAL Value describe_tosa_shape(Unit *u, Description *d, Term type, IntegerList numbers) {
  Term form =
      constant_form_as(u->pool, OP_TOSA_CONST_SHAPE, index_tensor(u->pool, integers_of(numbers)), type);
  return describe_new_op(u, d, form, span(NULL, 0));
}

IR_LOCAL Term tosa_shape_type(Pool *pool, uint32_t length) {
  char text[sizeof TOSA_SHAPE_OPENING + 12] = TOSA_SHAPE_OPENING;
  uint32_t end = sizeof TOSA_SHAPE_OPENING - 1, unit = 1;
  while (length / unit >= 10) unit *= 10;
  for (; unit; unit /= 10) text[end++] = (char)('0' + length / unit % 10);
  text[end++] = '>';
  return intern(pool, TYPE_OPAQUE, 0, span(NULL, 0), text, end);
}

// The op stays, with these operands, and with `value` in the slot unless that is NONE.
IR_LOCAL Outcome to_tosa_operands(Unit *u, Description *d, Node op, Span operands, uint32_t slot,
                                  Term value) {
  FormParts parts = parts_of_form(u->pool, u->form[op]);
  if (value) parts.attributes[slot] = value;
  return to_form(u, d, form_with_operands(u, d, &parts, operands), operands);
}

PRIMITIVE(int64_t, dynamic_size_count, TypeTerm, type) {
  return is_ranked(u->pool, type) ? (int64_t)dynamic_count(shape_of(u->pool, type)) : DYNAMIC;
}

// The elements of a dense constant, in the same order, as a tensor of another shape.
PRIMITIVE(AttributeTerm, with_shape_of, AttributeTerm, constant, TypeTerm, type) {
  Term own = attribute_type(u->pool, constant);
  if (!is_tensor(u->pool, own) || !is_tensor(u->pool, type) ||
      element_type(u->pool, own) != element_type(u->pool, type) ||
      element_count(u->pool, own) != element_count(u->pool, type))
    return NONE;
  return intern(u->pool, ATTRIBUTE_DENSE, 0, span(&type, 1), term_data(u->pool, constant),
                term_size(u->pool, constant));
}

// Bilinear interpolation scales integers, and spreads a NaN or an infinity to its neighbours.
NATIVE(tosa_resize_to_same_size) {
  IntegerList scale = ZEROED, offset = ZEROED, border = ZEROED;
  bool is_same = tosa_shape_operand(u, op, TOSA_RESIZE_SCALE, 4, 1, &scale) &&
                 tosa_shape_operand(u, op, TOSA_RESIZE_OFFSET, 2, 0, &offset) &&
                 tosa_shape_operand(u, op, TOSA_RESIZE_BORDER, 2, 0, &border) && scale.at[0] == scale.at[1] &&
                 scale.at[2] == scale.at[3] && !(offset.at[0] | offset.at[1] | border.at[0] | border.at[1]);
  return is_same && integer_slot(u, op, TOSA_RESIZE_MODE) == TOSA_NEAREST_NEIGHBOR
             ? to_value(operand(u, op, 0))
             : no_match();
}

// Transposes.

NATIVE(tosa_transpose_nothing) {
  Integers order = integers_slot(u, op, TOSA_PERMUTATION);
  for (uint32_t i = 0; i < order.count; i++)
    if (order.at[i] != i) return no_match();
  return to_value(operand(u, op, 0));
}

NATIVE(tosa_merge_transposes) {
  Node inner = defined_by(u, operand(u, op, 0), OP_TOSA_TRANSPOSE);
  if (!inner) return no_match();
  Integers first = integers_slot(u, inner, TOSA_PERMUTATION), second = integers_slot(u, op, TOSA_PERMUTATION);
  if (first.count != second.count) return no_match();
  IntegerList order = ZEROED;
  for (uint32_t i = 0; i < second.count; i++) integers_add(&u->scratch, &order, first.at[second.at[i]]);
  Description d = ZEROED;
  return to_tosa_operands(u, &d, op, operands_of(u, inner), TOSA_PERMUTATION,
                          integers_attribute(u->pool, u->pool->i32_type, integers_of(order)));
}

// A transpose that moves only dimensions of size 1 is a reshape, unless it can merge with another.
NATIVE(tosa_transpose_as_reshape) {
  Integers from = shape_of(u->pool, operand_type(u, op, 0)), order = integers_slot(u, op, TOSA_PERMUTATION);
  if (!from.count || dynamic_count(from) > 1 || defined_by(u, operand(u, op, 0), OP_TOSA_TRANSPOSE))
    return no_match();
  IntegerList sizes = ZEROED;
  int64_t last = 0;
  for (uint32_t i = 0; i < order.count; i++) {
    int64_t size = from.at[order.at[i]];
    if (size != 1 && order.at[i] < last) return no_match();
    if (size != 1) last = order.at[i];
    integers_add(&u->scratch, &sizes, size == DYNAMIC ? (int64_t)TOSA_INFERRED_SIZE : size);
  }
  FOR_USES (u, use, result(u, op, 0))
    if (opcode_of(u, user_of(u, use)) == OP_TOSA_TRANSPOSE) return no_match();
  Description d = ZEROED;
  Value shape = describe_tosa_shape(u, &d, tosa_shape_type(u->pool, sizes.count), sizes);
  Value reshaped =
      describe_value_op(u, &d, OP_TOSA_RESHAPE, result_type(u, op, 0), NONE, operand(u, op, 0), shape, NONE);
  return to_values(u, &d, span(&reshaped, 1));
}

// concat(concat(a, b), c) -> concat(a, b, c). A limit keeps a chain of doublings from growing exponentially.
NATIVE(tosa_flatten_concat) {
  enum { MOST_INPUTS = 4096 };
  List inputs = ZEROED;
  bool is_flatter = false;
  for (uint32_t i = 0; i < operand_count(u, op) && inputs.count <= MOST_INPUTS; i++) {
    Node inner = defined_by(u, operand(u, op, i), OP_TOSA_CONCAT);
    bool merges = inner && attribute(u, inner, TOSA_AXIS) == attribute(u, op, TOSA_AXIS);
    list_extend(&u->scratch, &inputs, merges ? operands_of(u, inner) : subspan(operands_of(u, op), i, 1));
    is_flatter |= merges;
  }
  Description d = ZEROED;
  return is_flatter && inputs.count <= MOST_INPUTS ? to_tosa_operands(u, &d, op, list_span(inputs), 0, NONE)
                                                   : no_match();
}

// Slices.

typedef struct {
  IntegerList starts, sizes;
  Integers source; // The sizes of what it is cut from.
} TosaSlice;

IR_LOCAL bool constant_tosa_slice(Unit *u, Node op, TosaSlice *slice) {
  slice->source = shape_of(u->pool, operand_type(u, op, 0));
  return slice->source.count &&
         tosa_shape_operand(u, op, TOSA_SLICE_START, slice->source.count, 0, &slice->starts) &&
         tosa_shape_operand(u, op, TOSA_SLICE_SIZE, slice->source.count, TOSA_INFERRED_SIZE, &slice->sizes);
}

IR_LOCAL Outcome to_tosa_slice(Unit *u, Description *d, Node op, Value source, const TosaSlice *slice) {
  Value start = describe_tosa_shape(u, d, operand_type(u, op, TOSA_SLICE_START), slice->starts);
  Value operands[] = {source, start,
                      describe_tosa_shape(u, d, operand_type(u, op, TOSA_SLICE_SIZE), slice->sizes)};
  return to_tosa_operands(u, d, op, span(operands, 3), 0, NONE);
}

NATIVE(tosa_slice_one_element) {
  Term constant = constant_of(u, operand(u, op, 0)), type = result_type(u, op, 0);
  TosaSlice slice = ZEROED;
  if (kind_of(u->pool, constant) != ATTRIBUTE_DENSE || element_count(u->pool, type) != 1 ||
      !constant_tosa_slice(u, op, &slice))
    return no_match();
  size_t index = 0;
  for (uint32_t i = 0; i < slice.source.count; i++) {
    if (slice.starts.at[i] >= slice.source.at[i]) return no_match();
    index = index * (size_t)slice.source.at[i] + (size_t)slice.starts.at[i];
  }
  Term element =
      splat_attribute(u->pool, &u->scratch, type, dense_element(u->pool, &u->scratch, constant, index));
  return to_constant_form(constant_form_as(u->pool, OP_TOSA_CONST, element, type));
}

NATIVE(tosa_slice_with_known_sizes) {
  Integers known = shape_of(u->pool, result_type(u, op, 0));
  IntegerList sizes = ZEROED;
  if (!tosa_shape_operand(u, op, TOSA_SLICE_SIZE, known.count, TOSA_INFERRED_SIZE, &sizes)) return no_match();
  bool is_refined = false;
  for (uint32_t i = 0; i < known.count; i++) {
    if (sizes.at[i] != TOSA_INFERRED_SIZE || known.at[i] == DYNAMIC) continue;
    sizes.at[i] = known.at[i];
    is_refined = true;
  }
  if (!is_refined) return no_match();
  Description d = ZEROED;
  Value operands[] = {operand(u, op, 0), operand(u, op, TOSA_SLICE_START),
                      describe_tosa_shape(u, &d, operand_type(u, op, TOSA_SLICE_SIZE), sizes)};
  return to_tosa_operands(u, &d, op, span(operands, 3), 0, NONE);
}

// A slice that lies within one input of a concatenation is cut from that.
NATIVE(tosa_slice_of_concat) {
  Node concat = defined_by(u, operand(u, op, 0), OP_TOSA_CONCAT);
  TosaSlice slice = ZEROED;
  if (!concat || !constant_tosa_slice(u, op, &slice) || dynamic_count(slice.source)) return no_match();
  int64_t axis = integer_slot(u, concat, TOSA_AXIS);
  if (axis >= slice.source.count || slice.sizes.at[axis] == TOSA_INFERRED_SIZE) return no_match();
  for (uint32_t i = 0; i < operand_count(u, concat) && slice.starts.at[axis] >= 0; i++) {
    Term type = operand_type(u, concat, i);
    if (element_count(u->pool, type) == DYNAMIC) break;
    int64_t length = shape_of(u->pool, type).at[axis];
    Description d = ZEROED;
    if (slice.starts.at[axis] + slice.sizes.at[axis] <= length)
      return to_tosa_slice(u, &d, op, operand(u, concat, i), &slice);
    slice.starts.at[axis] -= length;
  }
  return no_match();
}

// The padding that the only slice of a pad cuts off is not added.
NATIVE(tosa_slice_of_pad) {
  Node pad = defined_by(u, operand(u, op, 0), OP_TOSA_PAD);
  TosaSlice slice = ZEROED;
  IntegerList amounts = ZEROED, padded = ZEROED;
  if (!pad || !constant_tosa_slice(u, op, &slice)) return no_match();
  Integers inner = shape_of(u->pool, operand_type(u, pad, 0));
  if (!inner.count || !tosa_shape_operand(u, pad, TOSA_PAD_AMOUNTS, 2 * inner.count, 0, &amounts))
    return no_match();
  bool is_trimmed = false;
  for (size_t i = 0; i < inner.count; i++) {
    int64_t *before = &amounts.at[2 * i], *after = before + 1, start = slice.starts.at[i], size = inner.at[i];
    bool is_open = slice.sizes.at[i] == TOSA_INFERRED_SIZE;
    if (size == DYNAMIC ? start || !is_open : size > GREATEST_TOSA_SIZE) return no_match();
    if (size != DYNAMIC) {
      int64_t past = is_open ? *after : start + slice.sizes.at[i] - *before - size;
      if (past > *after) return no_match();
      is_trimmed |= (start && *before) || MAXIMUM(past, 0) != *after;
      slice.starts.at[i] = MAXIMUM(start - *before, 0);
      *before = MAXIMUM(*before - start, 0);
      *after = MAXIMUM(past, 0);
      size += *before + *after;
    }
    integers_add(&u->scratch, &padded, size);
  }
  if (!is_trimmed || !has_one_use(u, operand(u, op, 0))) return no_match();
  Description d = ZEROED;
  Term old = result_type(u, pad, 0);
  Term type =
      tensor_type(u->pool, integers_of(padded), element_type(u->pool, old), term_child(u->pool, old, 1));
  Value shape = describe_tosa_shape(u, &d, operand_type(u, pad, TOSA_PAD_AMOUNTS), amounts);
  Value source = describe_value_op(u, &d, OP_TOSA_PAD, type, NONE, operand(u, pad, 0), shape,
                                   operand(u, pad, TOSA_PAD_VALUE));
  return to_tosa_slice(u, &d, op, source, &slice);
}

// Whether the op's own padding has the effect of this value. For a pool of floats none has: the least finite
// one hides a negative infinity.
IR_LOCAL bool is_neutral_tosa_padding(Unit *u, Node op, Value value) {
  Term element = element_type(u->pool, type_of(u, value));
  int64_t number = 0, zero = 0;
  Real real;
  if (!constant_integer_or_splat(u, value, &number))
    return opcode_of(u, op) != OP_TOSA_MAX_POOL2D && constant_real(u, value, &real) && real.kind == REAL_ZERO;
  if (opcode_of(u, op) != OP_TOSA_MAX_POOL2D)
    return constant_integer_or_splat(u, operand(u, op, TOSA_CONVOLUTION_INPUT_ZERO), &zero) && number == zero;
  uint32_t width = bit_width(u->pool, element);
  return signedness_of(u->pool, element) == UNSIGNED
             ? !number
             : width - 1 < 64 && number < 0 && !zero_extend(number, width - 1);
}

// A convolution or a pool adds the padding of its input's height and width to its own.
NATIVE(tosa_absorb_pad) {
  Node pad = defined_by(u, operand(u, op, 0), OP_TOSA_PAD);
  IntegerList amounts = ZEROED;
  if (!pad || !tosa_shape_operand(u, pad, TOSA_PAD_AMOUNTS, 8, 0, &amounts) ||
      amounts.at[0] | amounts.at[1] | amounts.at[6] | amounts.at[7] ||
      !is_neutral_tosa_padding(u, op, operand(u, pad, TOSA_PAD_VALUE)))
    return no_match();
  bool is_pool = opcode_of(u, op) == OP_TOSA_MAX_POOL2D;
  uint32_t slot = is_pool ? (uint32_t)TOSA_POOL_PADDING : (uint32_t)TOSA_CONVOLUTION_PADDING;
  int64_t sums[4];
  for (uint32_t i = 0; i < 4; i++) {
    sums[i] = amounts.at[2 + i] + MINIMUM(integers_slot(u, op, slot).at[i], GREATEST_TOSA_SIZE);
    if (sums[i] > GREATEST_IMPLICIT_PADDING ||
        (is_pool && sums[i] >= integers_slot(u, op, TOSA_POOL_KERNEL).at[i / 2]))
      return no_match();
  }
  List operands = list_copy(&u->scratch, operands_of(u, op));
  *operands.at = operand(u, pad, 0);
  Description d = ZEROED;
  return to_tosa_operands(u, &d, op, list_span(operands), slot,
                          integers_attribute(u->pool, u->pool->i64_type, integers(sums, 4)));
}
