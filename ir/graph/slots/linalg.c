#include "ir/graph/slots/linalg.h"

#include "ir/terms/affine_map.h"

IR_FUNCTION uint32_t structured_input_count(const Pool *pool, const Form *form) {
  if (form->opcode == OP_LINALG_REDUCE) return form->operand_count / 2;
  if (form->opcode >= OP_LINALG_MAP && form->opcode <= OP_LINALG_BROADCAST) return form->operand_count - 1;
  return form_segment(pool, form, STRUCTURED_INPUTS).count;
}

// A letter for each loop, and a comma after each operand.
IR_LOCAL const char *contraction_subscripts(uint32_t opcode) {
  switch (opcode) {
  case OP_LINALG_MATMUL: return "ac,cb,ab,";
  case OP_LINALG_BATCH_MATMUL: return "abd,adc,abc,";
  case OP_LINALG_BATCH_REDUCE_MATMUL: return "abd,adc,bc,";
  case OP_LINALG_QUANTIZED_MATMUL: return "ac,cb,,,ab,";
  case OP_LINALG_QUANTIZED_BATCH_MATMUL: return "abd,adc,,,abc,";
  case OP_LINALG_MMT4D: return "acdf,bcef,abde,";
  case OP_LINALG_BATCH_MMT4D: return "abdeg,acdfg,abcef,";
  case OP_LINALG_MATVEC: return "ab,b,a,";
  case OP_LINALG_BATCH_MATVEC: return "abc,ac,ab,";
  case OP_LINALG_VECMAT: return "b,ba,a,";
  case OP_LINALG_BATCH_VECMAT: return "ac,acb,ab,";
  case OP_LINALG_DOT: return "a,a,,";
  default: return "";
  }
}

// The loops of an op that has one for each dimension of its largest operand.
IR_LOCAL Integers shaped_operand_loops(const Pool *pool, Arena *scratch, const Form *form, uint32_t index,
                                       uint32_t count) {
  bool is_input = index < structured_input_count(pool, form);
  Integers listed = integers(NULL, 0);
  if (form->opcode == OP_LINALG_REDUCE ? !is_input : is_input && form->opcode <= OP_LINALG_BROADCAST)
    listed = term_integers(pool, form->opcode == OP_LINALG_MAP ? NONE : form_attribute(form, 0));
  if (form->opcode >= OP_LINALG_FILL && !looped_shape(pool, form_operand_types(form).at[index]).count)
    return listed;
  IntegerList loops = ZEROED;
  for (uint32_t i = 0; i < count; i++)
    if (form->opcode == OP_LINALG_TRANSPOSE && is_input)
      integers_add(scratch, &loops, place_of_number(listed, i));
    else if (place_of_number(listed, i) == listed.count)
      integers_add(scratch, &loops, i);
  return integers_of(loops);
}

IR_FUNCTION StructuredLoops structured_loops(const Pool *pool, Arena *scratch, const Form *form) {
  Span types = form_operand_types(form);
  uint32_t opcode = form->opcode;
  Integers *of_operand = NEW_ARRAY(scratch, Integers, types.count);
  StructuredLoops loops = {of_operand, 0}, unknown = {NULL, 0};
  bool may_have_maps = opcode == OP_LINALG_GENERIC ||
                       (opcode >= OP_LINALG_ELEMENTWISE && opcode <= OP_LINALG_BATCH_REDUCE_MATMUL);
  if (may_have_maps && form_attribute(form, INDEXING_MAPS)) {
    Span maps = term_children(pool, form_attribute(form, INDEXING_MAPS));
    if (maps.count != types.count) return unknown;
    for (uint32_t i = 0; i < maps.count; i++) {
      if (kind_of(pool, maps.at[i]) != ATTRIBUTE_MAP) return unknown;
      if (i && map_dimension_count(pool, maps.at[i]) != loops.count) return unknown;
      loops.count = map_dimension_count(pool, maps.at[i]);
      of_operand[i] = map_projection(pool, scratch, maps.at[i]);
    }
  } else if (opcode <= OP_LINALG_ELEMENTWISE) {
    loops.count = types.count ? rank_of(pool, types.at[opcode == OP_LINALG_REDUCE ? 0 : types.count - 1]) : 0;
    for (uint32_t i = 0; i < types.count; i++)
      of_operand[i] = shaped_operand_loops(pool, scratch, form, i, loops.count);
  } else {
    const char *letter = contraction_subscripts(opcode);
    for (uint32_t i = 0; i < types.count; i++, letter++) {
      IntegerList listed = ZEROED;
      if (!*letter) return unknown;
      for (; *letter != ','; letter++) {
        integers_add(scratch, &listed, *letter - 'a');
        loops.count = MAXIMUM(loops.count, (uint32_t)(*letter - 'a' + 1));
      }
      of_operand[i] = integers_of(listed);
    }
    if (*letter) return unknown;
  }
  return loops;
}

IR_FUNCTION int64_t first_size_of_loop(const Pool *pool, const Form *form, StructuredLoops loops,
                                       int64_t loop) {
  for (uint32_t i = 0; loops.of_operand && i < form->operand_count; i++) {
    uint32_t place = place_of_number(loops.of_operand[i], loop);
    if (place < loops.of_operand[i].count) return shape_of(pool, form_operand_types(form).at[i]).at[place];
  }
  return 0;
}
