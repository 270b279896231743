// Prints an unknown op in the custom syntax that it was read in.
#include "host/text/print/printer.h"
#include "host/text/syntax/characters.h"
#include "host/text/syntax/spelling.h"

// How the header names the arguments of a region.
typedef struct {
  List borrowed; // The values whose names they take.
  List names;    // Those that stay as they were.
} HeaderNames;

typedef struct {
  uint32_t region;
  HeaderNames next, last;
} Progress;

static void print_spelled_region(Printer *p, Progress *progress, RegionSpelling spelling) {
  if (spelling != ARGUMENTS_OF_PREVIOUS) progress->last = progress->next;
  progress->next = (HeaderNames){0};
  p->borrowed = list_span(progress->last.borrowed);
  p->header_names = list_span(progress->last.names);
  print_region(p, progress->region++,
               PRINT_TERMINATOR | (spelling == ARGUMENTS_IN_NEEDED_LABEL ? PRINT_LABEL : 0) |
                   (spelling == ARGUMENTS_IN_LABEL ? PRINT_ENTRY_ARGUMENTS | PRINT_EMPTY_ENTRY : 0));
}

static void print_hole(Printer *p, SpellingHole hole, Progress *progress) {
  switch (hole.kind) {
  case SPELL_BORROWED:
    list_add(&p->scratch, &progress->next.borrowed, operand(p->unit, p->node, hole.number));
    print_operand(p, hole.number);
    break;
  case SPELL_NAME: {
    Term name = term_child(p->pool, p->form->spelling, hole.number);
    list_add(&p->scratch, &progress->next.names, name);
    print_text(p, term_text(p->pool, name));
    break;
  }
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
  if (p->options.generic) {
    note_unconverted(p, NULL);
    // An op in generic syntax gives its regions no default dialect.
    Text name = term_text(p->pool, p->form->name);
    const char *dot = memchr(name.at, '.', name.length);
    if (dot && (text.length < name.length || memcmp(at, name.at, name.length) != 0))
      print_text(p, text_span(name.at, (size_t)(dot + 1 - name.at)));
  }
  for (const char *hole = NULL; (hole = memchr(at, 0, (size_t)(end - at))); at = hole + SPELLING_HOLE_SIZE) {
    print_text(p, text_span(at, (size_t)(hole - at)));
    print_hole(p, read_spelling_hole(hole), &progress);
  }
  print_text(p, text_span(at, (size_t)(end - at)));
}

// Rewriting brings ops side by side that the text had apart. Where the reader could not tell them apart
// again, an empty line does.

// As in `touch<wide>`, which after `{` may also be an entry of a dictionary.
static bool starts_like_entry(const Pool *pool, const Form *form) {
  if (!form->spelling || form->result_count) return false;
  Text text = term_text(pool, form->spelling);
  const char *at = text.at, *end = at + text.length;
  for (; at < end && is_class(*at, CHAR_WORD); at++)
    if (*at == '.') return false;
  at += at < end && *at == ' ';
  return at < end && (*at ? strchr(":<([", *at) != NULL : at[1] == SPELL_TERM || at[1] == SPELL_NEWLINE);
}

bool may_run_together(const Pool *pool, const Form *form) {
  return term_detail(pool, form->spelling) || starts_like_entry(pool, form);
}

static const Form *printed_form(const Printer *p, Node op) {
  if (opcode_of(p->unit, op) != OP_UNIT) return form_of(p->unit, op);
  return form_at(p->pool, root_form(&p->module->units[nested_unit(p->unit, op)].packed));
}

static bool first_line_uses_result(const Printer *p, Node user, Node definer) {
  Text text = term_text(p->pool, form_of(p->unit, user)->spelling);
  for (const char *at = text.at; (at = memchr(at, 0, (size_t)(text.at + text.length - at)));
       at += SPELLING_HOLE_SIZE) {
    SpellingHole hole = read_spelling_hole(at);
    if (hole.kind == SPELL_NEWLINE || hole.kind == SPELL_REGION) break;
    if ((hole.kind == SPELL_OPERAND || hole.kind == SPELL_BORROWED) &&
        operand(p->unit, user, hole.number) - p->unit->first_result[definer] < result_count(p->unit, definer))
      return true;
  }
  return false;
}

static bool needs_blank_line(const Printer *p, Node block, Node before, Node after) {
  const Form *next = printed_form(p, after);
  if (!before) return p->form->spelling && starts_like_entry(p->pool, next);
  const Form *last = printed_form(p, before);
  if (!last->spelling) return false;
  uint32_t bounds = term_detail(p->pool, last->spelling);
  if (bounds & SPELLING_AWAITS_MORE) return next->result_count || next->spelling;
  if (next->result_count || is_built_in(next->opcode)) return false;
  if (term_detail(p->pool, next->spelling) & SPELLING_STARTS_LIKE_KEYWORD)
    return !first_line_uses_result(p, after, before);
  return bounds & SPELLING_ENDS_WITH_KEYWORD && !(next->traits & TERMINATOR);
}

// The op has just been printed. A location is the one token that ends an op for every parser.
static void end_with_location(Printer *p) {
  const char *last = p->out->at + p->out->length - 2;
  if (p->options.locations && *last == ')') return;
  p->out->length--;
  print(p, " loc(unknown)\n");
}

// What follows the last region of an op's text.
typedef struct {
  bool is_empty, has_colon;
  bool has_binding; // `%a =`
} Tail;

static Tail tail_of(const Pool *pool, const Form *form) {
  Text text = term_text(pool, form->spelling);
  Tail tail = {0};
  for (const char *at = text.at, *end = at + text.length; at < end;) {
    if (*at) {
      tail.is_empty = false;
      tail.has_colon |= *at++ == ':';
      continue;
    }
    SpellingHoleKind kind = read_spelling_hole(at).kind;
    at += SPELLING_HOLE_SIZE;
    const char *next = at + (at < end && *at == ' ');
    tail.is_empty = false;
    tail.has_binding |= kind == SPELL_OPERAND && next < end && *next == '=';
    if (kind == SPELL_REGION) tail = (Tail){.is_empty = true};
  }
  return tail;
}

void separate_ops(Printer *p, Node block, Node before, Node after) {
  if (!after || p->out->at[p->out->length - 2] == '\n' || !needs_blank_line(p, block, before, after)) return;
  // After `(%a = %b)` the reader waits for a region, even past an empty line.
  if (before && tail_of(p->pool, printed_form(p, before)).has_binding) end_with_location(p);
  print(p, "\n");
}

void end_before_generic_op(Printer *p, Node op, Node after) {
  const Form *form = printed_form(p, op);
  if (!form->spelling || !after || printed_form(p, after)->result_count || printed_form(p, after)->spelling)
    return;
  Tail tail = tail_of(p->pool, form);
  if (!tail.is_empty && !tail.has_colon) end_with_location(p);
}
