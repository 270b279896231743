// Names values and blocks as mlir-opt does: all that a region defines, and only then its nested regions, each
// of which starts from the same counters.
#pragma once

#include "host/text/print/printer.h"

// What to go back to when an op's region has been printed.
typedef struct {
  NameCounters counters;
  uint32_t hint_count;
  size_t text_length;
} NameMark;

static inline NameMark mark_names(const Printer *p) {
  return (NameMark){p->counters, p->hint_count, p->name_text.length};
}
void release_names(Printer *p, NameMark mark);

// For an op whose header spells them. It must release the names before it prints the region.
void name_entry_arguments(Printer *p, Node block);

// Names the labels, arguments and results that the region itself defines.
void name_region(Printer *p, Node region);

static inline const ValueName *name_of(const Printer *p, Value value) {
  return &p->names[p->first_name + value];
}

static inline Text name_text(const Printer *p, Value value) {
  const ValueName *name = name_of(p, value);
  return LIKELY(name->length <= SHORT_NAME) ? text_span(name->text, name->length)
                                            : text_span(p->name_text.at + name->offset, name->long_length);
}
