#include "ir/match/rewrites.h"

// case 1 {a} {b} -> b. An index that is out of range takes the last branch.
NATIVE(stablehlo_inline_case) {
  int64_t index = 0, count = form_of(u, op)->region_count;
  if (!count || !constant_integer_or_splat(u, operand(u, op, 0), &index)) return no_match();
  Node block = entry_block(u, op, (uint32_t)(index < 0 || index >= count ? count - 1 : index));
  // The regions of a lenient op are not checked, and a branch may give more exact types than the op.
  if (!block || next_of(u, block) || result_count(u, block) || !first_child_of(u, block)) return no_match();
  const Form *end = form_of(u, last_child_of(u, block));
  return end->opcode == OP_STABLEHLO_RETURN && same_span(form_operand_types(end), result_types(u, op))
             ? to_body(u, block, span(NULL, 0))
             : no_match();
}
