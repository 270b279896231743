#include "ir/match/rule_table.h"

IR_INLINE uint32_t key_of_constant(const Pool *pool, Term literal) {
  if (kind_of(pool, literal) != ATTRIBUTE_INTEGER)
    return literal == pool->poison_attribute ? KEY_POISON : KEY_OTHER_CONSTANT;
  int64_t word = integer_value(pool, literal);
  return !word ? KEY_ZERO : word == 1 ? KEY_ONE : word == -1 ? KEY_MINUS_ONE : KEY_OTHER_INTEGER;
}

IR_FUNCTION void summarize_form(const Pool *pool, Form *form) {
  FormSummary summary = ZEROED;
  if (form->traits & LITERAL) summary.literal = form_attribute(form, 0);
  uint32_t key =
      form->traits & CONSTANT ? key_of_constant(pool, summary.literal) : key_of_opcode(form->opcode);
  summary.first_state = key << NODE_KEY_SHIFT | (form->opcode < OP_UNIT ? NODE_STRUCTURE : 0) |
                        (form->region_count | form->successor_count ? NODE_CONTROLS : 0);
  if (pool->rules && form->opcode >= OP_UNIT) {
    const OpRules *rules = rules_of_opcode(pool->rules, form->opcode);
    if (!rules->all && form->traits & COMMUTATIVE) rules = rules_of_opcode(pool->rules, ANY_COMMUTATIVE_OP);
    summary.programs = rules->all;
    summary.if_distinct = rules->if_distinct;
    summary.by_key = rules->by_key;
    summary.listed = rules->listed;
  }
  form->summary = summary;
}
