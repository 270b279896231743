#include "ir/match/primitives.h"

// Each element of a dense constant from one of two others, for `arith.select` and `spirv.Select`. Any kind of
// element will do, so it copies bytes.
NATIVE(select_dense) {
  Pool *pool = u->pool;
  Term mask = constant_of(u, operand(u, op, 0));
  if (kind_of(pool, mask) != ATTRIBUTE_DENSE || is_splat(pool, mask)) return no_match();
  Term type = result_type(u, op, 0),
       arms[] = {constant_of(u, operand(u, op, 2)), constant_of(u, operand(u, op, 1))};
  if (kind_of(pool, arms[0]) != ATTRIBUTE_DENSE || kind_of(pool, arms[1]) != ATTRIBUTE_DENSE)
    return no_match();
  size_t size = dense_element_size(pool, element_type(pool, type)), count = term_size(pool, mask);
  if ((int64_t)count != element_count(pool, type)) return no_match();
  char *bytes = NEW_ARRAY(&u->scratch, char, (count * size));
  for (size_t i = 0; i < count; i++) {
    Term arm = arms[((const uint8_t *)term_data(pool, mask))[i]];
    copy_bytes(bytes + i * size,
               (const char *)term_data(pool, arm) + (term_size(pool, arm) == size ? 0 : i * size), size);
  }
  Term value = dense_from_bytes(pool, type, bytes, count);
  if (opcode_of(u, op) == OP_ARITH_SELECT) return to_constant(u, op, value);
  return to_constant_form(constant_form_as(pool, OP_SPIRV_CONSTANT, value, type));
}
