#include "host/read/line_cache.h"

#include "host/read/builder.h"

// What one name of a line is.
typedef struct {
  uint16_t hole;
  uint16_t number; // How many results it names, or which result of its name an operand is.
} NameRole;

// Followed by its key, and then by the roles of the results, the operands and the successors.
typedef struct {
  Term term; // A form, or an attribute.
  uint16_t key_words;
  uint8_t result_names;
  bool open_ended;             // Only the next line tells whether the op goes on.
  const char *default_dialect; // That the op's name relies on, or NULL.
  uint64_t key[];
} CachedLine;

typedef struct {
  uint64_t hash;
  const CachedLine *line;
} CacheSlot;

typedef struct LineCache {
  ScannedLine scanned;
  LineScanner *scan;
  CacheSlot *slots;
  uint32_t mask, count;
  uint32_t alias_holes; // In the scanned line.
} LineCache;

enum { FIRST_CACHE_SLOTS = 1024, MOST_CACHED_LINES = 1 << 19, KEY_STRIDE = 32 };

void create_line_cache(Reader *r) {
  r->cache = aligned_alloc(_Alignof(LineCache), sizeof(LineCache));
  if (!r->cache) fail(FAILURE_MEMORY, NULL, "out of memory");
  *r->cache = (LineCache){.scan = choose_line_scanner(), .mask = FIRST_CACHE_SLOTS - 1};
  r->cache->slots = allocate_zeroed(FIRST_CACHE_SLOTS, sizeof(CacheSlot));
}

void destroy_line_cache(LineCache *cache) {
  if (cache) free(cache->slots);
  free(cache);
}

// An alias means something else in each module, so the key gets what it stands for. Other names that start
// as aliases do, like `#gpu.address_space` or the `#1` of `%a#1`, get their text.
static void add_aliases_to_key(Reader *r, LineCache *cache, ScannedLine *line) {
  char *to = line->key + line->key_length;
  *to++ = '\n';
  for (uint32_t i = 0; i < line->hole_count; i++) {
    const char *name = line->start + line->holes[i].offset;
    uint32_t length = line->holes[i].length, meaning = 0;
    if (*name == '%' || *name == '^') continue;
    const NameEntry *alias =
        name[length] == '<' ? NULL : find_name(&r->aliases, name_key(r->pool, name, length));
    if (alias && is_live(&r->aliases, alias)) {
      meaning = alias->value;
      cache->alias_holes++;
    } else {
      meaning = string_attribute(r->pool, text_span(name, length)) | 1; // Terms are even.
    }
    to = mempcpy(to, &meaning, sizeof meaning);
  }
  line->key_length = (uint32_t)(to - line->key);
}

static inline uint64_t fold_product(uint64_t a, uint64_t b) {
  unsigned __int128 product = (unsigned __int128)a * b;
  return (uint64_t)product ^ (uint64_t)(product >> 64);
}

// Scans the line at the reader's position, and gives the slot that has its key or would get it.
static inline CacheSlot *look_up_line(Reader *r, LineCache *cache) {
  ScannedLine *line = &cache->scanned;
  if (!cache->scan(r->at, line)) return NULL;
  cache->alias_holes = 0;
  if (line->has_aliases) add_aliases_to_key(r, cache, line);
  memset(line->key + line->key_length, 0, KEY_STRIDE);
  uint32_t words = (line->key_length + KEY_STRIDE) / KEY_STRIDE * (KEY_STRIDE / 8);
  uint64_t hash = 0x2545F4914F6CDD1DULL;
  for (const char *at = line->key, *end = at + (size_t)words * 8; at < end; at += KEY_STRIDE)
    hash =
        fold_product(load_word(at) ^ 0xA0761D6478BD642FULL, load_word(at + 8) ^ hash) +
        fold_product(load_word(at + 16) ^ 0xE7037ED1A0B428DBULL, load_word(at + 24) ^ 0x8EBC6AF09C88C6E3ULL) +
        (hash << 7);
  line->hash = hash;
  for (uint64_t index = hash;; index++) {
    CacheSlot *slot = &cache->slots[index & cache->mask];
    if (!slot->line) return slot;
    if (slot->hash != hash || slot->line->key_words != words) continue;
    uint64_t difference = 0;
    for (uint32_t i = 0; i < words; i += 4)
      for (uint32_t j = i; j < i + 4; j++)
        difference |= slot->line->key[j] ^ load_word(line->key + (size_t)j * 8);
    if (LIKELY(!difference)) return slot;
  }
}

