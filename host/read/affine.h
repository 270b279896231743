// Affine expressions that are written with values in place of dimensions and symbols.
#pragma once

#include "host/read/op_parser.h"
#include "ir/affine_map.h"

// The positions in the text of the names of the dimensions and symbols.
typedef struct {
  List dimensions, symbols;
} AffineNames;

// `%i + symbol(%n)`. A value that is not yet among the names is added to them.
Expression parse_expression_of_values(Reader *r, AffineNames *names);
