// Compiles a row of the op table, the first time that a context meets the op.
#include <ctype.h>

#include "host/support/text.h"
#include "host/text/read/reader.h"
#include "host/text/syntax/format.h"

#define SYNTAX_FILE(name) extern const DialectSyntax name##_syntax;
#include "syntax_files.def"
#undef SYNTAX_FILE

static const DialectSyntax *const dialects[] = {
#define SYNTAX_FILE(name) &name##_syntax,
#include "syntax_files.def"
#undef SYNTAX_FILE
};

static const struct {
  const char *signature, *syntax;
} rows[OPCODE_COUNT] = {
#define OP(identifier, name, traits, signature, syntax) [OP_##identifier] = {signature, syntax},
#include "op_rows.def"
#undef OP
};

static _Noreturn void fail_row(const Signature *signature, Text word) {
  fail(FAILURE_FAULT, NULL, "internal error: the row of %s has '%.*s'", opcode_name(signature->opcode),
       (int)word.length, word.at);
}

static const OpHooks *find_hooks(Opcode opcode) {
  static const OpHooks none;
  for (size_t i = 0; i < COUNT_OF(dialects); i++)
    for (const OpHooks *hooks = dialects[i]->hooks; hooks && hooks->opcode; hooks++)
      if (hooks->opcode == opcode) return hooks;
  return &none;
}

static const Directive *find_directive(const Signature *signature, Text name) {
  for (size_t i = 0; i < COUNT_OF(dialects); i++)
    for (const Directive *directive = dialects[i]->directives; directive && directive->name; directive++)
      if (text_is(name, directive->name)) return directive;
  fail_row(signature, name);
}

static const Enumeration *find_enumeration(const Signature *signature, Text name) {
  for (size_t i = 0; i < COUNT_OF(dialects); i++)
    for (const Enumeration *enumeration = dialects[i]->enumerations; enumeration && enumeration->name;
         enumeration++)
      if (text_is(name, enumeration->name)) return enumeration;
  fail_row(signature, name);
}

static Text take_word(const char **at) {
  const char *start = *at;
  while (isalnum((unsigned char)**at) || **at == '_') ++*at;
  return text_span(start, (size_t)(*at - start));
}

static Text take_until(const char **at, const char *stops) {
  Text text = text_span(*at, strcspn(*at, stops));
  *at += text.length;
  return text;
}

static bool take_char(const char **at, char expected) { return **at == expected && ++*at; }

static Arity take_arity(const char **at) {
  return take_char(at, '?') ? OPTIONAL : take_char(at, '*') ? VARIADIC : ONE;
}

static int find_group(const Signature *signature, Text name) {
  for (uint32_t i = 0; i < signature->group_count; i++)
    if (!compare_text(signature->groups[i].name, name)) return (int)i;
  return -1;
}

static uint8_t require_group(const Signature *signature, Text name) {
  int group = find_group(signature, name);
  if (group < 0) fail_row(signature, name);
  return (uint8_t)group;
}

int slot_named(const Pool *pool, const Signature *signature, Text name) {
  for (uint32_t i = 0; i < signature->slot_count; i++)
    if (!compare_text(term_text(pool, signature->slots[i].name), name)) return (int)i;
  return -1;
}

static uint8_t spell_slot(const Pool *pool, Signature *signature, Text name) {
  int slot = slot_named(pool, signature, name);
  if (slot < 0) fail_row(signature, name);
  signature->spelled_slots |= 1U << slot;
  return (uint8_t)slot;
}

static void compile_type_rule(Context *context, Signature *signature, Group *group) {
  static const char *const classes[] = {"any",   "integer", "float",  "ints",          "fixed_ints", "floats",
                                        "bools", "vector",  "memref", "ranked_memref", "shaped"};
  for (group->rule = CLASS_ANY; group->rule < COUNT_OF(classes); group->rule++)
    if (text_is(group->type_text, classes[group->rule])) return;
  const char *at = group->type_text.at;
  Text word = take_word(&at);
  if (take_char(&at, '=') || take_char(&at, '(')) {
    group->rule = !word.length ? SAME_TYPE : text_is(word, "bool") ? BOOL_TYPE : ELEMENT_TYPE;
    group->source = require_group(signature, take_word(&at));
  } else {
    group->rule = EXACT_TYPE;
    group->source = type_from_text(context->reader, group->type_text);
  }
}

