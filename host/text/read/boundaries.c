#include "host/text/read/boundaries.h"

#include "host/text/read/line_cache.h"

static Text with_dialect(Reader *r, Text dialect, Text name) {
  char *full = NEW_ARRAY(&r->scratch, char, dialect.length + 1 + name.length);
  memcpy(mempcpy(mempcpy(full, dialect.at, dialect.length), ".", 1), name.at, name.length);
  return text_span(full, dialect.length + 1 + name.length);
}

static void describe_op(Reader *r, Term name) {
  Opcode opcode = memo_of(r->context, name)->opcode;
  OpDescription description = {.traits = opcode_traits(opcode)};
  bool is_known =
      opcode != OP_UNKNOWN || find_description(r->options.manifests, term_text(r->pool, name), &description);
  Term dialect =
      description.default_dialect.length ? string_attribute(r->pool, description.default_dialect) : NONE;
  TermMemo *memo = memo_of(r->context, name);
  memo->is_described = true;
  memo->is_known = is_known;
  memo->traits = description.traits;
  memo->default_dialect = dialect;
}

OpIdentity identify_op(Reader *r, Text name, bool may_be_bare) {
  if (may_be_bare && !has_dialect_prefix(name)) {
    Text dialect = r->scope.default_dialect ? text_of(r->scope.default_dialect) : r->scope.manifest_dialect;
    if (!dialect.length)
      return (OpIdentity){string_attribute(r->pool, name), OP_UNKNOWN, {.traits = UNKNOWN_TRAITS}, false};
    name = with_dialect(r, dialect, name);
  }
  Term term = string_attribute(r->pool, name);
  if (UNLIKELY(!memo_of(r->context, term)->is_described)) describe_op(r, term);
  const TermMemo *memo = memo_of(r->context, term);
  return (OpIdentity){
      term, memo->opcode, {memo->traits, term_text(r->pool, memo->default_dialect)}, memo->is_known};
}

static Text word_at(const char *at) { return text_span(at, (size_t)(skip_class(at, CHAR_WORD) - at)); }
static const char *after_name(const char *at) { return skip_space(skip_class(at + 1, CHAR_NAME)); }
static bool is_generic_name(const char *at) { return *at == '"' && *skip_space(skip_string(at)) == '('; }

const char *after_results(const char *at) {
  for (; *at == '%'; at = skip_space(at + 1)) {
    at = after_name(at);
    if (*at == ':') at = skip_space(skip_class(skip_space(at + 1), CHAR_DIGIT));
    if (*at == '=') return skip_space(at + 1);
    if (*at != ',') break;
  }
  return NULL;
}

static bool starts_op_with_results(const char *at, bool needs_prefix) {
  const char *name = after_results(at);
  if (!name || !is_class(*name, CHAR_LETTER)) return name && is_generic_name(name);
  return !needs_prefix || has_dialect_prefix(word_at(name));
}

static bool is_label(const char *at) {
  at = after_name(at);
  return *(*at == '(' ? skip_space(skip_brackets(at)) : at) == ':';
}

static Certainty is_bare_word_an_op(Reader *r, Text word, bool starts_line) {
  if (!starts_line && !text_is(word, "return") && !text_is(word, "call")) return IS_NOT;
  Arena mark = r->scratch;
  bool is_known = identify_op(r, word, true).is_known;
  arena_rewind(&r->scratch, &mark);
  if (is_known) return starts_line || text_is(word, "return") ? IS : MAY_BE;
  if (!r->scope.may_have_bare_ops) return IS_NOT;
  return starts_line && (text_is(word, "return") || text_is(word, "yield")) ? IS : MAY_BE;
}

static Certainty is_word_an_op(Reader *r, Text word, bool starts_line) {
  if (text_is(word, "loc")) return *skip_space(word.at + word.length) == '(' ? IS : IS_NOT;
  if (text_is(word, "affine_map") || text_is(word, "affine_set")) return IS_NOT;
  if (!has_dialect_prefix(word)) return is_bare_word_an_op(r, word, starts_line);
  if (starts_line) return IS;
  // An op that could be removed is more likely only named here, as in `applies llvm.add`.
  OpIdentity identity = identify_op(r, word, false);
  return identity.is_known &&
                 (identity.opcode != OP_UNKNOWN || identity.description.traits & (TERMINATOR | WRITES))
             ? IS
             : MAY_BE;
}

Certainty is_past_op(Reader *r, const char *at, bool starts_line) {
  switch (*at) {
  case 0:
  case '}': return IS;
  case '%': return starts_op_with_results(at, !starts_line) ? IS : IS_NOT;
  case '"': return !is_generic_name(at) ? IS_NOT : starts_line ? IS : MAY_BE;
  case '^': return starts_line && is_label(at) ? IS : IS_NOT;
  case '#':
  case '!': return r->scope.depth == 1 && starts_line && *after_name(at) == '=' ? IS : IS_NOT;
  case '{': return at[1] == '-' && at[2] == '#' ? IS : IS_NOT;
  default: return is_class(*at, CHAR_LETTER) ? is_word_an_op(r, word_at(at), starts_line) : IS_NOT;
  }
}

bool unknown_op_continues(Reader *r, const char *line_end) {
  return is_past_op(r, skip_space(line_end), true) != IS;
}

// `{ word }` may hold an op or a unit attribute, and `{ arith.addf {...} }` may only name an op.
static Certainty is_region_with_word(Reader *r, const char *opening, Text word) {
  const char *next = skip_space(word.at + word.length);
  bool is_bare = !has_dialect_prefix(word);
  if (*next == '=' || *next == ',') return IS_NOT;
  if (is_bare && *next && strchr(":<([", *next)) return has_line_break(opening, word.at) ? MAY_BE : IS_NOT;
  if (*next != '}' && *next != '{') return IS;
  OpIdentity identity = identify_op(r, word, !is_bare);
  if (identity.description.traits & TERMINATOR) return IS;
  if (identity.opcode != OP_UNKNOWN && !signature_of(r->context, identity.opcode)->region_rules)
    return *next == '}' || *skip_space(skip_brackets(next)) == '}' ? MAY_BE : IS;
  return *next == '{' || has_line_break(opening, next) ? IS : MAY_BE;
}

Certainty is_region(Reader *r, const char *at) {
  const char *first = skip_space(at + 1);
  switch (*first) {
  case '^': return is_label(first) ? IS : IS_NOT;
  case '%': return starts_op_with_results(first, false) ? IS : IS_NOT;
  case '"': return is_generic_name(first) ? IS : IS_NOT;
  case '}': return has_line_break(at, first) ? IS : MAY_BE;
  default: return is_class(*first, CHAR_LETTER) ? is_region_with_word(r, at, word_at(first)) : IS_NOT;
  }
}
