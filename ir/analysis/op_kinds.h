// What an op does, as far as the features of a kernel care.
#pragma once

#include "ir/graph/unit.h"

typedef enum {
  KIND_OTHER,
  KIND_MEMORY,
  KIND_MATRIX,
  KIND_WAIT,
  KIND_BARRIER,
  KIND_UNKNOWN, // It may be any of those.
} OpKind;

IR_FUNCTION OpKind kind_of_op_name(Text name);

enum { REMEMBERED_KINDS = 64 };

// `known` remembers the names that were looked up last. Its REMEMBERED_KINDS words start zeroed, and lanes
// may share them.
IR_FUNCTION OpKind kind_of_op(uint32_t *known, const Unit *u, Node op);

IR_INLINE Text name_of_op(const Unit *u, Node op) {
  const Form *form = form_of(u, op);
  return form->name ? term_text(u->pool, form->name) : text_of(opcode_name((Opcode)form->opcode));
}

IR_INLINE bool has_prefix(Text text, const char *prefix) {
  uint32_t i = 0;
  while (prefix[i] && i < text.length && prefix[i] == text.at[i]) i++;
  return !prefix[i];
}

IR_INLINE bool has_substring(Text text, const char *part) {
  for (uint32_t i = 0; i < text.length; i++)
    if (has_prefix(text_span(text.at + i, text.length - i), part)) return true;
  return false;
}
