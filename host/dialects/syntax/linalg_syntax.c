// The structured ops. Where custom syntax leaves out a body that follows from the op's name, so does the
// graph: the region stays empty.
#include "host/dialects/syntax/syntax.h"
#include "host/text/print/value_names.h"
#include "ir/graph/slots/linalg.h"

static void parse_typed_group(Reader *r, OpState *op, const char *keyword, uint32_t group) {
  if (!accept_keyword(r, keyword)) return;
  expect(r, '(');
  parse_operands(r, op, group);
  expect(r, ':');
  parse_group_types(r, op, group);
  expect(r, ')');
}

static void parse_ins_and_outs(Reader *r, OpState *op) {
  parse_typed_group(r, op, "ins", STRUCTURED_INPUTS);
  parse_typed_group(r, op, "outs", STRUCTURED_INITS);
}

static void print_ins_and_outs(Printer *p, const uint8_t *unused) {
  for (uint32_t group = STRUCTURED_INPUTS; group <= STRUCTURED_INITS; group++) {
    if (!segment_of(p, group).count) continue;
    print(p, group == STRUCTURED_INPUTS ? " ins(" : " outs(");
    print_group(p, group);
    print(p, " : ");
    print_types(p, types_of_group(p, group));
    print(p, ")");
  }
}

static void print_structured_results(Printer *p) {
  if (!p->form->result_count) return;
  print(p, " -> ");
  print_result_types(p, form_result_types(p->form));
}

static void parse_implicit_body(Reader *r, OpState *op, const uint8_t *unused) {
  add_region(r, op, false);
  op->parts.style |= STYLE_IMPLICIT_BODY;
}

static void print_nothing(Printer *p, const uint8_t *unused) {}

static void parse_named_operands(Reader *r, OpState *op, const uint8_t *unused) {
  parse_ins_and_outs(r, op);
  parse_optional_attributes(r, op);
  parse_arrow_types(r, op, STRUCTURED_RESULTS);
  parse_implicit_body(r, op, NULL);
}

static void print_named_operands(Printer *p, const uint8_t *unused) {
  print_ins_and_outs(p, NULL);
  print_structured_results(p);
}

static void parse_tied_operands(Reader *r, OpState *op, const uint8_t *unused) {
  parse_optional_attributes(r, op);
  parse_ins_and_outs(r, op);
  List inits = op->groups[STRUCTURED_INITS].types;
  if (op->parts.opcode == OP_LINALG_REDUCE && op->groups[STRUCTURED_INPUTS].types.count != inits.count)
    fail_op(r, op, "needs an init for each input");
  for (uint32_t i = 0; i < inits.count; i++)
    if (is_tensor(r->pool, inits.at[i])) add_type(r, op, STRUCTURED_RESULTS, inits.at[i]);
}

// Custom syntax spells an iterator type as a string, and generic syntax as an attribute.
static const char *const iterator_names[] = {"parallel", "reduction"};
static const char *const iterator_attributes[] = {"#linalg.iterator_type<parallel>",
                                                  "#linalg.iterator_type<reduction>"};

static Term iterator_attribute(Pool *pool, Term iterator) {
  for (size_t i = 0; i < COUNT_OF(iterator_names); i++)
    if (kind_of(pool, iterator) == ATTRIBUTE_STRING && text_is(term_text(pool, iterator), iterator_names[i]))
      return intern(pool, ATTRIBUTE_OPAQUE, 0, span(NULL, 0), iterator_attributes[i],
                    strlen(iterator_attributes[i]));
  return iterator;
}

static void print_iterator(Printer *p, Term iterator) {
  for (size_t i = 0; i < COUNT_OF(iterator_names); i++)
    if (text_is(term_text(p->pool, iterator), iterator_attributes[i])) {
      print_string(p, text_of(iterator_names[i]));
      return;
    }
  print_attribute(p, iterator);
}

