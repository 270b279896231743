#include "host/check/variants.h"

#include <stdio.h>

typedef struct {
  Program *p;
  Meanings *meanings;
  Variant *variant;
  const char *obstacle;
} VariantBuilder;

static Part *add_part(VariantBuilder *b, const Syntax *pattern);

static const Meaning *require_meaning(VariantBuilder *b, Opcode opcode) {
  enum { ROOM = 256 };
  const Meaning *meaning = meaning_of(b->meanings, opcode);
  if (meaning || b->obstacle) return meaning;
  char *text = NEW_ARRAY(b->p->arena, char, ROOM);
  snprintf(text, ROOM, "the evaluator does not know '%s'", signature_of(b->p->context, opcode)->name);
  b->obstacle = text;
  return NULL;
}

// `value` may be NULL.
static void make_constant(VariantBuilder *b, Part *part, const Syntax *value) {
  part->kind = PART_CONSTANT;
  if (!part->meaning) part->meaning = b->variant->constant;
  if (!value) return;
  value = choose_alternative(b->p, value);
  part->name = value->kind == SYNTAX_WORD ? value->text : value->binder;
  if (value->kind == SYNTAX_INTEGER) part->number = value;
  if (value->kind == SYNTAX_TERM) part->attribute = parse_term(b->p, value);
  if (value->kind == SYNTAX_FLOAT && !b->obstacle) b->obstacle = "the evaluator does not know floats";
}

static void make_poison(VariantBuilder *b, Part *part) {
  part->kind = PART_POISON;
  part->meaning = b->variant->poison;
  b->variant->has_poison = true;
}

static void add_operand_parts(VariantBuilder *b, Part *part, const Syntax *op) {
  static const Syntax any = {SYNTAX_WORD, .text = {"_", 1}};
  uint32_t named = 0, count = 0, wanted = part->meaning->operand_count;
  for (const Syntax *item = op->items->next; item; item = item->next)
    named += !item->label.length && item->kind != SYNTAX_REST;
  for (const Syntax *item = op->items->next; item; item = item->next) {
    uint32_t copies = item->label.length ? 0 : item->kind == SYNTAX_REST ? wanted - named : 1;
    while (copies--) part->operands[count++] = add_part(b, item->kind == SYNTAX_REST ? &any : item);
  }
  // Canonicalization puts a constant on the right, and the rule looks for it only there.
  if (part->meaning->signature->traits & COMMUTATIVE && count == 2 &&
      part->operands[0]->kind == PART_CONSTANT && part->operands[1]->kind != PART_CONSTANT) {
    Part *constant = part->operands[0];
    part->operands[0] = part->operands[1];
    part->operands[1] = constant;
  }
}

static void make_op(VariantBuilder *b, Part *part, const Syntax *op) {
  Opcode opcode = choose_op(b->p, op->items, &part->result);
  if (part == b->variant->parts) b->variant->root_name = signature_of(b->p->context, opcode)->name;
  part->kind = PART_OP;
  part->meaning = require_meaning(b, opcode);
  if (!part->meaning) return;
  const Syntax *value = NULL;
  for (const Syntax *item = op->items->next; item; item = item->next) {
    if (!item->label.length) continue;
    uint32_t slot = require_slot(b->p, part->meaning->signature, item->label);
    if (part->meaning->roles[slot] == ROLE_VALUE)
      value = item;
    else
      part->attributes[slot] = choose_alternative(b->p, item);
  }
  if (part->meaning->operation == DO_CONSTANT) make_constant(b, part, value);
  if (part->meaning->operation == DO_POISON) make_poison(b, part);
  add_operand_parts(b, part, op);
}

