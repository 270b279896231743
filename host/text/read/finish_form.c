// From what the syntax of an op gave to its form: slots, inferred types, and the checks of its signature.
#include <stdio.h>

#include "host/text/read/op_parser.h"
#include "ir/terms/form_checks.h"

static _Noreturn void fail_part(Reader *r, const OpState *op, const char *part, Text name,
                                const char *problem) {
  char message[256];
  snprintf(message, sizeof message, "%s '%.*s' %s", part, (int)name.length, name.at, problem);
  fail_op(r, op, message);
}

static bool add_case(const Enumeration *enumeration, Text word, int64_t *all) {
  int64_t value = 0;
  if (!find_enumeration_case(enumeration, word, &value)) return false;
  *all |= value;
  return true;
}

// Where the cases of `#arith.overflow<nsw, nuw>` or `#gpu<dim x>` start, or NULL. An op that is printed as it
// was read needs the very prefix of its row.
static const char *start_of_cases(Text text, const char *opening, bool is_exact) {
  size_t length = strlen(opening);
  if (text.length >= length && !memcmp(text.at, opening, length)) return text.at + length;
  const char *at = is_exact ? NULL : memrchr(text.at, '<', text.length);
  if (at && opening[length - 1] == ' ') at = memchr(at, ' ', (size_t)(text.at + text.length - at));
  return at;
}

// From a dialect's attribute or a number; NONE if it has a word that is none of the cases.
static Term enumeration_from_attribute(Pool *pool, const Enumeration *enumeration, Term attribute,
                                       bool is_exact) {
  const char *opening = enumeration->opening;
  int64_t all = 0;
  if (small_integer(pool, attribute, &all)) {
    uint32_t width = bit_width(pool, attribute_type(pool, attribute));
    bool fits = !is_exact || (*opening == 'i' && strtoul(opening + 1, NULL, 10) == width);
    return fits ? i64_attribute(pool, (int64_t)zero_extend(all, width)) : NONE;
  }
  Text text = term_text(pool, kind_of(pool, attribute) == ATTRIBUTE_OPAQUE ? attribute : NONE);
  const char *at = start_of_cases(text, opening, is_exact), *end = text.at + text.length;
  if (!at) return NONE;
  uint32_t count = 0;
  for (; at < end; at++) {
    const char *start = at;
    while (at < end && is_class(*at, CHAR_WORD)) at++;
    if (at > start && !add_case(enumeration, text_span(start, (size_t)(at - start)), &all)) return NONE;
    count += at > start;
  }
  return count == 1 || enumeration->separator ? i64_attribute(pool, all) : NONE;
}

int slot_of_entry(const Pool *pool, const Signature *signature, Term name) {
  for (uint32_t i = 0; i < signature->slot_count; i++)
    if (signature->slots[i].name == name) return (int)i;
  return signature->segmented && text_is(term_text(pool, name), "operand_segment_sizes") ? SEGMENT_SIZES : -1;
}

void take_slots(Reader *r, OpState *op) {
  const Signature *signature = op->signature;
  uint32_t kept = 0;
  for (uint32_t i = 0; i < op->entries.count; i += 2) {
    Term name = op->entries.at[i], value = op->entries.at[i + 1];
    int index = slot_of_entry(r->pool, signature, name);
    if (index < 0) {
      op->entries.at[kept++] = name;
      op->entries.at[kept++] = value;
      continue;
    }
    const Slot *slot = &signature->slots[index];
    if (slot->kind == SLOT_ENUMERATION)
      value = enumeration_from_attribute(r->pool, slot->enumeration, value, op->parts.traits & LENIENT);
    if (!value || (slot->kind == SLOT_INTEGERS && kind_of(r->pool, value) != ATTRIBUTE_INTEGERS))
      fail_part(r, op, "attribute", term_text(r->pool, name), "has an invalid value");
    if (op->parts.attributes[index] && op->parts.attributes[index] != value)
      fail_part(r, op, "attribute", term_text(r->pool, name), "is given twice, with different values");
    op->parts.attributes[index] = value;
  }
  op->entries.count = kept;
}

