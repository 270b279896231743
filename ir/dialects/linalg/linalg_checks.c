// The structured ops, and linalg.pack and unpack.
#include "ir/graph/slots/linalg.h"
#include "ir/terms/form_checks.h"

IR_LOCAL const char *check_structured_results(const Pool *pool, const Form *form) {
  Span inits = span_from(form_operand_types(form), structured_input_count(pool, form));
  uint32_t tensors = 0;
  for (uint32_t i = 0; i < inits.count; i++) tensors += is_tensor(pool, inits.at[i]);
  return tensors == form->result_count &&
                 (!tensors || may_be_same_types(pool, inits, form_result_types(form)))
             ? NULL
             : "needs a result of the same type for each tensor in 'outs'";
}

IR_LOCAL const char *check_listed_dimensions(const Pool *pool, const Form *form) {
  Integers listed = term_integers(pool, form_attribute(form, STRUCTURED_DIMENSIONS));
  if (!form->operand_count) return "needs an input";
  uint32_t rank = rank_of(pool, operand_type_at(form, form->opcode == OP_LINALG_BROADCAST));
  if (form->opcode == OP_LINALG_TRANSPOSE && listed.count != rank)
    return "needs a permutation of its input's dimensions";
  for (uint32_t i = 1; form->opcode == OP_LINALG_REDUCE && i < listed.count; i++)
    if (listed.at[i] < listed.at[i - 1]) return "needs its dimensions in increasing order";
  return are_distinct_dimensions(listed, rank) ? NULL : "lists a dimension twice, or one that it lacks";
}

// Like mlir-opt, this compares the sizes under indexing maps only if every loop has a static one.
IR_LOCAL const char *check_loop_sizes(const Pool *pool, Arena *scratch, const Form *form,
                                      StructuredLoops loops) {
  bool is_exact = form->opcode >= OP_LINALG_MAP && form->opcode <= OP_LINALG_BROADCAST;
  int64_t *sizes = NEW_ARRAY(scratch, int64_t, loops.count);
  for (uint32_t loop = 0; loop < loops.count; loop++)
    if ((sizes[loop] = first_size_of_loop(pool, form, loops, loop)) == DYNAMIC && !is_exact) return NULL;
  for (uint32_t i = 0; i < form->operand_count; i++)
    for (uint32_t j = 0; j < loops.of_operand[i].count; j++) {
      int64_t loop = loops.of_operand[i].at[j], size = shape_of(pool, operand_type_at(form, i)).at[j];
      if (loop >= 0 && size > 0 && sizes[loop] != DYNAMIC && size != sizes[loop])
        return "has operands whose sizes differ along one loop";
    }
  return NULL;
}

IR_LOCAL const char *check_structured_op(Pool *pool, Arena *scratch, const Form *form) {
  const char *problem = check_structured_results(pool, form);
  if (!problem && form->opcode >= OP_LINALG_REDUCE && form->opcode <= OP_LINALG_BROADCAST)
    problem = check_listed_dimensions(pool, form);
  if (problem) return problem;
  StructuredLoops loops = structured_loops(pool, scratch, form);
  if (!loops.of_operand)
    return form->opcode <= OP_LINALG_DOT ? "needs an indexing map over the same loops for each operand"
                                         : NULL;
  if (form->opcode == OP_LINALG_GENERIC && form->operand_count &&
      term_children(pool, form_attribute(form, GENERIC_ITERATORS)).count != loops.count)
    return "needs an iterator type for each dimension of its maps";
  for (uint32_t i = 0; i < form->operand_count; i++) {
    Term type = operand_type_at(form, i);
    if (looped_shape(pool, type).count != loops.of_operand[i].count ||
        (is_shaped(pool, type) && !is_ranked(pool, type)))
      return "has an operand whose rank does not match its indexing map";
  }
  return check_loop_sizes(pool, scratch, form, loops);
}

IR_LOCAL const char *check_packing(const Pool *pool, const Form *form) {
  Packing packing = packing_of(pool, form);
  Term plain = operand_type_at(form, packing.plain), packed = operand_type_at(form, packing.packed);
  uint32_t rank = rank_of(pool, plain);
  if (!are_distinct_dimensions(packing.tiled, rank) || packing.tiles.count != packing.tiled.count)
    return "needs one tile size for each of some distinct dimensions";
  if (!are_distinct_dimensions(packing.order, rank) || (packing.order.count && packing.order.count != rank))
    return "needs a permutation of its outer dimensions";
  if (rank_of(pool, packed) != rank + packing.tiles.count)
    return "needs a packed type with one more dimension for each tile size";
  for (uint32_t i = 0; i < packing.tiles.count; i++)
    if (!packing.tiles.at[i] || !sizes_may_match(packing.tiles.at[i], shape_of(pool, packed).at[rank + i]))
      return "has a tile size that is 0, or is not that of its packed type";
  return NULL;
}

IR_FUNCTION const char *check_linalg_form(Pool *pool, Arena *scratch, const Form *form) {
  if (is_structured_op(form->opcode)) return check_structured_op(pool, scratch, form);
  if (form->opcode == OP_LINALG_PACK || form->opcode == OP_LINALG_UNPACK) return check_packing(pool, form);
  if (form->opcode != OP_LINALG_SOFTMAX) return NULL;
  return shapes_may_match(pool, operand_type_at(form, 0), operand_type_at(form, 1))
             ? NULL
             : "needs an input and an output of the same shape";
}
