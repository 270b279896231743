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

IR_FUNCTION Digest operand_identity(const Unit *u, Value value) {
  if (is_plain_constant(u, owner_of(u, value))) return form_of(u, owner_of(u, value))->header.digest;
  Digest identity = {variable_number(u, value), 0};
  return identity;
}

IR_FUNCTION bool has_unordered_operands(const Unit *u, Node op) {
  if (!has_trait(u, op, COMMUTATIVE) || successor_count(u, op)) return false;
  for (uint32_t i = 1; i < operand_count(u, op); i++)
    if (operand_type(u, op, i) != operand_type(u, op, 0)) return false;
  return true;
}

// A sum does not depend on the order of its terms.
IR_LOCAL void add_to_multiset(Digest *sum, Digest member) {
  digest_word(&member, 0);
  sum->low += member.low;
  sum->high += member.high;
}

IR_LOCAL void digest_operands(Digest *digest, const Unit *u, Node op) {
  Digest sum = ZEROED;
  bool is_unordered = has_unordered_operands(u, op);
  for (uint32_t i = 0, count = operand_count(u, op) + successor_count(u, op); i < count; i++) {
    Digest identity = operand_identity(u, operand(u, op, i));
    if (is_unordered)
      add_to_multiset(&sum, identity);
    else if (identity.high)
      digest_digest(digest, identity);
    else
      digest_word(digest, identity.low);
  }
  if (is_unordered) digest_digest(digest, sum);
}

// The count of children, with each form's count of regions, makes the order of a walk tell the tree.
IR_LOCAL void digest_children(Digest *digest, Unit *u, Node node) {
  Digest constants = ZEROED;
  uint64_t others = 0;
  FOR_CHILDREN (u, child, node) {
    if (is_plain_constant(u, child))
      add_to_multiset(&constants, form_of(u, child)->header.digest);
    else
      others++;
  }
  digest_word(digest, others);
  digest_digest(digest, constants);
}

IR_FUNCTION Digest digest_body(Unit *u) {
  Digest digest = ZEROED;
  number_variables(u);
  FOR_NESTED (u, node, ROOT) {
    if (is_plain_constant(u, node)) continue;
    if (opcode_of(u, node) == OP_UNIT) { // Its form holds the number that it happens to have.
      digest_word(&digest, UINT64_MAX);
      continue;
    }
    digest_digest(&digest, form_of(u, node)->header.digest);
    if (is_op(u, node))
      digest_operands(&digest, u, node);
    else
      digest_children(&digest, u, node);
  }
  return digest;
}
