// Parses an op by the syntax in its row, or in generic syntax.
#include "host/text/read/boundaries.h"
#include "host/text/read/releases.h"

void fail_op(Reader *r, const OpState *op, const char *message) {
  Text name = op->parts.name ? term_text(r->pool, op->parts.name) : text_of(opcode_name(op->parts.opcode));
  fail_at(op->start, "'%.*s' op %s", (int)name.length, name.at, message);
}

uint32_t parse_value_name(Reader *r) {
  if (*r->at != '%') fail_expected(r, "a value, such as '%name'");
  Text name = name_at(r->at);
  const char *end = name.at + name.length;
  advance_to(r, *end == '#' && is_class(end[1], CHAR_DIGIT) ? skip_class(end + 1, CHAR_DIGIT) : end);
  return position_of(r, name.at);
}

// Where an op may end without its operands, a name on a later line may be the result of the next op.
static bool at_optional_operand(Reader *r) {
  return *r->at == '%' && !(has_line_break(r->token_end, r->at) && is_past_op(r, r->at, true) == IS);
}

void parse_operands(Reader *r, OpState *op, uint32_t group) {
  for (bool more = at_optional_operand(r); more;
       more = *r->at == ',' && *skip_space(r->at + 1) == '%' && accept(r, ','))
    parse_operand(r, op, group);
}

void parse_bracketed_operands(Reader *r, OpState *op, uint32_t group, char open, char close) {
  for (bool more = begin_list(r, open, close); more; more = continue_list(r, close))
    parse_operand(r, op, group);
}

void parse_group_types(Reader *r, OpState *op, uint32_t group) {
  Arity arity = op->signature->groups[group].arity;
  GroupState *state = &op->groups[group];
  if (group < op->signature->operand_groups) {
    for (uint32_t i = 0; i < (arity == ONE ? 1 : state->names.count); i++) {
      if (i) expect(r, ',');
      add_type(r, op, group, parse_type(r));
    }
  } else if (arity == VARIADIC) {
    if (at_type(r)) parse_type_list(r, &state->types);
  } else if (arity == ONE || at_type(r)) {
    add_type(r, op, group, parse_type(r));
  }
}

// Splits `items` among groups `first` to `end`, as group_segment does.
static void deal(Reader *r, OpState *op, uint32_t first, uint32_t end, Span items, bool names) {
  const Group *groups = op->signature->groups;
  bool operands = first < op->signature->operand_groups || names;
  Integers sizes = term_integers(
      r->pool, operands && op->signature->segmented ? op->parts.attributes[SEGMENT_SIZES] : NONE);
  int64_t rest = items.count, varying = 0;
  for (uint32_t i = first; i < end; i++)
    *(groups[i].arity == ONE ? &rest : &varying) += groups[i].arity == ONE ? -1 : 1;
  if (operands && op->signature->segmented && sizes.count != end)
    fail_op(r, op, "needs 'operandSegmentSizes' with a size for each group of operands");
  for (uint32_t i = first; i < end; i++) {
    int64_t size = sizes.count ? sizes.at[i] : groups[i].arity == ONE ? 1 : rest / MAXIMUM(varying, 1);
    if (size < 0 || size > items.count)
      fail_op(r, op, operands ? "has too few operands" : "has too few results");
    *(names ? &op->groups[i].names : &op->groups[i].types) =
        list_copy(&r->scratch, subspan(items, 0, (uint32_t)size));
    items = span_from(items, (uint32_t)size);
  }
  if (items.count) fail_op(r, op, operands ? "has too many operands" : "has too many results");
}

static Term parse_op_type(Reader *r, uint32_t operands) {
  const char *start = r->at;
  Term type = parse_type(r);
  if (kind_of(r->pool, type) != TYPE_FUNCTION) fail_at(start, "expected a function type");
  if (function_inputs(r->pool, type).count != operands)
    fail_at(start, "expected %u operand types, but found %u", operands, function_inputs(r->pool, type).count);
  return type;
}

static void deal_types(Reader *r, OpState *op, Span inputs, Span results) {
  const Signature *signature = op->signature;
  for (uint32_t i = 0; i < signature->operand_groups; i++) {
    op->groups[i].types = list_copy(&r->scratch, subspan(inputs, 0, op->groups[i].names.count));
    inputs = span_from(inputs, op->groups[i].names.count);
  }
  deal(r, op, signature->operand_groups, signature->group_count, results, false);
}

