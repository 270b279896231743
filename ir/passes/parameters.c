#include "ir/passes/parameters.h"

#include "ir/passes/pipeline.h"

IR_FUNCTION Term array_without(Pool *pool, Arena *scratch, Term array, const bool *marked) {
  List kept = ZEROED;
  for (uint32_t i = 0; i < term_children(pool, array).count; i++)
    if (!marked[i]) list_add(scratch, &kept, term_child(pool, array, i));
  return array_attribute(pool, list_span(kept));
}

IR_LOCAL Term parameter_constant(Unit *u, Term column, uint32_t candidate, Term type) {
  Integers numbers = term_integers(u->pool, column);
  int64_t value = numbers.at[1 + candidate / (uint32_t)numbers.at[0] % (numbers.count - 1)], words[2];
  if (!is_float(u->pool, type)) return integer_attribute(u->pool, &u->scratch, type, value);
  store_float_words(u->pool, type, encode_parameter(float_format_of(u->pool, type), value).bits, words);
  return scalar_attribute(u->pool, type, words);
}

// The constants lead the body, in the order of the arguments.
IR_LOCAL void apply_binding(Unit *u, Span binding, uint32_t candidate) {
  Node entry = entry_block(u, ROOT, 0);
  bool *is_parameter = NEW_ZEROED(&u->scratch, bool, result_count(u, entry));
  insert_at_start(u, entry);
  for (uint32_t i = BINDING_ARGUMENTS; i < binding.count; i += 2) {
    uint32_t argument = (uint32_t)integer_value(u->pool, binding.at[i]);
    is_parameter[argument] = true;
    Term type = result_type(u, entry, argument),
         value = parameter_constant(u, binding.at[i + 1], candidate, type);
    Node constant = create_from_form(u, constant_form(u->pool, value, type), span(NULL, 0));
    replace_value(u, result(u, entry, argument), result(u, constant, 0));
  }
  if (u->location && term_children(u->pool, u->location[entry]).count == result_count(u, entry))
    u->location[entry] = array_without(u->pool, &u->scratch, u->location[entry], is_parameter);
  erase_results(u, entry, is_parameter);
  u->form[ROOT] = binding.at[BINDING_BOUND_FORM];
}

IR_FUNCTION void bind_parameters(Run *run) {
  Unit *u = run->unit;
  Span table = term_children(u->pool, (Term)run->pass->options[PARAMETER_TABLE]);
  for (uint32_t i = 0; i < table.count && !run->changed; i++) {
    Span binding = term_children(u->pool, table.at[i]);
    run->changed = binding.at[BINDING_FORM] == u->form[ROOT];
    if (run->changed) apply_binding(u, binding, run->candidate);
  }
}
