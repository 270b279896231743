// PASS_UNROLL_LOOPS unrolls the loops that are marked `wavefold.unroll`: wholly once their bounds are
// constants, or by the factor that the mark gives. A loop that it cannot unroll keeps its mark.
#pragma once

#include "ir/graph/unit.h"

#define UNROLL_ATTRIBUTE "wavefold.unroll"

// No loop is unrolled that would leave its unit with more nodes, values or uses than this.
enum { MOST_UNROLLED_ROWS = 100000 };

// Why an op still has its mark after the pass; NULL if it has none.
IR_FUNCTION const char *unrolling_obstacle(Unit *u, Node op);
