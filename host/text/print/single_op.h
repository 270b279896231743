// One op on one line, apart from its module, with names that the caller has chosen.
#pragma once

#include "host/text/print/printer.h"

// Strings, with their sigils.
typedef struct {
  Span results;
  Span operands;  // And then the successors.
  Span arguments; // Of the first block inside it.
} OpNames;

// Aliases are written out, and each region is `{...}`.
void print_single_op(Context *context, const PrintOptions *options, const Unit *u, Node op, OpNames names,
                     Buffer *out);

// The name, without a sigil, that the printer would start from for the first result; or NONE.
Term result_name_hint(Context *context, const PrintOptions *options, Term form);
