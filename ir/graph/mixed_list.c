#include "ir/graph/mixed_list.h"

IR_FUNCTION bool absorb_constants(Unit *u, MixedList *list, int64_t least) {
  if (!has_constant(u, list->values)) return false;
  int64_t *numbers = NEW_ARRAY(&u->scratch, int64_t, list->numbers.count);
  List values = ZEROED;
  for (uint32_t i = 0, next = 0; i < list->numbers.count; i++) {
    numbers[i] = list->numbers.at[i];
    if (numbers[i] != DYNAMIC) continue;
    Value value = list->values.at[next++];
    if (constant_integer(u, value, &numbers[i]) && numbers[i] >= least) continue;
    numbers[i] = DYNAMIC;
    list_add(&u->scratch, &values, value);
  }
  if (values.count == list->values.count) return false;
  *list = mixed_list(integers(numbers, list->numbers.count), list_span(values));
  return true;
}

IR_FUNCTION bool mixed_entries_are(Unit *u, MixedList list, int64_t number) {
  for (uint32_t i = 0, next = 0; i < list.numbers.count; i++) {
    int64_t entry = list.numbers.at[i];
    if ((entry == DYNAMIC && !constant_integer(u, list.values.at[next++], &entry)) || entry != number)
      return false;
  }
  return true;
}

IR_FUNCTION MixedEntry *mixed_entries(Unit *u, MixedList list) {
  MixedEntry *entries = NEW_ARRAY(&u->scratch, MixedEntry, list.numbers.count);
  for (uint32_t i = 0, next = 0; i < list.numbers.count; i++) {
    MixedEntry entry = {list.numbers.at[i], list.numbers.at[i] == DYNAMIC ? list.values.at[next++] : NONE};
    if (entry.value && (!constant_integer(u, entry.value, &entry.number) || entry.number < 0))
      entry.number = DYNAMIC;
    entries[i] = entry;
  }
  return entries;
}

IR_FUNCTION MixedList list_of_entries(Unit *u, const MixedEntry *entries, uint32_t count) {
  int64_t *numbers = NEW_ARRAY(&u->scratch, int64_t, count);
  List values = ZEROED;
  for (uint32_t i = 0; i < count; i++)
    if ((numbers[i] = entries[i].number) == DYNAMIC) list_add(&u->scratch, &values, entries[i].value);
  return mixed_list(integers(numbers, count), list_span(values));
}

IR_FUNCTION bool same_entries(Unit *u, MixedList a, MixedList b) {
  absorb_constants(u, &a, ANY_NUMBER);
  absorb_constants(u, &b, ANY_NUMBER);
  return same_integers(a.numbers, b.numbers) && same_span(a.values, b.values);
}

IR_FUNCTION void set_draft_group(Unit *u, Draft *draft, uint32_t group, Span values) {
  IntegerList sizes = ZEROED;
  integers_extend(&u->scratch, &sizes, term_integers(u->pool, draft->parts.attributes[SEGMENT_SIZES]));
  uint32_t first = 0;
  for (uint32_t i = 0; i < group; i++) first += (uint32_t)sizes.at[i];
  Span old = list_span(draft->operands);
  draft->operands = list_copy(&u->scratch, subspan(old, 0, first));
  add_operands(u, draft, values);
  add_operands(u, draft, span_from(old, first + (uint32_t)sizes.at[group]));
  sizes.at[group] = values.count;
  draft->parts.attributes[SEGMENT_SIZES] = integers_attribute(u->pool, u->pool->i32_type, integers_of(sizes));
}

IR_FUNCTION void set_mixed_group(Unit *u, Draft *draft, uint32_t group, uint32_t slot, MixedList list) {
  set_draft_group(u, draft, group, list.values);
  draft->parts.attributes[slot] = integers_attribute(u->pool, u->pool->i64_type, list.numbers);
}