static void parse_generic(Reader *r, OpState *op, const uint8_t *unused) {
  Term leading = parse_attribute(r);
  if (kind_of(r->pool, leading) != ATTRIBUTE_DICTIONARY) fail_op(r, op, "needs a dictionary of attributes");
  list_extend(&r->scratch, &op->entries, term_children(r->pool, leading));
  parse_ins_and_outs(r, op);
  if (accept_keyword(r, "attrs")) {
    expect(r, '=');
    parse_optional_attributes(r, op);
  }
  take_slots(r, op);
  Term *slot = &op->parts.attributes[GENERIC_ITERATORS];
  if (kind_of(r->pool, *slot) == ATTRIBUTE_ARRAY) {
    List iterators = list_copy(&r->scratch, term_children(r->pool, *slot));
    for (uint32_t i = 0; i < iterators.count; i++)
      iterators.at[i] = iterator_attribute(r->pool, iterators.at[i]);
    *slot = array_attribute(r->pool, list_span(iterators));
  }
  *r->at == '{' ? parse_region(r, op, NULL) : add_region(r, op, false);
  parse_arrow_types(r, op, STRUCTURED_RESULTS);
}

static void print_generic_op(Printer *p, const uint8_t *unused) {
  print(p, "{");
  if (slot_value(p, GENERIC_DOC)) {
    print(p, "doc = ");
    print_slot(p, GENERIC_DOC);
    print(p, ", ");
  }
  print(p, "indexing_maps = ");
  print_slot(p, INDEXING_MAPS);
  print(p, ", iterator_types = [");
  Span iterators = term_children(p->pool, slot_value(p, GENERIC_ITERATORS));
  for (uint32_t i = 0; i < iterators.count; i++) {
    print_comma(p, i);
    print_iterator(p, iterators.at[i]);
  }
  print(p, "]");
  if (slot_value(p, GENERIC_LIBRARY_CALL)) {
    print(p, ", library_call = ");
    print_slot(p, GENERIC_LIBRARY_CALL);
  }
  print(p, "}");
  print_ins_and_outs(p, NULL);
  if (p->form->extra) print(p, " attrs = ");
  print_attributes_except(p, ~0U, false);
  print(p, " ");
  print_region(p, 0, PRINT_ENTRY_ARGUMENTS | PRINT_TERMINATOR);
  print_structured_results(p);
}

static bool is_of_dialect(Text name, const char *prefix) { return !strncmp(name.at, prefix, strlen(prefix)); }

// The slot gets the op's name and its attributes. Only these dialects are sure to have no effects.
static void parse_payload(Reader *r, OpState *op, const uint8_t *slots) {
  if (!accept(r, '{')) return;
  Text name = peek_word(r);
  if (!is_of_dialect(name, "arith.") && !is_of_dialect(name, "math.") && !is_of_dialect(name, "complex."))
    fail_expected(r, "an arithmetic op");
  Term parts[] = {string_attribute(r->pool, parse_word(r)), NONE};
  if (*r->at == '{') parts[1] = parse_dictionary(r);
  expect(r, '}');
  op->parts.attributes[slots[0]] = array_attribute(r->pool, span(parts, parts[1] ? 2 : 1));
}

static void print_payload(Printer *p, const uint8_t *slots) {
  Span parts = term_children(p->pool, slot_value(p, slots[0]));
  if (!parts.count) return;
  print(p, " { ");
  print_text(p, term_text(p->pool, parts.at[0]));
  if (parts.count > 1) {
    print(p, " ");
    print_attribute(p, parts.at[1]);
  }
  print(p, " }");
}

static void parse_combiner(Reader *r, OpState *op, const uint8_t *slots) {
  if (op->parts.attributes[slots[0]]) {
    parse_implicit_body(r, op, NULL);
    return;
  }
  Arguments arguments = {0};
  for (bool more = begin_list(r, '(', ')'); more; more = continue_list(r, ')')) {
    uint32_t name = parse_value_name(r);
    expect(r, ':');
    add_argument(r, &arguments, name, parse_type(r));
    parse_optional_location(r);
  }
  parse_region(r, op, &arguments);
}