void parse_all_operands(Reader *r, OpState *op) {
  if (!op->signature->operand_groups) return;
  op->groups[0].names = (List){0};
  parse_operands(r, op, 0);
  deal(r, op, 0, op->signature->operand_groups, list_span(op->groups[0].names), true);
}

void parse_operand_types(Reader *r, OpState *op) {
  for (uint32_t group = 0, count = 0; group < op->signature->operand_groups; group++)
    for (uint32_t i = 0; i < op->groups[group].names.count; i++) {
      if (count++) expect(r, ',');
      add_type(r, op, group, parse_type(r));
    }
}

void parse_functional_type(Reader *r, OpState *op) {
  uint32_t operands = 0;
  for (uint32_t i = 0; i < op->signature->operand_groups; i++) operands += op->groups[i].names.count;
  Term type = parse_op_type(r, operands);
  deal_types(r, op, function_inputs(r->pool, type), function_results(r->pool, type));
}

void parse_successor(Reader *r, OpState *op) {
  if (*r->at != '^') fail_expected(r, "a block, such as '^name'");
  list_add(&r->scratch, &op->successors, position_of(r, r->at));
  advance_to(r, r->at + name_at(r->at).length);
}

bool find_enumeration_case(const Enumeration *enumeration, Text word, int64_t *value) {
  Text keyword;
  *value = -1;
  for (const char *cursor = enumeration->cases; next_case(&cursor, &keyword, value);)
    if (!compare_text(keyword, word)) return true;
  return false;
}

int64_t parse_enumeration(Reader *r, const Enumeration *enumeration) {
  int64_t all = 0, value = 0;
  do {
    const char *start = r->at;
    Text word = *r->at == '"' ? parse_string(r) : peek_word(r);
    if (!find_enumeration_case(enumeration, word, &value))
      fail_at(start, "expected one of: %s", enumeration->cases);
    if (r->at == start) parse_word(r);
    all |= value;
  } while (enumeration->separator && accept(r, strchr(enumeration->separator, '|') ? '|' : ','));
  return all;
}

static Term parse_slot_value(Reader *r, const Slot *slot) {
  switch (slot->kind) {
  case SLOT_UNIT: return r->pool->unit_attribute;
  case SLOT_STRING: return string_attribute(r->pool, parse_string(r));
  case SLOT_NAME: return parse_symbol_name(r);
  case SLOT_TYPE: return parse_type(r);
  case SLOT_ENUMERATION: return i64_attribute(r->pool, parse_enumeration(r, slot->enumeration));
  case SLOT_INTEGER:
    return *r->at == '#' ? parse_attribute(r) : literal_attribute(r, parse_literal(r), slot->type);
  case SLOT_INTEGERS: {
    IntegerList values = {0};
    for (bool more = begin_list(r, '[', ']'); more; more = continue_list(r, ']'))
      integers_add(&r->scratch, &values,
                   slot->type == r->pool->i64_type ? parse_integer(r)
                                                   : *integer_literal_words(r, parse_literal(r), slot->type));
    return integers_attribute(r->pool, slot->type, integers_of(values));
  }
  default: return parse_attribute(r);
  }
}

void parse_slot(Reader *r, OpState *op, uint32_t slot) {
  op->parts.attributes[slot] = parse_slot_value(r, &op->signature->slots[slot]);
}

void parse_optional_attributes(Reader *r, OpState *op) {
  if (*r->at == '{' && r->at[1] != '-')
    list_extend(&r->scratch, &op->entries, term_children(r->pool, parse_dictionary(r)));
}

void parse_keyword_attributes(Reader *r, OpState *op) {
  if (!accept_keyword(r, "attributes")) return;
  if (*r->at != '{') fail_expected(r, "'{'");
  parse_optional_attributes(r, op);
}

void parse_assignments(Reader *r, OpState *op, uint32_t group, Arguments *arguments) {
  for (bool more = begin_list(r, '(', ')'); more; more = continue_list(r, ')')) {
    list_add(&r->scratch, &arguments->names, parse_value_name(r));
    expect(r, '=');
    parse_operand(r, op, group);
  }
}

