// The right side of a rule.
#include "host/dialects/rules/program.h"

static const char *const natives[] = {
    "",
#define LISTED_NATIVE(name) #name,
#include "natives.def"
};

// The words of a NewOp.
typedef struct {
  const Signature *signature;
  List operands, attributes;
  uint64_t reads;
  uint32_t filled_slots;
  Register types[MAX_GROUPS]; // Of the groups, as far as they are known.
} OpDraft;

static void add_part(Program *p, OpDraft *draft, List *parts, uint32_t word) {
  list_add(p->arena, parts, word);
  draft->reads |= 1ULL << (word & UINT8_MAX);
}

static Instruction finish_draft(Program *p, const OpDraft *draft, RuleInstruction code, Register type) {
  const Signature *row = draft->signature;
  Register name = row->form_name && code != RULE_END_UPDATE ? emit_term(p, row->form_name) : 0;
  Span constraints = span(row->constraints, p->is_users ? row->constraint_count : 0);
  NewOp op = {row->opcode,      row->traits, name, draft->operands.count, draft->attributes.count,
              constraints.count};
  List words = list_copy(p->arena, keep_words(p, &op, sizeof op));
  list_extend(p->arena, &words, list_span(draft->operands));
  list_extend(p->arena, &words, list_span(draft->attributes));
  list_extend(p->arena, &words, constraints);
  return (Instruction){code, .a = type, .words = list_span(words), .reads = draft->reads | 1ULL << name,
                       .meaning = p->instruction_count};
}

// Groups that must have one type share the place of the one that the others name.
static Register *type_place(OpDraft *draft, uint32_t group) {
  const Group *groups = draft->signature->groups;
  for (uint32_t steps = 0; groups[group].rule == SAME_TYPE && steps < MAX_GROUPS; steps++)
    group = groups[group].source;
  return &draft->types[group];
}

// 0 if nothing tells it yet.
static Register type_of_group(Program *p, OpDraft *draft, int index) {
  if (index < 0) return 0;
  Register *place = type_place(draft, (uint32_t)index);
  const Group *group = &draft->signature->groups[place - draft->types];
  if (group->rule == EXACT_TYPE) return emit_term(p, group->source);
  if (*place || (group->rule != ELEMENT_TYPE && group->rule != BOOL_TYPE)) return *place;
  Register source = *type_place(draft, group->source);
  if (!source) return 0;
  return group->rule == ELEMENT_TYPE
             ? emit_call(p, "element", source, 0)
             : emit_call(p, "with_element", source, emit_term(p, p->context->pool.i1_type));
}

// `type` is that of a constant op's value.
static void add_attribute(Program *p, OpDraft *draft, uint32_t index, const Syntax *syntax, Register type) {
  const Slot *slot = &draft->signature->slots[index];
  if (draft->filled_slots >> index & 1) fail_at(syntax->at, "this attribute is given twice");
  if (p->is_users &&
      (slot->kind == SLOT_SYMBOL || slot->kind == SLOT_NAME || index < draft->signature->segmented))
    fail_at(syntax->at, "a rule cannot set symbols or segment sizes");
  if (draft->signature->volatile_slots >> index & 1)
    fail_at(syntax->at, "a rule cannot set an attribute that changes the effects of its op");
  draft->filled_slots |= 1U << index;
  Register attribute = 0;
  if (is_word(syntax, "absent")) {
    attribute = emit_number(p, NONE);
  } else if (holds_number(p, slot) && !type) {
    Compiled number =
        convert(p, compile_expression(p, syntax, (Expected){0, slot->enumeration}), KIND_NUMBER, 0, syntax);
    if (slot->enumeration &&
        (!number.enumeration || strcmp(number.enumeration->cases, slot->enumeration->cases) != 0))
      fail_at(syntax->at, "expected one of: %s", slot->enumeration->cases);
    int64_t absence = absence_of(p, slot);
    p->may_fail |= slot->kind == SLOT_INTEGER;
    attribute =
        emit(p, (Instruction){RULE_TO_SLOT, .a = number.at,
                              .b = slot->kind == SLOT_UNIT ? emit_number(p, NONE) : emit_term(p, slot->type),
                              .words = keep_words(p, &absence, sizeof absence)});
  } else {
    if (!type && slot->kind == SLOT_INTEGER) type = emit_term(p, slot->type);
    attribute = convert(p, compile_expression(p, syntax, (Expected){type}), KIND_ATTRIBUTE, type, syntax).at;
  }
  add_part(p, draft, &draft->attributes, index << 8 | attribute);
}