static void print_combiner(Printer *p, const uint8_t *slots) {
  if (slot_value(p, slots[0])) return;
  Node body = entry_block(p->unit, p->node, 0);
  p->indent += 2;
  print_newline(p);
  NameMark mark = mark_names(p);
  name_entry_arguments(p, body);
  print(p, "(");
  for (uint32_t i = 0; i < result_count(p->unit, body); i++) {
    print_comma(p, i);
    print_text(p, name_text(p, result(p->unit, body, i)));
    print(p, ": ");
    print_type(p, result_type(p->unit, body, i));
    print_argument_location(p, body, i);
  }
  print(p, ") ");
  release_names(p, mark);
  print_region(p, 0, PRINT_TERMINATOR);
  p->indent -= 2;
}

static void parse_yielded(Reader *r, OpState *op, const uint8_t *groups) {
  parse_operands(r, op, groups[0]);
  parse_optional_attributes(r, op);
  if (op->groups[groups[0]].names.count) expect(r, ':');
  parse_group_types(r, op, groups[0]);
}

static void print_yielded(Printer *p, const uint8_t *groups) {
  if (p->form->operand_count) print(p, " ");
  print_group(p, groups[0]);
  print_attributes(p);
  if (p->form->operand_count) print(p, " : ");
  print_types(p, form_operand_types(p->form));
}

static const char *name_body_argument(const Pool *pool, const Form *form, uint32_t index) {
  if (index < structured_input_count(pool, form)) return "in";
  return form->opcode == OP_LINALG_GENERIC ? "out" : "init";
}

static bool are_elements_of(const Pool *pool, Span elements, Span types) {
  for (uint32_t i = 0; i < elements.count; i++) {
    Term element = is_vector(pool, types.at[i]) ? types.at[i] : element_type(pool, types.at[i]);
    if (!may_be_same_type(pool, elements.at[i], element)) return false;
  }
  return true;
}

static const char *check_structured_body(Unit *u, Node op) {
  const Form *form = form_of(u, op);
  if (form->header.detail & STYLE_IMPLICIT_BODY) return NULL;
  Node body = entry_block(u, op, 0);
  if (!body) return "needs a body";
  Span types = form_operand_types(form), arguments = result_types(u, body);
  Span inits = span_from(types, structured_input_count(u->pool, form));
  // Up to LLVM 21, the body of linalg.map has no argument for the init.
  bool lacks_init = form->opcode == OP_LINALG_MAP && arguments.count + 1 == types.count;
  if ((arguments.count != types.count && !lacks_init) || !are_elements_of(u->pool, arguments, types))
    return "needs a body with an argument for an element of each operand";
  Span yielded = form_operand_types(form_of(u, last_op_of(u, body)));
  if (yielded.count != inits.count || !are_elements_of(u->pool, yielded, inits))
    return "must yield an element for each operand in 'outs'";
  if (form->opcode != OP_LINALG_GENERIC) return NULL;
  uint32_t loops = term_children(u->pool, form_attribute(form, GENERIC_ITERATORS)).count;
  FOR_CHILDREN (u, inner, body)
    if (opcode_of(u, inner) == OP_LINALG_INDEX && (uint64_t)integer_slot(u, inner, 0) >= loops)
      return "has a 'linalg.index' of a loop that it lacks";
  return NULL;
}

static const OpHooks hooks[] = {
    {OP_LINALG_GENERIC, .check_regions = check_structured_body, .name_argument = name_body_argument,
     .has_fixed_text = true},
    {OP_LINALG_MAP, .check_regions = check_structured_body, .name_argument = name_body_argument},
    {OP_LINALG_REDUCE, .check_regions = check_structured_body, .name_argument = name_body_argument},
    {OP_LINALG_FILL, .has_fixed_text = true},
    {OP_LINALG_TRANSPOSE, .has_fixed_text = true},
    {0},
};

static const Directive directives[] = {
    {"generic", parse_generic, print_generic_op},
    {"named_operands", parse_named_operands, print_named_operands}, // ins(...) outs(...) -> types
    {"tied_operands", parse_tied_operands, print_ins_and_outs},     // The same, with results like the inits.
    {"implicit_body", parse_implicit_body, print_nothing},
    {"payload", parse_payload, print_payload},    // { arith.addf }
    {"combiner", parse_combiner, print_combiner}, // (%in: f32, %init: f32) {...}, if there is no payload
    {"yielded", parse_yielded, print_yielded},
    {0},
};

const DialectSyntax linalg_syntax = {.hooks = hooks, .directives = directives};