static bool at_slot(Reader *r, const Slot *slot) {
  int64_t value = 0;
  switch (slot->kind) {
  case SLOT_ENUMERATION: return find_enumeration_case(slot->enumeration, peek_word(r), &value);
  case SLOT_INTEGER: return at_integer(r) || text_is(peek_word(r), "true") || text_is(peek_word(r), "false");
  case SLOT_DICTIONARY: return *r->at == '{';
  case SLOT_STRING: return *r->at == '"';
  case SLOT_NAME:
  case SLOT_SYMBOL: return *r->at == '@';
  case SLOT_TYPE: return at_type(r);
  default: return *r->at == '[' || *r->at == '#';
  }
}

static const Element *first_token(const Element *optional) {
  do optional++;
  while (optional->kind == ELEMENT_SPACE || optional->kind == ELEMENT_NEWLINE);
  return optional;
}

static bool at_stripped_term(const Reader *r, const Element *element) {
  return element->literal.length && *r->at == '<';
}

// A dialect's type or attribute, which may start at its `<`.
static Term parse_stripped_term(Reader *r, OpState *op, const Element *element) {
  Text prefix = element->literal;
  TermKind kind = element->kind == ELEMENT_TYPES ? TYPE_OPAQUE : ATTRIBUTE_OPAQUE;
  if (!at_stripped_term(r, element)) {
    op->parts.style |= STYLE_QUALIFIED;
    return kind == TYPE_OPAQUE ? parse_type(r) : parse_attribute(r);
  }
  Term body = parse_untyped_opaque(r, kind, r->at, skip_brackets(r->at));
  Text rest = term_text(r->pool, body);
  char *text = NEW_ARRAY(&r->scratch, char, (size_t)prefix.length + rest.length);
  memcpy(mempcpy(text, prefix.at, prefix.length), rest.at, rest.length);
  return intern(r->pool, kind, 0, term_children(r->pool, body), text, (size_t)prefix.length + rest.length);
}

static void add_absent_regions(Reader *r, OpState *op, uint32_t count) {
  while (op->signature->has_optional_regions && op->parts.region_count < count) add_region(r, op, false);
}

static bool at_element(Reader *r, const OpState *op, const Element *element) {
  switch (element->kind) {
  case ELEMENT_KEYWORD: return text_is(peek_word(r), element->literal.at);
  case ELEMENT_PUNCTUATION:
    return *r->at == *element->literal.at && (element->literal.length == 1 || r->at[1] == '>');
  case ELEMENT_OPERANDS: return at_optional_operand(r);
  case ELEMENT_TYPES: return at_type(r) || at_stripped_term(r, element);
  case ELEMENT_ATTRIBUTE:
    return at_slot(r, &op->signature->slots[element->index]) || at_stripped_term(r, element);
  case ELEMENT_REGION: return *r->at == '{' && is_region(r, r->at) != IS_NOT;
  default: return false;
  }
}

static inline __attribute__((always_inline)) void parse_element(Reader *r, OpState *op,
                                                                const Element *element) {
  switch (element->kind) {
  case ELEMENT_KEYWORD: expect_keyword(r, element->literal.at); break;
  case ELEMENT_PUNCTUATION:
    element->literal.length > 1 ? expect_arrow(r) : expect(r, *element->literal.at);
    break;
  case ELEMENT_OPERANDS:
    if (op->signature->groups[element->index].arity == VARIADIC)
      parse_operands(r, op, element->index);
    else if (op->signature->groups[element->index].arity == ONE || at_optional_operand(r))
      parse_operand(r, op, element->index);
    break;
  case ELEMENT_TYPES:
    if (element->literal.length)
      add_type(r, op, element->index, parse_stripped_term(r, op, element));
    else
      parse_group_types(r, op, element->index);
    break;
  case ELEMENT_ATTRIBUTE:
    if (element->literal.length)
      op->parts.attributes[element->index] = parse_stripped_term(r, op, element);
    else
      parse_slot(r, op, element->index);
    break;
  case ELEMENT_DICTIONARY:
    element->index ? parse_keyword_attributes(r, op) : parse_optional_attributes(r, op);
    break;
  case ELEMENT_SUCCESSOR: parse_successor(r, op); break;
  case ELEMENT_REGION:
    add_absent_regions(r, op, element->index);
    parse_region(r, op, NULL);
    break;
  case ELEMENT_DIRECTIVE: element->directive->parse(r, op, element->arguments); break;
  default: break;
  }
}

