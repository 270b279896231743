// What the files of affine syntax share.
#pragma once

#include "host/dialects/syntax/syntax.h"
#include "host/text/print/affine.h"
#include "host/text/read/affine.h"
#include "ir/graph/slots/affine.h"

// `#map(%dimension, ...)[%symbol, ...]`, for a map or a set.
Term parse_map_and_inputs(Reader *r, OpState *op, uint32_t group);
void print_map_and_inputs(Printer *p, Term map, uint32_t first_operand);

// Adds the names to a group of operands, and gives the map from them to the results.
Term bind_affine_names(Reader *r, OpState *op, uint32_t group, const AffineNames *names,
                       ExpressionList results);