static inline const char *skip_to_next_line(const char *at) {
  const uint64_t spaces = 0x2020202020202020ULL;
  at += *at == '\n';
  uint64_t other = 0;
  while (!(other = load_word(at) ^ spaces)) at += 8;
  at += __builtin_ctzll(other) / 8;
  return UNLIKELY((unsigned char)*at <= ' ' || *at == '/') ? skip_space(at) : at;
}

// The scanner takes `%1a` and a bare `%` for names, which the parser does not.
static inline bool is_plain_name(const char *name, uint32_t length) {
  return length > 1 && (!is_class(name[1], CHAR_DIGIT) || is_class(name[length - 1], CHAR_DIGIT));
}

static inline void append_cached_op(Reader *r, const ScannedLine *line, const CachedLine *cached) {
  const Form *form = form_at(r->pool, cached->term);
  uint32_t operands = form->operand_count, successors = form->successor_count;
  reserve_rows(r, form->result_count, operands + successors);
  Unit *u = &r->builder->unit;
  Value value = u->value_count;
  Use use = u->use_count;
  assign_form(u, append_op(r, line->start), cached->term);

  const NameRole *results = (const NameRole *)(cached->key + cached->key_words),
                 *role = results + cached->result_names;
  const Term *types = form_operand_types(form).at;
  for (uint32_t i = 0; i < operands; i++, role++) {
    Hole hole = line->holes[role->hole];
    const char *name = line->start + hole.offset;
    bind_known_use(r, use++, name, name_key(r->pool, name, hole.length), role->number, types[i]);
  }
  for (uint32_t i = 0; i < successors; i++, role++)
    bind_use(r, use++, position_of(r, line->start + line->holes[role->hole].offset), NONE);
  for (role = results; role < results + cached->result_names; value += role++->number) {
    Hole hole = line->holes[role->hole];
    const char *name = line->start + hole.offset;
    if (UNLIKELY(!is_plain_name(name, hole.length))) fail_at(name, "invalid name");
    define_name(r, name, name_key(r->pool, name, hole.length), value, role->number);
  }
}

const ScannedLine *read_cached_ops(Reader *r) {
  LineCache *cache = r->cache;
  const ScannedLine *line = &cache->scanned;
  while (*r->at != '}' && *r->at != '^' && *r->at != '#' && *r->at) {
    const CacheSlot *slot = look_up_line(r, cache);
    if (!slot) return NULL;
    const CachedLine *cached = slot->line;
    if (!cached) return line;
    const char *end = line->start + line->length;
    if (UNLIKELY(
            kind_of(r->pool, cached->term) != TERM_FORM ||
            (cached->open_ended && unknown_op_continues(r, end)) ||
            (cached->default_dialect &&
             (!r->scope.default_dialect || strcmp(cached->default_dialect, r->scope.default_dialect) != 0))))
      return NULL;
    append_cached_op(r, line, cached);
    r->at = skip_to_next_line(r->token_end = end);
    r->after_cached_line = true;
  }
  return NULL;
}

static void insert_slot(CacheSlot *slots, uint32_t mask, CacheSlot slot) {
  uint64_t index = slot.hash;
  while (slots[index & mask].line) index++;
  slots[index & mask] = slot;
}

