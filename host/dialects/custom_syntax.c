// Compiles the `syntax` line of a row into the elements that the reader and the printer follow.
#include "host/dialects/row_compiler.h"

typedef struct {
  RowCompiler *c;
  Element elements[UINT8_MAX], *open, *outer; // The optional part that has not ended yet, and that around it.
  uint8_t count, successors, regions;
  uint32_t spelled_operands; // A mask of groups.
  bool has_dictionary;
} SyntaxDraft;

static bool is_users(const RowCompiler *c) { return c->scope != &shipped_rows; }

static uint8_t spell_slot(RowCompiler *c, Text name) {
  uint8_t slot = require_row_slot(c, name);
  c->signature->spelled_slots |= 1U << slot;
  return slot;
}

static bool fits_parameter(const RowCompiler *c, char parameter, int group, uint8_t index) {
  const Signature *signature = c->signature;
  if (group < 0)
    return parameter == 'i' && signature->slots[index].kind == SLOT_INTEGERS &&
           signature->slots[index].type == c->context->pool.i64_type;
  const Group *given = &signature->groups[index];
  bool is_operand = index < signature->operand_groups;
  return parameter == 'g' || (parameter == 'v' && is_operand && given->arity == VARIADIC) ||
         (parameter == 't' && !is_operand && given->arity == OPTIONAL && given->rule == EXACT_TYPE);
}

static void compile_argument(SyntaxDraft *draft, Element *element, uint32_t count, const char *parameter) {
  RowCompiler *c = draft->c;
  Text name = take_until(&c->at, ",)");
  int group = find_group(c->signature, name);
  if (count == MAX_DIRECTIVE_ARGUMENTS) fail_row(c, name, "is one argument too many");
  uint8_t index = element->arguments[count] = group >= 0 ? (uint8_t)group : spell_slot(c, name);
  if (!parameter) return;
  if (!fits_parameter(c, *parameter, group, index)) fail_row(c, name, "is not what the directive takes here");
  if (*parameter == 'v') draft->spelled_operands |= 1U << index;
  // The ops that C names have checks of their own, with better messages.
  if (*parameter == 'i' && c->signature->traits & FOREIGN)
    add_relation(c, (Relation){RELATION_DYNAMIC_COUNT, index, 1U << element->arguments[count - 1]});
}

static void compile_directive(SyntaxDraft *draft, Element *element) {
  RowCompiler *c = draft->c;
  Text name = take_word(&c->at);
  *element = (Element){.kind = ELEMENT_DIRECTIVE, .directive = find_directive(name)};
  if (!element->directive || (is_users(c) && !element->directive->parameters))
    fail_row(c, name, "is not a directive");
  const char *parameters = element->directive->parameters;
  uint32_t count = 0;
  if (take_char(&c->at, '('))
    for (; !take_char(&c->at, ')'); take_char(&c->at, ','), count++)
      compile_argument(draft, element, count, parameters ? parameters + count : NULL);
  if (!parameters) return;
  if (parameters[count] == '*')
    draft->spelled_operands = ~0U;
  else if (parameters[count])
    fail_row(c, name, "needs more arguments");
}

static void set_literal(RowCompiler *c, Element *element, Text text) {
  element->literal = text_span(copy_text(&c->context->permanent, text), text.length);
}

static void compile_literal(RowCompiler *c, Element *element) {
  const char *start = c->at;
  if (take_word(&c->at).length) {
    while (*c->at == '.' && isalpha((unsigned char)c->at[1])) c->at++, take_word(&c->at);
    element->kind = ELEMENT_KEYWORD;
    set_literal(c, element, text_span(start, (size_t)(c->at - start)));
    return;
  }
  bool is_escaped = take_char(&c->at, '\\');
  if (!isprint((unsigned char)*c->at)) fail_row(c, text_of(start), "cannot be part of a syntax");
  element->kind = *c->at == ' '                 ? ELEMENT_SPACE
                  : is_escaped && *c->at == 'n' ? ELEMENT_NEWLINE
                                                : ELEMENT_PUNCTUATION;
  set_literal(c, element, text_span(c->at, strncmp(c->at, "->", 2) ? 1 : 2));
  c->at += element->literal.length;
}

