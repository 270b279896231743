// Writes what a row demands of a form as the words that ir/terms/constraints.h describes.
#include "host/dialects/row_compiler.h"

void add_relation(RowCompiler *c, Relation relation) {
  if (c->relation_count == COUNT_OF(c->relations))
    fail_row(c, text_of(c->at), "is more than a row can require");
  c->relations[c->relation_count++] = relation;
}

void compile_relations(RowCompiler *c) {
  static const char *const names[] = {"same_type", "same_element", "same_shape", "same_rank"};
  for (skip_blanks(&c->at); *c->at; skip_blanks(&c->at)) {
    Text name = take_until(&c->at, "( \t");
    Relation relation = {0};
    while (relation.kind < COUNT_OF(names) && !text_is(name, names[relation.kind])) relation.kind++;
    if (relation.kind == COUNT_OF(names))
      fail_row(c, name, "is not a relation; expected same_type, same_element, same_shape or same_rank");
    require_char(c, '(', "should be the groups in parentheses");
    do relation.groups |= 1U << require_group(c, take_word(&c->at));
    while (take_char(&c->at, ','));
    require_char(c, ')', "should be ')'");
    add_relation(c, relation);
  }
}

// The struct's padding must be zero, so that equal rows have equal words.
static void append_struct(Arena *arena, List *words, const void *bytes, size_t size) {
  for (size_t done = 0; done < size; done += 4) {
    uint32_t word = 0;
    memcpy(&word, (const char *)bytes + done, MINIMUM(size - done, 4));
    list_add(arena, words, word);
  }
}

static void append_part(Arena *arena, List *words, uint32_t kind, Arity arity, uint32_t source, Span own) {
  PartConstraint part;
  memset(&part, 0, sizeof part);
  part.kind = (uint8_t)kind;
  part.arity = (uint8_t)arity;
  part.source = (uint8_t)source;
  part.word_count = own.count;
  append_struct(arena, words, &part, sizeof part);
  list_extend(arena, words, own);
}

static Span words_of_slot(Context *context, const Slot *slot) {
  List words = {0};
  if (!slot->enumeration) {
    if (slot->type) list_add(&context->permanent, &words, type_outline(&context->pool, slot->type));
    return list_span(words);
  }
  Text keyword;
  int64_t value = -1;
  for (const char *cursor = slot->enumeration->cases; next_case(&cursor, &keyword, &value);)
    if (slot->enumeration->separator && words.count)
      words.at[0] |= (uint32_t)value;
    else
      list_add(&context->permanent, &words, (uint32_t)value);
  return list_span(words);
}

static void append_counts(Arena *arena, List *words, const Signature *signature, uint32_t relation_count) {
  RowCounts counts;
  memset(&counts, 0, sizeof counts);
  counts.operand_groups = (uint8_t)signature->operand_groups;
  counts.group_count = (uint8_t)signature->group_count;
  counts.slot_count = (uint8_t)signature->slot_count;
  counts.relation_count = (uint8_t)relation_count;
  counts.more_regions = signature->region_rules && region_rule(signature, UINT32_MAX).arity == VARIADIC;
  counts.least_regions = (uint8_t)(signature->region_rules - counts.more_regions);
  counts.more_successors = signature->more_successors;
  counts.least_successors = (uint8_t)signature->least_successors;
  counts.volatile_slots = (uint16_t)signature->volatile_slots;
  counts.segmented = signature->segmented;
  append_struct(arena, words, &counts, sizeof counts);
}

void encode_constraints(RowCompiler *c) {
  Signature *signature = c->signature;
  Arena *arena = &c->context->permanent;
  List words = {0};
  append_counts(arena, &words, signature, c->relation_count);
  for (const Group *group = signature->groups; group < signature->groups + signature->group_count; group++) {
    uint32_t outline = group->rule == EXACT_TYPE ? type_outline(&c->context->pool, group->source) : 0;
    append_part(arena, &words, group->rule, group->arity, group->rule > EXACT_TYPE ? group->source : 0,
                group->rule == EXACT_TYPE ? span(&outline, 1) : group->patterns);
  }
  for (const Slot *slot = signature->slots; slot < signature->slots + signature->slot_count; slot++)
    append_part(arena, &words, slot->kind, slot->optional ? OPTIONAL : ONE,
                slot->enumeration && slot->enumeration->separator, words_of_slot(c->context, slot));
  append_struct(arena, &words, c->relations, c->relation_count * sizeof *c->relations);
  signature->constraints = words.at;
  signature->constraint_count = words.count;
}
