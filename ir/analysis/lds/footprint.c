#include "ir/analysis/lds/footprint.h"

#include "ir/analysis/lds/accesses.h"
#include "ir/analysis/op_kinds.h"
#include "ir/terms/memref_types.h"

typedef struct {
  Unit *unit;
  Footprint found;
  List own, launched; // Entries.
  Node launch;        // That the op in hand is in.
  Formulas formulas;  // Begun when the first size needs them.
  Formula first_argument;
  uint32_t argument_count;
  IntegerList size; // Under construction.
} FootprintSearch;

// Sizes.

IR_LOCAL void add_size_pair(FootprintSearch *s, SizeKind kind, int64_t number) {
  integers_add(&s->unit->scratch, &s->size, kind);
  integers_add(&s->unit->scratch, &s->size, number);
}

IR_LOCAL Formula formula_over_arguments(FootprintSearch *s, Value value) {
  Unit *u = s->unit;
  if (!s->formulas.unit) {
    begin_formulas(&s->formulas, u, 1);
    s->first_argument = s->formulas.count;
    s->argument_count = result_count(u, entry_block(u, ROOT, 0));
    for (uint32_t i = 0; i < s->argument_count; i++)
      add_free_variable(&s->formulas, result(u, entry_block(u, ROOT, 0), i));
  }
  return formula_of(&s->formulas, value);
}

IR_LOCAL void add_value_to_size(FootprintSearch *s, Value value) {
  List pending = ZEROED;
  for (list_add(&s->unit->scratch, &pending, formula_over_arguments(s, value));
       pending.count && s->size.count <= 2 * MOST_SIZE_PAIRS;) {
    Formula formula = pending.at[--pending.count];
    Step step = s->formulas.steps[formula];
    if (step.kind == STEP_CONSTANT) {
      add_size_pair(s, SIZE_CONSTANT, step.value);
    } else if (formula - s->first_argument < s->argument_count) {
      add_size_pair(s, SIZE_ARGUMENT, formula - s->first_argument);
    } else if (step.kind == STEP_BINARY) {
      add_size_pair(s, SIZE_OPERATION, step.detail);
      list_add(&s->unit->scratch, &pending, step.b);
      list_add(&s->unit->scratch, &pending, step.a);
    } else if (step.kind == STEP_RESIZE) {
      list_add(&s->unit->scratch, &pending, step.a);
    } else {
      add_size_pair(s, SIZE_UNKNOWN, 0);
    }
  }
}

// `sizes` are those of the type's dynamic dimensions.
IR_LOCAL void add_memref_to_size(FootprintSearch *s, Term type, Span sizes) {
  Pool *pool = s->unit->pool;
  uint64_t bytes = static_memref_bytes(pool, type);
  if (bytes || has_empty_dimension(pool, type)) {
    add_size_pair(s, SIZE_CONSTANT, (int64_t)bytes);
    return;
  }
  int64_t bits = memref_element_bits(pool, type);
  Integers shape = shape_of(pool, type);
  for (uint32_t i = 0; i < shape.count; i++)
    if (shape.at[i] != DYNAMIC) bits = static_product(bits, shape.at[i]);
  if (bits <= 0 || !sizes.count || !has_identity_layout(pool, type)) {
    add_size_pair(s, SIZE_UNKNOWN, 0);
    return;
  }
  add_size_pair(s, SIZE_OPERATION, INTEGER_CEIL_DIVIDE_SIGNED);
  for (uint32_t i = 0; i < sizes.count; i++) {
    add_size_pair(s, SIZE_OPERATION, INTEGER_MULTIPLY);
    add_value_to_size(s, sizes.at[i]);
  }
  add_size_pair(s, SIZE_CONSTANT, bits);
  add_size_pair(s, SIZE_CONSTANT, 8);
}

IR_LOCAL Term finish_size(FootprintSearch *s) {
  if (s->size.count > 2 * MOST_SIZE_PAIRS) {
    s->size.count = 0;
    add_size_pair(s, SIZE_UNKNOWN, 0);
  }
  Term size = integers_attribute(s->unit->pool, s->unit->pool->i64_type, integers_of(s->size));
  s->size.count = 0;
  return size;
}

// Entries.

