// Prints an op by the syntax in its row, or in generic syntax.
#include "host/text/print/releases.h"
#include "host/text/read/reader.h"

void print_operands(Printer *p, Segment operands) {
  for (uint32_t i = 0; i < operands.count; i++) {
    print_comma(p, i);
    print_operand(p, operands.first + i);
  }
}

void print_assignments(Printer *p, uint32_t first_argument, Segment operands) {
  print(p, "(");
  for (uint32_t i = 0; i < operands.count; i++) {
    print_comma(p, i);
    print_argument(p, first_argument + i);
    print(p, " = ");
    print_operand(p, operands.first + i);
  }
  print(p, ")");
}

static void print_case(Printer *p, Text keyword) {
  is_class(*keyword.at, CHAR_LETTER) ? print_text(p, keyword) : print_string(p, keyword);
}

void print_enumeration(Printer *p, const Enumeration *enumeration, int64_t wanted) {
  Text keyword;
  int64_t value = -1;
  for (const char *cursor = enumeration->cases; next_case(&cursor, &keyword, &value);)
    if (value == wanted) {
      print_case(p, keyword);
      return;
    }
  REQUIRE(enumeration->separator);
  const char *separator = "";
  value = -1;
  for (const char *cursor = enumeration->cases; next_case(&cursor, &keyword, &value);)
    if (value & wanted && !(value & (value - 1))) {
      print(p, separator);
      print_case(p, keyword);
      separator = enumeration->separator;
    }
}

void print_slot(Printer *p, uint32_t index) {
  const Slot *slot = &p->signature->slots[index];
  Term value = slot_value(p, index) ? slot_value(p, index) : slot->fallback;
  switch (slot->kind) {
  case SLOT_UNIT: break;
  case SLOT_INTEGER: print_number(p, value); break;
  case SLOT_NAME: print_symbol_name(p, value); break;
  case SLOT_INTEGERS: print_integers(p, term_integers(p->pool, value)); break;
  case SLOT_ENUMERATION: print_enumeration(p, slot->enumeration, integer_value(p->pool, value)); break;
  default: print_attribute(p, value);
  }
}

static void print_slot_entry(Printer *p, uint32_t index) {
  const Slot *slot = &p->signature->slots[index];
  Term entry[] = {slot->name, slot_value(p, index) ? slot_value(p, index) : slot->fallback};
  if (slot->kind != SLOT_ENUMERATION) {
    print_entries(p, span(entry, 2));
    return;
  }
  const char *opening = slot->enumeration->opening;
  print_text(p, term_text(p->pool, slot->name));
  print(p, " = ");
  if (*opening == '#') {
    print(p, opening);
    print_slot(p, index);
    print(p, ">");
  } else {
    print_integer(p, integer_value(p->pool, entry[1]));
    print(p, " : ");
    print(p, opening);
  }
}

static bool is_slot_written(const Printer *p, uint32_t slot) {
  return slot_value(p, slot) ||
         (p->signature->slots[slot].fallback && p->form->header.detail >> (STYLE_DEFAULTS_SHIFT + slot) & 1);
}

// An op that stays in generic syntax has only the defaults that it came with.
static uint32_t present_slots(const Printer *p, bool with_fallbacks) {
  uint32_t slots = 0;
  with_fallbacks &= !(p->form->header.detail & STYLE_GENERIC);
  for (uint32_t i = 0; i < p->signature->slot_count; i++)
    slots |= (uint32_t)(is_slot_written(p, i) || (with_fallbacks && p->signature->slots[i].prints_fallback))
             << i;
  return slots;
}

static Text slot_name(const Printer *p, uint32_t slot) {
  return term_text(p->pool, p->signature->slots[slot].name);
}

// The slots in the mask and the entries, merged by name.
static void print_merged_entries(Printer *p, uint32_t slots, Span entries) {
  print(p, "{");
  for (uint32_t count = 0; slots || entries.count; count++) {
    uint32_t least = slots ? (uint32_t)__builtin_ctz(slots) : 0;
    for (uint32_t i = least + 1; slots >> i; i++)
      if (slots >> i & 1 && compare_text(slot_name(p, i), slot_name(p, least)) < 0) least = i;
    print_comma(p, count);
    if (slots &&
        (!entries.count || compare_text(slot_name(p, least), term_text(p->pool, entries.at[0])) < 0)) {
      print_slot_entry(p, least);
      slots &= ~(1U << least);
    } else {
      print_entries(p, subspan(entries, 0, 2));
      entries = span_from(entries, 2);
    }
  }
  print(p, "}");
}

void print_attributes_except(Printer *p, uint32_t spelled, bool with_keyword) {
  uint32_t slots =
      (((1U << p->form->attribute_count) - 1) | p->form->header.detail >> STYLE_DEFAULTS_SHIFT) & ~spelled;
  if (slots) slots &= present_slots(p, false);
  if (!slots && !p->form->extra) return;
  print(p, with_keyword ? " attributes " : " ");
  print_merged_entries(p, slots, term_children(p->pool, p->form->extra));
}

// Without the prefix that the element lets it leave out.
static void print_stripped_term(Printer *p, const Element *element, Term term) {
  Text prefix = element->literal, text = term_text(p->pool, term);
  TermKind kind = kind_of(p->pool, term);
  if (p->form->header.detail & STYLE_QUALIFIED || (kind != TYPE_OPAQUE && kind != ATTRIBUTE_OPAQUE) ||
      text.length <= prefix.length || memcmp(text.at, prefix.at, prefix.length) != 0 ||
      text.at[prefix.length] != '<' || text.at[text.length - 1] != '>')
    print_attribute(p, term);
  else
    print_unaliased(p, intern(p->pool, kind, 0, term_children(p->pool, term), text.at + prefix.length,
                              text.length - prefix.length));
}

