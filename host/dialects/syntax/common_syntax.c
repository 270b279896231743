// Directives and checks that many dialects use.
#include "host/dialects/syntax/syntax.h"

void parse_mixed_list(Reader *r, OpState *op, uint32_t group, uint32_t slot, char open, char close) {
  IntegerList values = {0};
  for (bool more = begin_list(r, open, close); more; more = continue_list(r, close)) {
    bool is_operand = *r->at == '%';
    if (is_operand) parse_operand(r, op, group);
    integers_add(&r->scratch, &values, is_operand ? DYNAMIC : parse_integer(r));
  }
  op->parts.attributes[slot] = integers_attribute(r->pool, r->pool->i64_type, integers_of(values));
}

void print_mixed_list(Printer *p, uint32_t group, uint32_t slot, const char *open, const char *close) {
  Integers values = term_integers(p->pool, slot_value(p, slot));
  uint32_t next = segment_of(p, group).first;
  print(p, open);
  for (uint32_t i = 0; i < values.count; i++) {
    print_comma(p, i);
    values.at[i] == DYNAMIC ? print_operand(p, next++) : print_integer(p, values.at[i]);
  }
  print(p, close);
}

void parse_arrow_types(Reader *r, OpState *op, uint32_t group) {
  if (accept_arrow(r)) parse_result_types(r, &op->groups[group].types);
}

void print_arrow_types(Printer *p, uint32_t group) {
  Span types = types_of_group(p, group);
  if (!types.count) return;
  print(p, " -> (");
  print_types(p, types);
  print(p, ")");
}

const char *check_module_body(Unit *u, Node op) {
  Node body = entry_block(u, op, 0);
  return u->next[body] || result_count(u, body) ? "expects one block, without arguments" : NULL;
}

static void parse_mixed(Reader *r, OpState *op, const uint8_t *arguments) {
  parse_mixed_list(r, op, arguments[0], arguments[1], '[', ']');
}
static void print_mixed(Printer *p, const uint8_t *arguments) {
  print_mixed_list(p, arguments[0], arguments[1], "[", "]");
}

static void parse_arrow(Reader *r, OpState *op, const uint8_t *arguments) {
  parse_arrow_types(r, op, arguments[0]);
}
static void print_arrow(Printer *p, const uint8_t *arguments) { print_arrow_types(p, arguments[0]); }

static void parse_functional(Reader *r, OpState *op, const uint8_t *arguments) {
  parse_functional_type(r, op);
}
static void print_functional(Printer *p, const uint8_t *arguments) {
  print_function_type(p, form_operand_types(p->form), form_result_types(p->form));
}

static void parse_else(Reader *r, OpState *op, const uint8_t *arguments) {
  accept_keyword(r, "else") ? parse_region(r, op, NULL) : add_region(r, op, false);
}
static void print_else(Printer *p, const uint8_t *arguments) {
  if (!entry_block(p->unit, p->node, 1)) return;
  print(p, " else ");
  print_region(p, 1, 0);
}

static void parse_round_mixed(Reader *r, OpState *op, const uint8_t *arguments) {
  parse_mixed_list(r, op, arguments[0], arguments[1], '(', ')');
}
static void print_round_mixed(Printer *p, const uint8_t *arguments) {
  print_mixed_list(p, arguments[0], arguments[1], "(", ")");
}

static void parse_operand_list(Reader *r, OpState *op, const uint8_t *arguments) {
  parse_all_operands(r, op);
}
static void print_operand_list(Printer *p, const uint8_t *arguments) {
  print_operands(p, (Segment){0, p->form->operand_count});
}

static void parse_input_types(Reader *r, OpState *op, const uint8_t *arguments) {
  parse_operand_types(r, op);
}
static void print_input_types(Printer *p, const uint8_t *arguments) {
  print_types(p, form_operand_types(p->form));
}

static void parse_returned(Reader *r, OpState *op, const uint8_t *arguments) {
  parse_result_types(r, &op->groups[arguments[0]].types);
}
static void print_returned(Printer *p, const uint8_t *arguments) {
  print_result_types(p, types_of_group(p, arguments[0]));
}

static void parse_one_type(Reader *r, OpState *op, const uint8_t *arguments) {
  if (*r->at == '(') {
    parse_functional_type(r, op);
    return;
  }
  Term type = parse_type(r);
  for (uint32_t group = 0; group < op->signature->group_count; group++) {
    uint32_t count = group < op->signature->operand_groups ? op->groups[group].names.count : 1;
    while (count--) add_type(r, op, group, type);
  }
}
static void print_one_type(Printer *p, const uint8_t *arguments) {
  Span types = span(form_result_types(p->form).at, p->form->result_count + p->form->operand_count);
  bool is_same = p->form->result_count == p->signature->group_count - p->signature->operand_groups &&
                 types.count && kind_of(p->pool, *types.at) != TYPE_FUNCTION;
  for (uint32_t i = 1; i < types.count; i++) is_same &= types.at[i] == *types.at;
  is_same ? print_type(p, *types.at) : print_functional(p, arguments);
}

// docs/dialects.md describes those that have parameters.
static const Directive directives[] = {
    {"mixed", parse_mixed, print_mixed, "vi"},
    {"round_mixed", parse_round_mixed, print_round_mixed, "vi"},
    {"operands", parse_operand_list, print_operand_list, "*"},
    {"operand_types", parse_input_types, print_input_types, ""},
    {"returned", parse_returned, print_returned, "g"},
    {"arrow_types", parse_arrow, print_arrow, "g"},
    {"functional", parse_functional, print_functional, ""},
    {"one_type", parse_one_type, print_one_type, ""},
    {"else", parse_else, print_else}, // else {...}, unless the second region is empty
    {0},
};

const DialectSyntax common_syntax = {.directives = directives};
