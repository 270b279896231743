// Prints an unknown op in the custom syntax that it was read in.
#include "host/text/print/printer.h"
#include "host/text/syntax/spelling.h"

typedef struct {
  uint32_t region;
  List borrowed, borrowed_before; // The values whose names the next region takes, and the one before took.
} Progress;

static void print_spelled_region(Printer *p, Progress *progress, RegionSpelling spelling) {
  if (spelling != ARGUMENTS_OF_PREVIOUS) progress->borrowed_before = progress->borrowed;
  progress->borrowed = (List){0};
  p->borrowed = list_span(progress->borrowed_before);
  print_region(p, progress->region++,
               PRINT_TERMINATOR |
                   (spelling == ARGUMENTS_IN_LABEL ? PRINT_ENTRY_ARGUMENTS | PRINT_EMPTY_ENTRY : 0));
}

static void print_hole(Printer *p, SpellingHole hole, Progress *progress) {
  switch (hole.kind) {
  case SPELL_BORROWED:
    list_add(&p->scratch, &progress->borrowed, operand(p->unit, p->node, hole.number));
    print_operand(p, hole.number);
    break;
  case SPELL_OPERAND: print_operand(p, hole.number); break;
  case SPELL_SUCCESSOR: print_successor(p, hole.number); break;
  case SPELL_ARGUMENT: print_argument(p, hole.number); break;
  case SPELL_REGION: print_spelled_region(p, progress, hole.number); break;
  case SPELL_TERM: print_attribute(p, term_child(p->pool, p->form->spelling, hole.number)); break;
  case SPELL_LOCATION:
    if (hole.number != NO_ARGUMENT)
      print_argument_location(p, entry_block(p->unit, p->node, progress->region), hole.number);
    break;
  case SPELL_NEWLINE:
    print_newline(p);
    for (uint32_t i = 0; i < hole.number; i++) print(p, " ");
    break;
  }
}

void print_unknown(Printer *p) {
  Text text = term_text(p->pool, p->form->spelling);
  const char *at = text.at, *end = at + text.length;
  Progress progress = {0};
  for (const char *hole = NULL; (hole = memchr(at, 0, (size_t)(end - at))); at = hole + SPELLING_HOLE_SIZE) {
    print_text(p, text_span(at, (size_t)(hole - at)));
    print_hole(p, read_spelling_hole(hole), &progress);
  }
  print_text(p, text_span(at, (size_t)(end - at)));
}
