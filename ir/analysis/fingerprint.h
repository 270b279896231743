// What a fingerprint sees, which is also what is compared to confirm a duplicate.
#pragma once

#include "ir/graph/unit.h"

// A term by its content, or else a number.
typedef struct {
  Term term;
  uint32_t number;
} Fact;

// Takes the facts about nodes. Starts zeroed, and then digests them; given `ordered`, it only lists them.
typedef struct {
  Digest digest, unordered_sum;
  List *ordered, *unordered; // Two words for each fact, in the unit's scratch.
} FactSink;

// Such an op is known by its value, wherever it is in its block.
IR_INLINE bool is_plain_constant(const Unit *u, Node node) {
  return is_plain_constant_form(form_of(u, node));
}

// Numbers all other values in program order, in `link`.
IR_FUNCTION void number_variables(Unit *u);

// Of a nested unit it covers only the place.
IR_FUNCTION void add_node_facts(FactSink *sink, Unit *u, Node node);

IR_FUNCTION Digest digest_of_fact(const Pool *pool, Fact fact);

// Of all inside the root op.
IR_FUNCTION Digest digest_body(Unit *u);
