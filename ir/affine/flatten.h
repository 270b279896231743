// An affine expression as a sum of multiples, and the simplification that rebuilds it from one.
#pragma once

#include "ir/affine/expression.h"

// A row has the constant, a coefficient for each input, and one for each local: a quotient, or a product or
// remainder that is not affine.
typedef struct {
  Arena *scratch;
  uint32_t dimension_count, input_count;
  Expression *locals;
  uint32_t local_count;
  int64_t *row; // NULL if a coefficient overflows, a divisor is not positive, or the work would be too great.
} FlatForm;

enum { FLAT_CONSTANT, FLAT_FIRST_INPUT };

IR_FUNCTION FlatForm flatten_expression(Arena *scratch, Expression e, uint32_t dimension_count,
                                        uint32_t symbol_count);

// Gives `e` itself if it is already simple.
IR_FUNCTION Expression simplify_expression(Arena *scratch, Expression e, uint32_t dimension_count,
                                           uint32_t symbol_count);
