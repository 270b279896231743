#include "host/text/read/line_cache.h"

#include "host/text/read/builder.h"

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
static uint32_t count_aliases(const Reader *r) {
  return r->aliases.count + r->location_aliases.count + r->module->alias_count;
}

static uint32_t scan(Reader *r, const char *start, ScannedLine *lines, uint32_t most) {
  bool has_aliases = r->aliases.count > 1 || r->location_aliases.count > 1;
  return r->cache->scan(&(KeySources){r->pool, has_aliases ? &r->aliases : NULL, &r->cache->table}, start,
                        lines, most);
}

const ScannedLine *scan_aside(Reader *r, const char *start) {
  return scan(r, start, &r->cache->aside, 1) ? &r->cache->aside : NULL;
}

static inline __attribute__((always_inline)) NameKey hole_key(const ScannedLine *line, size_t hole) {
  return short_name_key(line->start + line->holes[hole].start, line->holes[hole].length);
}

static void prefetch_results(const Reader *r, const LineCache *cache) {
  for (const ScannedLine *line = cache->next; line < cache->end; line++)
    if (line->hole_count) __builtin_prefetch(name_bucket(&r->names, hole_key(line, 0)));
  for (const ScannedLine *line = cache->next; line < cache->end; line++)
    if (line->hole_count) __builtin_prefetch(&r->names.entries[*name_bucket(&r->names, hole_key(line, 0))]);
}

static void scan_ahead(Reader *r, LineCache *cache) {
  enum { MOST_CACHED_NAMES = 1 << 14 }; // That the processor's cache can hold.
  cache->next = cache->ahead;
  cache->end = cache->ahead + scan(r, r->at, cache->ahead, LINES_AHEAD);
  cache->alias_count = count_aliases(r);
  if (UNLIKELY(r->names.count > MOST_CACHED_NAMES)) prefetch_results(r, cache);
}

static inline Text checked_name(const ScannedLine *line, const NameRole *role) {
  Text name = hole_text(line, role->hole);
  if (UNLIKELY(name.length < 2 || is_number_with_letters(name))) fail_at(name.at, "invalid name");
  return name;
}

// What appending plain lines needs of the reader, in a form that a compiler can keep in registers.
typedef struct {
  NameEntry *entries, *top;
  const NameEntry *first_visible;
  uint32_t *buckets;
  uint32_t shift;
} PlainNames;

static inline __attribute__((always_inline)) const NameEntry *find_plain_name(PlainNames names, NameKey key) {
  return find_name(&(NameTable){names.entries, names.buckets, .shift = names.shift}, key);
}

// Gives the role of the result, or NULL.
static inline __attribute__((always_inline)) const NameRole *
bind_plain_operands(const Unit *u, PlainNames names, const ScannedLine *line, const CachedLine *cached,
                    Value *used) {
  const NameRole *role = roles_of(cached);
  for (const NameRole *end = role + cached->operands; role < end; role++, used++) {
    const NameEntry *entry = find_plain_name(names, hole_key(line, role->hole));
    if (UNLIKELY(entry < names.first_visible)) return NULL;
    *used = entry->value;
    if (LIKELY(!role->number && entry->type == role->type)) continue;
    *used += role->number;
    if (role->number >= entry->count || u->value_type[*used] != role->type) return NULL;
  }
  return role;
}

// Gives false if the name is long, invalid or taken.
static inline __attribute__((always_inline)) bool
define_plain_result(PlainNames names, const ScannedLine *line, Value value, Term type) {
  Text name = text_span(line->start, line->holes[0].length);
  if (UNLIKELY((name.length - 2 > SHORT_KEY - 2) | is_short_number_with_letters(name))) return false;
  NameKey key = short_name_key(name.at, name.length);
  uint32_t *bucket = &names.buckets[hash_of_name(key) >> names.shift], older = *bucket;
  const NameEntry *hidden = &names.entries[older];
  if (UNLIKELY((hidden->key.low == key.low) | hidden->older) && find_plain_name(names, key) != names.entries)
    return false;
  names.top->key = key;
  names.top->older = older;
  names.top->value = value;
  names.top->type = type;
  *bucket = (uint32_t)(names.top - names.entries);
  return true;
}

