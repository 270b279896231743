// The checks that need more than an op's form.
#pragma once

#include "host/text/read/op_parser.h"

// Terminators and branches in the regions of an op that has just got its form.
void check_regions(Reader *r, const OpState *op);

// For the hooks of ops, which see packed columns.
Node last_op_of(const Unit *u, Node block);

// Whether the last op of a block passes on values of these types, after its first `skipped` operands.
bool ends_with_types(const Unit *u, Node block, uint32_t skipped, Span types);

// Fails at an op of the unit being read, with "'dialect.op' op ...". The op must be built in.
_Noreturn void fail_node(Reader *r, Node op, const char *problem);

// For the unit being read, once it is complete. It also adds to the module's `symbols`, with the two steps
// below.
void check_unit(Reader *r);
void collect_symbols(Reader *r, bool has_uses);
void check_loop_inputs(Reader *r);

// Warns of each op in the unit being read that its dialect lacks. A strict reader fails.
void find_lacking_ops(Reader *r);

// Fails unless each use in the unit being read, of which this is a copy, is dominated by its definition.
void check_dominance(Reader *r, const PackedUnit *packed);
