#include "host/text/read/line_memory.h"

#include "host/text/read/builder.h"

typedef struct {
  const ScannedLine *line;
  uint32_t line_position;
  uint32_t hole;  // Where the search for the next name starts: names mostly come in the order of the text.
  uint64_t found; // A bit for each hole that has a role.
  uint32_t count;
  NameRole at[MAX_HOLES];
} Roles;

// Gives NULL if the name is not one of the line's holes, or its number is too large.
static NameRole *add_role(Roles *roles, uint32_t position, uint32_t number, Term type) {
  const ScannedLine *line = roles->line;
  uint32_t hole = roles->hole, start = position - roles->line_position;
  if (hole >= line->hole_count || line->holes[hole].start > start) hole = 0;
  while (hole < line->hole_count && line->holes[hole].start != start) hole++;
  if (hole == line->hole_count || number > UINT16_MAX || roles->count == MAX_HOLES ||
      is_number_with_letters(hole_text(line, hole)))
    return NULL;
  roles->hole = hole + 1;
  roles->found |= 1ULL << hole;
  roles->at[roles->count] = (NameRole){(uint16_t)hole, (uint16_t)number, type};
  return &roles->at[roles->count++];
}

static bool add_operand_role(Roles *roles, uint32_t position, Term type) {
  NameRole *role = add_role(roles, position, 0, type);
  if (!role) return false;
  Text name = hole_text(roles->line, role->hole);
  unsigned long index = name.at[name.length] == '#' ? strtoul(name.at + name.length + 1, NULL, 10) : 0;
  role->number = (uint16_t)index;
  return index <= UINT16_MAX;
}

// A name that has no role lies in a string, or has been merged with another, so the form depends on it.
static bool has_unexplained_name(const ScannedLine *line, uint64_t explained) {
  for (uint32_t i = 0; i < line->hole_count; i++)
    if (!(explained >> i & 1) && (*hole_text(line, i).at == '%' || *hole_text(line, i).at == '^'))
      return true;
  return false;
}

// Whether the parser saw no other aliases than the key has, and nothing else that the key leaves out.
static bool follows_from_key(const Reader *r, const ScannedLine *line) {
  return !r->uncacheable && r->alias_uses == line->alias_count;
}

static bool ends_line(const ScannedLine *line, const char *end) {
  while (end < line->end && is_class(*end, CHAR_SPACE)) end++;
  return end == line->end;
}

// A key has one entry for all scopes, or one for each.
static bool has_entry(const LineTable *table, const ScannedLine *line, uint32_t scope) {
  for (uint32_t place = line->place; place; place = line_at_place(table, place)->other_scope)
    if (!scope || !line_at_place(table, place)->scope || line_at_place(table, place)->scope == scope)
      return true;
  return false;
}

static CachedLine *remember_op(Reader *r, const ScannedLine *line, const OpState *op, Term term,
                               Span operands) {
  const Form *form = form_at(r->pool, term);
  const Arguments *arguments = &op->header.arguments;
  uint32_t scope = op->is_bare || r->depends_on_scope ? scope_key(r) : 0;
  if (!follows_from_key(r, line) || has_entry(&r->cache->table, line, scope) ||
      (op->is_bare && (form->opcode == OP_UNKNOWN || !r->scope.default_dialect)))
    return NULL;
  Roles roles;
  roles.line = line;
  roles.line_position = position_of(r, line->start);
  roles.hole = roles.count = roles.found = 0;
  for (uint32_t i = 0; i < operands.count; i++)
    if (!add_operand_role(&roles, operands.at[i], form_operand_types(form).at[i])) return NULL;
  for (uint32_t i = 0; i < op->successors.count; i++)
    if (!add_role(&roles, op->successors.at[i], 0, NONE)) return NULL;
  for (uint32_t i = 0; i < op->result_names.count; i += 2)
    if (!add_role(&roles, op->result_names.at[i], op->result_names.at[i + 1], form_result_types(form).at[0]))
      return NULL;
  for (uint32_t i = 0; i < arguments->names.count; i++)
    if (!add_role(&roles, arguments->names.at[i], 0, arguments->types.at[i])) return NULL;
  CachedLine *cached =
      has_unexplained_name(line, roles.found) ? NULL : add_line(&r->cache->table, line, term, roles.count);
  if (!cached) return NULL;
  cached->scope = scope;
  cached->operands = (uint8_t)operands.count;
  cached->successors = (uint8_t)op->successors.count;
  cached->result_names = (uint8_t)(op->result_names.count / 2);
  cached->arguments = arguments->names.count;
  cached->merges_names = r->merges_names;
  copy_bytes(cached->key + cached->key_size, roles.at, roles.count * sizeof *roles.at);
  return cached;
}

void remember_line(Reader *r, const ScannedLine *line, const OpState *op, Term term, Span operands,
                   const char *end) {
  CachedLine *cached = ends_line(line, end) ? remember_op(r, line, op, term, operands) : NULL;
  if (!cached) return;
  const Form *form = form_at(r->pool, term);
  cached->open_ended = form->spelling;
  cached->is_plain = form->result_count <= 1 && form->result_count == cached->result_names &&
                     !ends_block(form) && !cached->open_ended && !cached->scope && !cached->merges_names;
}

void remember_header(Reader *r, const char *start, const OpState *op, Term form, Span operands) {
  // A symbol's name is rarely seen twice.
  if (op->successors.count || r->uncacheable || memchr(start, '@', (size_t)(op->header.opening - start)))
    return;
  const ScannedLine *line = scan_aside(r, start);
  if (!line || op->header.opening >= line->end) return;
  // The place of the brace is counted from the end of the line, so no name may come after it.
  if (line->hole_count && hole_text(line, line->hole_count - 1).at > op->header.opening) return;
  CachedLine *cached = remember_op(r, line, op, form, operands);
  if (cached) cached->brace = (uint32_t)(line->end - op->header.opening) + 1;
}

Term parse_attribute_cached(Reader *r) {
  const ScannedLine *line = r->use_cache && *r->at != '#' ? scan_aside(r, r->at) : NULL;
  Term term = line ? line_at_place(&r->cache->table, line->place)->term : NONE;
  if (term && kind_of(r->pool, term) != TERM_FORM) {
    advance_to(r, line->end);
    return term;
  }
  r->uncacheable = false;
  r->alias_uses = 0;
  term = parse_attribute(r);
  if (line && !line->place && ends_line(line, r->token_end) && follows_from_key(r, line) &&
      !has_unexplained_name(line, 0))
    add_line(&r->cache->table, line, term, 0);
  return term;
}
