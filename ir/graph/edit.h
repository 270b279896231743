// The changes that one lane makes to a unit, in an op's turn or in a pass of its own. These keep the use
// lists and forms right, and queue what is worth another visit. A rule calls TAKE_TURN before its first edit.
#pragma once

#include "ir/graph/unit.h"

// An op under construction. Its lists lie in the unit's scratch. The types of its operands are taken from
// the values, and `parts.result_types`, `operand_types` and `successor_count` from the lists.
typedef struct {
  FormParts parts;
  List operands, result_types;
  List successors; // Blocks.
} Draft;

IR_FUNCTION Draft new_draft(Opcode opcode);
IR_FUNCTION Draft draft_of(Unit *u, Node op);

IR_INLINE void add_operand(Unit *u, Draft *draft, Value value) {
  list_add(&u->scratch, &draft->operands, value);
}
IR_INLINE void add_operands(Unit *u, Draft *draft, Span values) {
  list_extend(&u->scratch, &draft->operands, values);
}
IR_INLINE void add_result(Unit *u, Draft *draft, Term type) {
  list_add(&u->scratch, &draft->result_types, type);
}

// These edit nothing. The values are the operands, then the successors' labels.
IR_FUNCTION Term form_of_draft(Unit *u, const Draft *draft);
IR_FUNCTION Span values_of_draft(Unit *u, const Draft *draft);

// Where new ops go. A rule starts with the point just before its op.
IR_FUNCTION void insert_before(Unit *u, Node op);
IR_FUNCTION void insert_after(Unit *u, Node op);
IR_FUNCTION void insert_at_start(Unit *u, Node block);
IR_FUNCTION void insert_at_end(Unit *u, Node block);

// Creates an op with `parts.region_count` empty regions. For constants, see ir/graph/constants.h.
IR_FUNCTION Node create_op(Unit *u, const Draft *draft);

// The same from a form that is already interned. `values` are the operands, then the successors' labels.
IR_FUNCTION Node create_from_form(Unit *u, Term form, Span values);

// An op with one result, no more than one attribute, and up to three operands, of which the unused are NONE.
IR_FUNCTION Value create_value(Unit *u, Opcode opcode, Term type, Term attribute, Value a, Value b, Value c);

// Changes an op in place. It keeps its regions, and its results, whose number and types must stay the same.
IR_FUNCTION void update_op(Unit *u, Node op, const Draft *draft);
IR_FUNCTION void update_from_form(Unit *u, Node op, Term form, Span values);
IR_FUNCTION void set_operand(Unit *u, Node op, uint32_t index, Value value);
IR_FUNCTION void set_attribute(Unit *u, Node op, uint32_t slot, Term value);
IR_FUNCTION void set_successor(Unit *u, Node op, uint32_t index, Node block);

// The op's form with another type for one operand, unless either type is unknown. This edits nothing.
IR_FUNCTION Term form_with_operand_type(Unit *u, Node op, uint32_t index, Term type);

// Redirects every use to a value of the same type.
IR_FUNCTION void replace_value(Unit *u, Value from, Value to);

// Redirects the uses of each result, and erases the op. A result with no uses may get NONE.
IR_FUNCTION void replace_op(Unit *u, Node op, Span values);
IR_FUNCTION void replace_op_with_op(Unit *u, Node op, Node replacement);

// Erases an op, block or region with all inside it. Nothing that stays may use what it defines, once the
// rule is done. Erasing a region of an op leaves the op's form to the caller.
IR_FUNCTION void erase_node(Unit *u, Node node);

// Moves an op, block or region into `parent`, before its child `before`, or to its end if that is NONE.
IR_FUNCTION void move_node(Unit *u, Node node, Node parent, Node before);
IR_FUNCTION void move_children(Unit *u, Node from, Node parent, Node before);

IR_FUNCTION Node create_block(Unit *u, Node region, Node before, Span argument_types);

// Replaces a block's arguments, moves its ops, terminator too, to the insertion point, and erases it.
IR_FUNCTION void inline_block(Unit *u, Node block, Span arguments);

// The same without the terminator, whose operands it gives.
IR_FUNCTION Span inline_body(Unit *u, Node block, Span arguments);

// These change the results of an op or the arguments of a block, and renumber the values of all of them.
IR_FUNCTION void erase_results(Unit *u, Node node, const bool *erased);
IR_FUNCTION void reset_results(Unit *u, Node node, Span types); // Nothing may use the old ones.

// The results of an op or the arguments of a block, in scratch.
IR_FUNCTION Span results_of(Unit *u, Node node);
IR_FUNCTION Span types_of(Unit *u, Span values);

// Of two ops with one form. Only their uses tell the types of an unknown op's results, and those may
// disagree.
IR_INLINE bool have_same_result_types(const Unit *u, Node a, Node b) {
  for (uint32_t i = 0; UNLIKELY(u->flags & UNIT_HAS_UNTYPED_VALUES) && i < result_count(u, a); i++)
    if (!may_be_same_type(u->pool, u->value_type[result(u, a, i)], u->value_type[result(u, b, i)]))
      return false;
  return true;
}
