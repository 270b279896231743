#include "host/dialects/syntax/func.h"

static void parse_attributed_type(Reader *r, TypedList *list) {
  list_add(&r->scratch, &list->types, parse_type(r));
  Term dictionary = *r->at == '{' ? parse_dictionary(r) : NONE;
  list_add(&r->scratch, &list->dictionaries, dictionary);
  list->has_attributes |= term_children(r->pool, dictionary).count > 0;
}

Term attributes_of_list(Reader *r, const TypedList *list) {
  if (!list->has_attributes) return NONE;
  for (uint32_t i = 0; i < list->dictionaries.count; i++)
    if (!list->dictionaries.at[i]) list->dictionaries.at[i] = intern_leaf(r->pool, ATTRIBUTE_DICTIONARY, 0);
  return array_attribute(r->pool, list_span(list->dictionaries));
}

void parse_typed_lists(Reader *r, Arguments *arguments, TypedList *inputs, TypedList *results,
                       bool *is_variadic) {
  for (bool more = begin_list(r, '(', ')'); more; more = continue_list(r, ')')) {
    if (is_variadic && (*is_variadic = !strncmp(r->at, "...", 3))) {
      advance_to(r, r->at + 3);
      expect(r, ')');
      break;
    }
    if (arguments && (inputs->types.count ? arguments->names.count : *r->at == '%')) {
      list_add(&r->scratch, &arguments->names, parse_value_name(r));
      expect(r, ':');
    }
    parse_attributed_type(r, inputs);
    parse_optional_location(r);
  }
  if (arguments && arguments->names.count)
    arguments->types = list_copy(&r->scratch, list_span(inputs->types));
  if (!accept_arrow(r)) return;
  if (*r->at != '(')
    list_add(&r->scratch, &results->types, parse_type(r));
  else
    for (bool more = begin_list(r, '(', ')'); more; more = continue_list(r, ')'))
      parse_attributed_type(r, results);
}

void parse_function_signature(Reader *r, OpState *op, Arguments *arguments) {
  TypedList inputs = {0}, results = {0};
  parse_slot(r, op, FUNCTION_NAME);
  parse_typed_lists(r, arguments, &inputs, &results, NULL);
  op->parts.attributes[FUNCTION_TYPE] =
      function_type(r->pool, &r->scratch, list_span(inputs.types), list_span(results.types));
  op->parts.attributes[FUNCTION_ARGUMENT_ATTRIBUTES] = attributes_of_list(r, &inputs);
  op->parts.attributes[FUNCTION_RESULT_ATTRIBUTES] = attributes_of_list(r, &results);
}

void print_attributed_types(Printer *p, Span types, Term dictionaries, bool with_names) {
  for (uint32_t i = 0; i < types.count; i++) {
    print_comma(p, i);
    if (with_names) {
      print_argument(p, i);
      print(p, ": ");
    }
    print_type(p, types.at[i]);
    Term dictionary = term_child(p->pool, dictionaries, i);
    if (term_children(p->pool, dictionary).count) {
      print(p, " ");
      print_attribute(p, dictionary);
    }
    if (with_names) print_argument_location(p, entry_block(p->unit, p->node, 0), i);
  }
}

void print_attributed_results(Printer *p, Span types, Term dictionaries) {
  print(p, " -> ");
  if (!dictionaries) {
    print_result_types(p, types);
    return;
  }
  print(p, "(");
  print_attributed_types(p, types, dictionaries, false);
  print(p, ")");
}

void print_function_signature(Printer *p) {
  Term type = slot_value(p, FUNCTION_TYPE);
  print_slot(p, FUNCTION_NAME);
  print(p, "(");
  print_attributed_types(p, function_inputs(p->pool, type), slot_value(p, FUNCTION_ARGUMENT_ATTRIBUTES),
                         entry_block(p->unit, p->node, 0));
  print(p, ")");
  Span results = function_results(p->pool, type);
  if (results.count) print_attributed_results(p, results, slot_value(p, FUNCTION_RESULT_ATTRIBUTES));
}

