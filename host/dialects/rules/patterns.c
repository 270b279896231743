// The left side of a rule.
#include "host/dialects/rules/program.h"

#define ALL_KEYS UINT64_MAX
#define KEYS_OF_CONSTANTS ((1ULL << KEY_POISON) - (1ULL << KEY_ZERO))

static KeySet match_value(Program *p, const Syntax *pattern, Compiled value);

// A name that is used again must match the same thing.
static Variable *bind_or_compare(Program *p, Text name, Compiled value, const Syntax *where) {
  if (text_is(name, "_")) return NULL;
  const Variable *earlier = find_variable(p, name);
  if (!earlier) return add_variable(p, name, value);
  if (earlier->value.kind != value.kind || value.kind >= KIND_OP)
    fail_at(name.at, "'%.*s' already stands for another kind of thing", QUOTED(name));
  unify_types(p, earlier->value.type, value.type, where);
  emit_test(p, (Instruction){RULE_SAME, .a = earlier->value.at, .b = value.at});
  return NULL;
}

const Syntax *choose_alternative(Program *p, const Syntax *pattern) {
  while (is_list_of(pattern, "or")) {
    const Syntax *item = pattern->items->next;
    if (!item) fail_at(pattern->at, "expected patterns after 'or'");
    for (uint32_t skipped = choose(p, count_syntax(item)); skipped; skipped--) item = item->next;
    if ((item->binder.length && pattern->binder.length) || (item->type && pattern->type) ||
        item->label.length)
      fail_at(item->at, "an alternative can have only one name and one type");
    Syntax *chosen = memcpy(NEW_ARRAY(p->arena, Syntax, 1), item, sizeof *item);
    if (pattern->binder.length) chosen->binder = pattern->binder;
    if (pattern->type) chosen->type = pattern->type;
    pattern = chosen;
  }
  return pattern;
}

static bool is_numeric(const Syntax *syntax) {
  return syntax->kind == SYNTAX_INTEGER || syntax->kind == SYNTAX_FLOAT;
}

// For a type or an attribute.
static void match_term(Program *p, const Syntax *pattern, Compiled term) {
  pattern = choose_alternative(p, pattern);
  if (pattern->binder.length) bind_or_compare(p, pattern->binder, term, pattern);
  if (is_word(pattern, "absent")) {
    emit_test(p, (Instruction){RULE_SAME, .a = term.at, .b = emit_number(p, NONE)});
  } else if (pattern->kind == SYNTAX_WORD) {
    bind_or_compare(p, pattern->text, term, pattern);
  } else if (is_numeric(pattern) && term.kind == KIND_ATTRIBUTE) {
    require_literal_type(p, term.type, pattern);
    emit_test(p,
              (Instruction){pattern->kind == SYNTAX_FLOAT ? RULE_EQUALS_FLOAT : RULE_EQUALS_INTEGER,
                            .a = term.at, .words = keep_words(p, &pattern->number, sizeof pattern->number)});
  } else if (pattern->kind == SYNTAX_TERM) {
    Term literal = parse_term(p, pattern);
    if (term.kind == KIND_TYPE && !is_type(&p->context->pool, literal))
      fail_at(pattern->at, "expected a type");
    if (term.kind == KIND_TYPE) unify_types(p, term.type, type_variable(p, literal), pattern);
    emit_test(p, (Instruction){RULE_SAME, .a = term.at, .b = emit_term(p, literal)});
  } else {
    fail_at(pattern->at,
            term.kind == KIND_TYPE ? "expected a type or a name" : "expected an attribute or a name");
  }
}

// Flags match if all those named are set; `none` matches only if there are none.
static void match_number(Program *p, const Syntax *pattern, Compiled number, const Slot *slot) {
  pattern = choose_alternative(p, pattern);
  if (pattern->binder.length) bind_or_compare(p, pattern->binder, number, pattern);
  int64_t wanted = is_word(pattern, "absent") ? absence_of(p, slot) : pattern->number;
  if (pattern->kind == SYNTAX_WORD && !is_word(pattern, "absent") &&
      !find_case(slot->enumeration, pattern->text, &wanted)) {
    Variable *added = bind_or_compare(p, pattern->text, number, pattern);
    if (added) added->must_be_used = slot->enumeration;
  } else if (pattern->kind != SYNTAX_WORD && (pattern->kind != SYNTAX_INTEGER || slot->enumeration)) {
    fail_at(pattern->at, slot->enumeration ? "expected a case or a name" : "expected an integer or a name");
  } else if (wanted && slot->enumeration && slot->enumeration->separator) {
    emit_test(p, (Instruction){RULE_REQUIRE, .a = emit_call(p, "has", number.at, emit_number(p, wanted))});
  } else {
    emit_test(p, (Instruction){RULE_SAME, .a = number.at, .b = emit_number(p, wanted)});
  }
}

