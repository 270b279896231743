#include "host/text/print/value_names.h"

#include "host/text/print/form_texts.h"
#include "host/text/print/kept_names.h"

enum { NUMBER_ROOM = 32 }; // A sigil, an underscore or `#`, and two numbers.

void release_names(Printer *p, NameMark mark) {
  while (p->hint_count > mark.hint_count)
    memo_of(p->context, p->hints_in_use[--p->hint_count])->name_in_use = false;
  p->counters = mark.counters;
  p->name_text.length = mark.text_length;
}

// Takes the name that has been written at the end of `name_text`.
static inline void finish_name(Printer *p, Value value, const char *end) {
  ValueName *name = &p->names[p->first_name + value];
  const char *start = p->name_text.at + p->name_text.length;
  uint32_t length = (uint32_t)(end - start);
  if (LIKELY(length <= SHORT_NAME)) {
    memcpy(name, start, sizeof *name);
    name->length = (uint8_t)length;
    return;
  }
  name->length = UINT8_MAX;
  name->offset = (uint32_t)p->name_text.length;
  name->long_length = length;
  p->name_text.length += length;
}

static inline void name_by_number(Printer *p, Value value, const char prefix[static 4], uint32_t length,
                                  uint32_t number) {
  ValueName *name = &p->names[p->first_name + value];
  memcpy(name->text, prefix, 4);
  name->length = (uint8_t)(write_decimal(name->text + length, number) - name->text);
}

// The first number from this one on that does not spell a name that an unknown op keeps.
static uint32_t free_number(const Printer *p, const char prefix[static 4], uint32_t length, uint32_t number) {
  char name[NUMBER_ROOM];
  memcpy(name, prefix, 4);
  while (is_kept_name(p, text_span(name, (size_t)(write_decimal(name + length, number) - name)))) number++;
  return number;
}

static inline void name_by_counter(Printer *p, Value value, const char prefix[static 4], uint32_t length,
                                   uint32_t *counter) {
  if (UNLIKELY(p->kept_names)) *counter = free_number(p, prefix, length, *counter);
  name_by_number(p, value, prefix, length, (*counter)++);
}

// The region is not named yet, but its first names follow from the counters.
void print_argument(Printer *p, uint32_t index) {
  if (p->recording) {
    record_hole(p, HOLE_ARGUMENT, index);
    return;
  }
  uint32_t number = p->counters.argument + (p->kept_names ? 0 : index);
  for (uint32_t i = 0; p->kept_names && i <= index; i++) number = free_number(p, "%arg", 4, number + (i > 0));
  char *at = memcpy(buffer_reserve(p->out, NUMBER_ROOM), "%arg", 5);
  p->out->length = (size_t)(write_decimal(at + 4, number) - p->out->at);
}

static void name_by_text(Printer *p, Value value, Text name) {
  finish_name(p, value, mempcpy(buffer_reserve(&p->name_text, name.length), name.at, name.length));
}

static void name_by_hint(Printer *p, Value value, Term hint) {
  Text text = term_text(p->pool, hint);
  char *start = buffer_reserve(&p->name_text, text.length + NUMBER_ROOM);
  *start = '%';
  char *stem_end = copy_loosely(start + 1, text.at, text.length), *at = stem_end;
  TermMemo *memo = memo_of(p->context, hint);
  *stem_end = '_';
  if (memo->name_in_use) at = write_decimal(stem_end + 1, p->counters.conflict++);
  while (UNLIKELY(p->kept_names) && is_kept_name(p, text_span(start, (size_t)(at - start))))
    at = write_decimal(stem_end + 1, p->counters.conflict++);
  if (at == stem_end) {
    RESERVE(p->hints_in_use, p->hint_capacity, p->hint_count + 1);
    p->hints_in_use[p->hint_count++] = hint;
    memo->name_in_use = true;
  }
  finish_name(p, value, at);
}

// Turns the name of `first` into `name#0`, and names the rest of its group likewise.
static void name_group(Printer *p, Value first, uint32_t count) {
  while (count--) {
    char *at = buffer_reserve(&p->name_text, name_text(p, first).length + NUMBER_ROOM);
    Text group = name_text(p, first);
    at = mempcpy(at, group.at, group.length);
    *at++ = '#';
    finish_name(p, first + count, write_decimal(at, count));
  }
}

