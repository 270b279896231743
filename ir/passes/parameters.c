#include "ir/passes/parameters.h"

#include "ir/passes/pipeline.h"

IR_FUNCTION Term array_without(Pool *pool, Arena *scratch, Term array, const bool *marked) {
  List kept = ZEROED;
  for (uint32_t i = 0; i < term_children(pool, array).count; i++)
    if (!marked[i]) list_add(scratch, &kept, term_child(pool, array, i));
  return array_attribute(pool, list_span(kept));
}

// The constants go after those that lead the body, so that one which is there already keeps its place. Then
// two candidates that do not differ in meaning are also the same word for word.
IR_FUNCTION void bind_parameters(Run *run) {
  if (!run->candidate) return;
  Unit *u = run->unit;
  Span binding = term_children(u->pool, run->candidate);
  Node entry = entry_block(u, ROOT, 0), first = first_child_of(u, entry);
  bool *is_parameter = NEW_ZEROED(&u->scratch, bool, result_count(u, entry));
  while (has_trait(u, first, CONSTANT)) first = next_of(u, first);
  first ? insert_before(u, first) : insert_at_end(u, entry);
  for (uint32_t i = BINDING_ARGUMENTS; i < binding.count; i += 2) {
    uint32_t argument = (uint32_t)integer_value(u->pool, binding.at[i]);
    is_parameter[argument] = true;
    if (!is_used(u, result(u, entry, argument))) continue; // So that its value leaves no trace at all.
    Node constant = create_from_form(u, binding.at[i + 1], span(NULL, 0));
    replace_value(u, result(u, entry, argument), result(u, constant, 0));
  }
  if (u->location && term_children(u->pool, u->location[entry]).count == result_count(u, entry))
    u->location[entry] = array_without(u->pool, &u->scratch, u->location[entry], is_parameter);
  erase_results(u, entry, is_parameter);
  u->form[ROOT] = binding.at[BINDING_BOUND_FORM];
  run->changed = true;
}