static void settle_slots(OpState *op) {
  const Signature *signature = op->signature;
  for (uint32_t i = 0; i < signature->slot_count; i++) {
    Term *value = &op->parts.attributes[i];
    if (!*value) continue;
    if (*value == signature->slots[i].fallback) {
      *value = NONE;
      // Another release may have another default, or none.
      if (op->parts.traits & LENIENT || op->parts.style & (STYLE_GENERIC | STYLE_SYNTAX_MASK))
        op->parts.style |= 1U << (STYLE_DEFAULTS_SHIFT + i);
    } else if (signature->volatile_slots >> i & 1) {
      op->parts.traits = (op->parts.traits & ~(Traits)(CONSTANT | EFFECTS_ON_MEMREFS)) | ANY_EFFECT;
    }
  }
}

static uint32_t group_size(const OpState *op, uint32_t group) {
  if (group < op->signature->operand_groups) return op->groups[group].names.count;
  return op->signature->groups[group].arity == ONE ? 1 : op->groups[group].types.count;
}

static inline bool give_type(Reader *r, OpState *op, uint32_t group, Term type) {
  uint32_t size = group_size(op, group);
  if (!type || op->groups[group].types.count >= size) return false;
  while (op->groups[group].types.count < size) add_type(r, op, group, type);
  return true;
}

static Term first_type(const OpState *op, uint32_t group) {
  return op->groups[group].types.count ? op->groups[group].types.at[0] : NONE;
}

// Two groups of any size that have the same types match one for one.
static bool is_paired(const Signature *signature, const Group *group) {
  return group->rule == SAME_TYPE && group->arity == VARIADIC &&
         signature->groups[group->source].arity == VARIADIC;
}

static void infer_types(Reader *r, OpState *op) {
  const Signature *signature = op->signature;
  uint32_t derived = 0; // The groups whose types follow from others.
  for (uint32_t i = 0; i < signature->group_count; i++) {
    if (signature->groups[i].rule == EXACT_TYPE) give_type(r, op, i, signature->groups[i].source);
    derived |= (uint32_t)(signature->groups[i].rule > EXACT_TYPE) << i;
  }
  for (bool progress = derived; progress;) {
    progress = false;
    for (uint32_t rest = derived; rest; rest &= rest - 1) {
      uint32_t i = (uint32_t)__builtin_ctz(rest);
      const Group *group = &signature->groups[i];
      List *own = &op->groups[i].types, *source = &op->groups[group->source].types;
      if (is_paired(signature, group)) {
        if (!own->count != !source->count)
          *(own->count ? source : own) = list_copy(&r->scratch, list_span(own->count ? *own : *source));
      } else if (source->count && own->count < group_size(op, i)) {
        progress |= give_type(r, op, i, derived_type(r->pool, group->rule, source->at[0]));
      } else if (group->rule == SAME_TYPE) {
        progress |= give_type(r, op, group->source, first_type(op, i));
      }
    }
  }
}

static const char *part_of_group(const OpState *op, uint32_t group) {
  return group < op->signature->operand_groups ? "operand" : "result";
}

static void check_group_size(Reader *r, const OpState *op, uint32_t index) {
  const Group *group = &op->signature->groups[index];
  uint32_t count = op->groups[index].types.count;
  if (count != group_size(op, index) || (group->arity != VARIADIC && count > 1) ||
      (group->arity == ONE && !count))
    fail_part(r, op, part_of_group(op, index), group->name, "has the wrong number of values or types");
}

static bool admits_every_float(const Group *group) {
  for (uint32_t i = 0; i < group->patterns.count; i++)
    if ((group->patterns.at[i] & OF_FLOAT) == OF_FLOAT) return true;
  return false;
}

