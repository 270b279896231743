// Compiles a row into a Signature: here its `signature` line, and then the others.
#include "host/dialects/row_compiler.h"
#include "host/text/read/reader.h"

void fail_row(const RowCompiler *c, Text word, const char *problem) {
  int length = (int)MINIMUM(word.length, 80);
  if (c->scope != &shipped_rows) fail(FAILURE_INPUT, word.at, "'%.*s' %s", length, word.at, problem);
  fail(FAILURE_FAULT, NULL, "internal error: in the row of %s, '%.*s' %s", c->signature->name, length,
       word.at, problem);
}

void require_char(RowCompiler *c, char expected, const char *problem) {
  if (!take_char(&c->at, expected)) fail_row(c, take_until(&c->at, " \t"), problem);
}

static Arity take_arity(const char **at) {
  return take_char(at, '?') ? OPTIONAL : take_char(at, '*') ? VARIADIC : ONE;
}

int find_group(const Signature *signature, Text name) {
  for (uint32_t i = 0; i < signature->group_count; i++)
    if (!compare_text(signature->groups[i].name, name)) return (int)i;
  return -1;
}

uint8_t require_group(const RowCompiler *c, Text name) {
  int group = find_group(c->signature, name);
  if (group < 0) fail_row(c, name, "is no operand or result of the signature");
  return (uint8_t)group;
}

int slot_named(const Pool *pool, const Signature *signature, Text name) {
  for (uint32_t i = 0; i < signature->slot_count; i++)
    if (!compare_text(term_text(pool, signature->slots[i].name), name)) return (int)i;
  return -1;
}

uint8_t require_row_slot(const RowCompiler *c, Text name) {
  int slot = slot_named(&c->context->pool, c->signature, name);
  if (slot < 0) fail_row(c, name, "is no attribute of the signature");
  return (uint8_t)slot;
}

static void compile_type_rule(RowCompiler *c, Group *group) {
  static const char *const derivations[] = {"=", "element(", "bool(", "part("};
  Text text = group->type_text;
  for (uint32_t i = 0; i < COUNT_OF(derivations); i++) {
    if (strncmp(text.at, derivations[i], strlen(derivations[i])) != 0) continue;
    const char *at = text.at + strlen(derivations[i]);
    group->rule = SAME_TYPE + i;
    group->source = require_group(c, take_word(&at));
    if ((i && !take_char(&at, ')')) || at != text.at + text.length) fail_row(c, text, "is not a type");
    return;
  }
  List patterns = {0};
  group->rule = compile_class(c, text, &patterns) ? TYPE_OF_CLASS : EXACT_TYPE;
  group->patterns = list_span(patterns);
  if (group->rule == EXACT_TYPE && !(group->source = type_from_text(c->context->reader, text)))
    fail_row(c, text, "is not a type, or a class of types");
}

static void compile_slot_kind(RowCompiler *c, Slot *slot) {
  static const struct {
    const char *name, *type;
    SlotKind kind;
  } kinds[] = {{"bool", "i1", SLOT_INTEGER},
               {"ints", "i64", SLOT_INTEGERS},
               {"ints32", "i32", SLOT_INTEGERS},
               {"ints16", "i16", SLOT_INTEGERS},
               {"unit", NULL, SLOT_UNIT},
               {"string", NULL, SLOT_STRING},
               {"name", NULL, SLOT_NAME},
               {"symbol", NULL, SLOT_SYMBOL},
               {"type", NULL, SLOT_TYPE},
               {"array", NULL, SLOT_ARRAY},
               {"dictionary", NULL, SLOT_DICTIONARY},
               {"map", NULL, SLOT_MAP},
               {"any", NULL, SLOT_ANY}};
  Pool *pool = &c->context->pool;
  Text kind = take_word(&c->at);
  for (size_t i = 0; i < COUNT_OF(kinds); i++) {
    if (!text_is(kind, kinds[i].name)) continue;
    slot->kind = kinds[i].kind;
    slot->type = kinds[i].type ? type_from_text(c->context->reader, text_of(kinds[i].type)) : NONE;
    return;
  }
  slot->enumeration = find_enumeration(c, kind);
  slot->kind = slot->enumeration ? SLOT_ENUMERATION : SLOT_INTEGER;
  slot->type = slot->enumeration ? pool->i64_type : type_from_text(c->context->reader, kind);
  if (!bit_width(pool, slot->type)) fail_row(c, kind, "is not a kind of attribute, or an enumeration");
  if (slot->enumeration && slot->enumeration->separator && !slot->optional)
    slot->fallback = i64_attribute(pool, 0);
}