// The checks of a form cannot vouch for these, since their validity depends on what is around them.
static void require_free_standing(Program *p, const Signature *signature, const Syntax *where,
                                  const char *verb) {
  const char *name = signature->name;
  const char *obstacle =
      signature->traits & (TERMINATOR | SYMBOL) ? "is a terminator or a symbol"
      : signature->region_rules || signature->least_successors || signature->more_successors
          ? "has regions or successors"
      : signature->hooks->parents                    ? "needs a certain parent"
      : !strncmp(name, "affine.", strlen("affine.")) ? "restricts what defines its operands"
                                                     : NULL;
  if (obstacle) fail_at(where->at, "a rule cannot %s '%s', which %s", verb, name, obstacle);
}

// Why the checks of a form could pass an op that is not valid, or NULL. A constant holds a value of its own
// type, which is tested when it is built.
static const char *gap_in_checks(const Signature *signature) {
  if (signature->traits & CONSTANT && signature->slot_count) return NULL;
  if (signature->hooks->complete && signature->traits & FOREIGN) return "is checked only when it is read";
  return signature->traits & LENIENT && !(signature->traits & CHECKED)
             ? "lacks the checks that its dialect has in C++; if your rule sees to them, load a row that "
               "calls it 'checked'"
             : NULL;
}

static void draft_operands(Program *p, OpDraft *draft, const Syntax *op, uint32_t *types) {
  const Signature *signature = draft->signature;
  uint32_t most = count_syntax(op->items), count = 0, runs = 0;
  const Syntax **items = NEW_ARRAY(p->arena, const Syntax *, most);
  for (const Syntax *item = op->items->next; item; item = item->next)
    if (!item->label.length) runs += (items[count++] = item)->kind == SYNTAX_REST;
  check_operand_count(p, signature, op, count - runs, runs);
  Compiled *operands = NEW_ZEROED(p->arena, Compiled, most);
  int *groups = NEW_ARRAY(p->arena, int, most);
  // A number gets its type only when all the other operands have told theirs.
  for (uint32_t i = 0, runs_before = 0; i < count; i++) {
    groups[i] = -1;
    if (items[i]->kind == SYNTAX_REST) {
      const Variable *run = find_variable(p, items[i]->text);
      if (!run || run->value.kind != KIND_OPERANDS)
        fail_at(items[i]->at, "expected a 'name...' from the pattern");
      operands[i] = run->value;
      runs_before++;
      continue;
    }
    if (!runs_before || runs_before == runs)
      groups[i] =
          group_of_operand(signature, (int32_t)i - (runs_before ? (int32_t)count : 0), runs ? 0 : count);
    operands[i] = compile_expression(p, items[i], (Expected){type_of_group(p, draft, groups[i])});
    if (groups[i] < 0) continue;
    p->may_fail |= !are_same_types(p, types[groups[i]], operands[i].type) && operands[i].kind > KIND_FLOAT;
    unify_types(p, types[groups[i]], operands[i].type, items[i]);
    if (operands[i].kind > KIND_FLOAT && !is_word(items[i], "poison") &&
        signature->groups[groups[i]].arity != VARIADIC && !*type_place(draft, groups[i]))
      *type_place(draft, groups[i]) = convert(p, operands[i], KIND_TYPE, 0, items[i]).at;
  }
  for (uint32_t i = 0; i < count; i++)
    add_part(p, draft, &draft->operands,
             items[i]->kind == SYNTAX_REST
                 ? (uint32_t)operands[i].known
                 : convert(p, operands[i], KIND_NEW_VALUE, type_of_group(p, draft, groups[i]), items[i]).at);
}