void parse_function_body(Reader *r, OpState *op, const Arguments *arguments) {
  parse_keyword_attributes(r, op);
  bool has_body = *r->at == '{' && r->at[1] != '-';
  Node body = has_body ? parse_region(r, op, arguments) : add_region(r, op, false);
  if (has_body && !op->is_trial && !r->builder->unit.first_child[body]) fail_op(r, op, "has an empty body");
}

void print_function_body(Printer *p) {
  print_attributes_except(p, p->signature->spelled_slots, true);
  Node entry = entry_block(p->unit, p->node, 0);
  if (!entry) return;
  print(p, " ");
  // The body of an imported function may lack its terminator. With no arguments, only a label shows its
  // block.
  print_region(p, 0, result_count(p->unit, entry) ? 0 : PRINT_EMPTY_ENTRY);
}

static void parse_function(Reader *r, OpState *op, const uint8_t *arguments) {
  Text word = peek_word(r);
  if (text_is(word, "private") || text_is(word, "public") || text_is(word, "nested"))
    op->parts.attributes[FUNCTION_VISIBILITY] = string_attribute(r->pool, parse_word(r));
  Arguments inputs = {0};
  parse_function_signature(r, op, &inputs);
  parse_function_body(r, op, &inputs);
}

static void print_function(Printer *p, const uint8_t *arguments) {
  print(p, " ");
  if (slot_value(p, FUNCTION_VISIBILITY)) {
    print_text(p, term_text(p->pool, slot_value(p, FUNCTION_VISIBILITY)));
    print(p, " ");
  }
  print_function_signature(p);
  print_function_body(p);
}

const char *check_function_body(Unit *u, Node op, Opcode returner) {
  Term type = attribute(u, op, FUNCTION_TYPE);
  Node entry = entry_block(u, op, 0);
  Span inputs = function_inputs(u->pool, type), arguments = result_types(u, entry);
  if (returner != OP_FUNC_RETURN) arguments.count = MINIMUM(arguments.count, inputs.count);
  if (entry && !may_be_same_types(u->pool, inputs, arguments))
    return "has an entry block whose arguments do not match its type";
  for (Node block = entry; block; block = u->next[block])
    if (opcode_of(u, last_op_of(u, block)) == returner &&
        !ends_with_types(u, block, 0, function_results(u->pool, type)))
      return "returns values that do not match its result types";
  return NULL;
}

static const char *check_func(Unit *u, Node op) {
  Term visibility = attribute(u, op, FUNCTION_VISIBILITY);
  if (!entry_block(u, op, 0) && (!visibility || text_is(term_text(u->pool, visibility), "public")))
    return "has no body, so it must be declared 'private'";
  return check_function_body(u, op, OP_FUNC_RETURN);
}

// Custom syntax spells only the type of the callee.
static void complete_indirect_call(Reader *r, OpState *op) {
  enum { CALLEE, OPERANDS, RESULTS };
  Term type = op->groups[CALLEE].types.at[0];
  if (kind_of(r->pool, type) != TYPE_FUNCTION) fail_op(r, op, "needs a callee of function type");
  if (op->is_generic) return;
  op->groups[OPERANDS].types = list_copy(&r->scratch, function_inputs(r->pool, type));
  op->groups[RESULTS].types = list_copy(&r->scratch, function_results(r->pool, type));
}

static const OpHooks hooks[] = {
    {OP_FUNC_RETURN, .parents = (const Opcode[]){OP_FUNC_FUNC, OP_ABSENT}},
    {OP_FUNC_CALL_INDIRECT, .complete = complete_indirect_call},
    {OP_FUNC_FUNC, .check_regions = check_func, .default_dialect = "func"},
    {0},
};

static const Directive directives[] = {
    {"function", parse_function, print_function},
    {0},
};

const DialectSyntax func_syntax = {.hooks = hooks, .directives = directives};
