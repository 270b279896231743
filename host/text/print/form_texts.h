// The text of a form, recorded once with holes, and the names that its results ask for.
#pragma once

#include "host/text/print/printer.h"

const FormText *create_form_text(Printer *p, Term form);

// The pointer is good until another form text is created.
static inline const FormText *form_text_of(Printer *p, Term form) {
  size_t place = term_header(p->pool, form)->memo;
  return LIKELY(place) ? (const FormText *)(p->form_texts.at + place * 4) : create_form_text(p, form);
}

static inline const Piece *pieces_of(const FormText *form_text) {
  return (const Piece *)(form_text->names + form_text->name_count);
}
static inline const char *form_text_bytes(const FormText *form_text) {
  return (const char *)(pieces_of(form_text) + form_text->piece_count);
}

// Starts the form texts of a unit on their way from memory.
void prefetch_form_texts(Printer *p, const Unit *u);

// Ends the piece being recorded.
void record_hole(Printer *p, HoleKind hole, uint32_t argument);

// Prints `p->form` from its name on, in whichever syntax it needs. The name starts at `skipped`.
void print_form(Printer *p, uint32_t skipped);
