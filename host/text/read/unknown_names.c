// What the names in the text of an unknown op stand for: uses, arguments of its regions, or declarations.
#include "host/text/read/boundaries.h"
#include "host/text/read/builder.h"
#include "host/text/read/speller.h"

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

bool line_uses_own_result(Speller *s) {
  const char *at = MAXIMUM(s->r->at, s->searched_up_to);
  while (*(at += strcspn(at, "%\"/\n\r")) == '%' || *at == '"') {
    if (*at == '%' && is_class(at[1], CHAR_NAME) && names_own_result(s, at)) return true;
    at = *at == '"' ? skip_string(at) : at + 1;
  }
  s->searched_up_to = at;
  return false;
}

static Look look_of_name(Speller *s) {
  const char *next = s->r->at;
  bool starts_item = s->closers.count && (text_is(s->last, "(") || text_is(s->last, ","));
  if (text_is(s->last, "as")) return LOOKS_BOUND;
  s->has_assignment |= text_is(s->last, "=");
  if (text_is(s->last, "=") && !s->last_follows_value) return LOOKS_KEYED;
  if (text_is(s->last, "=") || (s->has_assignment && (text_is(s->last, "to") || text_is(s->last, "step"))))
    return LOOKS_USED;
  if (starts_item && *next == '=' && next[1] != '=' && next[1] != '>') return LOOKS_BOUND;
  bool shares_types = text_is(s->last, ",") && s->last_follows_value;
  if (*next != ':' || !s->closers.count || shares_types) return LOOKS_PLAIN;
  return starts_item ? LOOKS_TYPED : is_class(*s->last.at, CHAR_LETTER) ? LOOKS_PORT : LOOKS_PLAIN;
}

void spell_name(Speller *s) {
  if (s->mention_count == s->mention_capacity)
    s->mentions = arena_grow_array(&s->r->scratch, s->mentions, &s->mention_capacity, sizeof *s->mentions);
  uint32_t position = parse_value_name(s->r);
  s->mentions[s->mention_count++] = (Mention){.position = position,
                                              .hole = spell_hole(s, SPELL_OPERAND, 0),
                                              .look = look_of_name(s),
                                              .has_type = s->closers.count && *s->r->at == ':'};
}

static void make_operand(Speller *s, const Mention *mention, SpellingHoleKind kind) {
  write_spelling_hole(s->text + mention->hole, (SpellingHole){kind, s->op->groups[0].names.count});
  add_name(s->r, s->op, 0, mention->position);
  add_type(s->r, s->op, 0, NONE);
}

static void keep_name(Speller *s, const Mention *mention, uint32_t argument) {
  Reader *r = s->r;
  Text name = name_at(r->text + mention->position);
  write_spelling_hole(s->text + mention->hole, (SpellingHole){SPELL_NAME, s->terms.count});
  list_add(&r->scratch, &s->terms,
           intern(r->pool, TERM_SPELLING, argument, span(NULL, 0), name.at, name.length));
  r->context->has_kept_names = true;
}

typedef enum { ROLE_USE, ROLE_DEFINITION, ROLE_BOTH } Role;

// Only an isolated region can define again a name that is in scope. Where that may be so, the name is read
// both ways: the op uses the value, and its region has an argument of the same name that nothing is known of.
static Role role_before_region(const Speller *s, const Mention *mention) {
  Traits traits = s->op->parts.traits;
  if (has_result_number(s->r, mention) || mention->look == LOOKS_USED) return ROLE_USE;
  if (mention->look == LOOKS_KEYED) {
    bool may_be_early_use =
        s->r->scope.owner == OP_UNKNOWN && s->r->scope.is_graph && !(mention->has_type && s->has_symbol);
    return may_be_early_use || is_in_scope(s, mention) ? ROLE_USE : ROLE_DEFINITION;
  }
  if (!is_in_scope(s, mention)) return ROLE_DEFINITION;
  if (!(traits & (ISOLATED | MAY_BE_ISOLATED))) return ROLE_USE;
  return mention->look == LOOKS_BOUND ? ROLE_DEFINITION : ROLE_BOTH;
}

