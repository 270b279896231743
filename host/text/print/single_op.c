#include "host/text/print/single_op.h"

#include "host/text/print/aliases.h"
#include "host/text/print/form_texts.h"

static const FormText *begin_single_op(Printer *p, const PrintOptions *options, Term form, Buffer *out) {
  p->options = *options;
  begin_printing(p, NULL, out);
  return form_text_of(p, form);
}

Term result_name_hint(Context *context, const PrintOptions *options, Term form) {
  const FormText *form_text = begin_single_op(context->printer, options, form, NULL);
  return form_text->name_count ? form_text->names[0].hint : NONE;
}

static void print_names(Printer *p, Span names) {
  for (uint32_t i = 0; i < names.count; i++) {
    print_comma(p, i);
    print_text(p, term_text(p->pool, names.at[i]));
  }
}

// For an op whose syntax depends on what is in its regions, which may be halfway through a rewrite.
static void print_outline(Printer *p, const Form *form, OpNames names) {
  print_text(p, form_name(p->pool, form));
  if (names.operands.count) print(p, " ");
  print_names(p, names.operands);
  print(p, " {...}");
  if (form->result_count) print(p, " : ");
  for (uint32_t i = 0; i < form->result_count; i++) {
    Term type = form_result_types(form).at[i];
    print_comma(p, i);
    type ? print_type(p, type) : print(p, "?");
  }
}

void print_single_op(Context *context, const PrintOptions *options, const Unit *u, Node op, OpNames names,
                     Buffer *out) {
  Printer *p = context->printer;
  Term form = u->form[op];
  p->unit = (Unit *)u; // The syntax of an op with regions may look at it.
  const FormText *form_text = begin_single_op(p, options, form, out);
  print_names(p, names.results);
  if (names.results.count) print(p, " = ");
  if (!form_text->piece_count) print_outline(p, form_at(p->pool, form), names);
  const char *text = form_text_bytes(form_text);
  for (const Piece *piece = pieces_of(form_text), *end = piece + form_text->piece_count; piece < end;
       text += piece++->length) {
    print_text(p, text_span(text, piece->length));
    switch (piece->hole) {
    case HOLE_END: break;
    case HOLE_USE: print_names(p, subspan(names.operands, piece->argument, 1)); break;
    case HOLE_TERM: print_aliased(p, piece->argument); break;
    case HOLE_NEWLINE: print(p, " "); break;
    case HOLE_ARGUMENT:
      piece->argument < names.arguments.count ? print_names(p, subspan(names.arguments, piece->argument, 1))
                                              : print(p, "%_");
      break;
    case HOLE_REGION: print(p, "{...}"); break;
    }
  }
}