// `type` is what the result is expected to have, or 0; `result_type` gets its type variable.
static OpDraft draft_op(Program *p, const Syntax *op, Register type, bool has_result, uint32_t *result_type) {
  uint32_t result = 0, types[MAX_GROUPS];
  if (op->items->label.length || memchr(op->items->text.at, '|', op->items->text.length))
    fail_at(op->at, "a new op has one name; to reuse one that the pattern chose, write '$name'");
  Opcode opcode = choose_op(p, op->items, &result);
  OpDraft draft = {signature_of(p->context, opcode)};
  const Signature *signature = draft.signature;
  require_free_standing(p, signature, op, "build");
  if (p->is_users && gap_in_checks(signature))
    fail_at(op->at, "a rule cannot build '%s', which %s", signature->name, gap_in_checks(signature));
  if (signature->segmented)
    fail_at(op->at, "a rule cannot build an op with several operand groups that vary");
  if (result || signature->fixed_groups[1] > has_result || (has_result && group_of_result(signature, 0) < 0))
    fail_at(op->at,
            has_result ? "a new op must have one result here" : "the new op must have no result here");
  type_groups(p, signature, types);
  if (has_result) *type_place(&draft, signature->operand_groups) = type;
  if (has_result) unify_types(p, types[signature->operand_groups], *result_type, op);
  if (has_result) *result_type = types[signature->operand_groups];
  bool is_constant = signature->traits & CONSTANT && signature->slot_count;
  if (!is_constant) draft_operands(p, &draft, op, types);
  for (const Syntax *item = op->items->next; item; item = item->next)
    if (item->label.length || is_constant) {
      uint32_t slot = item->label.length ? require_slot(p, signature, item->label) : 0;
      add_attribute(p, &draft, slot, item,
                    is_constant && !slot ? type_of_group(p, &draft, (int)signature->operand_groups) : 0);
    }
  for (uint32_t i = 0; i < signature->slot_count; i++)
    if (!signature->slots[i].optional && !(draft.filled_slots >> i & 1))
      fail_at(op->at, "the new op needs its attribute '%.*s'",
              QUOTED(term_text(&p->context->pool, signature->slots[i].name)));
  return draft;
}

static Compiled new_op_of_type(Program *p, const Syntax *syntax, Register type, uint32_t variable) {
  OpDraft draft = draft_op(p, syntax, type, true, &variable);
  if (!type) type = type_of_group(p, &draft, (int)draft.signature->operand_groups);
  if (!type) fail_at(syntax->at, "nothing tells the type of this op's result; add one after a colon");
  return (Compiled){KIND_NEW_VALUE, emit(p, finish_draft(p, &draft, RULE_NEW_OP, type)), variable};
}

Compiled compile_new_op(Program *p, const Syntax *syntax, Register type) {
  return new_op_of_type(p, syntax, type, 0);
}

static bool refers_to_symbol(const Signature *signature) {
  for (uint32_t i = 0; i < signature->slot_count; i++)
    if (signature->slots[i].kind == SLOT_SYMBOL) return true;
  return false;
}

// `(update x=y name=z)` puts y in the place of the operand that is called x, and sets an attribute.
static void compile_update(Program *p, const Syntax *update) {
  OpDraft draft = {p->signature};
  if (p->is_users) require_free_standing(p, p->signature, update, "update");
  const char *gap = p->is_users ? gap_in_checks(p->signature) : NULL;
  if (!update->items->next)
    fail_at(update->at, "expected 'name=...' for each operand or attribute that changes");
  for (const Syntax *item = update->items->next; item; item = item->next) {
    if (!item->label.length) fail_at(item->at, "expected 'name=' before this");
    const Variable *variable = find_variable(p, item->label);
    if (!variable || variable->value.kind != KIND_VALUE) {
      if (gap)
        fail_at(item->label.at, "a rule cannot set an attribute of '%s', which %s", p->signature->name, gap);
      add_attribute(p, &draft, require_slot(p, p->signature, item->label), item, 0);
      continue;
    }
    const Instruction *load = p->instructions;
    while (load->d != variable->value.at || load->code == RULE_OPERAND_COUNT) load++;
    if (load->code != RULE_OPERAND || load->a)
      fail_at(item->label.at, "'%.*s' is not an operand of the outermost op", QUOTED(item->label));
    Register type = convert(p, variable->value, KIND_TYPE, 0, item).at;
    Compiled value = compile_expression(p, item, (Expected){type});
    value = convert(p, value, KIND_NEW_VALUE, value.kind <= KIND_FLOAT || is_word(item, "poison") ? type : 0,
                    item);
    // The types of a call's operands are those of its callee, which no check of the form can see.
    if (gap || refers_to_symbol(p->signature))
      emit_test(p, (Instruction){RULE_SAME, .a = type, .b = convert(p, value, KIND_TYPE, 0, item).at});
    add_part(p, &draft, &draft.operands, (uint32_t)load->b << 8 | value.at);
  }
  p->may_fail = true;
  emit_test(p, finish_draft(p, &draft, RULE_END_UPDATE, 0));
}

