// Aliases, and the types and attributes of dialects, which are kept as text.
#include "host/text/read/line_memory.h"
#include "host/text/read/locations.h"

enum { MAX_ALIAS_CHAIN = 32000 };

static NameEntry *find_live(NameTable *table, NameKey key) {
  NameEntry *entry = find_name(table, key);
  return is_live(table, entry) ? entry : NULL;
}

static NameEntry *find_alias(Reader *r, Text name) {
  NameKey key = name_key(r->pool, name.at, name.length);
  NameEntry *entry = find_live(&r->aliases, key);
  if (entry || !(entry = find_live(&r->location_aliases, key))) return entry;
  const char *token_end = r->token_end;
  advance_to(r, r->text + entry->value);
  set_name(&r->aliases, (NameEntry){.key = key, .value = parse_location(r)});
  advance_to(r, token_end);
  r->uncacheable = true;
  return find_live(&r->aliases, key);
}

// Tells the printer of an alias. From then on the entry has its TERM_ALIAS.
static void record_alias(Reader *r, NameEntry *entry, Text name) {
  Module *module = r->module;
  RESERVE(module->aliases, module->alias_capacity, module->alias_count + 1);
  module->aliases[module->alias_count++] =
      (Alias){.name = string_attribute(r->pool, name), .target = entry->value};
  entry->pinned = intern(r->pool, TERM_ALIAS, 0, span(&entry->value, 1), name.at, name.length);
}

Term pin_alias(Reader *r, Text name) {
  NameEntry *alias = find_alias(r, name);
  if (!alias) return NONE;
  r->uncacheable |= !alias->pinned;
  r->alias_uses++;
  if (!alias->pinned) record_alias(r, alias, name);
  return alias->pinned;
}

// An alias without a target keeps the printer from giving a meaning to a name that has none.
static void reserve_name(Reader *r, Text name) {
  static const char *const stems[] = {"#map", "#set", "#loc"};
  for (size_t i = 0; i < COUNT_OF(stems); i++) {
    size_t length = strlen(stems[i]);
    if (strncmp(name.at, stems[i], length) != 0 ||
        skip_class(name.at + length, CHAR_DIGIT) != name.at + name.length)
      continue;
    record_alias(r, &(NameEntry){0}, name);
    r->uncacheable = true;
  }
}

// Every kind of line break becomes a newline.
static char *copy_with_newlines(char *to, const char *at, const char *end) {
  if (!memchr(at, '\r', (size_t)(end - at))) return mempcpy(to, at, (size_t)(end - at));
  for (; at < end; at++)
    if (*at != '\r')
      *to++ = *at;
    else if (at[1] != '\n')
      *to++ = '\n';
  return to;
}

static Verdicts are_plain(Characters text) { return (Verdicts)((text > '#') | (text == ' ')); }

static const char *skip_plain_text(const char *at, const char *end) {
  for (; at < end; at += sizeof(Characters)) {
    uint32_t others = verdict_bits(are_plain(characters_at(at))) ^ 0xFFFF;
    if (others) return MINIMUM(at + __builtin_ctz(others), end);
  }
  return end;
}

// Only the dialect knows whether `#name` in its text is an alias, so the name and its definition both stay.
static Term take_opaque(Reader *r, TermKind kind, const char *start, const char *end, bool may_have_type) {
  if (skip_plain_text(start + 1, end) == end && !(may_have_type && *skip_space(end) == ':')) {
    advance_to(r, end);
    return intern(r->pool, kind, 0, span(NULL, 0), start, (size_t)(end - start));
  }
  char *text = NEW_ARRAY(&r->scratch, char, end - start + 4), *to = text;
  List children = {0};
  for (const char *at = start; at < end;) {
    bool is_name = (*at == '#' || *at == '!') && at > start && is_class(at[1], CHAR_NAME);
    const char *stop = *at == '"' ? skip_string(at)
                       : is_name  ? skip_class(at + 1, CHAR_NAME)
                                  : skip_plain_text(at + 1, end);
    Text piece = text_span(at, (size_t)(stop - at));
    Term alias = is_name && *stop != '<' ? pin_alias(r, piece) : NONE;
    if (alias) {
      list_add(&r->scratch, &children, alias);
      *to++ = 0;
    } else {
      if (is_name) reserve_name(r, piece);
      to = copy_with_newlines(to, at, stop);
    }
    at = stop;
  }
  advance_to(r, end);
  if (may_have_type && *r->at == ':' && r->at[1] != ':') {
    advance_to(r, r->at + 1);
    list_add(&r->scratch, &children, parse_type(r));
    to = mempcpy(to, " : ", 4);
  }
  return intern(r->pool, kind, 0, list_span(children), text, (size_t)(to - text));
}

Term parse_opaque(Reader *r, TermKind kind, const char *start, const char *end) {
  return take_opaque(r, kind, start, end, kind == ATTRIBUTE_OPAQUE);
}

Term parse_untyped_opaque(Reader *r, TermKind kind, const char *start, const char *end) {
  return take_opaque(r, kind, start, end, false);
}

// The printer names the parts of these kinds, and spells out all others.
static bool is_printed_by_name(TermKind kind) { return kind == TERM_ALIAS || kind == ATTRIBUTE_LOCATION; }