// NULL if the parser saw other text or other aliases than the key has.
static CachedLine *create_cached_line(Reader *r, Term term, const char *end, uint32_t roles) {
  LineCache *cache = r->cache;
  const ScannedLine *line = &cache->scanned;
  if (end + strspn(end, " \t\r") != line->start + line->length || r->alias_uses != cache->alias_holes ||
      r->uncacheable || cache->count == MOST_CACHED_LINES)
    return NULL;
  if (++cache->count > cache->mask / 2) {
    CacheSlot *larger = allocate_zeroed(((size_t)cache->mask + 1) * 4, sizeof *larger);
    for (uint32_t i = 0; i <= cache->mask; i++)
      if (cache->slots[i].line) insert_slot(larger, cache->mask * 4 + 3, cache->slots[i]);
    free(cache->slots);
    cache->slots = larger;
    cache->mask = cache->mask * 4 + 3;
  }
  size_t key_size = (size_t)(line->key_length + KEY_STRIDE) / KEY_STRIDE * KEY_STRIDE;
  CachedLine *cached =
      arena_allocate(&r->context->permanent, sizeof *cached + key_size + roles * sizeof(NameRole));
  *cached = (CachedLine){.term = term, .key_words = (uint16_t)(key_size / 8)};
  memcpy(cached->key, line->key, key_size);
  insert_slot(cache->slots, cache->mask, (CacheSlot){line->hash, cached});
  return cached;
}

// Gives false if the name is not one of the line's holes, or its number is too large.
static bool find_role(const Reader *r, const ScannedLine *line, uint32_t position, unsigned long number,
                      NameRole *role) {
  *role = (NameRole){0, (uint16_t)number};
  while (role->hole < line->hole_count && line->start + line->holes[role->hole].offset != r->text + position)
    role->hole++;
  return role->hole < line->hole_count && number <= UINT16_MAX &&
         line->holes[role->hole].length == name_at(r->text + position).length;
}

static uint64_t value_holes(const ScannedLine *line) {
  uint64_t holes = 0;
  for (uint32_t i = 0; i < line->hole_count; i++)
    holes |= (uint64_t)!!strchr("%^", line->start[line->holes[i].offset]) << i;
  return holes;
}

void remember_line(Reader *r, const ScannedLine *line, const ParsedLine *parsed) {
  NameRole roles[MAX_HOLES];
  uint32_t count = 0, results = parsed->results.count / 2;
  if (results + parsed->operands.count + parsed->successors.count > MAX_HOLES) return;
  for (uint32_t i = 0; i < parsed->results.count; i += 2)
    if (!find_role(r, line, parsed->results.at[i], parsed->results.at[i + 1], &roles[count++])) return;
  for (uint32_t i = 0; i < parsed->operands.count; i++) {
    Text name = name_at(r->text + parsed->operands.at[i]);
    unsigned long index = name.at[name.length] == '#' ? strtoul(name.at + name.length + 1, NULL, 10) : 0;
    if (!find_role(r, line, parsed->operands.at[i], index, &roles[count++])) return;
  }
  for (uint32_t i = 0; i < parsed->successors.count; i++)
    if (!find_role(r, line, parsed->successors.at[i], 0, &roles[count++])) return;
  // A name that is no operand lies in a string, or has been merged with another: the form depends on it.
  uint64_t unexplained = value_holes(line);
  for (uint32_t i = 0; i < count; i++) unexplained &= ~(1ULL << roles[i].hole);
  CachedLine *cached = unexplained ? NULL : create_cached_line(r, parsed->form, parsed->end, count);
  if (!cached) return;
  cached->result_names = (uint8_t)results;
  cached->open_ended = form_at(r->pool, parsed->form)->spelling;
  cached->default_dialect = parsed->needs_default_dialect ? r->scope.default_dialect : NULL;
  copy_bytes(cached->key + cached->key_words, roles, count * sizeof *roles);
}

Term parse_attribute_cached(Reader *r) {
  const CacheSlot *slot = r->use_cache ? look_up_line(r, r->cache) : NULL;
  const ScannedLine *line = &r->cache->scanned;
  if (slot && slot->line && kind_of(r->pool, slot->line->term) != TERM_FORM) {
    advance_to(r, line->start + line->length);
    return slot->line->term;
  }
  r->uncacheable = false;
  r->alias_uses = 0;
  Term term = parse_attribute(r);
  if (slot && !slot->line && !value_holes(line)) create_cached_line(r, term, r->token_end, 0);
  return term;
}
