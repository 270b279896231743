// The text of a form, recorded once with holes, and the names that its results ask for.
#pragma once

#include "host/print/printer.h"

const Template *create_template(Printer *p, Term form);

// The pointer is good until another template is created.
static inline const Template *template_of(Printer *p, Term form) {
  size_t place = term_header(p->pool, form)->memo;
  return LIKELY(place) ? (const Template *)(p->templates.at + place * 4) : create_template(p, form);
}

static inline const Piece *pieces_of(const Template *template_) {
  return (const Piece *)(template_->names + template_->name_count);
}
static inline const char *text_of_template(const Template *template_) {
  return (const char *)(pieces_of(template_) + template_->piece_count);
}

// Starts the templates of a unit on their way from memory.
void prefetch_templates(Printer *p, const Unit *u);

// Ends the piece being recorded.
void record_hole(Printer *p, HoleKind hole, uint32_t argument);

// Prints `p->form` from its name on, in whichever syntax it needs. The name starts at `skipped`.
void print_form(Printer *p, uint32_t skipped);
