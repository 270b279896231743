// Reads an op whose custom syntax we do not know into a spelling. docs/manifests.md gives the rules.
#include "host/text/read/boundaries.h"
#include "host/text/read/builder.h"
#include "host/text/read/op_parser.h"
#include "host/text/syntax/spelling.h"

enum { DEEPEST_INDENTATION = 16, MOST_NAMES_OF_RESULTS = 64 };

// What the tokens around a value's name say about it.
typedef enum {
  LOOKS_PLAIN,
  LOOKS_USED,  // `= %a to %b step %c`
  LOOKS_TYPED, // `(%a: type, %b: type)`
  LOOKS_BOUND, // `(%a = ...` and `... as %a`
} Look;

// A name since the last region. Its role depends on whether another region follows.
typedef struct {
  uint32_t position;
  uint32_t hole, location_hole; // Offsets in the spelling; the second may be 0.
  Look look;
} Mention;

typedef struct {
  Reader *r;
  OpState *op;
  char *text;
  uint32_t length, capacity, last_hole_end;
  List terms, closers;
  Mention *mentions;
  uint32_t mention_count, mention_capacity;
  uint32_t names_in_scope;    // The first this many mentions are.
  Text last;                  // The token before.
  const char *searched_up_to; // For a use of the op's own results.
  const char *could_start_op; // The last token that starts a line where the op could have ended.
  bool last_follows_value;
  bool has_symbol, has_assignment;
  bool may_be_several_ops;
  Arguments arguments; // Of the last region.
} Speller;

static char *extend(Speller *s, size_t size) {
  while (s->length + size > s->capacity) s->text = arena_grow_array(&s->r->scratch, s->text, &s->capacity, 1);
  s->length += (uint32_t)size;
  return s->text + s->length - size;
}

static void spell(Speller *s, Text text) { copy_bytes(extend(s, text.length), text.at, text.length); }

static uint32_t spell_hole(Speller *s, SpellingHoleKind kind, uint32_t number) {
  write_spelling_hole(extend(s, SPELLING_HOLE_SIZE), (SpellingHole){kind, number});
  s->last_hole_end = s->length;
  return s->length - SPELLING_HOLE_SIZE;
}

static void spell_term(Speller *s, Term term) {
  spell_hole(s, SPELL_TERM, s->terms.count);
  list_add(&s->r->scratch, &s->terms, term);
}

static void spell_up_to(Speller *s, const char *end) {
  spell(s, text_span(s->r->at, (size_t)(end - s->r->at)));
  advance_to(s->r, end);
}

// The text may be more than this one op, so a manifest's word is not enough.
static void assume_any_effect(Speller *s) {
  Traits *traits = &s->op->parts.traits;
  s->may_be_several_ops = true;
  if (s->op->result_names.count > 2 * MOST_NAMES_OF_RESULTS)
    fail_at(s->r->at, "cannot tell whether another op starts here");
  *traits = (*traits & ~(Traits)(CONSTANT | COMMUTATIVE | TERMINATOR)) | ANY_EFFECT | MAY_BE_TERMINATOR;
}

// Names.

static NameKey key_at(Reader *r, uint32_t position) {
  Text name = name_at(r->text + position);
  return name_key(r->pool, name.at, name.length);
}

static bool is_in_scope(const Speller *s, const Mention *mention) {
  const NameTable *names = &s->r->names;
  const NameEntry *entry = find_name(names, key_at(s->r, mention->position));
  return !(s->op->parts.traits & UNIT) && is_live(names, entry) && entry->depth >= s->r->scope.visible_from;
}

static bool has_result_number(const Reader *r, const Mention *mention) {
  Text name = name_at(r->text + mention->position);
  return name.at[name.length] == '#';
}

static bool names_own_result(const Speller *s, const char *at) {
  const List *results = &s->op->result_names;
  for (uint32_t i = 0; i < results->count; i += 2)
    if (!compare_text(name_at(s->r->text + results->at[i]), name_at(at))) return true;
  return false;
}