// Makes the rows from the builder's count to before `end` the next ops of the block.
static void link_plain_ops(Reader *r, Node end) {
  Unit *u = &r->builder->unit;
  Node first = u->node_count, last = r->scope.last_op;
  *(last ? &u->next[last] : &u->first_child[r->scope.block]) = first;
  for (Node i = 0; i < LINES_AHEAD; i++) u->next[(size_t)first + i] = first + i + 1;
  memset(u->first_child + first, 0, LINES_AHEAD * sizeof(Node));
  u->next[end - 1] = NONE;
  u->node_count = end;
  set_last_op(r, end - 1);
}

// Appends the plain lines that come next, with the builder's state in locals. It stops at the first that
// needs anything more: an operand that is not in scope with its very type, a name that is long or taken, a
// location to keep or check.
static __attribute__((noinline)) void append_plain_lines(Reader *r, LineCache *cache) {
  Unit *u = &r->builder->unit;
  NameTable *table = &r->names;
  size_t node = u->node_count, value = u->value_count, use = u->use_count;
  if (u->location || u->node_capacity - node <= LINES_AHEAD || u->value_capacity - value <= LINES_AHEAD ||
      u->use_capacity - use < (size_t)LINES_AHEAD * MAX_HOLES || table->limit - table->count <= LINES_AHEAD)
    return;
  PlainNames names = {table->entries, table->entries + table->count,
                      table->entries + r->scope.first_visible_name, table->buckets, table->shift};
  const NameEntry blank = {.count = 1, .depth = r->scope.depth};
  ScannedLine *line = cache->next;
  for (const ScannedLine *end = cache->end; line < end; line++, node++) {
    const CachedLine *cached = line_at_place(&cache->table, line->place);
    if (UNLIKELY(!(cached->is_plain & line->is_plain))) break;
    const NameRole *result = bind_plain_operands(u, names, line, cached, u->used_value + use);
    if (UNLIKELY(!result)) break;
    u->form[node] = cached->term;
    u->first_result[node] = (Value)value;
    u->first_operand[node] = (Use)use;
    r->builder->position[node] = position_of(r, line->start);
    if (LIKELY(cached->result_names)) {
      if (UNLIKELY(!define_plain_result(names, line, (Value)value, result->type))) break;
      names.top++->count_and_depth = blank.count_and_depth;
      u->value_type[value++] = result->type;
    }
    use += cached->operands;
  }
  if (line == cache->next) return;
  link_plain_ops(r, (Node)node);
  table->count = (uint32_t)(names.top - names.entries);
  u->value_count = (Value)value;
  u->use_count = (Use)use;
  r->after_cached_line = true;
  r->token_end = line[-1].end + (*line[-1].end == ' ' ? strcspn(line[-1].end, "\n") : 0);
  r->at = line[-1].next;
  cache->next = line;
}

static bool repeats_a_name(const ScannedLine *line) {
  for (uint32_t i = 1; i < line->hole_count; i++)
    for (uint32_t j = 0; j < i; j++)
      if (*hole_text(line, i).at == '%' && !compare_text(hole_text(line, i), hole_text(line, j))) return true;
  return false;
}

uint32_t scope_key(Reader *r) {
  const Scope *scope = &r->scope;
  // The dialects of built-in ops are literals, which their addresses tell apart.
  uint32_t dialect = scope->default_dialect ? (uint32_t)(uintptr_t)scope->default_dialect << 1 | 1
                     : scope->manifest_dialect.length
                         ? string_attribute(r->pool, scope->manifest_dialect) << 1
                         : 0;
  return dialect << 2 | (1 + scope->may_have_bare_ops * (1 + scope->is_graph));
}

