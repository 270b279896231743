// The ops between tensors and memrefs, and those that free memrefs.
#include "ir/dialects/memref/casts.h"
#include "ir/dialects/tensor/casts.h"
#include "ir/graph/slots/linalg.h"

// to_tensor(to_buffer(t)) -> t, if nothing lies between them that could write the buffer
NATIVE(fold_fresh_buffer) {
  Node buffer = owner_of(u, operand(u, op, 0));
  return to_value(next_of(u, buffer) == op ? operand(u, buffer, 0) : NONE);
}

// to_buffer(tensor.cast(t)) -> memref.cast(to_buffer(t))
NATIVE(move_cast_past_buffer) {
  Value source = operand_behind(u, op, OP_TENSOR_CAST);
  Term from = type_of(u, source), old = result_type(u, op, 0);
  if (!is_ranked(u->pool, from) || !is_memref(u->pool, old)) return no_match();
  Draft draft = draft_of(u, op);
  draft.operands.at[0] = source;
  return to_retyped_op(u, op, &draft, with_memref_shape(u->pool, old, shape_of(u->pool, from)));
}

// Whether the layout of one type surely is that of another, as far as the other states it.
IR_LOCAL bool implies_layout(Unit *u, Term from, Term to) {
  StridedLayout known, stated;
  if (!strided_layout(u->pool, &u->scratch, from, &known) ||
      !strided_layout(u->pool, &u->scratch, to, &stated) ||
      (known.offset == DYNAMIC && stated.offset != DYNAMIC))
    return false;
  for (uint32_t i = 0; i < known.strides.count; i++)
    if (known.strides.at[i] == DYNAMIC && stated.strides.at[i] != DYNAMIC) return false;
  return true;
}

// to_buffer(to_tensor(m)) -> cast(m), or a copy of m if its layout may be another
NATIVE(convert_buffer) {
  Pool *pool = u->pool;
  Value source = operand_behind(u, op, OP_BUFFERIZATION_TO_TENSOR);
  Term from = type_of(u, source), to = result_type(u, op, 0);
  if (!is_memref(pool, from) || !is_memref(pool, to) || (is_ranked(pool, to) && !is_ranked(pool, from)))
    return no_match();
  if (!is_ranked(pool, to) || (can_cast_memref(pool, &u->scratch, from, to) && implies_layout(u, from, to)))
    return to_memref_cast(u, op, source);
  // An allocation in another layout could need symbols.
  if (layout_of(pool, to) && !is_static_memref(pool, &u->scratch, to)) return no_match();
  TAKE_TURN(u);
  Draft allocation = new_draft(OP_MEMREF_ALLOC), copy = new_draft(OP_MEMREF_COPY);
  for (uint32_t i = 0; i < rank_of(pool, to); i++)
    if (shape_of(pool, to).at[i] == DYNAMIC)
      add_operand(u, &allocation,
                  create_value(u, OP_MEMREF_DIM, pool->index_type, NONE, source,
                               create_integer(u, pool->index_type, i), NONE));
  int64_t groups[] = {allocation.operands.count, 0};
  allocation.parts.attributes[SEGMENT_SIZES] = integers_attribute(pool, pool->i32_type, integers(groups, 2));
  add_result(u, &allocation, to);
  Value buffer = result(u, create_op(u, &allocation), 0);
  add_operand(u, &copy, source);
  add_operand(u, &copy, buffer);
  create_op(u, &copy);
  return to_value(buffer);
}

// Bounds the search for writes, so that it cannot become quadratic.
enum { MOST_BUFFER_USES = 1024 };

IR_LOCAL bool only_reads_operand(Unit *u, Node op, uint32_t index) {
  const Form *form = form_of(u, op);
  if (is_structured_op(form->opcode)) return index < structured_input_count(u->pool, form);
  if (form->opcode == OP_MEMREF_COPY) return !index;
  return form->opcode == OP_FUNC_RETURN || !(form->region_count || form->traits & (WRITES | TERMINATOR));
}

// Whether the buffer of a to_buffer, and each view of it, is only read.
PRIMITIVE(bool, is_never_written, Value, buffer) {
  Node maker = defined_by(u, buffer, OP_BUFFERIZATION_TO_BUFFER);
  if (!maker || attribute(u, maker, TO_BUFFER_IS_READ_ONLY)) return maker;
  List views = ZEROED;
  list_add(&u->scratch, &views, buffer);
  for (uint32_t uses = 0; views.count;) {
    Value view = views.at[--views.count];
    FOR_USES (u, use, view) {
      Node user = user_of(u, use);
      if (++uses > MOST_BUFFER_USES || opcode_of(u, user) == OP_MEMREF_EXTRACT_ALIGNED_POINTER ||
          !only_reads_operand(u, user, operand_index(u, use)))
        return false;
      for (uint32_t i = 0; i < result_count(u, user); i++)
        if (is_memref(u->pool, result_type(u, user, i)) ||
            kind_of(u->pool, result_type(u, user, i)) == TYPE_OPAQUE)
          list_add(&u->scratch, &views, result(u, user, i));
    }
  }
  return true;
}

