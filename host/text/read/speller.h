// The state of reading one unknown op in custom syntax. unknown.c finds its tokens, its regions and its end,
// and unknown_names.c decides what the names of values in it stand for.
#pragma once

#include "host/text/read/op_parser.h"
#include "host/text/syntax/spelling.h"

// What the tokens around a value's name say about it.
typedef enum {
  LOOKS_PLAIN,
  LOOKS_USED,  // `= %a to %b step %c`
  LOOKS_TYPED, // `(%a: type, %b: type)`
  LOOKS_PORT,  // `(in %a: type)`
  LOOKS_KEYED, // `key = %a`, which may use %a or name an argument.
  LOOKS_BOUND, // `(%a = ...` and `... as %a`
} Look;

// A name since the last region. Its role depends on whether another region follows.
typedef struct {
  uint32_t position;
  uint32_t hole, location_hole; // Offsets in the spelling; the second may be 0.
  Look look;
  bool has_type; // A `:` follows it, inside brackets.
} Mention;

typedef struct {
  Reader *r;
  OpState *op;
  char *text;
  uint32_t length, capacity, last_hole_end;
  List terms, closers;
  Mention *mentions;
  uint32_t mention_count, mention_capacity;
  uint32_t plain_uses;        // The first this many mentions are uses of values in scope.
  Text last;                  // The token before.
  const char *searched_up_to; // For a use of the op's own results.
  const char *could_start_op; // The last token that starts a line where the op could have ended.
  bool last_follows_value;
  bool last_is_free_word; // Outside brackets, and not the value or type that a `,` or `:` asks for.
  bool may_be_erased, is_terminator; // As its row says, whatever doubts have come up since.
  bool keeps_names; // Nothing describes the op, so the names in its header may be its interface.
  bool has_symbol, has_assignment;
  bool may_be_several_ops;
  Arguments arguments; // Of the last region.
} Speller;

static inline char *extend(Speller *s, size_t size) {
  enum { FIRST_CAPACITY = 256 };
  if (!s->text) s->text = NEW_ARRAY(&s->r->scratch, char, s->capacity = FIRST_CAPACITY);
  while (UNLIKELY(s->length + size + COPY_STEP > s->capacity))
    s->text = arena_grow_array(&s->r->scratch, s->text, &s->capacity, 1);
  s->length += (uint32_t)size;
  return s->text + s->length - size;
}

// The text must have slack.
static inline void spell(Speller *s, Text text) {
  copy_loosely(extend(s, text.length), text.at, text.length);
}

static inline uint32_t spell_hole(Speller *s, SpellingHoleKind kind, uint32_t number) {
  write_spelling_hole(extend(s, SPELLING_HOLE_SIZE), (SpellingHole){kind, number});
  s->last_hole_end = s->length;
  return s->length - SPELLING_HOLE_SIZE;
}

static inline void spell_term(Speller *s, Term term) {
  spell_hole(s, SPELL_TERM, s->terms.count);
  list_add(&s->r->scratch, &s->terms, term);
}

// Takes the name of a value.
void spell_name(Speller *s);

// Whether the rest of this line uses a result of the op.
bool line_uses_own_result(Speller *s);

// Whether a name since the last region is not in scope, or hides one that is; and whether one is spelled as
// only an argument is.
bool has_undefined_name(Speller *s);
bool has_new_binding(const Speller *s);

// Each settles the names since the last region: before a region with a label, before one without, and at
// the end of the op.
RegionSpelling resolve_names_before_label(Speller *s, const char *label);
Arguments name_arguments(Speller *s);
void resolve_last_names(Speller *s);