static void check_expansion(Reader *r, Text alias, Term term, uint64_t *room) {
  const TermHeader *header = term_header(r->pool, term);
  if (!term || is_printed_by_name(header->kind)) return;
  if (header->size >= *room)
    fail_at(alias.at, "'%.*s' is too large once its aliases are spelled out", (int)alias.length, alias.at);
  *room -= header->size + 1;
  Span children = term_children(r->pool, term);
  for (uint32_t i = 0; i < children.count; i++) {
    enter_term(r);
    check_expansion(r, alias, children.at[i], room);
    leave_term(r, NONE);
  }
}

// Through aliases, a short text can stand for a term that is deeper or larger than could ever be printed.
static void check_alias_use(Reader *r, Text alias, Term term) {
  enum { SPARE_BYTES = 16 << 20, MOST_BYTES_PER_CHARACTER = 8 };
  const TermHeader *header = term_header(r->pool, term);
  if (LIKELY(header->weight < SPARE_BYTES && r->term_depth + header->depth <= MAX_NESTING)) return;
  uint64_t room = SPARE_BYTES + (uint64_t)(r->end - r->text) * MOST_BYTES_PER_CHARACTER;
  check_expansion(r, alias, term, &room);
}

Term parse_sigil_term(Reader *r) {
  Text name = name_at(r->at);
  const char *end = name.at + name.length;
  bool is_type = *name.at == '!';
  if (*end != '<' && !memchr(name.at, '.', name.length)) {
    const NameEntry *alias = find_alias(r, name);
    if (!alias) fail_at(name.at, "undefined symbol alias id '%.*s'", (int)name.length - 1, name.at + 1);
    check_alias_use(r, name, alias->value);
    r->alias_uses++;
    advance_to(r, end);
    return alias->value;
  }
  if (text_is(name, "#ub.poison") && *end != '<') {
    advance_to(r, end);
    return r->pool->poison_attribute;
  }
  return parse_opaque(r, is_type ? TYPE_OPAQUE : ATTRIBUTE_OPAQUE, name.at,
                      *end == '<' ? skip_dialect_text(end) : end);
}

// mlir-opt spells out the terms of the dialects in our table, whatever their aliases.
static bool keeps_alias(const Pool *pool, Term term) {
  static const char *const spelled_out[] = {"gpu", "amdgpu", "arith", "vector", "rocdl", "index", "ub"};
  if (kind_of(pool, term) != TYPE_OPAQUE && kind_of(pool, term) != ATTRIBUTE_OPAQUE) return false;
  Text text = term_text(pool, term), dialect = {text.at + 1, 0};
  while (dialect.length + 1 < text.length && is_class(dialect.at[dialect.length], CHAR_LETTER))
    dialect.length++;
  for (size_t i = 0; i < COUNT_OF(spelled_out); i++)
    if (text_is(dialect, spelled_out[i])) return false;
  return true;
}

void parse_alias_definition(Reader *r) {
  Text name = name_at(r->at);
  if (memchr(name.at, '.', name.length)) fail_at(name.at, "names with a '.' are reserved for dialects");
  NameEntry alias = {.key = name_key(r->pool, name.at, name.length)};
  if (find_live(&r->aliases, alias.key) || find_live(&r->location_aliases, alias.key))
    fail_at(name.at, "redefinition of alias '%.*s'", (int)name.length, name.at);
  advance_to(r, name.at + name.length);
  expect(r, '=');
  forget_recent_types(&r->recent);
  if (*name.at == '#' && !r->options.keep_locations && text_is(peek_word(r), "loc")) {
    alias.value = position_of(r, r->at);
    parse_optional_location(r);
    set_name(&r->location_aliases, alias);
    return;
  }
  alias.value = *name.at == '!' ? parse_type(r) : parse_attribute_cached(r);
  // Definitions are printed in the order of their depths, which saturate. Each link of a chain adds two.
  if (term_header(r->pool, alias.value)->depth > 2 * MAX_ALIAS_CHAIN)
    fail_at(name.at, "aliases lead through more than %d others", MAX_ALIAS_CHAIN);
  if (keeps_alias(r->pool, alias.value)) record_alias(r, &alias, name);
  forget_recent_types(&r->recent);
  set_name(&r->aliases, alias);
}

void parse_resources(Reader *r) {
  const char *start = r->at, *end = start + 3;
  while (strncmp(end += strcspn(end, "\"#"), "#-}", 3) != 0) {
    if (!*end) fail_at(start, "this '{-#' is never closed");
    end = *end == '"' ? skip_string(end) : end + 1;
  }
  end += 3;
  Text *resources = &r->module->resources;
  size_t needed = resources->length + (size_t)(end - start) + 1;
  if (!resources->length || needed > r->resource_capacity) {
    r->resource_capacity = needed + resources->length;
    char *larger = NEW_ARRAY(&r->module->storage, char, r->resource_capacity);
    copy_bytes(larger, resources->at, resources->length);
    resources->at = larger;
  }
  char *to = copy_with_newlines((char *)resources->at + resources->length, start, end);
  *to++ = '\n';
  resources->length = (uint32_t)(to - resources->at);
  advance_to(r, end);
}