static void match_attribute(Program *p, const Signature *signature, const Syntax *pattern, Register op) {
  uint8_t index = (uint8_t)require_slot(p, signature, pattern->label);
  const Slot *slot = &signature->slots[index];
  if (!holds_number(p, slot)) {
    Kind kind = slot->kind == SLOT_TYPE ? KIND_TYPE : KIND_ATTRIBUTE;
    match_term(p, pattern, (Compiled){kind, emit(p, (Instruction){RULE_SLOT, .a = op, .b = index})});
    return;
  }
  int64_t absence = absence_of(p, slot);
  Instruction read = {RULE_SLOT_NUMBER, .a = op, .b = index,
                      .words = keep_words(p, &absence, sizeof absence)};
  match_number(p, pattern, (Compiled){KIND_NUMBER, emit(p, read), .enumeration = slot->enumeration}, slot);
}

static bool is_constant_pattern(const Syntax *pattern) {
  return is_numeric(pattern) || is_list_of(pattern, "const");
}

// Canonicalization puts the constant of a commutative op on the right, so that is the only place to look.
static bool swaps_operands(Program *p, const Syntax *left, const Syntax *right) {
  return is_constant_pattern(left) != is_constant_pattern(right) ? is_constant_pattern(left) : choose(p, 2);
}

// `types` gets a type variable for each group. `keys` is NULL except for the root.
static void match_op(Program *p, const Signature *signature, const Syntax *pattern, Register op,
                     uint32_t *types, KeySet *keys) {
  const Syntax **operands = NEW_ARRAY(p->arena, const Syntax *, count_syntax(pattern->items)), *rest = NULL;
  uint32_t count = 0, before_rest = 0;
  for (const Syntax *item = pattern->items->next; item; item = item->next) {
    if (item->label.length) continue;
    if (item->kind != SYNTAX_REST) {
      operands[count++] = choose_alternative(p, item);
      before_rest += !rest;
    } else if (rest) {
      fail_at(item->at, "an op can have only one '...'");
    } else {
      rest = item;
    }
  }
  if (signature) check_operand_count(p, signature, pattern, count, rest);
  if (signature) type_groups(p, signature, types);
  if ((!signature || signature->varying_groups[0]) &&
      (!rest || count > (signature ? signature->fixed_groups[0] : 0U)))
    emit_test(p, (Instruction){RULE_OPERAND_COUNT, .d = !!rest, .a = op, .b = (uint8_t)count});
  bool swaps = signature && count == 2 && !rest && signature->traits & COMMUTATIVE &&
               swaps_operands(p, operands[0], operands[1]);
  for (uint32_t i = 0; i < count; i++) {
    int32_t place = swaps ? 1 - (int32_t)i : i < before_rest ? (int32_t)i : (int32_t)i - (int32_t)count;
    int group = signature ? group_of_operand(signature, place, rest ? 0 : count) : -1;
    Compiled value = {KIND_VALUE, emit(p, (Instruction){RULE_OPERAND, .a = op, .b = (uint8_t)place}),
                      group < 0 ? type_variable(p, NONE) : types[group]};
    KeySet accepted = match_value(p, operands[i], value);
    if (keys && place >= 0 && place < FEW_OPERANDS) keys[place] = accepted;
  }
  if (rest && rest->text.length)
    bind_or_compare(
        p, rest->text,
        (Compiled){KIND_OPERANDS, op,
                   .known = RULE_OPERAND_RUN | (count - before_rest) << 16 | before_rest << 8 | op},
        rest);
  for (const Syntax *item = pattern->items->next; item; item = item->next)
    if (item->label.length) match_attribute(p, signature, item, op);
}