// A name that hides an outer value is out of scope once that value is renamed, so the two count alike.
bool has_undefined_name(Speller *s) {
  const Mention *mention = s->mentions + s->plain_uses, *end = s->mentions + s->mention_count;
  while (mention < end && is_in_scope(s, mention) && role_before_region(s, mention) != ROLE_DEFINITION)
    mention++;
  s->plain_uses = (uint32_t)(mention - s->mentions);
  return mention < end;
}

bool has_new_binding(const Speller *s) {
  for (const Mention *mention = s->mentions + s->plain_uses; mention < s->mentions + s->mention_count;
       mention++)
    if (mention->look == LOOKS_BOUND && role_before_region(s, mention) == ROLE_DEFINITION) return true;
  return false;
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
Arguments name_arguments(Speller *s) {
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
    if (hole.kind != SPELL_ARGUMENT) continue;
    if (s->keeps_names) keep_name(s, mention, hole.number);
    if (mention->location_hole)
      write_spelling_hole(
          s->text + mention->location_hole,
          (SpellingHole){SPELL_LOCATION, borrowed.names.count - defined.names.count + hole.number});
  }
  return borrowed;
}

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
    at = skip_space(skip_token(at));
  }
}

// `(%a = %x) { ^bb0(%a: type):` names an argument twice. All other names before a label are uses.
RegionSpelling resolve_names_before_label(Speller *s, const char *label) {
  Reader *r = s->r;
  bool is_label_noted = false;
  for (const Mention *mention = s->mentions; mention < s->mentions + s->mention_count; mention++) {
    const NameEntry *argument = NULL;
    if (is_new_binding(s, mention)) {
      if (!is_label_noted) note_label_arguments(r, label);
      is_label_noted = true;
      argument = find_name(&r->header_names, key_at(r, mention->position));
    }
    if (!argument || !is_live(&r->header_names, argument))
      make_operand(s, mention, SPELL_OPERAND);
    else if (s->keeps_names)
      keep_name(s, mention, argument->value);
    else
      write_spelling_hole(s->text + mention->hole, (SpellingHole){SPELL_ARGUMENT, argument->value});
  }
  return s->mention_count ? ARGUMENTS_IN_NEEDED_LABEL : ARGUMENTS_IN_LABEL;
}

// Only an op that declares ports, or takes them by name, spells them in these ways. In a graph region of an
// unknown op, `key = %a` is more likely an early use.
static bool may_be_declared(const Speller *s, const Mention *mention) {
  return mention->look == LOOKS_TYPED || mention->look == LOOKS_PORT ||
         (mention->look == LOOKS_KEYED && mention->has_type && s->r->scope.owner != OP_UNKNOWN);
}

// The names in `@function(%a: type)` with no body stand for no value, and stay as they are.
static bool is_declaration(Speller *s) {
  if (!s->has_symbol || s->op->named_results || !s->mention_count || !may_be_declared(s, s->mentions))
    return false;
  for (uint32_t i = 0; i < s->mention_count; i++)
    if (is_in_scope(s, &s->mentions[i]) || after_results(s->r->text + s->mentions[i].position)) return false;
  return true;
}

void resolve_last_names(Speller *s) {
  bool declares = is_declaration(s);
  s->r->uncacheable |= declares;
  for (const Mention *mention = s->mentions; mention < s->mentions + s->mention_count; mention++) {
    if (!declares) {
      make_operand(s, mention, SPELL_OPERAND);
      continue;
    }
    if (has_result_number(s->r, mention))
      fail_at(s->r->text + mention->position, "use of an undeclared name");
    if (!(s->op->parts.traits & UNIT)) rule_out_forward_use(s->r, mention->position);
    keep_name(s, mention, NO_ARGUMENT);
  }
}
