// Affine expressions that are written with values in place of dimensions and symbols.
#pragma once

#include "host/text/print/printer.h"
#include "ir/terms/affine_map.h"

typedef struct {
  uint32_t dimension_count, result_count;
  const struct PrintedNode **results;
} PrintedMap;

// In the printer's scratch.
PrintedMap open_printed_map(Printer *p, Term map);

// `%i + 1, symbol(%n)`, for some results of a map whose inputs are the op's operands from `first_operand` on.
void print_results_of_values(Printer *p, const PrintedMap *map, Segment results, uint32_t first_operand);
