// Affine maps and integer sets as terms, and what other dialects ask of them.
#pragma once

#include "ir/pool.h"

IR_FUNCTION uint32_t map_dimension_count(const Pool *pool, Term map);
IR_FUNCTION uint32_t map_symbol_count(const Pool *pool, Term map);
IR_FUNCTION uint32_t map_result_count(const Pool *pool, Term map);

// What a result of a projection is, when it is not the number of a dimension.
enum { PROJECTS_ZERO = -1, PROJECTS_OTHER = -2 };

// For each result: the dimension that it is, PROJECTS_ZERO for the constant 0, or PROJECTS_OTHER.
IR_FUNCTION Integers map_projection(const Pool *pool, Arena *scratch, Term map);

// The map with no symbols whose results are these dimensions, or PROJECTS_ZERO.
IR_FUNCTION Term projection_map(Pool *pool, Arena *scratch, uint32_t dimension_count, Integers results);

IR_FUNCTION bool is_identity_map(const Pool *pool, Term map);
