#include "host/text/read/line_cache.h"

#include "host/text/read/builder.h"
#include "host/text/read/line_table.h"

// Lines are scanned several ahead, so that their slots and entries are on their way from memory meanwhile.
typedef struct LineCache {
  ScannedLine ahead[LINES_AHEAD];
  const ScannedLine *next, *end; // Those that are still to come.
  uint32_t alias_count;          // Defined and recorded, when they were scanned.
  LineScanner *scan;
  LineTable table;
} LineCache;

void create_line_cache(Reader *r) {
  r->cache = aligned_alloc(_Alignof(LineCache), sizeof(LineCache));
  if (!r->cache) fail(FAILURE_MEMORY, NULL, "out of memory");
  LineCache *cache = r->cache;
  memset(&cache->next, 0, sizeof *cache - offsetof(LineCache, next));
  cache->scan = choose_line_scanner();
  start_line_table(&cache->table);
}

void destroy_line_cache(LineCache *cache) {
  if (cache) free_line_table(&cache->table);
  free(cache);
}

// A key has an alias's name as well as its meaning once the module has recorded the alias.
static uint32_t count_aliases(const Reader *r) { return r->aliases.count + r->module->alias_count; }

enum { MOST_CACHED_NAMES = 1 << 14 }; // That the processor's cache can hold.

static const uint32_t *bucket_of_result(const Reader *r, const ScannedLine *line) {
  return name_bucket(&r->names, short_name_key(line->start, line->hole_count ? line->hole_ends[0] : 0));
}

static void prefetch_results(const Reader *r, const LineCache *cache) {
  for (const ScannedLine *line = cache->next; line < cache->end; line++)
    __builtin_prefetch(bucket_of_result(r, line));
  for (const ScannedLine *line = cache->next; line < cache->end; line++)
    __builtin_prefetch(&r->names.entries[*bucket_of_result(r, line)]);
}

static void scan_ahead(Reader *r, LineCache *cache, uint32_t most) {
  cache->next = cache->ahead;
  cache->end = cache->ahead + cache->scan(r->pool, &r->aliases, &cache->table, r->at, cache->ahead, most);
  cache->alias_count = count_aliases(r);
  if (UNLIKELY(r->names.count > MOST_CACHED_NAMES)) prefetch_results(r, cache);
}

static inline Text hole_text(const ScannedLine *line, uint32_t hole) {
  return text_span(line->start + line->hole_starts[hole], line->hole_ends[hole] - line->hole_starts[hole]);
}

// The scanner takes `%1a` for a name, which the parser does not.
static inline bool is_number_with_letters(Text name) {
  const char *end = skip_run(name.at + 1, are_digits);
  return (end != name.at + 1) & (end != name.at + name.length);
}

static inline Text checked_name(const ScannedLine *line, const NameRole *role) {
  Text name = hole_text(line, role->hole);
  if (UNLIKELY(name.length < 2 || is_number_with_letters(name))) fail_at(name.at, "invalid name");
  return name;
}

static inline __attribute__((always_inline)) NameKey hole_key(const ScannedLine *line, size_t hole) {
  size_t start = line->hole_starts[hole];
  return short_name_key(line->start + start, line->hole_ends[hole] - start);
}

// Gives the role of the result, or NULL.
static inline __attribute__((always_inline)) const NameRole *
bind_plain_operands(const Unit *u, const NameTable *names, const NameEntry *first_visible,
                    const ScannedLine *line, const CachedLine *cached, Value *used) {
  const NameRole *role = roles_of(cached);
  for (const NameRole *end = role + cached->operands; role < end; role++, used++) {
    const NameEntry *entry = find_name(names, hole_key(line, role->hole));
    if (UNLIKELY(entry < first_visible)) return NULL;
    *used = entry->value + role->number;
    if (LIKELY(!role->number && entry->type == role->type)) continue;
    if (role->number >= entry->count || u->value_type[*used] != role->type) return NULL;
  }
  return role;
}