// False if several ops free the memref. Otherwise gives the one that does, or NONE.
IR_LOCAL bool find_deallocation(Unit *u, Value memref, Node *dealloc) {
  FOR_USES (u, use, memref) {
    if (opcode_of(u, user_of(u, use)) != OP_MEMREF_DEALLOC) continue;
    if (*dealloc) return false;
    *dealloc = user_of(u, use);
  }
  return true;
}

// clone(m); dealloc of one of the two -> m. Neither may be written after a clone, so they may share memory.
NATIVE(skip_freed_clone) {
  Value source = operand(u, op, 0), clone = result(u, op, 0);
  Description d = ZEROED;
  Value unused = NONE;
  if (!is_used(u, clone)) return to_values(u, &d, span(&unused, 1));
  Node of_clone = NONE, of_source = NONE, block = parent_of(u, op);
  bool has_same_type = type_of(u, source) == type_of(u, clone);
  if (!(has_same_type || can_cast_memref(u->pool, &u->scratch, type_of(u, source), type_of(u, clone))) ||
      !find_deallocation(u, clone, &of_clone) || !find_deallocation(u, source, &of_source) ||
      (of_clone && of_source && parent_of(u, of_clone) == parent_of(u, of_source)))
    return no_match();
  Node dealloc = of_clone && parent_of(u, of_clone) == block ? of_clone : of_source;
  if (!dealloc || parent_of(u, dealloc) != block) return no_match();
  for (Node between = next_of(u, op); between != dealloc; between = next_of(u, between)) {
    Traits effects = between ? form_of(u, between)->traits & ANY_EFFECT : (Traits)FREES;
    if (effects & FREES && effects != ANY_EFFECT) return no_match();
    if (opcode_of(u, between) == OP_BUFFERIZATION_DEALLOC) return no_match();
  }
  TAKE_TURN(u);
  erase_node(u, dealloc);
  return has_same_type ? to_value(source) : to_memref_cast(u, op, source);
}

IR_INLINE bool is_fresh_allocation(const Unit *u, Value memref) {
  Node maker = defining_op(u, memref);
  return maker && (form_of(u, maker)->traits & ANY_EFFECT) == ALLOCATES;
}

IR_LOCAL uint32_t place_of_value(List values, Value value) {
  uint32_t place = 0;
  while (place < values.count && values.at[place] != value) place++;
  return place;
}

// Frees an allocation in place of its base. Drops each memref that is repeated, never freed, or never used.
NATIVE(simplify_freed_memrefs) {
  uint32_t count = operand_group(u, op, DEALLOC_MEMREFS).count;
  List memrefs = ZEROED, conditions = ZEROED;
  for (uint32_t i = 0; i < count; i++) {
    Value memref = operand(u, op, i), condition = operand(u, op, count + i);
    Node metadata = defined_by(u, memref, OP_MEMREF_EXTRACT_STRIDED_METADATA);
    int64_t is_freed = 1;
    constant_integer(u, condition, &is_freed);
    if (!is_freed || (is_fresh_allocation(u, memref) && has_one_use(u, memref))) continue;
    if (metadata && (is_fresh_allocation(u, operand(u, metadata, 0)) ||
                     defined_by(u, operand(u, metadata, 0), OP_BUFFERIZATION_CLONE)))
      memref = operand(u, metadata, 0);
    uint32_t place = place_of_value(memrefs, memref);
    if (place == memrefs.count) {
      list_add(&u->scratch, &memrefs, memref);
      list_add(&u->scratch, &conditions, condition);
    } else if (conditions.at[place] != condition) {
      TAKE_TURN(u);
      conditions.at[place] =
          create_value(u, OP_ARITH_ORI, u->pool->i1_type, NONE, conditions.at[place], condition, NONE);
    }
  }
  if (same_span(list_span(memrefs), operand_group(u, op, DEALLOC_MEMREFS))) return no_match();
  Draft draft = draft_of(u, op);
  set_draft_group(u, &draft, DEALLOC_MEMREFS, list_span(memrefs));
  set_draft_group(u, &draft, DEALLOC_CONDITIONS, list_span(conditions));
  return to_redrafted_op(u, op, &draft, NULL);
}

NATIVE(merge_retained_memrefs) {
  Span retained = operand_group(u, op, DEALLOC_RETAINED);
  List distinct = ZEROED, values = ZEROED;
  for (uint32_t i = 0; i < retained.count; i++) {
    list_add(&u->scratch, &values, place_of_value(distinct, retained.at[i]));
    if (values.at[i] == distinct.count) list_add(&u->scratch, &distinct, retained.at[i]);
  }
  if (distinct.count == retained.count) return no_match();
  TAKE_TURN(u);
  Draft draft = draft_of(u, op);
  set_draft_group(u, &draft, DEALLOC_RETAINED, list_span(distinct));
  draft.result_types.count = distinct.count;
  draft.parts.extra = NONE;
  Node merged = create_op(u, &draft);
  for (uint32_t i = 0; i < values.count; i++) values.at[i] = result(u, merged, values.at[i]);
  replace_op(u, op, list_span(values));
  return rewritten();
}

NATIVE(erase_empty_dealloc) {
  if (operand_group(u, op, DEALLOC_MEMREFS).count) return no_match();
  Description d = ZEROED;
  List values = ZEROED;
  while (values.count < result_count(u, op))
    list_add(&u->scratch, &values, describe_constant(u, &d, bool_attribute(u->pool, false)));
  return to_values(u, &d, list_span(values));
}