static bool line_uses_own_result(Speller *s) {
  const char *at = MAXIMUM(s->r->at, s->searched_up_to);
  while (*(at += strcspn(at, "%\"/\n\r")) == '%' || *at == '"') {
    if (*at == '%' && is_class(at[1], CHAR_NAME) && names_own_result(s, at)) return true;
    at = *at == '"' ? skip_string(at) : at + 1;
  }
  s->searched_up_to = at;
  return false;
}

static bool has_undefined_name(Speller *s) {
  while (s->names_in_scope < s->mention_count && is_in_scope(s, &s->mentions[s->names_in_scope]))
    s->names_in_scope++;
  return s->names_in_scope < s->mention_count;
}

static Look look_of_name(Speller *s) {
  const char *next = s->r->at;
  bool starts_item = s->closers.count && (text_is(s->last, "(") || text_is(s->last, ","));
  if (text_is(s->last, "as")) return LOOKS_BOUND;
  s->has_assignment |= text_is(s->last, "=");
  if (text_is(s->last, "=") || (s->has_assignment && (text_is(s->last, "to") || text_is(s->last, "step"))))
    return LOOKS_USED;
  if (starts_item && *next == '=' && next[1] != '=' && next[1] != '>') return LOOKS_BOUND;
  bool shares_types = text_is(s->last, ",") && s->last_follows_value;
  return *next == ':' && starts_item && !shares_types ? LOOKS_TYPED : LOOKS_PLAIN;
}

static void spell_name(Speller *s) {
  if (s->mention_count == s->mention_capacity)
    s->mentions = arena_grow_array(&s->r->scratch, s->mentions, &s->mention_capacity, sizeof *s->mentions);
  uint32_t position = parse_value_name(s->r);
  s->mentions[s->mention_count++] =
      (Mention){.position = position, .hole = spell_hole(s, SPELL_OPERAND, 0), .look = look_of_name(s)};
}

static void make_operand(Speller *s, const Mention *mention, SpellingHoleKind kind) {
  write_spelling_hole(s->text + mention->hole, (SpellingHole){kind, s->op->groups[0].names.count});
  add_name(s->r, s->op, 0, mention->position);
  add_type(s->r, s->op, 0, NONE);
}

static void make_operands(Speller *s) {
  for (uint32_t i = 0; i < s->mention_count; i++) make_operand(s, &s->mentions[i], SPELL_OPERAND);
}

typedef enum { ROLE_USE, ROLE_DEFINITION, ROLE_BOTH } Role;

// Only an isolated region can define again a name that is in scope. Where that may be so, the name is read
// both ways: the op uses the value, and its region has an argument of the same name that nothing is known of.
static Role role_before_region(const Speller *s, const Mention *mention) {
  Traits traits = s->op->parts.traits;
  if (has_result_number(s->r, mention) || mention->look == LOOKS_USED) return ROLE_USE;
  if (!is_in_scope(s, mention)) return ROLE_DEFINITION;
  if (!(traits & (ISOLATED | MAY_BE_ISOLATED))) return ROLE_USE;
  return mention->look == LOOKS_BOUND ? ROLE_DEFINITION : ROLE_BOTH;
}

// Gives the argument's place in `arguments`. A name that is mentioned again is the same argument.
static uint32_t claim_argument(Speller *s, const Mention *mention, Arguments *arguments) {
  Reader *r = s->r;
  NameKey key = key_at(r, mention->position);
  NameEntry *entry = find_name(&r->header_names, key);
  if (is_live(&r->header_names, entry)) return entry->value;
  uint32_t index = arguments->names.count;
  set_name(&r->header_names, (NameEntry){.key = key, .value = index, .count = 1});
  add_argument(r, arguments, mention->position, NONE);
  return index;
}

static void make_definition(Speller *s, const Mention *mention, Arguments *defined) {
  if (s->may_be_several_ops && names_own_result(s, s->r->text + mention->position))
    fail_op(s->r, s->op, "seems to use its own result, so where it ends is in doubt");
  uint32_t index = claim_argument(s, mention, defined);
  write_spelling_hole(s->text + mention->hole, (SpellingHole){SPELL_ARGUMENT, index});
  Text name = name_at(s->r->text + mention->position);
  bool is_certain =
      mention->look == LOOKS_BOUND || (mention->look == LOOKS_TYPED && name.at[name.length] == ':');
  if (!is_certain && !(s->op->parts.traits & UNIT)) rule_out_forward_use(s->r, mention->position);
}