static bool has_case(const Enumeration *enumeration, int64_t wanted) {
  Text keyword;
  int64_t value = -1;
  for (const char *cursor = enumeration->cases; next_case(&cursor, &keyword, &value);)
    if (value == wanted) return true;
  return enumeration->separator;
}

static void compile_fallback(RowCompiler *c, Slot *slot) {
  Pool *pool = &c->context->pool;
  Text text = take_until(&c->at, " \t");
  char *end = NULL;
  int64_t value = strtoll(text.at, &end, 10);
  bool is_number = slot->enumeration ? has_case(slot->enumeration, value)
                                     : slot->kind == SLOT_INTEGER && !is_float(pool, slot->type);
  if (!is_number || !text.length || end != c->at)
    fail_row(c, text, "cannot be the default of this attribute");
  slot->fallback = integer_attribute(pool, &c->context->permanent, slot->type, value);
}

static void compile_slot(RowCompiler *c) {
  Signature *signature = c->signature;
  Pool *pool = &c->context->pool;
  bool is_discardable = take_char(&c->at, '~');
  Text name = take_until(&c->at, "?: \t");
  if (signature->slot_count == MAX_ATTRIBUTE_SLOTS) fail_row(c, name, "is one attribute too many");
  if (slot_named(pool, signature, name) >= 0) fail_row(c, name, "is named twice");
  signature->discardable_slots |= (uint32_t)is_discardable << signature->slot_count;
  Slot *slot = &signature->slots[signature->slot_count++];
  if (text_is(name, "segments") && *c->at != ':' && *c->at != '?') {
    if (signature->slot_count != SEGMENT_SIZES + 1) fail_row(c, name, "must be the first attribute");
    *slot = (Slot){.name = string_attribute(pool, text_of("operandSegmentSizes")),
                   .kind = SLOT_INTEGERS,
                   .type = pool->i32_type};
    signature->segmented = true;
    return;
  }
  slot->name = string_attribute(pool, name);
  slot->optional = take_char(&c->at, '?');
  if (!name.length || !take_char(&c->at, ':')) fail_row(c, name, "needs ':' and a kind of attribute");
  compile_slot_kind(c, slot);
  if (take_char(&c->at, '=')) compile_fallback(c, slot);
  slot->prints_fallback = slot->fallback && !slot->optional;
  slot->optional |= slot->fallback || slot->kind == SLOT_UNIT;
}

static void compile_region(RowCompiler *c) {
  Signature *signature = c->signature;
  Text inside = take_until(&c->at, "}");
  require_char(c, '}', "should be '}'");
  if (signature->region_rules == MAX_REGION_RULES) fail_row(c, inside, "is one region too many");
  RegionRule *rule = &signature->regions[signature->region_rules++];
  *rule = (RegionRule){take_arity(&c->at), OP_ABSENT, inside.length};
  if (!inside.length || text_is(inside, "block")) return;
  // A user's row of the terminator serves in any parent whose rules do not depend on the shipped one.
  OpRows rows = find_rows(signature->traits & FOREIGN ? c->context->rows : &shipped_rows, inside);
  if (!rows.count || !rows.at->opcode) fail_row(c, inside, "needs a full row to be a terminator");
  rule->terminator = rows.at->opcode;
}

static void compile_group(RowCompiler *c, bool in_results) {
  Signature *signature = c->signature;
  Group group = {.names_value = take_char(&c->at, '%')};
  group.name = take_word(&c->at);
  group.arity = take_arity(&c->at);
  if (!group.name.length || !take_char(&c->at, ':'))
    fail_row(c, text_span(group.name.at, strcspn(group.name.at, " \t")), "should be NAME:TYPE");
  if (signature->group_count == MAX_GROUPS) fail_row(c, group.name, "is one operand or result too many");
  if (find_group(signature, group.name) >= 0) fail_row(c, group.name, "is named twice");
  group.type_text = take_until(&c->at, " \t");
  group.fixed_before = signature->fixed_groups[in_results];
  group.varying_before = signature->varying_groups[in_results];
  (group.arity == ONE ? signature->fixed_groups : signature->varying_groups)[in_results]++;
  signature->operand_groups += !in_results;
  signature->groups[signature->group_count++] = group;
}

