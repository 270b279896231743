// Users store fingerprints, so any change to what is digested here is a new WAVEFOLD_FINGERPRINT_VERSION.
#include "ir/analysis/fingerprint.h"

IR_FUNCTION void number_variables(Unit *u) {
  uint32_t count = 1;
  FOR_NESTED (u, node, ROOT) {
    if (is_plain_constant(u, node)) continue;
    count += opcode_of(u, node) == OP_BLOCK; // Its label.
    u->link[node] = count;
    count += result_count(u, node);
  }
}

IR_FUNCTION Digest digest_of_fact(const Pool *pool, Fact fact) {
  Digest number = {fact.number, 0};
  return fact.term ? term_header(pool, fact.term)->digest : number;
}

IR_LOCAL void list_fact(Unit *u, List *list, Fact fact) {
  list_add(&u->scratch, list, fact.term);
  list_add(&u->scratch, list, fact.number);
}

// A sum does not depend on the order of its terms.
IR_INLINE void add_fact(FactSink *sink, Unit *u, Term term, uint32_t number, bool is_unordered) {
  Fact fact = {term, number};
  if (UNLIKELY(sink->ordered)) {
    list_fact(u, is_unordered ? sink->unordered : sink->ordered, fact);
    return;
  }
  Digest part = digest_of_fact(u->pool, fact);
  if (is_unordered) {
    digest_word(&part, 0);
    sink->unordered_sum.low += part.low;
    sink->unordered_sum.high += part.high;
    return;
  }
  digest_word(&sink->digest, part.low);
  if (term) digest_word(&sink->digest, part.high);
}

IR_LOCAL void end_unordered_facts(FactSink *sink) {
  digest_digest(&sink->digest, sink->unordered_sum);
  sink->unordered_sum.low = sink->unordered_sum.high = 0;
}

IR_LOCAL bool has_unordered_operands(const Unit *u, Node op) {
  if (!has_trait(u, op, COMMUTATIVE) || successor_count(u, op)) return false;
  for (uint32_t i = 1; i < operand_count(u, op); i++)
    if (operand_type(u, op, i) != operand_type(u, op, 0)) return false;
  return true;
}

IR_LOCAL void add_operand_facts(FactSink *sink, Unit *u, Node op) {
  bool is_unordered = has_unordered_operands(u, op);
  for (uint32_t i = 0, count = operand_count(u, op) + successor_count(u, op); i < count; i++) {
    Value value = operand(u, op, i);
    Node owner = owner_of(u, value);
    bool is_constant = is_plain_constant(u, owner);
    add_fact(sink, u, is_constant ? u->form[owner] : NONE,
             is_constant ? 0 : u->link[owner] + result_index(u, value), is_unordered);
  }
  if (is_unordered) end_unordered_facts(sink);
}

// The count of children, with each form's count of regions, makes the order of a walk tell the tree.
IR_LOCAL void add_child_facts(FactSink *sink, Unit *u, Node node) {
  uint32_t others = 0;
  FOR_CHILDREN (u, child, node) {
    if (is_plain_constant(u, child))
      add_fact(sink, u, u->form[child], 0, true);
    else
      others++;
  }
  add_fact(sink, u, NONE, others, false);
  end_unordered_facts(sink);
}

IR_FUNCTION void add_node_facts(FactSink *sink, Unit *u, Node node) {
  if (is_plain_constant(u, node)) return;
  if (opcode_of(u, node) == OP_UNIT) { // Its form holds the number that it happens to have.
    digest_word(&sink->digest, UINT64_MAX);
    return;
  }
  add_fact(sink, u, u->form[node], 0, false);
  if (is_op(u, node))
    add_operand_facts(sink, u, node);
  else
    add_child_facts(sink, u, node);
}

IR_FUNCTION Digest digest_body(Unit *u) {
  FactSink sink = ZEROED;
  number_variables(u);
  FOR_NESTED (u, node, ROOT) add_node_facts(&sink, u, node);
  return sink.digest;
}
