// The types and attributes that a rule spells as MLIR does.
#include "host/dialects/rules/program.h"

typedef struct {
  Context *context;
  Text text;
  Module module;
  Term term;
} TermText;

static bool starts_as(Text text, const char *start) {
  return text_is(text_span(text.at, MINIMUM(text.length, strlen(start))), start);
}

// A rule is applied to many modules, so it cannot name what only one of them defines.
static bool belongs_to_a_module(const Pool *pool, Term term) {
  Text text = term_text(pool, term);
  Span children = term_children(pool, term);
  for (uint32_t i = 0; i < children.count; i++)
    if (belongs_to_a_module(pool, children.at[i])) return true;
  if (kind_of(pool, term) != ATTRIBUTE_OPAQUE) return kind_of(pool, term) == ATTRIBUTE_LOCATION;
  return starts_as(text, "dense_resource") || starts_as(text, "distinct");
}

static void read_term(void *argument) {
  TermText *work = argument;
  Reader *r = work->context->reader;
  // The term is read as if it came after an empty module, which gives the reader its tables.
  read_module(work->context, text_span(work->text.at + work->text.length, 0), &(ReadOptions){0},
              &work->module);
  advance_to(r, r->text = work->text.at);
  work->term = parse_attribute(r);
  if (*r->at) fail_expected(r, "the end of the type or attribute");
  if (work->module.alias_count || belongs_to_a_module(r->pool, work->term))
    fail_at(r->text, "a rule cannot spell a location, an alias, a resource or a distinct attribute");
}

Term parse_term(Program *p, const Syntax *syntax) {
  char *padded = NEW_ZEROED(p->arena, char, (size_t)syntax->text.length + BUFFER_SLACK);
  TermText work = {p->context, {memcpy(padded, syntax->text.at, syntax->text.length), syntax->text.length}};
  Failure failure;
  bool is_read = attempt(read_term, &work, &failure);
  free_module(&work.module);
  if (is_read) return work.term;
  size_t offset = (uintptr_t)failure.at - (uintptr_t)padded;
  failure.at = syntax->text.at + (offset <= syntax->text.length ? offset : 0);
  fail_again(&failure);
}
