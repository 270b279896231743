#include "ir/dialects/ttg/buffers.h"
#include "ir/graph/slots/tensor.h"
#include "ir/match/rewrites.h"

PRIMITIVE(bool, ttg_is_immutable, TypeTerm, type) { return is_immutable_buffer(u->pool, type); }

// The compiler has set shared memory aside for the op as it is, so it must not come to need other memory.
PRIMITIVE(bool, ttg_has_address, Node, op) {
  return dictionary_entry(u->pool, form_of(u, op)->extra, "allocation.offset");
}

IR_LOCAL bool has_triton_layout(const Pool *pool, Term type, const char *prefix) {
  Term layout = is_tensor(pool, type) ? encoding_of(pool, type) : NONE;
  return kind_of(pool, layout) == ATTRIBUTE_OPAQUE && has_prefix(term_text(pool, layout), prefix);
}

// From the result of one NVIDIA matrix product to an operand of the next, which needs no shared memory.
PRIMITIVE(bool, ttg_chains_products, TypeTerm, from, TypeTerm, to) {
  return has_triton_layout(u->pool, from, "#ttg.nvidia_mma<") &&
         has_triton_layout(u->pool, to, "#ttg.dot_op<");
}

PRIMITIVE(AttributeTerm, ttg_added_offsets, AttributeTerm, first, AttributeTerm, second) {
  if (kind_of(u->pool, first) != ATTRIBUTE_INTEGERS || kind_of(u->pool, second) != ATTRIBUTE_INTEGERS)
    return NONE;
  Integers a = term_integers(u->pool, first), b = term_integers(u->pool, second);
  if (a.count != b.count) return NONE;
  int64_t *sums = copy_sizes(&u->scratch, a);
  for (uint32_t i = 0; i < a.count; i++) {
    sums[i] = static_sum(sums[i], b.at[i]);
    if (sums[i] < 0 || sums[i] > INT32_MAX) return NONE;
  }
  return integers_attribute(u->pool, u->pool->i32_type, integers(sums, a.count));
}

// convert_layout(local_load(m)) -> local_load(m), in the place of the first load, as m may be written after
// it.
NATIVE(ttg_load_in_layout) {
  Node load = defined_by(u, operand(u, op, 0), OP_TTG_LOCAL_LOAD);
  if (!load) return no_match();
  TAKE_TURN(u);
  Draft draft = draft_of(u, load);
  draft.result_types.at[0] = result_type(u, op, 0);
  insert_before(u, load);
  replace_op_with_op(u, op, create_op(u, &draft));
  return rewritten();
}
