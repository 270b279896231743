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

// From `#arith.overflow<nsw, nuw>`, `#gpu<dim x>` or `2 : i64`; NONE if it is none of the cases.
static Term enumeration_from_attribute(Pool *pool, const Enumeration *enumeration, Term attribute) {
  int64_t number = 0, all = 0;
  bool is_number = small_integer(pool, attribute, &number), found = false;
  Text text = term_text(pool, kind_of(pool, attribute) == ATTRIBUTE_OPAQUE ? attribute : NONE), keyword;
  const char *at = memchr(text.at, '<', text.length), *end = text.at + text.length;
  for (bool more = is_number || at; more; more = !is_number && at < end) {
    Text word = {is_number ? NULL : ++at, 0};
    while (!is_number && at < end && is_class(*at, CHAR_WORD)) word.length = (uint32_t)(++at - word.at);
    int64_t value = -1;
    for (const char *cursor = enumeration->cases; next_case(&cursor, &keyword, &value);)
      if (is_number ? value == number : !compare_text(keyword, word)) {
        all |= value;
        found = true;
      }
  }
  return found ? i64_attribute(pool, all) : NONE;
}

void take_slots(Reader *r, OpState *op) {
  const Signature *signature = op->signature;
  uint32_t kept = 0;
  for (uint32_t i = 0; i < op->entries.count; i += 2) {
    Term name = op->entries.at[i], value = op->entries.at[i + 1];
    bool old_segments = signature->segmented && text_is(term_text(r->pool, name), "operand_segment_sizes");
    uint32_t index = 0;
    while (!old_segments && index < signature->slot_count && signature->slots[index].name != name) index++;
    if (index == signature->slot_count) {
      op->entries.at[kept++] = name;
      op->entries.at[kept++] = value;
      continue;
    }
    const Slot *slot = &signature->slots[index];
    if (slot->kind == SLOT_ENUMERATION) value = enumeration_from_attribute(r->pool, slot->enumeration, value);
    if (!value || (slot->kind == SLOT_INTEGERS && kind_of(r->pool, value) != ATTRIBUTE_INTEGERS))
      fail_part(r, op, "attribute", term_text(r->pool, name), "has an invalid value");
    if (op->parts.attributes[index] && op->parts.attributes[index] != value)
      fail_part(r, op, "attribute", term_text(r->pool, name), "is given twice, with different values");
    op->parts.attributes[index] = value;
  }
  op->entries.count = kept;
}

static bool fits_slot(const Pool *pool, const Slot *slot, Term value) {
  TermKind kind = kind_of(pool, value);
  switch (slot->kind) {
  case SLOT_INTEGER: return kind == ATTRIBUTE_INTEGER && term_child(pool, value, 0) == slot->type;
  case SLOT_INTEGERS: return kind == ATTRIBUTE_INTEGERS && term_child(pool, value, 0) == slot->type;
  case SLOT_UNIT: return kind == ATTRIBUTE_UNIT;
  case SLOT_STRING:
  case SLOT_NAME: return kind == ATTRIBUTE_STRING;
  case SLOT_SYMBOL: return kind == ATTRIBUTE_SYMBOL;
  case SLOT_TYPE: return is_type(pool, value);
  default: return true;
  }
}

static void check_slots(Reader *r, OpState *op) {
  for (uint32_t i = 0; i < op->signature->slot_count; i++) {
    const Slot *slot = &op->signature->slots[i];
    Term *value = &op->parts.attributes[i];
    if (*value == slot->fallback) *value = NONE;
    if (*value ? !fits_slot(r->pool, slot, *value) : !slot->optional)
      fail_part(r, op, "attribute", term_text(r->pool, slot->name),
                *value ? "has the wrong kind or type" : "is missing");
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
        progress |= give_type(r, op, i, derived_type(r->pool, group, source->at[0]));
      } else if (group->rule == SAME_TYPE) {
        progress |= give_type(r, op, group->source, first_type(op, i));
      }
    }
  }
}