// The product of `%c4` and `%vscale` is `%c4_vscale`. The names of the operands tell what defines them.
static Term scaled_size_hint(Printer *p, Node op) {
  const Unit *u = p->unit;
  for (uint32_t side = 0; side < 2 && !(u->flags & UNIT_HAS_EARLY_USES); side++) {
    Text scale = name_text(p, operand(u, op, side)), size = name_text(p, operand(u, op, 1 - side));
    uint32_t end = 2;
    while (end < size.length && size.at[end] != '_') end++;
    bool is_number =
        size.length > 2 && size.at[1] == 'c' && size.at[end - 1] <= '9' && size.at[size.length - 1] <= '9';
    if (!is_number || scale.length < 7 || memcmp(scale.at, "%vscale", 7) != 0) continue;
    p->hint.length = 0;
    buffer_format(&p->hint, "%.*s_vscale", (int)end - 1, size.at + 1);
    return string_attribute(p->pool, text_span(p->hint.at, p->hint.length));
  }
  return NONE;
}

static void name_result_groups(Printer *p, Node op, const FormText *form_text) {
  uint32_t groups = p->options.generic ? 1 : form_text->name_count;
  p->has_vscale |= form_text->opcode == OP_VECTOR_VSCALE;
  for (uint32_t i = 0; i < groups; i++) {
    ResultName name = form_text->names[i];
    Value value = result(p->unit, op, name.first);
    if (UNLIKELY(p->has_vscale) && form_text->opcode == OP_ARITH_MULI) name.hint = scaled_size_hint(p, op);
    if (name.hint && !p->options.generic)
      name_by_hint(p, value, name.hint);
    else
      name_by_counter(p, value, "%   ", 1, &p->counters.value);
    uint32_t size = (i + 1 < groups ? form_text->names[i + 1].first : form_text->result_count) - name.first;
    if (UNLIKELY(size > 1)) name_group(p, value, size);
  }
}

// Gives the next op that needs more than the next number, or NONE.
static inline Node name_numbered_results(Printer *p, Node op) {
  const Unit *u = p->unit;
  ValueName *names = &p->names[p->first_name];
  size_t number = p->counters.value;
  for (; op; op = u->next[op]) {
    const FormText *form_text = form_text_of(p, u->form[op]);
    if (!form_text->result_count) continue;
    if (!form_text->is_numbered || number >= COUNT_OF(p->numbers) || !p->numbers[number].length) break;
    names[u->first_result[op]] = p->numbers[number++];
  }
  p->counters.value = (uint32_t)number;
  return op;
}

static void name_results(Printer *p, Node op) {
  const FormText *form_text = form_text_of(p, p->unit->form[op]);
  if (form_text->is_numbered && !p->has_vscale) {
    Value value = result(p->unit, op, 0);
    name_by_counter(p, value, "%   ", 1, &p->counters.value);
    if (p->counters.value <= COUNT_OF(p->numbers)) p->numbers[p->counters.value - 1] = *name_of(p, value);
  } else if (form_text->result_count) {
    name_result_groups(p, op, form_text);
  }
}

static void name_results_of_block(Printer *p, Node block) {
  for (Node op = p->unit->first_child[block]; op; op = p->unit->next[op]) {
    if (LIKELY(!p->has_vscale && !p->kept_names) && !(op = name_numbered_results(p, op))) break;
    name_results(p, op);
  }
}

void name_entry_arguments(Printer *p, Node block) {
  const Unit *u = p->unit;
  Value first = u->first_result[block];
  uint32_t count = result_count(u, block), borrowed = MINIMUM(p->borrowed.count, count);
  ValueName *names = &p->names[p->first_name + first];
  for (uint32_t i = 0; i < count; i++)
    names[i] = i < borrowed ? *name_of(p, p->borrowed.at[i]) : (ValueName){0};
  for (const Term *name = p->header_names.at; name < p->header_names.at + p->header_names.count; name++)
    if (term_detail(p->pool, *name) < count - borrowed)
      name_by_text(p, first + borrowed + term_detail(p->pool, *name), term_text(p->pool, *name));
  const OpHooks *hooks = p->signature->hooks;
  const Form *owner = form_of(u, p->node);
  if (hooks->name_argument && !p->options.generic && !(owner->header.detail & STYLE_GENERIC))
    for (uint32_t i = 0; i < count; i++)
      name_by_hint(p, first + i, string_attribute(p->pool, text_of(hooks->name_argument(p->pool, owner, i))));
  for (uint32_t i = borrowed; i < count; i++)
    if (!names[i].length) name_by_counter(p, first + i, "%arg", 4, &p->counters.argument);
}

void name_region(Printer *p, Node region) {
  Unit *u = p->unit;
  uint32_t number = 0;
  FOR_CHILDREN (u, block, region) {
    name_by_number(p, label_of(u, block), "^bb ", 3, number);
    if (!number) name_entry_arguments(p, block);
    for (uint32_t i = 0; number && i < result_count(u, block); i++)
      name_by_counter(p, result(u, block, i), "%   ", 1, &p->counters.value);
    name_results_of_block(p, block);
    number++;
  }
  p->borrowed.count = p->header_names.count = 0;
}