static _Noreturn void fail_group(Reader *r, OpState *op, const Violation *violation, const char *problem) {
  const Group *group = &op->signature->groups[violation->index];
  char message[256];
  if (violation->found) {
    Term expected = group->rule == EXACT_TYPE ? group->source : violation->expected;
    const char *described =
        expected ? r->quote_term(r->context, &r->scratch, expected) : describe_class(group->type_text);
    Text wanted = described ? text_of(described) : group->type_text;
    snprintf(message, sizeof message, "must be %.*s, but is %s", (int)MINIMUM(wanted.length, 124), wanted.at,
             r->quote_term(r->context, &r->scratch, violation->found));
    problem = message;
  }
  op->has_dialect_float =
      kind_of(r->pool, element_type(r->pool, violation->found)) == TYPE_OPAQUE && admits_every_float(group);
  fail_part(r, op, part_of_group(op, violation->index), group->name, problem);
}

static void check_form(Reader *r, OpState *op, Term form) {
  Term *checked = &r->checked_forms[form / 2 % CHECKED_FORMS]; // The numbers of terms are even.
  if (*checked == form) return;
  Violation violation;
  const char *problem =
      check_constraints(r->pool, op->signature->constraints, form_at(r->pool, form), &violation);
  if (problem && violation.part == IN_GROUP) fail_group(r, op, &violation, problem);
  if (problem && violation.part == IN_SLOT)
    fail_part(r, op, "attribute", term_text(r->pool, op->signature->slots[violation.index].name),
              op->parts.attributes[violation.index] ? "has the wrong kind or type" : "is missing");
  if (!problem) problem = check_op_form(r->pool, &r->scratch, form_at(r->pool, form));
  if (problem) fail_op(r, op, problem);
  *checked = form;
}

static void gather_groups(Reader *r, OpState *op, List *operands) {
  const Signature *signature = op->signature;
  int64_t sizes[MAX_GROUPS];
  uint32_t type_count = 0, name_count = 0;
  for (uint32_t i = 0; i < signature->group_count; i++) {
    check_group_size(r, op, i);
    type_count += op->groups[i].types.count;
    name_count += (uint32_t)(sizes[i] = op->groups[i].names.count);
  }
  Term *types = NEW_ARRAY(&r->scratch, Term, (size_t)type_count + name_count), *type = types;
  uint32_t *name = types + type_count;
  *operands = (List){name, name_count, name_count};
  for (const GroupState *group = op->groups; group < op->groups + signature->group_count; group++) {
    for (uint32_t i = 0; i < group->types.count; i++) *type++ = group->types.at[i];
    for (uint32_t i = 0; i < group->names.count; i++) *name++ = group->names.at[i];
  }
  if (signature->segmented)
    op->parts.attributes[SEGMENT_SIZES] =
        integers_attribute(r->pool, r->pool->i32_type, integers(sizes, signature->operand_groups));
  op->parts.operand_types = span(types, name_count);
  op->parts.result_types = span(types + name_count, type_count - name_count);
}

Term finish_form(Reader *r, OpState *op, List *operands) {
  const OpHooks *hooks = op->signature->hooks;
  if (op->parts.opcode == OP_UNKNOWN) {
    *operands = op->groups[0].names;
    op->parts.operand_types = list_span(op->groups[0].types);
    op->parts.result_types = list_span(op->groups[1].types);
  } else {
    if (op->entries.count) take_slots(r, op);
    if (hooks->complete) hooks->complete(r, op);
    infer_types(r, op);
    gather_groups(r, op, operands);
    settle_slots(op);
  }
  op->parts.successor_count = op->successors.count;
  op->parts.extra = make_dictionary(r, &op->entries, op->start);
  Term form = intern_form(r->pool, &r->scratch, &op->parts);
  if (op->parts.opcode != OP_UNKNOWN) check_form(r, op, form);
  return form;
}
