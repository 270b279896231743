// Reads an op whose custom syntax we do not know into a spelling. docs/unknown-ops.md gives the rules.
#include "host/text/read/boundaries.h"
#include "host/text/read/locations.h"
#include "host/text/read/speller.h"

enum { DEEPEST_INDENTATION = 16, MOST_NAMES_OF_RESULTS = 64 };

static inline void spell_up_to(Speller *s, const char *end) {
  spell(s, text_span(s->r->at, (size_t)(end - s->r->at)));
  advance_to(s->r, end);
}

// The text may be more or less than this one op, so its row's word is not enough.
static void assume_any_effect(Speller *s) {
  Traits *traits = &s->op->parts.traits;
  s->may_be_several_ops = true;
  *traits = (*traits & ~(Traits)(CONSTANT | COMMUTATIVE | TERMINATOR)) | ANY_EFFECT | MAY_BE_TERMINATOR;
}

// Regions.

static void spell_region(Speller *s) {
  RegionSpelling spelling = ARGUMENTS_IN_LABEL;
  const char *first = skip_space(s->r->at + 1);
  if (*first == '^') {
    spelling = resolve_names_before_label(s, first);
    s->arguments = (Arguments){0};
  } else {
    Arguments arguments = name_arguments(s);
    spelling = arguments.names.count ? ARGUMENTS_IN_HEADER : ARGUMENTS_OF_PREVIOUS;
    if (arguments.names.count) s->arguments = arguments;
    s->arguments.may_be_redefined = !(s->op->parts.traits & UNIT) || spelling == ARGUMENTS_OF_PREVIOUS;
  }
  s->mention_count = s->plain_uses = 0;
  spell_hole(s, SPELL_REGION, spelling);
  parse_region(s->r, s->op, &s->arguments);
}

static bool mentions_value(const char *at, const char *end) {
  if (!memchr(at, '%', (size_t)(end - at))) return false;
  for (; at < end; at = *at == '"' ? skip_string(at) : at + 1)
    if (*at == '%') return true;
  return false;
}

static const char *skip_braces_by_tokens(const char *at) {
  for (size_t depth = 0; *at; at = skip_space(skip_token(at)))
    if (!(depth += (*at == '{') - (*at == '}'))) return at + 1;
  return at;
}

static Verdicts cannot_nest(Characters text) {
  return (Verdicts)((text != '{') & (text != '}') & (text != '"') & (text != '/') & (text != 0));
}

// The braces in a dialect's text are balanced, so that text matters only in that `//` starts no comment
// there.
const char *skip_braces(const char *opening) {
  size_t depth = 0;
  for (const char *at = opening;; at = *at == '"' ? skip_string(at) : at + 1) {
    at = skip_run(at, cannot_nest);
    if (!*at) return at;
    if (*at == '/' && at[1] == '/') {
      at += strcspn(at, "{}\"\n\r");
      if (*at != '\n' && *at != '\r') return skip_braces_by_tokens(opening);
    }
    if (!(depth += (*at == '{') - (*at == '}'))) return at + 1;
  }
}

static bool opens_region(Speller *s) {
  const char *opening = s->r->at;
  if (text_is(s->last, "attributes")) return false;
  Certainty verdict = is_region(s->r, opening);
  if (verdict == IS) return true;
  if (verdict == MAY_BE && !s->closers.count && has_undefined_name(s)) {
    const char *end = skip_braces(opening);
    char after = *skip_space(end);
    if ((after != '{' && after != ':') || mentions_value(opening, end)) return true;
  }
  // What is kept as text may be ops, whose effects would count.
  if (s->op->parts.traits & EFFECTS_OF_BODY && may_start_with_op(opening)) s->op->parts.traits |= ANY_EFFECT;
  return false;
}

// Tokens.

static void open_bracket(Speller *s, char closer) {
  if (s->closers.count == MAX_NESTING) fail_at(s->r->at, "brackets nest more than %d deep", MAX_NESTING);
  list_add(&s->r->scratch, &s->closers, (uint32_t)closer);
}

static bool is_inside_bracket(const Speller *s, char closer) {
  return s->closers.count && s->closers.at[s->closers.count - 1] == (uint32_t)closer;
}

