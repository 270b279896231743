#include "host/text/read/boundaries.h"

#include "host/text/read/line_cache.h"

static Text with_dialect(Reader *r, Text dialect, Text name) {
  char *full = NEW_ARRAY(&r->scratch, char, dialect.length + 1 + name.length);
  memcpy(mempcpy(mempcpy(full, dialect.at, dialect.length), ".", 1), name.at, name.length);
  return text_span(full, dialect.length + 1 + name.length);
}

static void describe_op(Reader *r, Term name) {
  const RowTable *table = r->context->rows;
  Text text = term_text(r->pool, name);
  const OpRow *row = has_dialect_prefix(text) ? find_rows(table, text).at : NULL;
  Term dialect = row && row->default_dialect
                     ? string_attribute(r->pool, text_of(row_text(table, row->default_dialect)))
                     : NONE;
  TermMemo *memo = memo_of(r->context, name);
  memo->is_described = true;
  memo->is_known = row;
  memo->opcode = row && row->opcode ? row->opcode : OP_UNKNOWN;
  memo->traits = row ? text_traits(row) : UNKNOWN_TRAITS;
  memo->default_dialect = dialect;
}

static Term intern_op_name(Reader *r, Text name, bool may_be_bare) {
  Text dialect = r->scope.default_dialect ? text_of(r->scope.default_dialect) : r->scope.manifest_dialect;
  if (may_be_bare && dialect.length && !has_dialect_prefix(name)) name = with_dialect(r, dialect, name);
  Term term = string_attribute(r->pool, name);
  if (!memo_of(r->context, term)->is_described) describe_op(r, term);
  return term;
}

static Term find_op_name(Reader *r, Text name, bool may_be_bare) {
  // A quoted name may end in a zero byte, which its key would not show.
  if (name.length > 2 * SHORT_KEY || !name.length || !name.at[name.length - 1])
    return intern_op_name(r, name, may_be_bare);
  size_t head = MINIMUM(name.length, SHORT_KEY);
  RecentOpName wanted = {short_name_key(name.at, head), short_name_key(name.at + head, name.length - head),
                         may_be_bare ? scope_key(r) : 0};
  uint64_t hash = (wanted.head.low + wanted.head.high * 0x2545F491 + wanted.tail.low * 0x4F6CDD1D +
                   wanted.tail.high + wanted.scope) *
                  0x9E3779B97F4A7C15ULL;
  RecentOpName *recent = &r->recent_ops[hash >> (64 - RECENT_OP_BITS)];
  if (LIKELY(same_name_key(recent->head, wanted.head) & same_name_key(recent->tail, wanted.tail) &
             (recent->scope == wanted.scope)))
    return recent->name;
  wanted.name = intern_op_name(r, name, may_be_bare);
  *recent = wanted;
  return wanted.name;
}