static void print_plain_region(Printer *p, uint32_t index) {
  bool may_lack_block = p->form->traits & FOREIGN && !region_rule(p->signature, index).has_one_block;
  print_region(p, index, PRINT_ENTRY_ARGUMENTS | (may_lack_block ? PRINT_EMPTY_ENTRY : 0));
}

static inline __attribute__((always_inline)) void print_element(Printer *p, const Element *element) {
  switch (element->kind) {
  case ELEMENT_NEWLINE: print_newline(p); break;
  case ELEMENT_OPERANDS: print_group(p, element->index); break;
  case ELEMENT_TYPES:
    if (element->literal.length)
      print_stripped_term(p, element, *types_of_group(p, element->index).at);
    else
      print_types(p, types_of_group(p, element->index));
    break;
  case ELEMENT_ATTRIBUTE:
    element->literal.length ? print_stripped_term(p, element, slot_value(p, element->index))
                            : print_slot(p, element->index);
    break;
  case ELEMENT_DICTIONARY: print_attributes_except(p, p->signature->spelled_slots, element->index); break;
  case ELEMENT_SUCCESSOR: print_successor(p, element->index); break;
  case ELEMENT_REGION: print_plain_region(p, element->index); break;
  case ELEMENT_DIRECTIVE: element->directive->print(p, element->arguments); break;
  default: buffer_append_loosely(p->out, element->literal.at, element->literal.length);
  }
}

static bool is_present(const Printer *p, const Element *part) {
  const Element *anchor = anchor_of(p->signature->elements, part);
  if (anchor->kind == ELEMENT_REGION) return entry_block(p->unit, p->node, anchor->index);
  return anchor->kind == ELEMENT_ATTRIBUTE ? is_slot_written(p, anchor->index)
                                           : segment_of(p, anchor->index).count;
}

// Whether the element would print what the op lacks, or leave out what it has.
static bool misspells(const Printer *p, const Element *element, bool is_printed) {
  if (element->kind == ELEMENT_OPERANDS) return !is_printed && segment_of(p, element->index).count;
  if (element->kind != ELEMENT_ATTRIBUTE) return false;
  const Slot *slot = &p->signature->slots[element->index];
  return slot_value(p, element->index) ? !is_printed : is_printed && !slot->fallback;
}

// An op that comes from generic syntax or from a rule may be more than its syntax can say.
static bool fits_syntax(const Printer *p, uint32_t first, uint32_t end, bool is_printed) {
  for (uint32_t i = first; i < end;) {
    const Element *element = &p->signature->elements[i++];
    if (misspells(p, element, is_printed)) return false;
    if (element->kind != ELEMENT_OPTIONAL) continue;
    bool present = is_present(p, element);
    if (!fits_syntax(p, i, element->otherwise, is_printed && present) ||
        !fits_syntax(p, element->otherwise, element->end, is_printed && !present))
      return false;
    i = element->end;
  }
  return true;
}

bool choose_syntax(Printer *p) {
  uint32_t style = p->form->header.detail;
  while (p->signature->syntax_index < (style & STYLE_SYNTAX_MASK) && p->signature->next_syntax)
    p->signature = p->signature->next_syntax;
  return p->signature->elements && !(style & STYLE_GENERIC) &&
         (!(p->form->traits & FOREIGN) || fits_syntax(p, 0, p->signature->element_count, true));
}

static void print_elements(Printer *p, uint32_t first, uint32_t end) {
  for (uint32_t i = first; i < end;) {
    const Element *element = &p->signature->elements[i++];
    if (element->kind != ELEMENT_OPTIONAL) {
      print_element(p, element);
      continue;
    }
    bool present = is_present(p, element);
    print_elements(p, present ? i : element->otherwise, present ? element->otherwise : element->end);
    i = element->end;
  }
}

void print_format(Printer *p) { print_elements(p, 0, p->signature->element_count); }

void print_generic(Printer *p) {
  const Form *form = p->form;
  print_string(p, form_name(p->pool, form));
  print(p, "(");
  print_operands(p, (Segment){0, form->operand_count});
  print(p, ")");
  if (form->successor_count) {
    print(p, "[");
    print_operands(p, (Segment){form->operand_count, form->successor_count});
    print(p, "]");
  }
  uint32_t properties = form->header.detail & STYLE_NO_PROPERTIES ? 0 : ~p->signature->discardable_slots,
           slots = present_slots(p, true) & properties;
  if (slots || (form->opcode == OP_UNKNOWN && form->attribute_count)) {
    print(p, " <");
    slots ? print_merged_entries(p, slots, span(NULL, 0)) : print_attribute(p, slot_value(p, 0));
    print(p, ">");
  }
  for (uint32_t i = 0; i < form->region_count; i++) {
    print(p, i ? ", " : " (");
    print_region(p, i, PRINT_ENTRY_ARGUMENTS | PRINT_EMPTY_ENTRY | PRINT_TERMINATOR);
  }
  if (form->opcode == OP_GPU_MODULE) end_gpu_module_for_release(p);
  if (form->region_count) print(p, ")");
  print_attributes_except(p, properties, false);
  print(p, " : ");
  print_function_type(p, form_operand_types(form), form_result_types(form));
}