static void compile_parts(RowCompiler *c) {
  Signature *signature = c->signature;
  bool in_results = false, in_slots = false;
  for (skip_blanks(&c->at); *c->at; skip_blanks(&c->at)) {
    if (take_char(&c->at, ';')) {
      in_slots = true;
    } else if (in_slots) {
      compile_slot(c);
    } else if (!strncmp(c->at, "->", 2)) {
      c->at += 2;
      in_results = true;
    } else if (take_char(&c->at, '^')) {
      bool more = take_char(&c->at, '*');
      signature->more_successors |= more;
      signature->least_successors += !more;
      if (signature->least_successors > UINT8_MAX)
        fail_row(c, text_of(c->at - 1), "is one successor too many");
    } else if (take_char(&c->at, '{')) {
      compile_region(c);
    } else {
      compile_group(c, in_results);
    }
  }
  for (uint32_t i = 0; i < signature->group_count; i++) compile_type_rule(c, &signature->groups[i]);
}

static Opcode find_next_row(const RowTable *table, const Signature *signature) {
  OpRows rows = find_rows(table, text_of(signature->name));
  for (uint32_t i = 1; i < rows.count; i++)
    if (rows.at[i - 1].opcode == signature->opcode) return rows.at[i].opcode;
  return OP_ABSENT;
}

static void compile_row(Context *context, Signature *first, const OpRow *row) {
  RowCompiler c = {.context = context, .signature = first};
  first->name = row_text(context->rows, row->name);
  first->form_name =
      first->opcode < OPCODE_COUNT ? NONE : string_attribute(&context->pool, text_of(first->name));
  first->traits = row_traits(context->rows, row);
  first->since = *row->since;
  first->until = *row->until;
  first->next_row = find_next_row(context->rows, first);
  begin_row_text(&c, row->signature);
  compile_parts(&c);
  begin_row_text(&c, row->volatile_slots);
  for (; *c.at; take_char(&c.at, ','))
    first->volatile_slots |= 1U << require_row_slot(&c, take_until(&c.at, ","));
  begin_row_text(&c, row->relations);
  compile_relations(&c);

  Signature *syntaxes[MAX_SYNTAXES] = {first};
  for (uint32_t i = 0; i < MAX_SYNTAXES && row->syntaxes[i]; i++) {
    if (i) syntaxes[i - 1]->next_syntax = syntaxes[i] = NEW_ARRAY(&context->permanent, Signature, 1);
    if (i) *syntaxes[i] = *first;
    c.signature = syntaxes[i];
    c.signature->syntax_index = i;
    c.signature->since = row->since[i];
    c.signature->until = row->until[i];
    c.signature->next_syntax = NULL;
    begin_row_text(&c, row->syntaxes[i]);
    compile_syntax(&c);
  }
  c.signature = first;
  encode_constraints(&c);
  for (uint32_t i = 1; i < MAX_SYNTAXES && syntaxes[i]; i++) {
    syntaxes[i]->constraints = first->constraints;
    syntaxes[i]->constraint_count = first->constraint_count;
  }
}

static Signature *begin_signature(Context *context, Opcode opcode) {
  Signature *signature = NEW_ZEROED(&context->permanent, Signature, 1);
  signature->opcode = opcode;
  signature->name = opcode_name(opcode);
  signature->traits = opcode_traits(opcode);
  signature->hooks = find_hooks(opcode);
  return signature;
}

const Signature *compile_signature(Context *context, Opcode opcode) {
  Signature *signature = begin_signature(context, opcode);
  if (opcode >= (Opcode)FIRST_TABLE_OPCODE)
    compile_row(context, signature, row_of_opcode(context->rows, opcode));
  uint32_t old = context->signature_capacity;
  RESERVE(context->signatures, context->signature_capacity, (uint32_t)opcode + 1);
  clear_bytes((void *)(context->signatures + old), (context->signature_capacity - old) * sizeof(void *));
  return context->signatures[opcode] = signature;
}

void check_rows(Context *context) {
  for (const OpRow *row = context->rows->rows; row < context->rows->rows + context->rows->count; row++) {
    Arena mark = context->permanent;
    if (row->opcode) compile_row(context, begin_signature(context, row->opcode), row);
    arena_rewind(&context->permanent, &mark);
  }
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