// NULL if the line has no entry for this scope, or may not be the op that it was before.
static const CachedLine *entry_in_scope(Reader *r, const ScannedLine *line) {
  const LineTable *table = &r->cache->table;
  const CachedLine *cached = line_at_place(table, line->place);
  for (uint32_t key = cached->scope ? scope_key(r) : 0; cached->scope && cached->scope != key;)
    cached = line_at_place(table, cached->other_scope);
  return kind_of(r->pool, cached->term) != TERM_FORM || (cached->merges_names && repeats_a_name(line))
             ? NULL
             : cached;
}

static void append_cached_line(Reader *r, const ScannedLine *line, const CachedLine *cached) {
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
  r->after_cached_line = true;
  r->token_end = line->end;
  r->at = line->next;
  if (LIKELY(*line->end != ' ')) return;
  advance_to(r, line->end);
  Term location = parse_optional_location(r);
  if (location) u->location[r->scope.last_op] = location;
}

static bool may_go_on(Reader *r, const ScannedLine *line, const CachedLine *cached) {
  return cached->open_ended &&
         unknown_op_continues(r, *line->end == ' ' ? line->end + strcspn(line->end, "\n") : line->end);
}

// The line that starts at the next token; NULL if it has no key.
static ScannedLine *next_line(Reader *r, LineCache *cache) {
  while (cache->next != cache->end && cache->next->start < r->at) cache->next++;
  if (cache->next == cache->end) scan_ahead(r, cache);
  if (cache->next == cache->end) return NULL;
  return cache->next->start == r->at ? cache->next : (ScannedLine *)scan_aside(r, r->at);
}

const ScannedLine *read_cached_ops(Reader *r) {
  LineCache *cache = r->cache;
  bool starts_module = r->scope.depth == 1 && !r->scope.last_op;
  if (starts_module || cache->alias_count != count_aliases(r)) cache->next = cache->end;
  while (may_start_op(*r->at)) {
    ScannedLine *line = next_line(r, cache);
    if (!line) return NULL;
    // A line may repeat one that was new when they were both scanned.
    if (!line->place) line->place = find_line(&cache->table, line, same_key_portable);
    if (line == cache->next && line_at_place(&cache->table, line->place)->is_plain) {
      append_plain_lines(r, cache);
      if (line != cache->next) continue;
    }
    const CachedLine *cached = entry_in_scope(r, line);
    if (!cached || cached->brace) return line;
    if (may_go_on(r, line, cached)) return NULL;
    append_cached_line(r, line, cached);
  }
  return NULL;
}

static List names_of_roles(Reader *r, const ScannedLine *line, const NameRole *roles, uint32_t count) {
  List names = {NEW_ARRAY(&r->scratch, uint32_t, count), count, count};
  for (uint32_t i = 0; i < count; i++) names.at[i] = position_of(r, checked_name(line, &roles[i]).at);
  return names;
}

Term recall_header(Reader *r, const ScannedLine *line, OpState *op, List *operands, Arguments *arguments) {
  const CachedLine *cached = line->place ? entry_in_scope(r, line) : NULL;
  if (!cached || !cached->brace) return NONE;
  const NameRole *role = roles_of(cached);
  *operands = names_of_roles(r, line, role, cached->operands);
  role += cached->operands;
  for (const NameRole *end = role + cached->result_names; role < end; role++) {
    list_add(&r->scratch, &op->result_names, position_of(r, checked_name(line, role).at));
    list_add(&r->scratch, &op->result_names, role->number);
    op->named_results += role->number;
  }
  arguments->names = names_of_roles(r, line, role, cached->arguments);
  for (uint32_t i = 0; i < cached->arguments; i++) list_add(&r->scratch, &arguments->types, role[i].type);
  r->at = line->end - (cached->brace - 1);
  return cached->term;
}