static KeySet match_definer(Program *p, const Syntax *pattern, Compiled value) {
  if (!names_op(pattern->items))
    fail_at(pattern->items->at, "expected an op such as 'arith.addi', 'const' or 'or', not '%.*s'",
            QUOTED(pattern->items->text));
  uint32_t result = 0, opcode = choose_op(p, pattern->items, &result), types[MAX_GROUPS];
  const Signature *signature = signature_of(p->context, opcode);
  if (result >= signature->fixed_groups[1] && !signature->varying_groups[1])
    fail_at(pattern->at, "the rule can never fire: '%s' has no such result", signature->name);
  Instruction step = {RULE_DEFINER, .a = value.at, .b = (uint8_t)result, .words = keep_words(p, &opcode, 4)};
  match_op(p, signature, pattern, emit(p, step), types, NULL);
  int group = group_of_result(signature, result);
  if (group >= 0) unify_types(p, value.type, types[group], pattern);
  return 1ULL << key_of_opcode(opcode) |
         (signature->traits & CONSTANT ? KEYS_OF_CONSTANTS | 1ULL << KEY_POISON : 0);
}

static void match_constant(Program *p, const Syntax *pattern, Compiled value) {
  Compiled constant = {KIND_ATTRIBUTE, emit(p, (Instruction){RULE_CONSTANT, .a = value.at}), value.type};
  Syntax bare = pattern->kind == SYNTAX_LIST ? *pattern->items : *pattern;
  bare.binder.length = 0;
  if (pattern->kind == SYNTAX_LIST && count_syntax(pattern->items) != 2)
    fail_at(pattern->at, "expected one name or value after 'const'");
  p->has_constant = true;
  match_term(p, pattern->kind == SYNTAX_LIST ? bare.next : &bare, constant);
}

static KeySet keys_of_constant(const Syntax *pattern) {
  if (pattern->kind != SYNTAX_INTEGER || llabs(pattern->number) > 1) return KEYS_OF_CONSTANTS;
  return 1ULL << KEY_OTHER_CONSTANT | 1ULL << (pattern->number ? KEY_MINUS_ONE : KEY_ZERO) |
         (KeySet)(pattern->number == 1) << KEY_ONE;
}

// Gives the keys that the operand may have.
static KeySet match_value(Program *p, const Syntax *pattern, Compiled value) {
  KeySet keys = ALL_KEYS;
  if (pattern->binder.length) bind_or_compare(p, pattern->binder, value, pattern);
  if (is_word(pattern, "poison")) {
    emit_test(p, (Instruction){RULE_POISON, .a = value.at});
    keys = 1ULL << KEY_POISON;
  } else if (pattern->kind == SYNTAX_WORD) {
    bind_or_compare(p, pattern->text, value, pattern);
  } else if (is_constant_pattern(pattern)) {
    match_constant(p, pattern, value);
    keys = keys_of_constant(pattern);
  } else if (pattern->kind == SYNTAX_LIST) {
    keys = match_definer(p, pattern, value);
  } else {
    fail_at(pattern->at, "expected an operand, not '%.*s'; a type follows a colon, as in 'x:i32'",
            QUOTED(pattern->text));
  }
  if (pattern->type) match_term(p, pattern->type, convert(p, value, KIND_TYPE, 0, pattern));
  return keys;
}

void compile_pattern(Program *p) {
  const Syntax *pattern = choose_alternative(p, p->rule->pattern);
  uint32_t result = 0, types[MAX_GROUPS];
  if (pattern->kind != SYNTAX_LIST) fail_at(pattern->at, "expected an op in parentheses");
  bool is_structured = is_word(pattern->items, "structured");
  bool is_for_trait = !p->is_users && (is_structured || is_word(pattern->items, "commutative"));
  p->root = !is_for_trait   ? choose_op(p, pattern->items, &result)
            : is_structured ? ANY_STRUCTURED_OP
                            : ANY_COMMUTATIVE_OP;
  if (result) fail_at(pattern->at, "the outermost op is matched with all its results");
  p->signature = is_for_trait ? NULL : signature_of(p->context, p->root);
  for (uint32_t i = 0; i < FEW_OPERANDS; i++) p->keys[i] = ALL_KEYS;
  match_op(p, p->signature, pattern, 0, types, p->keys);
  for (uint32_t i = 0; p->signature && i < MAX_GROUPS; i++)
    p->result_types[i] = group_of_result(p->signature, i) < 0 ? 0 : types[group_of_result(p->signature, i)];
  Compiled op = {KIND_OP, 0, p->result_types[0]};
  if (pattern->binder.length) bind_or_compare(p, pattern->binder, op, pattern);
  if (pattern->type) match_term(p, pattern->type, convert(p, op, KIND_TYPE, 0, pattern));
}
