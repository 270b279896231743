// Affine expressions that are written with values in place of dimensions and symbols.
#pragma once

#include "host/print/printer.h"
#include "ir/affine_map.h"

// `%i + symbol(%n)`, for a result of a map whose inputs are the op's operands from `first_operand` on.
void print_expression_of_values(Printer *p, const AffineMap *map, uint32_t result, uint32_t first_operand);