// A `<` that is still open was a comparison.
static void close_bracket(Speller *s, char closer) {
  while (closer != '>' && is_inside_bracket(s, '>')) s->closers.count--;
  if (is_inside_bracket(s, closer))
    s->closers.count--;
  else if (closer != '>')
    fail_at(s->r->at, "unbalanced '%c'", closer);
}

static bool is_closer(char character) {
  return character == ')' || character == ']' || character == '}' || character == '>';
}
static bool is_opener(char character) {
  return character == '(' || character == '[' || character == '{' || character == '<';
}

static void spell_punctuation(Speller *s) {
  const char *at = s->r->at;
  if ((unsigned char)*at < ' ' || (unsigned char)*at > '~') fail_expected(s->r, "the rest of the op");
  bool is_pair = (at[1] == '>' && (*at == '-' || *at == '=')) ||
                 (at[1] == '=' && (*at == '<' || (*at == '>' && !is_inside_bracket(s, '>'))));
  bool compares = *at == '<' && *s->last.at == '%' && skip_space(at + 1) != at + 1;
  if (!is_pair && !compares && is_opener(*at)) open_bracket(s, *at == '(' ? ')' : (char)(*at + 2));
  if (!is_pair && is_closer(*at)) close_bracket(s, *at);
  spell_up_to(s, at + 1 + is_pair);
}

// Spelled out, some attributes would take a `:` after them for the start of their type, and
// at the start of a line they could pass for an op.
static void spell_alias(Speller *s) {
  Reader *r = s->r;
  Text name = name_at(r->at);
  Term target = parse_sigil_term(r);
  TermKind kind = kind_of(r->pool, target);
  bool needs_name = kind == TYPE_FUNCTION || s->could_start_op == name.at ||
                    (*r->at == ':' && (kind == ATTRIBUTE_STRING || kind == ATTRIBUTE_OPAQUE));
  Term alias = needs_name ? pin_alias(r, name) : NONE;
  spell_term(s, alias ? alias : target);
}

static void spell_sigil_term(Speller *s) {
  Reader *r = s->r;
  Text name = name_at(r->at);
  const char *name_end = name.at + name.length,
             *end = *name_end == '<' ? skip_dialect_text(name_end) : name_end;
  if (end == name_end && !has_dialect_prefix(name))
    spell_alias(s);
  else if (mentions_value(name_end, end) || (end == name_end && *skip_space(end) == '<'))
    spell_up_to(s, name_end);
  else
    spell_term(s, parse_untyped_opaque(r, *name.at == '!' ? TYPE_OPAQUE : ATTRIBUTE_OPAQUE, name.at, end));
}

static void spell_word(Speller *s) {
  Reader *r = s->r;
  Text word = text_span(r->at, (size_t)(skip_run(r->at, are_of_words) - r->at));
  char next = *skip_space(word.at + word.length);
  if ((next == '<' && (text_is(word, "affine_map") || text_is(word, "affine_set"))) ||
      (next == '(' && is_location(word.at)))
    spell_term(s, parse_attribute(r));
  else
    spell_up_to(s, word.at + word.length);
}

static bool awaits_more(const Speller *s) {
  char last = *s->last.at;
  return s->last.length == 1 ? last == ',' || last == ':' || last == '=' || is_opener(last) : last == '-';
}

static void spell_token(Speller *s) {
  Reader *r = s->r;
  const char *at = r->at;
  bool has_name = is_class(at[1], CHAR_NAME);
  s->has_symbol |= *at == '@';
  if (*at == '%' && has_name) {
    spell_name(s);
  } else if (*at == '^' && has_name) {
    spell_hole(s, SPELL_SUCCESSOR, s->op->successors.count);
    parse_successor(r, s->op);
  } else if ((*at == '#' || *at == '!') && has_name) {
    spell_sigil_term(s);
  } else if (*at == '"') {
    spell_up_to(s, skip_string(at));
  } else if (*at == '@' && is_class(at[1], CHAR_WORD)) {
    spell_up_to(s, skip_class(at + 1, CHAR_WORD));
  } else if (is_class(*at, CHAR_WORD)) {
    spell_word(s);
  } else if (*at == '{' && opens_region(s)) {
    spell_region(s);
  } else {
    spell_punctuation(s);
  }
  s->last_follows_value = *s->last.at == '%';
  s->last_is_free_word = is_class(*at, CHAR_LETTER) && !s->closers.count && !awaits_more(s) &&
                         is_class(r->token_end[-1], CHAR_WORD);
  s->last = text_span(at, (size_t)(r->token_end - at));
}