static bool fits_class(const Pool *pool, TypeRule rule, Term type) {
  Term element = is_memref(pool, type) || rule <= CLASS_FLOAT ? type : element_type(pool, type);
  bool signless = is_integer(pool, element) && signedness_of(pool, element) == SIGNLESS;
  if (kind_of(pool, element) == TYPE_OPAQUE && rule >= CLASS_MEMREF)
    return true; // It may have the interface.
  switch (rule) {
  case CLASS_INTEGER:
  case CLASS_INTS: return signless || element == pool->index_type;
  case CLASS_FIXED_INTS: return signless;
  case CLASS_FLOAT:
  case CLASS_FLOATS: return is_float(pool, element);
  case CLASS_BOOLS: return element == pool->i1_type;
  case CLASS_VECTOR: return is_vector(pool, type);
  case CLASS_MEMREF: return is_memref(pool, type);
  case CLASS_RANKED_MEMREF: return is_memref(pool, type) && is_ranked(pool, type);
  case CLASS_SHAPED: return is_shaped(pool, type);
  default: return true;
  }
}

static void check_group(Reader *r, OpState *op, uint32_t index) {
  static const char *const class_names[] = {"any type",
                                            "a signless integer or index",
                                            "a float",
                                            "signless integers or indices",
                                            "signless integers",
                                            "floats",
                                            "of i1",
                                            "a vector",
                                            "a memref",
                                            "a ranked memref",
                                            "a shaped type"};
  const Group *group = &op->signature->groups[index];
  const char *part = index < op->signature->operand_groups ? "operand" : "result";
  List types = op->groups[index].types;
  bool paired = is_paired(op->signature, group);
  if (types.count != group_size(op, index) || (group->arity != VARIADIC && types.count > 1) ||
      (group->arity == ONE && !types.count) ||
      (paired && types.count != op->groups[group->source].types.count))
    fail_part(r, op, part, group->name, "has the wrong number of values or types");
  for (uint32_t i = 0; i < types.count; i++) {
    Term expected = group->rule < EXACT_TYPE    ? NONE
                    : group->rule == EXACT_TYPE ? group->source
                    : paired                    ? op->groups[group->source].types.at[i]
                                                : derived_type(r->pool, group, first_type(op, group->source));
    if (expected ? may_be_same_type(r->pool, types.at[i], expected)
                 : group->rule >= EXACT_TYPE || fits_class(r->pool, group->rule, types.at[i]))
      continue;
    char problem[256];
    snprintf(problem, sizeof problem, "must be %s, but is %s",
             expected ? r->quote_term(r->context, &r->scratch, expected) : class_names[group->rule],
             r->quote_term(r->context, &r->scratch, types.at[i]));
    fail_part(r, op, part, group->name, problem);
  }
}

static void check_counts(Reader *r, const OpState *op) {
  const Signature *signature = op->signature;
  bool more_regions =
      signature->region_rules && signature->regions[signature->region_rules - 1].arity == VARIADIC;
  if (more_regions ? op->parts.region_count + 1 < signature->region_rules
                   : op->parts.region_count != signature->region_rules)
    fail_op(r, op, "has the wrong number of regions");
  if (signature->more_successors ? op->successors.count < signature->least_successors
                                 : op->successors.count != signature->least_successors)
    fail_op(r, op, "has the wrong number of successors");
}

static void gather_groups(Reader *r, OpState *op, List *operands) {
  const Signature *signature = op->signature;
  int64_t sizes[MAX_GROUPS];
  uint32_t type_count = 0, name_count = 0;
  for (uint32_t i = 0; i < signature->group_count; i++) {
    check_group(r, op, i);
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
    check_slots(r, op);
    check_counts(r, op);
  }
  op->parts.successor_count = op->successors.count;
  op->parts.extra = make_dictionary(r, &op->entries, op->start);
  Term form = intern_form(r->pool, &r->scratch, &op->parts);
  const char *problem = check_op_form(r->pool, &r->scratch, form_at(r->pool, form));
  if (problem) fail_op(r, op, problem);
  return form;
}