IR_LOCAL void add_long_entry(FootprintSearch *s, FootprintKind kind, Term first, Span rest) {
  Unit *u = s->unit;
  List parts = ZEROED;
  list_add(&u->scratch, &parts, i64_attribute(u->pool, kind));
  list_add(&u->scratch, &parts, first);
  list_extend(&u->scratch, &parts, rest);
  list_add(&u->scratch, s->launch ? &s->launched : &s->own, array_attribute(u->pool, list_span(parts)));
}

IR_LOCAL void add_footprint_entry(FootprintSearch *s, FootprintKind kind, Term first) {
  add_long_entry(s, kind, first, span(NULL, 0));
}

IR_LOCAL void add_buffer_entry(FootprintSearch *s, Term type, Span sizes) {
  uint64_t bytes = s->launch ? 0 : static_memref_bytes(s->unit->pool, type);
  s->found.static_bytes = MINIMUM(s->found.static_bytes + bytes, (uint64_t)INT64_MAX);
  if (bytes) return;
  add_memref_to_size(s, type, sizes);
  add_footprint_entry(s, FOOTPRINT_BUFFER, finish_size(s));
}

IR_LOCAL void add_attribution_entries(FootprintSearch *s, Node op) {
  Segment arguments = workgroup_attributions(s->unit, op);
  for (uint32_t i = 0; i < arguments.count; i++)
    add_buffer_entry(s, result_type(s->unit, entry_block(s->unit, op, 0), arguments.first + i),
                     span(NULL, 0));
}

IR_LOCAL void add_call_entry(FootprintSearch *s, Term callee, Span arguments) {
  Unit *u = s->unit;
  List sizes = ZEROED;
  for (uint32_t i = 0; i < arguments.count; i++) {
    Term type = type_of(u, arguments.at[i]);
    bool is_size = type == u->pool->index_type || is_integer(u->pool, type);
    if (is_size) add_value_to_size(s, arguments.at[i]);
    list_add(&u->scratch, &sizes, is_size ? finish_size(s) : NONE);
  }
  add_long_entry(s, FOOTPRINT_CALL, callee, list_span(sizes));
}

IR_LOCAL void add_launch_entries(FootprintSearch *s, Node op) {
  Span given = operand_group(s->unit, op, LAUNCH_SHARED_MEMORY);
  s->launch = op;
  add_footprint_entry(s, FOOTPRINT_LAUNCH, NONE);
  if (given.count) {
    add_value_to_size(s, given.at[0]);
    add_footprint_entry(s, FOOTPRINT_DYNAMIC_GIVEN, finish_size(s));
  }
  if (opcode_of(s->unit, op) == OP_GPU_LAUNCH)
    add_attribution_entries(s, op);
  else
    add_call_entry(s, callee_of(s->unit, op), operand_group(s->unit, op, LAUNCH_ARGUMENTS));
}

IR_LOCAL void add_dynamic_memory_entries(FootprintSearch *s, Node op) {
  Unit *u = s->unit;
  FOR_USES (u, use, result(u, op, 0)) {
    Node view = user_of(u, use);
    if (opcode_of(u, view) == OP_MEMREF_VIEW) {
      add_size_pair(s, SIZE_OPERATION, INTEGER_ADD);
      add_value_to_size(s, operand(u, view, VIEW_SHIFT));
      add_memref_to_size(s, result_type(u, view, 0), span_from(operands_of(u, view), VIEW_SIZES));
    } else {
      add_size_pair(s, SIZE_UNKNOWN, 0);
    }
    add_footprint_entry(s, FOOTPRINT_DYNAMIC_NEEDED, finish_size(s));
  }
}

// Ops that are known only by their text, or by a row that says nothing of memory.

// The types of an op in custom syntax are in its spelling, or children of that.
IR_LOCAL bool spells_text(const Pool *pool, Term term, const char *part) {
  for (uint32_t i = 0; i < term_children(pool, term).count; i++)
    if (has_substring(term_text(pool, term_child(pool, term, i)), part)) return true;
  return has_substring(term_text(pool, term), part);
}