static bool is_clause(const Element *element, const Element *end) {
  return element < end && element->kind == ELEMENT_OPTIONAL && element->otherwise == element->end &&
         first_token(element)->kind == ELEMENT_KEYWORD;
}

static void parse_elements(Reader *r, OpState *op, uint32_t first, uint32_t end);

// Parses the optional part at `first`, or the run of clauses that starts there, and gives its end.
static uint32_t parse_optional_parts(Reader *r, OpState *op, uint32_t first, const Element *end) {
  const Element *elements = op->signature->elements;
  uint64_t taken = 0;
  for (uint32_t at = first, clause = 0;;) {
    const Element *part = &elements[at];
    bool present = !(taken >> clause & 1) && at_element(r, op, first_token(part));
    if (present)
      parse_elements(r, op, at + 1, part->otherwise);
    else if (part->otherwise < part->end)
      parse_elements(r, op, part->otherwise, part->end);
    if (!is_clause(&elements[first], end) || (!present && !is_clause(&elements[part->end], end)))
      return part->end;
    taken |= (uint64_t)present << clause;
    at = present ? first : part->end;
    clause = present ? 0 : MINIMUM(clause + 1, 63);
  }
}

static void parse_elements(Reader *r, OpState *op, uint32_t first, uint32_t end) {
  const Element *elements = op->signature->elements;
  for (const Element *element = elements + first, *limit = elements + end; element < limit;)
    if (element->kind == ELEMENT_SPACE)
      element++;
    else if (element->kind == ELEMENT_OPTIONAL)
      element = elements + parse_optional_parts(r, op, (uint32_t)(element - elements), limit);
    else
      parse_element(r, op, element++);
}

void parse_format(Reader *r, OpState *op) {
  parse_elements(r, op, 0, op->signature->element_count);
  add_absent_regions(r, op, op->signature->region_rules);
}

void parse_generic_head(Reader *r, OpState *op) {
  parse_bracketed_operands(r, op, 0, '(', ')');
  if (*r->at == '[')
    for (bool more = begin_list(r, '[', ']'); more; more = continue_list(r, ']')) parse_successor(r, op);
  if (!accept(r, '<')) return;
  op->properties = parse_attribute(r);
  expect(r, '>');
}

void parse_generic_tail(Reader *r, OpState *op) {
  if (*r->at == '(')
    for (bool more = begin_list(r, '(', ')'); more; more = continue_list(r, ')')) parse_region(r, op, NULL);
  parse_optional_attributes(r, op);
  expect(r, ':');
  Term type = parse_op_type(r, op->groups[0].names.count);
  op->groups[0].types = list_copy(&r->scratch, function_inputs(r->pool, type));
  op->groups[1].types = list_copy(&r->scratch, function_results(r->pool, type));
}

void deal_generic_op(Reader *r, OpState *op, const GroupState *unknown) {
  if (op->properties && kind_of(r->pool, op->properties) != ATTRIBUTE_DICTIONARY)
    fail_op(r, op, "needs a dictionary as its properties");
  List entries = list_copy(&r->scratch, term_children(r->pool, op->properties));
  list_extend(&r->scratch, &entries, list_span(op->entries));
  op->entries = entries;
  if (is_built_in(op->parts.opcode)) adapt_generic_op(r, op, unknown);
  take_slots(r, op);
  // What reads the output may not know the dialect, or may have another version of it.
  if (op->parts.traits & LENIENT)
    op->parts.style =
        STYLE_GENERIC | (!op->properties && op->entries.count < entries.count ? STYLE_NO_PROPERTIES : 0);
  // A constant that has no other syntax must be equal to one that a rule makes.
  if (op->parts.traits & CONSTANT && !op->signature->elements) op->parts.style &= ~(uint32_t)STYLE_GENERIC;
  deal(r, op, 0, op->signature->operand_groups, list_span(unknown[0].names), true);
  deal_types(r, op, list_span(unknown[0].types), list_span(unknown[1].types));
}
