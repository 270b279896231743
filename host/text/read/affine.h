// Affine expressions that are written with values in place of dimensions and symbols.
#pragma once

#include "host/text/read/op_parser.h"
#include "ir/terms/affine_map.h"

// The positions in the text of the names of the dimensions and symbols.
typedef struct {
  List dimensions, symbols;
  bool has_unusual_name; // Some declared name is not a `d` or an `s` with its position in one digit.
} AffineNames;

// `%i + symbol(%n)`. A value that is not yet among the names is added to them.
Expression parse_expression_of_values(Reader *r, AffineNames *names);

// The dimension or symbol for the name at this position, which is added to the names if it is new.
Expression named_input(Reader *r, AffineNames *names, AffineKind kind, uint32_t name);
