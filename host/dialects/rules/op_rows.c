// What the compiler asks about the rows of ops.
#include <stdio.h>

#include "host/dialects/rules/program.h"
#include "ir/match/literals.h"

bool names_op(const Syntax *head) {
  return *head->text.at == '$' || memchr(head->text.at, '.', head->text.length);
}

static Text take_before(Text *rest, char separator) {
  const char *found = memchr(rest->at, separator, rest->length);
  Text first = text_span(rest->at, found ? (size_t)(found - rest->at) : rest->length);
  *rest = text_span(first.at + first.length + !!found, rest->length - first.length - !!found);
  return first;
}

Opcode choose_op(Program *p, const Syntax *head, uint32_t *result) {
  Text rest = head->text, names = take_before(&rest, '#');
  *result = rest.length ? (uint32_t)(*rest.at - '0') : 0;
  if (rest.length > 1 || *result > 9) fail_at(rest.at, "expected the number of a result, from 0 to 9");
  if (*names.at == '$') {
    const Variable *chosen = find_variable(p, names);
    if (!chosen) fail_at(names.at, "'%.*s' has not been given an op", QUOTED(names));
    return (Opcode)chosen->value.known;
  }
  uint32_t count = 1;
  for (uint32_t i = 0; i < names.length; i++) count += names.at[i] == '|';
  Text name = take_before(&names, '|');
  for (uint32_t skipped = choose(p, count); skipped; skipped--) name = take_before(&names, '|');
  Opcode opcode = find_opcode(p->context, name);
  if (opcode == OP_UNKNOWN)
    fail_at(name.at,
            find_rows(p->context->rows, name).count
                ? "a rule cannot name '%.*s', whose row has no signature"
                : "unknown op '%.*s'; if it is your own, load its dialect's rows too",
            QUOTED(name));
  if (head->label.length) add_variable(p, head->label, (Compiled){KIND_OP_NAME, .known = opcode});
  return opcode;
}

void check_operand_count(Program *p, const Signature *signature, const Syntax *op, uint32_t count,
                         bool has_rest) {
  uint32_t least = signature->fixed_groups[0], most = least;
  for (uint32_t i = 0; i < signature->operand_groups; i++)
    most += signature->groups[i].arity == VARIADIC ? INT8_MAX : signature->groups[i].arity == OPTIONAL;
  if (count > INT8_MAX) fail_at(op->at, "a rule may name at most %d operands of an op", INT8_MAX);
  if (count <= most && (has_rest || count >= least)) return;
  uint32_t bound = count > most ? most : least;
  fail_at(op->at, "the rule can never fire: '%s' has %s%u operand%s, not %u", signature->name,
          least == most  ? ""
          : count > most ? "at most "
                         : "at least ",
          bound, bound == 1 ? "" : "s", count);
}

int group_of_operand(const Signature *signature, int32_t place, uint32_t count) {
  int32_t groups = (int32_t)signature->operand_groups, leading = 0, trailing = 0;
  while (leading < groups && signature->groups[leading].arity == ONE) leading++;
  while (trailing < groups && signature->groups[groups - 1 - trailing].arity == ONE) trailing++;
  if (place >= 0 && place < leading) return place;
  if (place >= 0 && count) place -= (int32_t)count;
  if (place < 0 && -place <= trailing) return groups + place;
  return count && signature->varying_groups[0] == 1 ? leading : -1;
}

int group_of_result(const Signature *signature, uint32_t index) {
  for (uint32_t group = signature->operand_groups; group < signature->group_count; group++, index--) {
    if (signature->groups[group].arity != ONE) return group + 1 == signature->group_count ? (int)group : -1;
    if (!index) return (int)group;
  }
  return -1;
}

uint32_t require_slot(Program *p, const Signature *signature, Text name) {
  int slot = signature ? slot_named(&p->context->pool, signature, name) : -1;
  if (slot >= 0) return (uint32_t)slot;
  char known[256] = "";
  for (uint32_t i = signature ? signature->segmented : 0; signature && i < signature->slot_count; i++)
    snprintf(known + strlen(known), sizeof known - strlen(known), "%s%.*s", *known ? ", " : "",
             QUOTED(term_text(&p->context->pool, signature->slots[i].name)));
  fail_at(name.at, "the op has no attribute '%.*s'; it has %s", QUOTED(name), *known ? known : "none");
}

bool holds_number(Program *p, const Slot *slot) {
  if (slot->kind == SLOT_INTEGER) return !is_float(&p->context->pool, slot->type);
  return slot->kind == SLOT_ENUMERATION || slot->kind == SLOT_UNIT;
}

int64_t absence_of(Program *p, const Slot *slot) {
  const Pool *pool = &p->context->pool;
  if (slot->fallback) return number_in_slot(pool, slot->fallback);
  return slot->kind == SLOT_UNIT || (slot->enumeration && slot->enumeration->separator) ? 0 : DYNAMIC;
}

static bool find_one_case(const Enumeration *enumeration, Text name, int64_t *value) {
  Text keyword;
  *value = -1;
  for (const char *cursor = enumeration->cases; next_case(&cursor, &keyword, value);)
    if (!compare_text(keyword, name)) return true;
  return false;
}

bool find_case(const Enumeration *enumeration, Text name, int64_t *value) {
  if (!enumeration) return false;
  int64_t all = 0, one = 0;
  do {
    if (!find_one_case(enumeration, take_before(&name, enumeration->separator ? '+' : 0), &one)) return false;
    all |= one;
  } while (name.length);
  *value = all;
  return true;
}
