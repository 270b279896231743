// PASS_BIND_PARAMETERS makes a candidate of a sweep out of a template. It needs only one term, the table:
//
//   table      An array with a binding for each function that has parameters.
//   binding    An array: the function's form, the form without its parameters, and then for each parameter
//              the number of its argument and its column.
//   column     Integers: a stride, then the values. Candidate `c` has value `c / stride % count`.
#pragma once

#include "ir/numbers/float_encoding.h"

// Among the pass's options.
enum { PARAMETER_TABLE };

enum { BINDING_FORM, BINDING_BOUND_FORM, BINDING_ARGUMENTS };

// A float parameter's value holds the bits of a double, which is also how MLIR reads a decimal.
IR_INLINE EncodedFloat encode_parameter(FloatFormat format, int64_t value) {
  return encode_float(format, decode_float(FLOAT_F64, (uint64_t)value), TO_NEAREST_EVEN);
}

// The members of an array that are not marked.
IR_FUNCTION Term array_without(Pool *pool, Arena *scratch, Term array, const bool *marked);
