#include "ir/terms/form_checks.h"

#include "ir/terms/affine_map.h"

#define CHECK_FILE(set) IR_FUNCTION const char *check_##set##_form(Pool *, Arena *, const Form *);
#include "check_files.def"
#undef CHECK_FILE

IR_FUNCTION const char *check_op_form(Pool *pool, Arena *scratch, const Form *form) {
  const char *problem = NULL;
  char initial = *opcode_name((Opcode)form->opcode); // Saves most of the calls.
#define CHECK_FILE(set) \
  if (initial == *#set && !problem) problem = check_##set##_form(pool, scratch, form);
#include "check_files.def"
#undef CHECK_FILE
  return problem;
}

IR_FUNCTION bool may_have_same_shape(const Pool *pool, Term a, Term b) {
  if (!is_shaped(pool, a) && !is_shaped(pool, b)) return true;
  return kind_of(pool, a) == kind_of(pool, b) &&
         scalable_dimensions(pool, a) == scalable_dimensions(pool, b) && shapes_may_match(pool, a, b);
}

IR_FUNCTION bool are_memrefs_of_same_element(const Pool *pool, Term a, Term b) {
  return is_memref(pool, a) && is_memref(pool, b) &&
         may_be_same_type(pool, element_type(pool, a), element_type(pool, b));
}

IR_FUNCTION bool are_index_and_integer(const Pool *pool, Term a, Term b) {
  return a == pool->index_type ? is_integer(pool, b) : b == pool->index_type && is_integer(pool, a);
}

IR_FUNCTION const char *check_dynamic_sizes(const Pool *pool, const Form *form, uint32_t sizes) {
  if (!is_memref(pool, first_result_type(form))) return "must give a memref";
  return dynamic_count(shape_of(pool, first_result_type(form))) == sizes
             ? NULL
             : "needs an operand for each dynamic size";
}

IR_FUNCTION const char *check_memref_copy(Pool *pool, Arena *scratch, const Form *form) {
  const Term *types = form_operand_types(form).at + form->operand_count - 2;
  return are_memrefs_of_same_element(pool, types[0], types[1]) && shapes_may_match(pool, types[0], types[1])
             ? NULL
             : "needs memrefs of the same shape and element type";
}

IR_FUNCTION bool is_array_of_integers(const Pool *pool, Term array, Term type) {
  Span elements = term_children(pool, array);
  for (uint32_t i = 0; i < elements.count; i++)
    if (kind_of(pool, elements.at[i]) != ATTRIBUTE_INTEGER || attribute_type(pool, elements.at[i]) != type)
      return false;
  return kind_of(pool, array) == ATTRIBUTE_ARRAY;
}

IR_FUNCTION const char *check_layout_symbols(const Pool *pool, const Form *form, uint32_t symbols) {
  Term layout = layout_of(pool, first_result_type(form));
  uint32_t needed = kind_of(pool, layout) == ATTRIBUTE_MAP       ? map_symbol_count(pool, layout)
                    : kind_of(pool, layout) == ATTRIBUTE_STRIDED ? dynamic_count(term_integers(pool, layout))
                                                                 : 0;
  bool is_foreign =
      has_opaque_part(pool, layout) || has_opaque_part(pool, memory_space_of(pool, first_result_type(form)));
  return symbols == needed || (is_foreign && !needed) ? NULL
                                                      : "needs an operand for each symbol of its layout";
}

IR_FUNCTION const char *check_visibility(const Pool *pool, Term visibility) {
  Text text = term_text(pool, visibility);
  return !visibility || text_is(text, "public") || text_is(text, "private") || text_is(text, "nested")
             ? NULL
             : "needs a visibility that is public, private or nested";
}

IR_FUNCTION bool has_only_dialect_names(const Pool *pool, Term dictionary) {
  Span entries = term_children(pool, dictionary);
  for (uint32_t i = 0; i < entries.count; i += 2) {
    Text name = term_text(pool, entries.at[i]);
    while (name.length && name.at[name.length - 1] != '.') name.length--;
    if (!name.length) return false;
  }
  return true;
}

IR_LOCAL const char *check_dictionary_list(const Pool *pool, Term list, uint32_t count) {
  Span entries = term_children(pool, list);
  bool fits = !list || (kind_of(pool, list) == ATTRIBUTE_ARRAY && entries.count == count);
  for (uint32_t i = 0; fits && i < entries.count; i++) {
    fits = kind_of(pool, entries.at[i]) == ATTRIBUTE_DICTIONARY;
    if (fits && !has_only_dialect_names(pool, entries.at[i]))
      return "has an attribute of an argument or result whose name lacks a dialect prefix";
  }
  return fits ? NULL
              : "needs a dictionary for each argument in 'arg_attrs', and for each result in 'res_attrs'";
}

IR_FUNCTION const char *check_function_slots(const Pool *pool, const Form *form) {
  Term type = form_attribute(form, FUNCTION_TYPE);
  if (kind_of(pool, type) != TYPE_FUNCTION) return "needs a function type";
  const char *problem = check_dictionary_list(pool, form_attribute(form, FUNCTION_ARGUMENT_ATTRIBUTES),
                                              function_inputs(pool, type).count);
  return problem ? problem
                 : check_dictionary_list(pool, form_attribute(form, FUNCTION_RESULT_ATTRIBUTES),
                                         function_results(pool, type).count);
}

IR_FUNCTION bool has_gaps_in_rows(const Pool *pool, Arena *scratch, Term memref) {
  StridedLayout layout;
  return layout_of(pool, memref) && strided_layout(pool, scratch, memref, &layout) && layout.strides.count &&
         layout.strides.at[layout.strides.count - 1] != 1;
}
