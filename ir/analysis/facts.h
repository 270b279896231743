// What a fingerprint sees of a node, which is also what is compared to confirm a duplicate. The nodes must
// have their numbers from number_variables.
#pragma once

#include "ir/graph/unit.h"

// A term by its content, which may be NONE, and a number.
typedef struct {
  Term term;
  uint32_t number;
} Fact;

// Such an op is known by its value, wherever it is in its block.
IR_INLINE bool is_plain_constant(const Unit *u, Node node) {
  return is_plain_constant_form(form_of(u, node));
}

IR_INLINE void add_digest(Digest *sum, Digest part) {
  sum->low += part.low;
  sum->high += part.high;
}

// Adds two words for each fact, in the unit's scratch. A constant has one fact, which is unordered, and the
// operands of a commutative op are unordered too. Of a nested unit the facts cover only the place.
IR_FUNCTION void list_node_facts(Unit *u, Node node, List *ordered, List *unordered);

IR_FUNCTION Digest digest_of_fact(const Pool *pool, Fact fact);
IR_FUNCTION Digest digest_of_node(Unit *u, Node node);