// Appends the plain lines that come next, with the builder's state in locals. It stops at the first that
// needs anything more: an operand that is not in scope with its very type, a name that is long or taken, a
// location to keep or check.
static __attribute__((noinline)) void append_plain_lines(Reader *r, LineCache *cache) {
  Unit *u = &r->builder->unit;
  NameTable names = r->names;
  uint32_t node = u->node_count, value = u->value_count, use = u->use_count, last = r->scope.last_op;
  if (u->location || u->node_capacity - node <= LINES_AHEAD || u->value_capacity - value <= LINES_AHEAD ||
      u->use_capacity - use < LINES_AHEAD * MAX_HOLES || names.limit - names.count <= LINES_AHEAD)
    return;
  const NameEntry *first_visible = names.entries + r->scope.first_visible_name;
  const uint32_t depth = r->scope.depth;
  const ScannedLine *line = cache->next;
  for (; line < cache->end; line++, node++) {
    const CachedLine *cached = find_line(&cache->table, line);
    if (UNLIKELY(!cached || !(cached->is_plain & line->is_plain))) break;
    const NameRole *result = bind_plain_operands(u, &names, first_visible, line, cached, u->used_value + use);
    if (UNLIKELY(!result)) break;
    u->form[node] = cached->term;
    u->first_result[node] = value;
    u->first_operand[node] = use;
    u->first_child[node] = NONE;
    u->next[node] = node + 1;
    r->builder->position[node] = position_of(r, line->start);
    if (cached->result_names) {
      Text name = text_span(line->start, line->hole_ends[0]);
      if (UNLIKELY(name.length - 2 > SHORT_KEY - 2 || is_number_with_letters(name))) break;
      NameKey key = short_name_key(name.at, name.length);
      if (UNLIKELY(is_live(&names, find_name(&names, key)))) break;
      push_name(&names, (NameEntry){key, 0, value, {result->type}, 1, depth});
      u->value_type[value++] = result->type;
    }
    use += cached->operands;
  }
  if (line == cache->next) return;
  *(last ? &u->next[last] : &u->first_child[r->scope.block]) = u->node_count;
  u->next[node - 1] = NONE;
  set_last_op(r, node - 1);
  r->names.count = names.count;
  u->node_count = node;
  u->value_count = value;
  u->use_count = use;
  r->after_cached_line = true;
  r->token_end = line[-1].end + (*line[-1].end == ' ' ? strcspn(line[-1].end, "\n") : 0);
  r->at = UNLIKELY((unsigned char)*line[-1].next <= ' ' || *line[-1].next == '/') ? skip_space(line[-1].next)
                                                                                  : line[-1].next;
  cache->next = line;
}

static bool repeats_a_name(const ScannedLine *line) {
  for (uint32_t i = 1; i < line->hole_count; i++)
    for (uint32_t j = 0; j < i; j++)
      if (*hole_text(line, i).at == '%' && !compare_text(hole_text(line, i), hole_text(line, j))) return true;
  return false;
}

// All that the meaning of a word without a dialect depends on.
static uint64_t scope_key(const Reader *r) {
  const Scope *scope = &r->scope;
  Text dialect = scope->default_dialect ? text_of(scope->default_dialect) : scope->manifest_dialect;
  return hash_bytes(scope->may_have_bare_ops * (1 + scope->is_graph) + 1, dialect.at, dialect.length);
}

// Gives false if the line may not be the op that it was before.
static bool append_cached_line(Reader *r, const ScannedLine *line, const CachedLine *cached) {
  const char *line_end = *line->end == ' ' ? line->end + strcspn(line->end, "\n") : line->end;
  if (kind_of(r->pool, cached->term) != TERM_FORM || (cached->merges_names && repeats_a_name(line)) ||
      (cached->open_ended && unknown_op_continues(r, line_end)) ||
      (cached->scope && cached->scope != scope_key(r)))
    return false;
  Unit *u = &r->builder->unit;
  reserve_rows(r, form_at(r->pool, cached->term)->result_count, cached->operands + cached->successors);
  Value value = u->value_count;
  Use use = u->use_count;
  assign_form(r->builder, append_op(r, line->start), cached->term);
  const NameRole *role = roles_of(cached);
  for (const NameRole *end = role + cached->operands + cached->successors; role < end; role++)
    bind_use(r, use++, checked_name(line, role), role->type);
  for (uint32_t i = 0; i < cached->result_names; i++, value += role++->number) {
    Text name = checked_name(line, role);
    define_name(r, name.at, name_key(r->pool, name.at, name.length), value, role->number);
  }
  return true;
}

static void finish_line_slowly(Reader *r, const ScannedLine *line) {
  advance_to(r, line->end);
  Term location = *line->end == ' ' ? parse_optional_location(r) : NONE;
  if (location) r->builder->unit.location[r->scope.last_op] = location;
}

static void forget_scanned_lines(Reader *r) { r->cache->next = r->cache->end; }

const ScannedLine *read_cached_ops(Reader *r) {
  LineCache *cache = r->cache;
  r->depends_on_scope = false;
  bool starts_module = r->scope.depth == 1 && !r->scope.last_op;
  if (starts_module || cache->alias_count != count_aliases(r)) forget_scanned_lines(r);
  while (*r->at != '}' && *r->at != '^') {
    while (cache->next != cache->end && cache->next->start < r->at) cache->next++;
    if (UNLIKELY(cache->next == cache->end || cache->next->start != r->at)) {
      // Ops that share a line would each scan all the rest of it, and the lines after it.
      bool starts_line = cache->next == cache->end;
      scan_ahead(r, cache, starts_line ? LINES_AHEAD : 1);
      if (cache->next == cache->end) return NULL;
    }
    const ScannedLine *line = cache->next;
    append_plain_lines(r, cache);
    if (cache->next != line &&
        (cache->next == cache->end || cache->next->start != r->at || *r->at == '}' || *r->at == '^'))
      continue;
    line = cache->next++;
    const CachedLine *cached = find_line(&cache->table, line);
    if (!cached) return line;
    if (!append_cached_line(r, line, cached)) return NULL;
    r->after_cached_line = true;
    r->token_end = line->end;
    r->at = line->next;
    if (UNLIKELY(*line->end == ' ' || (unsigned char)*r->at <= ' ' || *r->at == '/'))
      finish_line_slowly(r, line);
  }
  return NULL;
}

