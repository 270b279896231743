// The text of a form, recorded once with holes, and the names that its results ask for.
#pragma once

#include "host/print/printer.h"

const Template *create_template(Printer *p, Term form);

static inline const Template *template_of(Printer *p, Term form) {
  const Template *known = memo_of(p->context, form)->template_;
  return LIKELY(known) ? known : create_template(p, form);
}

// Ends the piece being recorded.
void record_hole(Printer *p, HoleKind hole, uint32_t argument);

// Prints `p->form` from its name on, in whichever syntax it needs. The name starts at `skipped`.
void print_form(Printer *p, uint32_t skipped);
