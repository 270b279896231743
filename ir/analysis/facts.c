// Users store fingerprints, so any change to what is digested here is a new WAVEFOLD_FINGERPRINT_VERSION.
#include "ir/analysis/facts.h"

#include "ir/graph/operands.h"

// Digests the facts that it is given, or lists them if it has lists.
typedef struct {
  Digest digest, unordered_sum;
  List *ordered, *unordered;
} FactSink;

IR_FUNCTION Digest digest_of_fact(const Pool *pool, Fact fact) {
  Digest digest = term_digest(pool, fact.term);
  digest_word(&digest, fact.number);
  return digest;
}

IR_INLINE __attribute__((always_inline)) void add_fact(FactSink *sink, Unit *u, Term term, uint32_t number,
                                                       bool is_unordered) {
  Fact fact = {term, number};
  if (sink->ordered) {
    list_add(&u->scratch, is_unordered ? sink->unordered : sink->ordered, term);
    list_add(&u->scratch, is_unordered ? sink->unordered : sink->ordered, number);
  } else if (is_unordered) {
    add_digest(&sink->unordered_sum, digest_of_fact(u->pool, fact));
  } else {
    if (term) add_digest(&sink->digest, term_digest(u->pool, term));
    digest_word(&sink->digest, number);
  }
}

IR_INLINE bool has_unordered_operands(const Form *form) {
  if (!(form->traits & COMMUTATIVE) || form->successor_count) return false;
  for (uint32_t i = 1; i < form->operand_count; i++)
    if (form_operand_types(form).at[i] != form_operand_types(form).at[0]) return false;
  return true;
}

IR_INLINE Fact fact_of_value(const Unit *u, Value value) {
  Node owner = owner_of(u, value);
  Term form = u->form[owner];
  uint32_t number = u->link[owner] + result_index(u, value);
  bool is_known = is_plain_constant_form(form_at(u->pool, form));
  Fact fact = {is_known ? form : NONE, is_known ? 0 : number};
  return fact;
}

IR_INLINE __attribute__((always_inline)) void add_node_facts(FactSink *sink, Unit *u, Node node) {
  const Form *form = form_of(u, node);
  bool is_constant = is_plain_constant_form(form), is_unordered = has_unordered_operands(form);
  // The form of a nested unit holds the number that it happens to have.
  add_fact(sink, u, form->opcode == OP_UNIT ? NONE : u->form[node], u->link[u->parent[node]], is_constant);
  if (is_constant) return;
  add_fact(sink, u, NONE, u->link[node], false);
  for (Use use = u->first_operand[node], end = use + form->operand_count + form->successor_count; use < end;
       use += GROUP_SIZE) {
    Fact facts[GROUP_SIZE];
    FOR_GROUP (i) facts[i] = fact_of_value(u, value_or_none(u, use + i, end));
    FOR_GROUP (i)
      if (use + i < end) add_fact(sink, u, facts[i].term, facts[i].number, is_unordered);
  }
}

IR_FUNCTION void list_node_facts(Unit *u, Node node, List *ordered, List *unordered) {
  FactSink sink = {ZEROED, ZEROED, ordered, unordered};
  add_node_facts(&sink, u, node);
}

IR_FUNCTION Digest digest_of_node(Unit *u, Node node) {
  FactSink sink = ZEROED;
  add_node_facts(&sink, u, node);
  add_digest(&sink.digest, sink.unordered_sum);
  digest_word(&sink.digest, 0);
  digest_word(&sink.digest, 0);
  return sink.digest;
}