// `!name` or `#name`, and with the prefix that the text may leave out, `!(tt.ptr)name`.
static void compile_term(RowCompiler *c, Element *element) {
  char sigil = *c->at++;
  if (take_char(&c->at, '(')) {
    Text prefix = take_until(&c->at, ")");
    set_literal(c, element, text_span(prefix.at - 1, prefix.length + 1));
    *(char *)element->literal.at = sigil;
    require_char(c, ')', "should be ')'");
  }
  Text name = take_word(&c->at);
  element->kind = sigil == '!' ? ELEMENT_TYPES : ELEMENT_ATTRIBUTE;
  element->index = sigil == '!' ? require_group(c, name) : spell_slot(c, name);
  if (element->literal.length && (sigil == '!' ? c->signature->groups[element->index].arity != ONE
                                               : c->signature->slots[element->index].kind != SLOT_ANY))
    fail_row(c, name, "cannot leave out a prefix; only one type, or an attribute of kind 'any', can");
}

static void compile_element(SyntaxDraft *draft, Element *element) {
  RowCompiler *c = draft->c;
  Signature *signature = c->signature;
  const char *rest = c->at;
  if (!draft->outer && take_char(&c->at, draft->open ? '~' : '`')) {
    draft->outer = draft->open;
    (draft->open = element)->kind = ELEMENT_OPTIONAL;
  } else if (take_char(&c->at, '%')) {
    Text name = take_word(&c->at);
    *element = (Element){.kind = ELEMENT_OPERANDS, .index = require_group(c, name)};
    if (element->index >= signature->operand_groups) fail_row(c, name, "is a result, and no operand");
    draft->spelled_operands |= 1U << element->index;
  } else if (*c->at == '!' || *c->at == '#') {
    compile_term(c, element);
  } else if (take_char(&c->at, '&')) {
    *element = (Element){.kind = ELEMENT_DICTIONARY, .index = take_char(&c->at, '&')};
    draft->has_dictionary |= !draft->open;
  } else if (take_char(&c->at, '^')) {
    if (draft->open || draft->successors == signature->least_successors)
      fail_row(c, text_of(rest), "has no such successor");
    *element = (Element){.kind = ELEMENT_SUCCESSOR, .index = draft->successors++};
  } else if (!strncmp(c->at, "{}", 2)) {
    c->at += 2;
    if (draft->regions == signature->region_rules) fail_row(c, text_of(rest), "has no such region");
    *element = (Element){.kind = ELEMENT_REGION, .index = draft->regions++};
    signature->has_optional_regions |= !!draft->open;
  } else if (take_char(&c->at, '$')) {
    compile_directive(draft, element);
  } else {
    compile_literal(c, element);
  }
}

static void end_optional_part(SyntaxDraft *draft) {
  Element *open = draft->open;
  if (!open->otherwise) open->otherwise = draft->count;
  open->end = draft->count;
  draft->open = draft->outer;
  draft->outer = NULL;
  if (!anchor_of(draft->elements, open))
    fail_row(draft->c, text_span(draft->c->at - 1, 1),
             "ends an optional part that has nothing to be present");
}

// What a syntax leaves out would be lost when an op is printed.
static void check_coverage(const SyntaxDraft *draft, Text syntax) {
  const RowCompiler *c = draft->c;
  const Signature *signature = c->signature;
  if (~draft->spelled_operands & ((1U << signature->operand_groups) - 1))
    fail_row(c, syntax, "leaves out an operand");
  if (draft->regions < signature->region_rules ||
      (draft->regions && region_rule(signature, UINT32_MAX).arity == VARIADIC))
    fail_row(c, syntax, "leaves out a region");
  if (draft->successors < signature->least_successors || signature->more_successors)
    fail_row(c, syntax, "leaves out a successor");
  if (!draft->has_dictionary) fail_row(c, syntax, "needs a '&' for the other attributes");
}

void compile_syntax(RowCompiler *c) {
  SyntaxDraft draft;
  draft.c = c;
  memset(&draft.open, 0, sizeof draft - offsetof(SyntaxDraft, open));
  Signature *signature = c->signature;
  Text syntax = text_of(c->at);
  signature->spelled_slots = signature->segmented << SEGMENT_SIZES;
  signature->has_optional_regions = false;
  while (*c->at) {
    if (draft.open && take_char(&c->at, '|')) {
      draft.open->otherwise = draft.count;
    } else if (draft.open && take_char(&c->at, draft.outer ? '~' : '`')) {
      end_optional_part(&draft);
    } else {
      if (draft.count == COUNT_OF(draft.elements) - 1) fail_row(c, syntax, "is too long");
      draft.elements[draft.count] = (Element){0};
      compile_element(&draft, &draft.elements[draft.count++]);
    }
  }
  if (draft.open) fail_row(c, syntax, "has an optional part that does not end");
  if (is_users(c)) check_coverage(&draft, syntax);
  signature->element_count = draft.count;
  signature->elements = NEW_ARRAY(&c->context->permanent, Element, draft.count + 1);
  copy_bytes(signature->elements, draft.elements, draft.count * sizeof *draft.elements);
}
