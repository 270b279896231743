// Where the ops of scf and cf keep their parts. The branches of llvm have theirs as those of cf do.
#pragma once

#include "ir/graph/unit.h"
#include "ir/terms/dense.h"

// The operand groups of scf.for, scf.parallel and scf.forall.
enum { LOOP_LOWER, LOOP_UPPER, LOOP_STEP, LOOP_INITS };

// The slots of scf.for and scf.forall. The three lists of the latter are in the order of its groups.
enum { FOR_IS_UNSIGNED };
enum { FORALL_LISTS = SEGMENT_SIZES + 1, FORALL_MAPPING = FORALL_LISTS + LOOP_INITS };

// The operand groups and slots of cf.switch. Successor 0 is the default.
enum { SWITCH_FLAG, SWITCH_DEFAULT_OPERANDS, SWITCH_CASE_OPERANDS };
enum { SWITCH_CASE_VALUES = SEGMENT_SIZES + 1, SWITCH_CASE_SIZES };

enum { BRANCH_WEIGHTS = SEGMENT_SIZES + 1 };

IR_INLINE bool is_jump(Opcode opcode) { return opcode == OP_CF_BR || opcode == OP_LLVM_BR; }
IR_INLINE bool is_switch(Opcode opcode) { return opcode == OP_CF_SWITCH || opcode == OP_LLVM_SWITCH; }

// Of any other op with successors, it is not known which operands go where.
IR_INLINE bool is_known_branch(Opcode opcode) {
  return is_jump(opcode) || is_switch(opcode) || opcode == OP_CF_COND_BR || opcode == OP_LLVM_COND_BR;
}

// The operands that a known branch passes to a successor. Past the first, `previous` is the one before's.
IR_INLINE Segment passed_segment(const Pool *pool, const Form *form, uint32_t successor, Segment previous) {
  Segment segment = {0, form->operand_count};
  if (is_jump((Opcode)form->opcode)) return segment;
  if (!is_switch((Opcode)form->opcode) || !successor) return form_segment(pool, form, successor + 1);
  segment.first = previous.first + previous.count;
  segment.count = (uint32_t)term_integers(pool, form_attribute(form, SWITCH_CASE_SIZES)).at[successor - 1];
  return segment;
}

// What SWITCH_CASE_VALUES holds for these integer attributes.
IR_INLINE Term case_values_attribute(Pool *pool, Arena *scratch, Span values) {
  if (!values.count) return NONE;
  int64_t count = values.count;
  Term type = vector_type(pool, integers(&count, 1), 0, attribute_type(pool, values.at[0]));
  return dense_from_elements(pool, scratch, type, values);
}