// `loc(...)` after the type of an argument, as against an attribute that is a location.
static bool take_argument_location(Speller *s) {
  Reader *r = s->r;
  if (*r->at != 'l' || !s->closers.count || awaits_more(s) || !is_location(r->at)) return false;
  const char *location = r->at;
  Mention *last = s->mention_count ? &s->mentions[s->mention_count - 1] : NULL;
  if (parse_optional_location(r) && last && !last->location_hole &&
      argument_place(r, r->text + last->position) == location)
    last->location_hole = spell_hole(s, SPELL_LOCATION, NO_ARGUMENT);
  return true;
}

// The end of the op.

static bool names_described_op(Reader *r) {
  return peek_word(r).length && identify_op(r, peek_word(r), true).is_known;
}

// No type or value looks like this, so it ends even an op whose last list is empty.
static bool is_surely_op_or_label(Reader *r) {
  return (*r->at == '"' || *r->at == '^' || names_described_op(r)) && is_past_op(r, r->at, true) == IS;
}

// As `applies` is in `applies toy.add`. It matters only for an op that could be removed without that name.
static bool ends_with_keyword(const Speller *s) {
  if (!s->last_is_free_word || !s->may_be_erased) return false;
  const char *next = s->r->at;
  s->r->at = s->last.at;
  bool is_type = at_type(s->r);
  s->r->at = next;
  return !is_type;
}

// Nothing follows a terminator.
static bool ends_at_blank_line(const Speller *s) {
  return !s->is_terminator && has_blank_line(s->r->token_end, s->r->at);
}

// After `,`, `:` and the like, where a list may also be empty.
static bool ends_while_awaiting_more(Speller *s, bool starts_line) {
  Reader *r = s->r;
  if (!*r->at || *r->at == '}') return true;
  if (text_is(s->last, "=")) return *r->at == '%' && starts_line && is_past_op(r, r->at, true) == IS;
  if (!starts_line && (*r->at == '%' || at_type(r))) return false;
  Certainty verdict = is_past_op(r, r->at, starts_line);
  r->uncacheable |= starts_line;
  if (verdict == IS_NOT) return false;
  bool is_parted = ends_at_blank_line(s);
  if (*r->at == '%') return is_parted || !text_is(s->last, ",") || !s->last_follows_value;
  if (is_location(r->at) || (starts_line && is_surely_op_or_label(r))) return true;
  if (is_parted || !at_type(r)) assume_any_effect(s);
  return is_parted;
}

// An open `<` may have been a comparison, which a `>` in a later op seems to close.
static bool may_be_outside_brackets(const Speller *s) {
  for (uint32_t i = 0; i < s->closers.count; i++)
    if (s->closers.at[i] != '>') return false;
  return true;
}

static bool ends_in_doubt(Speller *s, bool starts_line) {
  Reader *r = s->r;
  r->uncacheable = true;
  if (s->op->result_names.count > 2 * MOST_NAMES_OF_RESULTS)
    fail_at(r->at, "cannot tell whether another op starts here");
  // Only in a graph region can an op use its own result.
  if (!(r->scope.is_graph && names_described_op(r)) && line_uses_own_result(s)) return true;
  assume_any_effect(s);
  return ends_at_blank_line(s) && !has_new_binding(s);
}