// Triton's compiler decides late what goes through LDS, such as the operands of a product or a reduction.
IR_LOCAL bool hides_footprint(Unit *u, Node op) {
  Text name = name_of_op(u, op);
  if (has_prefix(name, "tt.") || has_prefix(name, "ttg.") || has_prefix(name, "ttng.")) return true;
  Term spelling = form_of(u, op)->spelling, type = result_count(u, op) ? type_of(u, result(u, op, 0)) : NONE;
  if (text_is(name, "llvm.mlir.addressof") || text_is(name, "llvm.alloca"))
    return spells_text(u->pool, spelling ? spelling : type, "ptr<3>");
  if (has_prefix(name, "nvgpu.mbarrier.create")) return true;
  for (uint32_t i = 0; i < operand_count(u, op); i++)
    if (is_workgroup_memref(u->pool, type_of(u, operand(u, op, i)))) return false;
  if (is_workgroup_memref(u->pool, type)) return !first_child_of(u, op) && !callee_of(u, op);
  return has_substring(name, "alloc") && !is_memref(u->pool, type) &&
         (has_substring(name, "shared") || has_substring(name, "lds") || has_substring(name, "smem") ||
          spells_text(u->pool, spelling ? spelling : type, "shared") ||
          spells_text(u->pool, spelling ? spelling : type, "workgroup"));
}

// Any op that names a function may call it.
IR_LOCAL void add_mention_entries(FootprintSearch *s, Node op) {
  const Pool *pool = s->unit->pool;
  FormParts parts = parts_of_form(pool, s->unit->form[op]);
  if (has_substring(term_text(pool, parts.spelling), "@"))
    add_footprint_entry(s, FOOTPRINT_CALL, parts.spelling);
  for (uint32_t slot = 0; slot <= MAX_ATTRIBUTE_SLOTS; slot++) {
    Term term = slot < MAX_ATTRIBUTE_SLOTS ? parts.attributes[slot] : parts.extra;
    if (kind_of(pool, term) == ATTRIBUTE_SYMBOL) add_footprint_entry(s, FOOTPRINT_CALL, term);
    for (uint32_t i = 1; kind_of(pool, term) == ATTRIBUTE_DICTIONARY && term_child(pool, term, i); i += 2)
      if (kind_of(pool, term_child(pool, term, i)) == ATTRIBUTE_SYMBOL)
        add_footprint_entry(s, FOOTPRINT_CALL, term_child(pool, term, i));
  }
}

IR_LOCAL void add_entries_of_op(FootprintSearch *s, Node op) {
  Unit *u = s->unit;
  Term type = result_count(u, op) ? result_type(u, op, 0) : NONE;
  bool is_lds = is_workgroup_memref(u->pool, type);
  switch (opcode_of(u, op)) {
  case OP_UNIT: return;
  case OP_MEMREF_ALLOC:
  case OP_MEMREF_ALLOCA:
    if (is_lds) add_buffer_entry(s, type, operand_group(u, op, ALLOCATION_SIZES));
    return;
  case OP_GPU_ALLOC:
    if (is_lds) add_buffer_entry(s, type, operand_group(u, op, GPU_ALLOCATION_SIZES));
    return;
  case OP_MEMREF_GET_GLOBAL:
    if (is_lds) add_footprint_entry(s, FOOTPRINT_GLOBAL, u->form[op]);
    return;
  case OP_GPU_DYNAMIC_SHARED_MEMORY: add_dynamic_memory_entries(s, op); return;
  case OP_GPU_LAUNCH:
  case OP_GPU_LAUNCH_FUNC: add_launch_entries(s, op); return;
  case OP_FUNC_CALL: add_call_entry(s, callee_of(u, op), operands_of(u, op)); return;
  case OP_UB_POISON: return;
  default:
    s->found.is_hidden = s->found.is_hidden || hides_footprint(u, op);
    if (has_trait(u, op, WRITES | CONSTANT)) add_mention_entries(s, op);
  }
}

IR_FUNCTION Footprint find_footprint(Unit *u, Span ops) {
  FootprintSearch search = ZEROED;
  search.unit = u;
  if (opcode_of(u, ROOT) == OP_GPU_FUNC) add_attribution_entries(&search, ROOT);
  for (uint32_t i = 0; i < ops.count; i++) {
    if (search.launch && !is_inside(u, ops.at[i], search.launch)) search.launch = NONE;
    add_entries_of_op(&search, ops.at[i]);
  }
  list_extend(&u->scratch, &search.own, list_span(search.launched));
  if (search.own.count) search.found.entries = array_attribute(u->pool, list_span(search.own));
  return search.found;
}
