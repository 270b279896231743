// The checks that need more than an op's form.
#pragma once

#include "host/text/read/op_parser.h"

// Terminators, branches and symbols in the regions of an op that has just got its form.
void check_regions(Reader *r, const OpState *op);

// For the hooks of ops, which see packed columns.
Node last_op_of(const Unit *u, Node block);

// Whether the last op of a block passes on values of these types, after its first `skipped` operands.
bool ends_with_types(const Unit *u, Node block, uint32_t skipped, Span types);

// Fails if a terminator in the unit being read is not the last op of its block.
void check_terminators(Reader *r);

// Fails unless each use in the unit being read, of which this is a copy, is dominated by its definition.
void check_dominance(Reader *r, const PackedUnit *packed);
