// An affine expression as a sum of multiples, and the simplification that rebuilds it from one.
#pragma once

#include "ir/terms/affine/expression.h"

// A row has the constant, and then a coefficient for each input.
enum { FLAT_CONSTANT, FLAT_FIRST_INPUT };

// NULL if the expression is not linear, if a coefficient overflows, or if the work would be too great.
IR_FUNCTION const int64_t *linear_row(Arena *scratch, Expression e, uint32_t dimension_count,
                                      uint32_t symbol_count);

// Gives `e` itself if it is already simple.
IR_FUNCTION Expression simplify_expression(Arena *scratch, Expression e, uint32_t dimension_count,
                                           uint32_t symbol_count);