OpIdentity identify_op(Reader *r, Text name, bool may_be_bare) {
  Term term = find_op_name(r, name, may_be_bare);
  const TermMemo *memo = memo_of(r->context, term);
  return (OpIdentity){term,
                      is_built_in(memo->opcode) ? memo->opcode : OP_UNKNOWN,
                      {memo->traits, term_text(r->pool, memo->default_dialect)},
                      memo->is_known,
                      memo->opcode};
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

static bool starts_op_with_results(const char *at) {
  const char *name = after_results(at);
  return name && (is_class(*name, CHAR_LETTER) || is_generic_name(name));
}

static bool is_label(const char *at) {
  at = after_name(at);
  return *(*at == '(' ? skip_space(skip_brackets(at)) : at) == ':';
}

bool has_blank_line(const char *from, const char *to) {
  for (bool is_blank = false; from < to; from++) {
    bool ends_line = *from == '\n' || (*from == '\r' && from[1] != '\n');
    if (ends_line && is_blank) return true;
    is_blank = ends_line || (is_blank && is_class(*from, CHAR_SPACE));
  }
  return false;
}

static bool is_known_bare_op(Reader *r, Text word) {
  Arena mark = r->scratch;
  bool is_known = identify_op(r, word, true).is_known;
  arena_rewind(&r->scratch, &mark);
  return is_known;
}

// A rule may move an op out into a function or a module, where these words would end it.
static bool is_op_once_inlined(Text word) {
  static const char *const names[] = {
      "return", "call", "call_indirect", "constant", "func", "module", "unrealized_conversion_cast"};
  for (size_t i = 0; i < COUNT_OF(names); i++)
    if (text_is(word, names[i])) return true;
  return false;
}

static Certainty is_bare_word_an_op(Reader *r, Text word, bool starts_line) {
  r->depends_on_scope |= !starts_line;
  if (is_known_bare_op(r, word)) return starts_line || text_is(word, "return") ? IS : MAY_BE;
  if (!r->scope.may_have_bare_ops)
    return !r->scope.default_dialect && (starts_line || text_is(word, "return")) && is_op_once_inlined(word)
               ? IS
               : IS_NOT;
  if (starts_line) return text_is(word, "return") || text_is(word, "yield") ? IS : MAY_BE;
  return text_is(word, "return") || text_is(word, "call") ? MAY_BE : IS_NOT;
}

bool may_be_unlisted_op(const Reader *r, Text word) {
  static const char *const connectives[] = {"to", "into", "from", "at",  "in",  "as",
                                            "by", "of",   "on",   "ins", "outs"};
  // A row that tells what kind of regions an op has would also tell their default dialect.
  if (!r->scope.may_have_bare_ops || !(r->scope.manifest_dialect.length || r->scope.is_graph)) return false;
  for (size_t i = 0; i < COUNT_OF(connectives); i++)
    if (text_is(word, connectives[i])) return false;
  return true;
}

bool may_only_be_named(Reader *r, Text word) {
  if (!has_dialect_prefix(word)) return false;
  OpIdentity identity = identify_op(r, word, false);
  // No row describes it, or it could be removed.
  Traits traits = identity.description.traits;
  return identity.opcode == OP_UNKNOWN && (traits & MAY_BE_TERMINATOR || !(traits & (TERMINATOR | WRITES)));
}

static Certainty is_word_an_op(Reader *r, Text word, bool starts_line) {
  if (text_is(word, "loc")) {
    if (!is_location(word.at)) return IS_NOT;
    // Where the op goes on, the location is one of its attributes.
    const char *end = skip_brackets(skip_space(word.at + word.length)), *next = skip_space(end);
    return *next && strchr(":,{", *next) && next[1] != '-' && !has_line_break(end, next) ? IS_NOT : IS;
  }
  if (text_is(word, "affine_map") || text_is(word, "affine_set")) return IS_NOT;
  if (!has_dialect_prefix(word)) return is_bare_word_an_op(r, word, starts_line);
  return starts_line || !may_only_be_named(r, word) ? IS : MAY_BE;
}

// Within a line, `%i = word` is more likely part of a header, unless the word is an op's name.
static bool starts_op_within_line(Reader *r, const char *at) {
  const char *name = after_results(at);
  if (!name || !starts_op_with_results(at)) return false;
  return *name == '"' || has_dialect_prefix(word_at(name)) ||
         is_bare_word_an_op(r, word_at(name), false) != IS_NOT;
}

Certainty is_past_op(Reader *r, const char *at, bool starts_line) {
  switch (*at) {
  case 0:
  case '}': return IS;
  case '%': return (starts_line ? starts_op_with_results(at) : starts_op_within_line(r, at)) ? IS : IS_NOT;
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

// Whether the name of an op and one pair of braces can be all of it.
static bool may_be_whole_op(Reader *r, Opcode opcode, bool starts_line) {
  const Signature *signature = signature_of(r->context, opcode);
  return signature->region_rules ||
         (starts_line && !signature->fixed_groups[0] && !signature->fixed_groups[1]);
}

bool may_start_with_op(const char *opening) {
  const char *first = skip_space(opening + 1), *next = skip_space(skip_class(first, CHAR_WORD));
  return is_class(*first, CHAR_LETTER) && *next != '=' && *next != ',';
}

// `{ word }` may hold an op or a unit attribute, and `{ arith.addf {...} }` may only name an op.
static Certainty is_region_with_word(Reader *r, const char *opening, Text word) {
  const char *next = skip_space(word.at + word.length);
  bool is_bare = !has_dialect_prefix(word);
  if (has_blank_line(opening, word.at)) return IS;
  if (is_bare && *next && strchr(":<([", *next)) return has_line_break(opening, word.at) ? MAY_BE : IS_NOT;
  if (*next != '}' && *next != '{') return IS;
  OpIdentity identity = identify_op(r, word, !is_bare);
  if (identity.description.traits & TERMINATOR) return IS;
  if (identity.opcode != OP_UNKNOWN && !may_be_whole_op(r, identity.opcode, has_line_break(opening, word.at)))
    return *next == '}' || *skip_space(skip_brackets(next)) == '}' ? MAY_BE : IS;
  return *next == '{' || has_line_break(opening, next) ? IS : MAY_BE;
}

Certainty is_region(Reader *r, const char *at) {
  const char *first = skip_space(at + 1);
  switch (*first) {
  case '^': return is_label(first) ? IS : IS_NOT;
  case '%': return starts_op_with_results(first) ? IS : IS_NOT;
  case '"': return is_generic_name(first) ? IS : IS_NOT;
  case '}': return has_line_break(at, first) ? IS : MAY_BE;
  default: return may_start_with_op(at) ? is_region_with_word(r, at, word_at(first)) : IS_NOT;
  }
}