static bool is_at_end(Speller *s, bool starts_line) {
  Reader *r = s->r;
  if (s->closers.count) {
    if (!*r->at) fail_op(r, s->op, "has a bracket that is never closed");
    if (starts_line && s->may_be_erased && may_be_outside_brackets(s) && is_past_op(r, r->at, true) == IS)
      assume_any_effect(s);
    return false;
  }
  if (awaits_more(s)) return ends_while_awaiting_more(s, starts_line);
  Certainty verdict = is_past_op(r, r->at, starts_line);
  bool is_word = is_class(*r->at, CHAR_LETTER);
  if (verdict == IS && is_word && starts_line && ends_with_keyword(s) && may_only_be_named(r, peek_word(r)))
    verdict = MAY_BE;
  if (verdict != IS_NOT) return verdict == IS || ends_in_doubt(s, starts_line);
  if (is_word && s->may_be_erased && may_be_unlisted_op(r, peek_word(r)) && !at_type(r)) assume_any_effect(s);
  return false;
}

// What the printer must know to keep this op apart from the ones that come to lie beside it.
static uint32_t unclear_bounds(Speller *s, Text name) {
  Reader *r = s->r;
  bool starts_in_doubt =
      !s->op->named_results && !has_dialect_prefix(name) && is_past_op(r, name.at, true) != IS;
  return (starts_in_doubt ? SPELLING_STARTS_LIKE_KEYWORD : 0) | (awaits_more(s) ? SPELLING_AWAITS_MORE : 0) |
         (ends_with_keyword(s) ? SPELLING_ENDS_WITH_KEYWORD : 0);
}

static size_t indentation_at(const Reader *r, const char *at) {
  while (at > r->text && at[-1] != '\n' && at[-1] != '\r') at--;
  return strspn(at, " \t");
}

// A line that may be another op is indented as one, unless the text had it deeper. A hole is kept apart from
// what follows it, which a name could absorb: `%0->`.
static void spell_gap(Speller *s, bool starts_line) {
  const Reader *r = s->r;
  uint32_t depth = s->closers.count;
  if (starts_line && depth && is_closer(*r->at))
    depth--;
  else if (starts_line && !depth && *r->at != '{' &&
           (awaits_more(s) || *r->at == '%' || is_past_op(s->r, r->at, true) == IS_NOT ||
            indentation_at(r, r->at) > indentation_at(r, s->op->start)))
    depth++;
  if (starts_line)
    spell_hole(s, SPELL_NEWLINE, MINIMUM(depth * 2, DEEPEST_INDENTATION));
  else if (r->at != r->token_end ||
           (s->length == s->last_hole_end && (is_class(*r->at, CHAR_NAME) || *r->at == '<')))
    *extend(s, 1) = ' ';
}

void parse_unknown(Reader *r, OpState *op) {
  Text name = text_span(op->start, (size_t)(r->token_end - op->start));
  Speller s = {.r = r,
               .op = op,
               .searched_up_to = op->start,
               .last = name,
               .is_terminator = op->parts.traits & TERMINATOR,
               .may_be_erased = !(op->parts.traits & (WRITES | FREES)),
               .keeps_names = op->parts.traits & MAY_BE_TERMINATOR};
  // First in a region, it would look like an entry of a dictionary.
  if (!op->named_results && (*r->at == '=' || *r->at == ','))
    fail_expected(r, "the operands or attributes of an op");
  spell(&s, name);
  for (;;) {
    if (take_argument_location(&s)) continue;
    bool starts_line = r->at != r->token_end && has_line_break(r->token_end, r->at);
    if (is_at_end(&s, starts_line)) break;
    if (starts_line && !s.closers.count && !awaits_more(&s)) s.could_start_op = r->at;
    spell_gap(&s, starts_line);
    spell_token(&s);
  }
  if (text_is(s.last, "=")) fail_expected(r, "something after '='");
  resolve_last_names(&s);
  // With no values and no regions, this may be no op at all, but a name in the text of another.
  if (!(op->named_results | s.mention_count | op->parts.region_count) &&
      !(op->parts.traits & (TERMINATOR | EFFECTS_OF_BODY)))
    op->parts.traits |= ANY_EFFECT;
  uint32_t bounds = unclear_bounds(&s, name);
  r->uncacheable |= bounds;
  r->context->has_unclear_ops |= bounds || !has_dialect_prefix(name);
  for (uint32_t i = 0; i < op->named_results; i++) add_type(r, op, 1, NONE);
  op->parts.spelling = intern(r->pool, TERM_SPELLING, bounds, list_span(s.terms), s.text, s.length);
}