// The borrowed names come first.
static Arguments name_arguments(Speller *s) {
  Reader *r = s->r;
  Arguments borrowed = {0}, defined = {0};
  close_name_scope(&r->header_names, 0);
  for (uint32_t i = 0; i < s->mention_count; i++)
    if (role_before_region(s, &s->mentions[i]) == ROLE_DEFINITION)
      make_definition(s, &s->mentions[i], &defined);
  for (uint32_t i = 0; i < s->mention_count; i++) {
    Role role = role_before_region(s, &s->mentions[i]);
    uint32_t before = borrowed.names.count;
    if (role == ROLE_BOTH) claim_argument(s, &s->mentions[i], &borrowed);
    if (role != ROLE_DEFINITION)
      make_operand(s, &s->mentions[i], borrowed.names.count > before ? SPELL_BORROWED : SPELL_OPERAND);
  }
  list_extend(&r->scratch, &borrowed.names, list_span(defined.names));
  list_extend(&r->scratch, &borrowed.types, list_span(defined.types));
  for (const Mention *mention = s->mentions; mention < s->mentions + s->mention_count; mention++) {
    SpellingHole hole = read_spelling_hole(s->text + mention->hole);
    if (hole.kind == SPELL_ARGUMENT && mention->location_hole)
      write_spelling_hole(
          s->text + mention->location_hole,
          (SpellingHole){SPELL_LOCATION, borrowed.names.count - defined.names.count + hole.number});
  }
  return borrowed;
}

// The names in `@function(%a: type)` with no body stand for no value, and stay as they are.
static bool is_declaration(Speller *s) {
  if (!s->has_symbol || s->op->named_results || !s->mention_count || s->mentions[0].look != LOOKS_TYPED)
    return false;
  for (uint32_t i = 0; i < s->mention_count; i++)
    if (is_in_scope(s, &s->mentions[i]) || after_results(s->r->text + s->mentions[i].position)) return false;
  return true;
}

static void keep_declared_names(Speller *s) {
  const char *old = s->text;
  uint32_t length = s->length, done = 0;
  s->text = NULL;
  s->length = s->capacity = 0;
  for (const Mention *mention = s->mentions; mention < s->mentions + s->mention_count; mention++) {
    spell(s, text_span(old + done, mention->hole - done));
    spell(s, name_at(s->r->text + mention->position));
    done = mention->hole + SPELLING_HOLE_SIZE;
    if (has_result_number(s->r, mention))
      fail_at(s->r->text + mention->position, "use of an undeclared name");
    if (!(s->op->parts.traits & UNIT)) rule_out_forward_use(s->r, mention->position);
  }
  spell(s, text_span(old + done, length - done));
  s->r->uncacheable = true;
}

// Regions.

static bool is_new_binding(const Speller *s, const Mention *mention) {
  return mention->look == LOOKS_BOUND && !is_in_scope(s, mention) && !has_result_number(s->r, mention);
}

// Puts the arguments of the label at `at` into `header_names`.
static void note_label_arguments(Reader *r, const char *at) {
  close_name_scope(&r->header_names, 0);
  at = skip_space(at + name_at(at).length);
  uint32_t index = 0;
  for (const char *end = *at == '(' ? skip_brackets(at) : at; at < end;) {
    if (*at == '%' && is_class(at[1], CHAR_NAME))
      set_name(&r->header_names,
               (NameEntry){.key = key_at(r, position_of(r, at)), .value = index++, .count = 1});
    at = skip_space(*at == '"' ? skip_string(at) : at + 1);
  }
}