static Compiled compile_replacement(Program *p, const Syntax *syntax, uint32_t index, Register type) {
  bool is_new_op = syntax->kind == SYNTAX_LIST && names_op(syntax->items) && !syntax->type;
  Compiled value = is_new_op ? new_op_of_type(p, syntax, type, p->result_types[index])
                             : compile_expression(p, syntax, (Expected){type});
  p->may_fail |= value.kind > KIND_FLOAT && !is_word(syntax, "poison") &&
                 !are_same_types(p, p->result_types[index], value.type);
  unify_types(p, p->result_types[index], value.type, syntax);
  bool gives_dimension = p->root == OP_AFFINE_APPLY || p->root == OP_AFFINE_DELINEARIZE_INDEX ||
                         p->root == OP_AFFINE_LINEARIZE_INDEX;
  if (p->is_users && gives_dimension && value.kind == KIND_NEW_VALUE)
    fail_at(syntax->at, "a rule cannot put a new op in the place of '%s', as affine ops may not accept it",
            p->signature->name);
  return value;
}

static void compile_values(Program *p, const Syntax *first) {
  uint32_t fixed = p->signature->fixed_groups[1],
           count = is_word(first, "erase") ? fixed : count_syntax(first);
  if (count < fixed || count > (p->signature->varying_groups[1] ? MAX_GROUPS : fixed) ||
      (is_word(first, "erase") && first->next))
    fail_at(first->at, "'%s' has %u result%s, so expected %s", p->signature->name, fixed,
            fixed == 1 ? "" : "s",
            fixed ? "a value for each, with commas between them" : "'erase', 'update' or another op");
  p->may_fail |= p->signature->varying_groups[1];
  OpDraft values = {0};
  const Syntax *unused = first;
  for (uint32_t i = 0; i < count; i++, unused = unused->next ? unused->next : unused)
    if (is_word(unused, "_") || is_word(unused, "erase"))
      emit_test(p, (Instruction){RULE_UNUSED, .b = (uint8_t)i});
  for (const Syntax *item = first; values.operands.count < count; item = item->next ? item->next : item) {
    uint8_t index = (uint8_t)values.operands.count;
    if (is_word(item, "_") || is_word(item, "erase")) {
      add_part(p, &values, &values.operands, 0);
      continue;
    }
    Register type = emit(p, (Instruction){RULE_RESULT_TYPE, .b = index});
    Compiled value = compile_replacement(p, item, index, type);
    if (count == 1 && (value.kind == KIND_VALUE || value.kind <= KIND_ATTRIBUTE)) {
      emit_test(
          p, value.kind == KIND_VALUE
                 ? (Instruction){RULE_END_VALUE, .a = value.at}
                 : (Instruction){RULE_END_CONSTANT, .a = convert(p, value, KIND_ATTRIBUTE, type, item).at});
      return;
    }
    add_part(p, &values, &values.operands, convert(p, value, KIND_NEW_VALUE, type, item).at);
  }
  emit_test(p, (Instruction){RULE_END_VALUES, .b = (uint8_t)count, .words = list_span(values.operands),
                             .reads = values.reads});
}

static bool same_syntax(const Syntax *a, const Syntax *b) {
  for (; a && b; a = a->next, b = b->next)
    if (a->kind != b->kind || compare_text(a->text, b->text) || compare_text(a->label, b->label) ||
        !same_syntax(a->items, b->items) || !same_syntax(a->type, b->type))
      return false;
  return a == b;
}

void compile_result(Program *p) {
  const Syntax *native = p->rule->native, *result = p->rule->results;
  if (native) {
    while (++p->native < COUNT_OF(natives) && !is_word(native, natives[p->native])) {
    }
    if (p->native == COUNT_OF(natives))
      fail_at(native->at, "unknown native rule '%.*s'", QUOTED(native->text));
    p->may_fail = true;
    emit_test(p, (Instruction){RULE_END_NATIVE});
    return;
  }
  if (!p->signature) fail_at(result->at, "a rule for many ops must be native");
  Traits traits = p->signature->traits;
  bool is_update = is_list_of(result, "update") && !result->next;
  if (traits & (CONSTANT | SYMBOL | UNIT) ||
      ((traits & TERMINATOR || p->signature->least_successors || p->signature->more_successors) &&
       !is_update))
    fail_at(p->rule->pattern->at, "a rule cannot replace a constant, a symbol or a terminator");
  if (same_syntax(p->rule->pattern, result))
    fail_at(result->at, "the rule changes nothing, so it would never stop");
  if (is_update) {
    compile_update(p, result);
  } else if (p->signature->group_count == p->signature->operand_groups && result->kind == SYNTAX_LIST &&
             names_op(result->items) && !result->next) {
    uint32_t no_type = 0;
    OpDraft draft = draft_op(p, result, 0, false, &no_type);
    p->may_fail = true;
    emit_test(p, finish_draft(p, &draft, RULE_END_REPLACEMENT, 0));
  } else {
    compile_values(p, result);
  }
}