static void compile_slot(Context *context, Signature *signature, const char **at) {
  Pool *pool = &context->pool;
  REQUIRE(signature->slot_count < MAX_ATTRIBUTE_SLOTS);
  Slot *slot = &signature->slots[signature->slot_count++];
  signature->discardable_slots |= (uint32_t)take_char(at, '~') << (signature->slot_count - 1);
  Text name = take_until(at, "?: ");
  if (text_is(name, "segments")) {
    REQUIRE(signature->slot_count == SEGMENT_SIZES + 1);
    *slot = (Slot){.name = string_attribute(pool, text_of("operandSegmentSizes")),
                   .kind = SLOT_INTEGERS,
                   .type = pool->i32_type};
    signature->segmented = true;
    signature->spelled_slots |= 1U << SEGMENT_SIZES;
    return;
  }
  slot->name = string_attribute(pool, name);
  slot->optional = take_char(at, '?');
  if (!take_char(at, ':')) fail_row(signature, name);

  static const struct {
    const char *name, *type;
    SlotKind kind;
  } kinds[] = {
      {"i8", "i8", SLOT_INTEGER},     {"i16", "i16", SLOT_INTEGER},     {"i32", "i32", SLOT_INTEGER},
      {"i64", "i64", SLOT_INTEGER},   {"index", "index", SLOT_INTEGER}, {"bool", "i1", SLOT_INTEGER},
      {"ints", "i64", SLOT_INTEGERS}, {"ints32", "i32", SLOT_INTEGERS}, {"unit", NULL, SLOT_UNIT},
      {"string", NULL, SLOT_STRING},  {"name", NULL, SLOT_NAME},        {"symbol", NULL, SLOT_SYMBOL},
      {"type", NULL, SLOT_TYPE},      {"any", NULL, SLOT_ANY}};
  Text kind = take_word(at);
  size_t i = 0;
  while (i < COUNT_OF(kinds) && !text_is(kind, kinds[i].name)) i++;
  slot->kind = i < COUNT_OF(kinds) ? kinds[i].kind : SLOT_ENUMERATION;
  if (slot->kind == SLOT_ENUMERATION) {
    slot->enumeration = find_enumeration(signature, kind);
    slot->type = pool->i64_type;
    if (slot->enumeration->separator && !slot->optional) slot->fallback = i64_attribute(pool, 0);
  } else if (kinds[i].type) {
    slot->type = type_from_text(context->reader, text_of(kinds[i].type));
  }
  if (take_char(at, '='))
    slot->fallback = integer_attribute(pool, NULL, slot->type, strtoll(take_until(at, " ").at, NULL, 10));
  slot->prints_fallback = slot->fallback && !slot->optional;
  slot->optional |= slot->fallback || slot->kind == SLOT_UNIT;
}

static void compile_parts(Context *context, Signature *signature, const char *at) {
  bool in_results = false, in_slots = false;
  while (*at) {
    if (take_char(&at, ' ')) continue;
    if (take_char(&at, ';')) {
      in_slots = true;
    } else if (take_char(&at, '-') && take_char(&at, '>')) {
      in_results = true;
    } else if (in_slots) {
      compile_slot(context, signature, &at);
    } else if (take_char(&at, '^')) {
      bool more = take_char(&at, '*');
      signature->more_successors |= more;
      signature->least_successors += !more;
    } else if (take_char(&at, '{')) {
      Text terminator = take_until(&at, "}");
      at++;
      REQUIRE(signature->region_rules < MAX_REGION_RULES);
      signature->regions[signature->region_rules++] =
          (RegionRule){take_arity(&at), terminator.length ? find_opcode(context, terminator) : OP_ABSENT};
    } else {
      REQUIRE(signature->group_count < MAX_GROUPS);
      Group *group = &signature->groups[signature->group_count++];
      group->names_value = take_char(&at, '%');
      group->name = take_word(&at);
      group->arity = take_arity(&at);
      if (!take_char(&at, ':')) fail_row(signature, group->name);
      group->type_text = take_until(&at, " ");
      signature->operand_groups += !in_results;
      group->fixed_before = signature->fixed_groups[in_results];
      group->varying_before = signature->varying_groups[in_results];
      (group->arity == ONE ? signature->fixed_groups : signature->varying_groups)[in_results]++;
    }
  }
  for (uint32_t i = 0; i < signature->group_count; i++)
    compile_type_rule(context, signature, &signature->groups[i]);
}