// NULL if the parser saw other text or other aliases than the key has.
static CachedLine *create_cached_line(Reader *r, const ScannedLine *line, Term term, const char *end,
                                      uint32_t roles) {
  while (end < line->end && is_class(*end, CHAR_SPACE)) end++;
  if (end != line->end || r->alias_uses != line->alias_count || r->uncacheable) return NULL;
  return add_line(&r->cache->table, line, term, roles);
}

// Gives false if the name is not one of the line's holes, or its number is too large.
static bool find_role(const Reader *r, const ScannedLine *line, uint32_t position, unsigned long number,
                      Term type, NameRole *role) {
  uint32_t start = position - position_of(r, line->start), hole = 0;
  while (hole < line->hole_count && line->hole_starts[hole] != start) hole++;
  *role = (NameRole){(uint16_t)hole, (uint16_t)number, type};
  return hole < line->hole_count && number <= UINT16_MAX &&
         (!is_class(line->start[start + 1], CHAR_DIGIT) ||
          hole_text(line, hole).length == name_at(r->text + position).length);
}

static uint64_t value_holes(const ScannedLine *line) {
  uint64_t holes = 0;
  for (uint32_t i = 0; i < line->hole_count; i++)
    holes |= (uint64_t)(*hole_text(line, i).at == '%' || *hole_text(line, i).at == '^') << i;
  return holes;
}

void remember_line(Reader *r, const ScannedLine *line, const ParsedLine *parsed) {
  const Form *form = form_at(r->pool, parsed->form);
  NameRole roles[MAX_HOLES];
  uint32_t count = 0, results = parsed->results.count / 2;
  if (results + parsed->operands.count + parsed->successors.count > MAX_HOLES) return;
  for (uint32_t i = 0; i < parsed->operands.count; i++) {
    if (!find_role(r, line, parsed->operands.at[i], 0, form_operand_types(form).at[i], &roles[count])) return;
    const char *suffix = line->start + line->hole_ends[roles[count].hole];
    unsigned long index = *suffix == '#' ? strtoul(suffix + 1, NULL, 10) : 0;
    if (index > UINT16_MAX) return;
    roles[count++].number = (uint16_t)index;
  }
  for (uint32_t i = 0; i < parsed->successors.count; i++)
    if (!find_role(r, line, parsed->successors.at[i], 0, NONE, &roles[count++])) return;
  for (uint32_t i = 0; i < parsed->results.count; i += 2)
    if (!find_role(r, line, parsed->results.at[i], parsed->results.at[i + 1], form_result_types(form).at[0],
                   &roles[count++]))
      return;
  // A name that is no operand lies in a string, or has been merged with another: the form depends on it.
  uint64_t unexplained = value_holes(line);
  for (uint32_t i = 0; i < count; i++) unexplained &= ~(1ULL << roles[i].hole);
  CachedLine *cached = unexplained ? NULL : create_cached_line(r, line, parsed->form, parsed->end, count);
  if (!cached) return;
  cached->operands = (uint8_t)parsed->operands.count;
  cached->successors = (uint8_t)parsed->successors.count;
  cached->result_names = (uint8_t)results;
  cached->open_ended = form->spelling;
  cached->merges_names = r->merges_names;
  cached->scope = parsed->is_bare || r->depends_on_scope ? scope_key(r) : 0;
  cached->is_plain = results <= 1 && form->result_count == results && !ends_block(form) &&
                     !(results && roles[count - 1].hole) && !cached->open_ended && !cached->scope &&
                     !cached->merges_names;
  copy_bytes(cached->key + cached->key_size, roles, count * sizeof *roles);
}

Term parse_attribute_cached(Reader *r) {
  LineCache *cache = r->cache;
  const ScannedLine *line = cache->ahead;
  forget_scanned_lines(r);
  bool has_key = r->use_cache && cache->scan(r->pool, &r->aliases, &cache->table, r->at, cache->ahead, 1);
  const CachedLine *cached = has_key ? find_line(&cache->table, line) : NULL;
  if (cached && kind_of(r->pool, cached->term) != TERM_FORM) {
    advance_to(r, line->end);
    return cached->term;
  }
  r->uncacheable = false;
  r->alias_uses = 0;
  Term term = parse_attribute(r);
  if (has_key && !cached && !value_holes(line)) create_cached_line(r, line, term, r->token_end, 0);
  return term;
}
