// PASS_BIND_PARAMETERS replaces some arguments of a function with constants. Run.candidate says which: it is
// NONE, or an array of the function's form without them, and then for each its number and the constant's
// form.
#pragma once

#include "ir/numbers/float_encoding.h"

enum { BINDING_BOUND_FORM, BINDING_ARGUMENTS };

// A float parameter's value holds the bits of a double, which is also how MLIR reads a decimal.
IR_INLINE EncodedFloat encode_parameter(FloatFormat format, int64_t value) {
  return encode_float(format, decode_float(FLOAT_F64, (uint64_t)value), TO_NEAREST_EVEN);
}

// The members of an array that are not marked.
IR_FUNCTION Term array_without(Pool *pool, Arena *scratch, Term array, const bool *marked);