static Part *add_part(VariantBuilder *b, const Syntax *pattern) {
  // An op takes two of the rule's registers, and has at most three operands.
  REQUIRE(b->variant->part_count < MOST_PARTS);
  Part *part = &b->variant->parts[b->variant->part_count++];
  pattern = choose_alternative(b->p, pattern);
  *part = (Part){.binder = pattern->binder, .is_inspected = b->p->rule->native};
  const Syntax *type = pattern->type ? choose_alternative(b->p, pattern->type) : NULL;
  if (type && type->kind == SYNTAX_TERM) part->type = parse_term(b->p, type);
  if (type && type->kind == SYNTAX_WORD && !is_word(type, "_")) part->type_name = type->text;
  if (is_word(pattern, "poison")) {
    make_poison(b, part);
  } else if (pattern->kind == SYNTAX_WORD) {
    part->name = pattern->text;
  } else if (pattern->kind != SYNTAX_LIST || is_list_of(pattern, "const")) {
    make_constant(b, part, pattern->kind == SYNTAX_LIST ? pattern->items->next : pattern);
  } else {
    make_op(b, part, pattern);
  }
  if (text_is(part->name, "_")) part->name.length = 0;
  if (text_is(part->binder, "_")) part->binder.length = 0;
  return part;
}

static void inspect_part(Part *part) {
  part->is_inspected = true;
  for (uint32_t i = 0; i < MOST_OPERANDS && part->operands[i]; i++) inspect_part(part->operands[i]);
}

// A name that is only an operand, a result or a type stands for all that an argument stands for.
static void find_inspected(Variant *variant, const Syntax *first, bool is_plain) {
  for (const Syntax *item = first; item; item = item->next) {
    find_inspected(variant, item->type, true);
    if (item->kind == SYNTAX_LIST) {
      bool has_operands = names_op(item->items) && !memmem(item->items->text.at, item->items->text.length,
                                                           "constant", strlen("constant"));
      find_inspected(variant, item->items->next,
                     has_operands || is_list_of(item, "update") || takes_only_types(item->items->text));
    }
    for (Part *part = variant->parts;
         item->kind == SYNTAX_WORD && part < variant->parts + variant->part_count; part++) {
      bool is_named = !compare_text(part->name, item->text) || !compare_text(part->binder, item->text);
      if (is_named && (!is_plain || item->label.length)) inspect_part(part);
    }
  }
}

static void find_literals(Program *p, Variant *variant, const Syntax *first) {
  const Pool *pool = &p->context->pool;
  for (const Syntax *item = first; item; item = item->next) {
    Term term = item->kind == SYNTAX_TERM ? parse_term(p, item) : NONE;
    Term type = is_type(pool, term) ? term : attribute_type(pool, term);
    if (type && variant->type_count < MOST_LITERALS) variant->types[variant->type_count++] = type;
    if (item->kind == SYNTAX_INTEGER && variant->number_count < MOST_LITERALS)
      variant->numbers[variant->number_count++] = item->number;
    find_literals(p, variant, item->items);
    find_literals(p, variant, item->type);
  }
}

const char *choose_variant(Program *p, Meanings *meanings, Variant *variant) {
  const RuleSyntax *rule = p->rule;
  *variant = (Variant){.root_name = is_list_of(rule->pattern, "structured") ? "structured" : "commutative"};
  if (is_list_of(rule->pattern, variant->root_name)) return "it is for ops of every kind";
  VariantBuilder b = {p, meanings, variant};
  variant->constant = require_meaning(&b, OP_ARITH_CONSTANT);
  variant->poison = require_meaning(&b, OP_UB_POISON);
  add_part(&b, rule->pattern);
  if (b.obstacle) return b.obstacle;
  const Syntax *result = rule->results;
  for (uint32_t i = 0; i < MOST_RESULTS; i++, result = result && result->next ? result->next : result)
    variant->is_result_used[i] = !result || (!is_word(result, "_") && !is_word(result, "erase"));
  find_inspected(variant, rule->clauses, false);
  find_inspected(variant, rule->results, true);
  find_literals(p, variant, rule->pattern);
  find_literals(p, variant, rule->clauses);
  find_literals(p, variant, rule->results);
  return NULL;
}