static void compile_directive(const Pool *pool, Signature *signature, Element *element, const char **at) {
  element->directive = find_directive(signature, take_word(at));
  if (!take_char(at, '(')) return;
  for (uint32_t count = 0; !take_char(at, ')'); take_char(at, ',')) {
    Text name = take_until(at, ",)");
    int group = find_group(signature, name);
    REQUIRE(count < MAX_DIRECTIVE_ARGUMENTS);
    element->arguments[count++] = group >= 0 ? (uint8_t)group : spell_slot(pool, signature, name);
  }
}

static void compile_literal(Context *context, Element *element, const char **at) {
  Text text = take_word(at);
  element->kind = text.length    ? ELEMENT_KEYWORD
                  : **at == ' '  ? ELEMENT_SPACE
                  : **at == '\n' ? ELEMENT_NEWLINE
                                 : ELEMENT_PUNCTUATION;
  if (!text.length) {
    take_char(at, '\\');
    text = text_span(*at, strncmp(*at, "->", 2) ? 1 : 2);
    *at += text.length;
  }
  element->literal = text_span(copy_text(&context->permanent, text), text.length);
}

static void compile_syntax(Context *context, Signature *signature, const char *at) {
  Element elements[UINT8_MAX], *open = NULL;
  uint8_t count = 0, successors = 0, regions = 0;
  while (*at) {
    if (open && take_char(&at, '|')) {
      open->otherwise = count;
      continue;
    }
    if (open && take_char(&at, '`')) {
      if (!open->otherwise) open->otherwise = count;
      open->end = count;
      open = NULL;
      continue;
    }
    REQUIRE(count < COUNT_OF(elements));
    Element *element = &elements[count++];
    *element = (Element){0};
    if (take_char(&at, '`')) {
      (open = element)->kind = ELEMENT_OPTIONAL;
    } else if (*at == '%' || *at == '!') {
      element->kind = *at++ == '%' ? ELEMENT_OPERANDS : ELEMENT_TYPES;
      element->index = require_group(signature, take_word(&at));
    } else if (take_char(&at, '#')) {
      *element = (Element){.kind = ELEMENT_ATTRIBUTE,
                           .index = spell_slot(&context->pool, signature, take_word(&at))};
    } else if (take_char(&at, '&')) {
      *element = (Element){.kind = ELEMENT_DICTIONARY, .index = take_char(&at, '&')};
    } else if (take_char(&at, '^')) {
      *element = (Element){.kind = ELEMENT_SUCCESSOR, .index = successors++};
    } else if (!strncmp(at, "{}", 2)) {
      at += 2;
      *element = (Element){.kind = ELEMENT_REGION, .index = regions++};
    } else if (take_char(&at, '$')) {
      element->kind = ELEMENT_DIRECTIVE;
      compile_directive(&context->pool, signature, element, &at);
    } else {
      compile_literal(context, element, &at);
    }
  }
  signature->element_count = count;
  signature->elements = NEW_ARRAY(&context->permanent, Element, count);
  copy_bytes(signature->elements, elements, count * sizeof *elements);
}

const Signature *compile_signature(Context *context, Opcode opcode) {
  Signature *signature = NEW_ZEROED(&context->permanent, Signature, 1);
  signature->opcode = opcode;
  signature->hooks = find_hooks(opcode);
  if (opcode >= (Opcode)FIRST_TABLE_OPCODE) {
    compile_parts(context, signature, rows[opcode].signature);
    compile_syntax(context, signature, rows[opcode].syntax);
  }
  return context->signatures[opcode] = signature;
}

Span group_types(const Pool *pool, const Signature *signature, const Form *form, uint32_t group) {
  Segment segment = group_segment(pool, signature, form, group);
  return subspan(group < signature->operand_groups ? form_operand_types(form) : form_result_types(form),
                 segment.first, segment.count);
}

RegionRule region_rule(const Signature *signature, uint32_t index) {
  if (!signature->region_rules) return (RegionRule){VARIADIC, OP_ABSENT};
  return signature->regions[MINIMUM(index, signature->region_rules - 1)];
}

Term derived_type(Pool *pool, const Group *group, Term source_type) {
  if (group->rule == ELEMENT_TYPE) return element_type(pool, source_type);
  return group->rule == BOOL_TYPE ? with_element(pool, source_type, pool->i1_type) : source_type;
}

bool next_case(const char **cursor, Text *keyword, int64_t *value) {
  take_char(cursor, ' ');
  *keyword = take_until(cursor, "= ");
  *value = take_char(cursor, '=') ? strtoll(take_until(cursor, " ").at, NULL, 10) : *value + 1;
  return keyword->length;
}
