#include "host/print/value_names.h"

#include "host/print/templates.h"

enum { NUMBER_ROOM = 32 }; // A sigil, an underscore or `#`, and two numbers.

void release_names(Printer *p, NameMark mark) {
  while (p->hint_count > mark.hint_count)
    memo_of(p->context, p->hints_in_use[--p->hint_count])->name_in_use = false;
  p->counters = mark.counters;
  p->name_text.length = mark.text_length;
}

static inline void finish_name(Printer *p, Value value, const char *end) {
  uint32_t offset = (uint32_t)p->name_text.length, length = (uint32_t)(end - p->name_text.at) - offset;
  p->names[p->first_name + value] = (ValueName){offset, length};
  p->name_text.length += length;
}

static inline void name_by_number(Printer *p, Value value, const char prefix[static 4], uint32_t length,
                                  uint32_t number) {
  char *at = buffer_reserve(&p->name_text, NUMBER_ROOM);
  memcpy(at, prefix, 4);
  finish_name(p, value, write_decimal(at + length, number));
}

static void name_by_hint(Printer *p, Value value, Term hint) {
  Text text = term_text(p->pool, hint);
  char *at = buffer_reserve(&p->name_text, text.length + NUMBER_ROOM);
  *at++ = '%';
  at = mempcpy(at, text.at, text.length);
  TermMemo *memo = memo_of(p->context, hint);
  if (memo->name_in_use) {
    *at++ = '_';
    at = write_decimal(at, p->counters.conflict++);
  } else {
    RESERVE(p->hints_in_use, p->hint_capacity, p->hint_count + 1);
    p->hints_in_use[p->hint_count++] = hint;
    memo->name_in_use = true;
  }
  finish_name(p, value, at);
}

// Turns the name of `first` into `name#0`, and names the rest of its group likewise.
static void name_group(Printer *p, Value first, uint32_t count) {
  ValueName group = name_of(p, first);
  for (uint32_t i = 0; i < count; i++) {
    char *at = buffer_reserve(&p->name_text, group.length + NUMBER_ROOM);
    at = mempcpy(at, p->name_text.at + group.offset, group.length);
    *at++ = '#';
    finish_name(p, first + i, write_decimal(at, i));
  }
}

static inline void name_results(Printer *p, Node op) {
  const Unit *u = p->unit;
  uint32_t count = result_count(u, op);
  if (!count) return;
  const Template *template_ = template_of(p, u->form[op]);
  uint32_t groups = p->options.generic ? 1 : template_->name_count;
  // mlir-opt takes the hints first, and then a number if the first result has no hint.
  for (uint32_t i = 0; i < groups; i++) {
    ResultName name = template_->names[i];
    Value value = result(u, op, name.first);
    if (name.hint && !p->options.generic)
      name_by_hint(p, value, name.hint);
    else
      name_by_number(p, value, "%   ", 1, p->counters.value++);
    uint32_t size = (i + 1 < groups ? template_->names[i + 1].first : count) - name.first;
    if (UNLIKELY(size > 1)) name_group(p, value, size);
  }
}

void name_region(Printer *p, Node region) {
  Unit *u = p->unit;
  uint32_t number = 0;
  FOR_CHILDREN (u, block, region) {
    name_by_number(p, label_of(u, block), "^bb ", 3, number);
    for (uint32_t i = 0; i < result_count(u, block); i++)
      if (number)
        name_by_number(p, result(u, block, i), "%   ", 1, p->counters.value++);
      else if (i < p->borrowed.count)
        p->names[p->first_name + result(u, block, i)] = name_of(p, p->borrowed.at[i]);
      else
        name_by_number(p, result(u, block, i), "%arg", 4, p->counters.argument++);
    FOR_CHILDREN (u, op, block) name_results(p, op);
    number++;
  }
  p->borrowed.count = 0;
}