// `(%a = %x) { ^bb0(%a: type):` names an argument twice. All other names before a label are uses.
static void resolve_names_before_label(Speller *s, const char *label) {
  Reader *r = s->r;
  bool is_label_noted = false;
  for (const Mention *mention = s->mentions; mention < s->mentions + s->mention_count; mention++) {
    const NameEntry *argument = NULL;
    if (is_new_binding(s, mention)) {
      if (!is_label_noted) note_label_arguments(r, label);
      is_label_noted = true;
      argument = find_name(&r->header_names, key_at(r, mention->position));
    }
    if (argument && is_live(&r->header_names, argument))
      write_spelling_hole(s->text + mention->hole, (SpellingHole){SPELL_ARGUMENT, argument->value});
    else
      make_operand(s, mention, SPELL_OPERAND);
  }
}

static void spell_region(Speller *s) {
  RegionSpelling spelling = ARGUMENTS_IN_LABEL;
  const char *first = skip_space(s->r->at + 1);
  if (*first == '^') {
    resolve_names_before_label(s, first);
    s->arguments = (Arguments){0};
  } else {
    Arguments arguments = name_arguments(s);
    spelling = arguments.names.count ? ARGUMENTS_IN_HEADER : ARGUMENTS_OF_PREVIOUS;
    if (arguments.names.count) s->arguments = arguments;
    s->arguments.may_be_redefined = !(s->op->parts.traits & UNIT) || spelling == ARGUMENTS_OF_PREVIOUS;
  }
  s->mention_count = s->names_in_scope = 0;
  spell_hole(s, SPELL_REGION, spelling);
  parse_region(s->r, s->op, &s->arguments);
}

static bool mentions_value(const char *at, const char *end) {
  for (; at < end; at = *at == '"' ? skip_string(at) : at + 1)
    if (*at == '%') return true;
  return false;
}

// Heeds no other brackets, since a `<` or `>` in the ops of a region need not have a partner.
static const char *skip_braces(const char *at) {
  for (size_t depth = 0; *at; at = skip_space(*at == '"' ? skip_string(at) : at + 1))
    if (!(depth += (*at == '{') - (*at == '}'))) return at + 1;
  return at;
}

static bool opens_region(Speller *s) {
  Certainty verdict = text_is(s->last, "attributes") ? IS_NOT : is_region(s->r, s->r->at);
  if (verdict != MAY_BE) return verdict == IS;
  if (!s->closers.count && has_undefined_name(s)) {
    const char *end = skip_braces(s->r->at);
    char after = *skip_space(end);
    if ((after != '{' && after != ':') || mentions_value(s->r->at, end)) return true;
  }
  if (s->op->parts.traits & EFFECTS_OF_BODY && *skip_space(s->r->at + 1) != '}')
    s->op->parts.traits |= ANY_EFFECT;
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

static void spell_punctuation(Speller *s) {
  const char *at = s->r->at, *opener = strchr("([{<", *at);
  if ((unsigned char)*at < ' ' || (unsigned char)*at > '~') fail_expected(s->r, "the rest of the op");
  bool is_pair = (at[1] == '>' && (*at == '-' || *at == '=')) ||
                 (at[1] == '=' && (*at == '<' || (*at == '>' && !is_inside_bracket(s, '>'))));
  if (!is_pair && opener) open_bracket(s, *at == '(' ? ')' : (char)(*at + 2));
  if (!is_pair && strchr(")]}>", *at)) close_bracket(s, *at);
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
  const char *name_end = name.at + name.length, *end = *name_end == '<' ? skip_brackets(name_end) : name_end;
  if (end == name_end && !has_dialect_prefix(name))
    spell_alias(s);
  else if (mentions_value(name_end, end) || (end == name_end && *skip_space(end) == '<'))
    spell_up_to(s, name_end);
  else
    spell_term(s, parse_untyped_opaque(r, *name.at == '!' ? TYPE_OPAQUE : ATTRIBUTE_OPAQUE, name.at, end));
}

static void spell_word(Speller *s) {
  Reader *r = s->r;
  Text word = text_span(r->at, (size_t)(skip_class(r->at, CHAR_WORD) - r->at));
  char next = *skip_space(word.at + word.length);
  if ((next == '<' && (text_is(word, "affine_map") || text_is(word, "affine_set"))) ||
      (next == '(' && text_is(word, "loc")))
    spell_term(s, parse_attribute(r));
  else
    spell_up_to(s, word.at + word.length);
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
  s->last = text_span(at, (size_t)(r->token_end - at));
}

static bool awaits_more(const Speller *s) {
  return text_is(s->last, "->") || (s->last.length == 1 && strchr(",:=([{<", *s->last.at));
}

// `loc(...)` after the type of an argument, as against an attribute that is a location.
static bool take_argument_location(Speller *s) {
  Reader *r = s->r;
  if (*r->at != 'l' || !s->closers.count || awaits_more(s) || !text_is(peek_word(r), "loc") ||
      *skip_space(r->at + strlen("loc")) != '(')
    return false;
  if (parse_optional_location(r) && s->mention_count)
    s->mentions[s->mention_count - 1].location_hole = spell_hole(s, SPELL_LOCATION, NO_ARGUMENT);
  return true;
}

static bool names_described_op(Reader *r) {
  return peek_word(r).length && identify_op(r, peek_word(r), true).is_known;
}

// No type or value looks like this, so it ends even an op whose last list is empty.
static bool is_surely_op_or_label(Reader *r) {
  return (*r->at == '"' || *r->at == '^' || names_described_op(r)) && is_past_op(r, r->at, true) == IS;
}

static bool is_at_end(Speller *s, bool starts_line) {
  Reader *r = s->r;
  if (s->closers.count) {
    if (!*r->at) fail_op(r, s->op, "has a bracket that is never closed");
    return false;
  }
  if (text_is(s->last, ",") && s->last_follows_value && *r->at == '%') return false;
  if (awaits_more(s)) {
    bool may_end = !*r->at || *r->at == '}' || (*r->at == '%' && starts_line) ||
                   (!text_is(s->last, "=") &&
                    (text_is(peek_word(r), "loc") || (starts_line && is_surely_op_or_label(r))));
    if (!may_end) return false;
    r->uncacheable |= starts_line;
  }
  Certainty verdict = is_past_op(r, r->at, starts_line);
  if (verdict != MAY_BE) return verdict == IS;
  r->uncacheable = true;
  if ((starts_line || !names_described_op(r)) && s->op->result_names.count <= 2 * MOST_NAMES_OF_RESULTS &&
      line_uses_own_result(s))
    return true;
  assume_any_effect(s);
  return false;
}

// A line that may be another op is indented as one. A hole is kept apart from what follows it, which a name
// could absorb: `%0->`.
static void spell_gap(Speller *s, bool starts_line) {
  const Reader *r = s->r;
  uint32_t depth = s->closers.count;
  if (starts_line && depth && strchr(")]}>", *r->at))
    depth--;
  else if (starts_line && !depth && *r->at != '{' &&
           (awaits_more(s) || *r->at == '%' || is_past_op(s->r, r->at, true) == IS_NOT))
    depth++;
  if (starts_line)
    spell_hole(s, SPELL_NEWLINE, MINIMUM(depth * 2, DEEPEST_INDENTATION));
  else if (r->at != r->token_end ||
           (s->length == s->last_hole_end && (is_class(*r->at, CHAR_NAME) || *r->at == '<')))
    spell(s, text_of(" "));
}

void parse_unknown(Reader *r, OpState *op) {
  Speller s = {.r = r,
               .op = op,
               .searched_up_to = op->start,
               .last = text_span(op->start, (size_t)(r->token_end - op->start))};
  spell(&s, s.last);
  for (;;) {
    if (take_argument_location(&s)) continue;
    bool starts_line = has_line_break(r->token_end, r->at);
    if (is_at_end(&s, starts_line)) break;
    if (starts_line && !s.closers.count && !awaits_more(&s)) s.could_start_op = r->at;
    spell_gap(&s, starts_line);
    spell_token(&s);
  }
  if (text_is(s.last, "=")) fail_expected(r, "something after '='");
  if (is_declaration(&s))
    keep_declared_names(&s);
  else
    make_operands(&s);
  for (uint32_t i = 0; i < op->named_results; i++) add_type(r, op, 1, NONE);
  op->parts.spelling = intern(r->pool, TERM_SPELLING, 0, list_span(s.terms), s.text, s.length);
}
