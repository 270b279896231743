#include "host/text/read/builder.h"

#include "host/text/read/checks.h"
#include "host/text/read/globals.h"
#include "host/text/read/locations.h"
#include "host/text/read/op_parser.h"

static void grow_column(uint32_t **column, size_t rows) {
  *column = reallocate(*column, rows * sizeof **column);
}

static uint32_t larger_capacity(Reader *r, uint32_t count, uint32_t more) {
  enum { MAX_ROWS = 1 << 27 };
  if ((uint64_t)count + more > MAX_ROWS)
    fail_at(r->at, "one function may have at most %d ops, values or operands", MAX_ROWS);
  return (count + more) * 2 + 4096;
}

void grow_builder(Reader *r, uint32_t values, uint32_t uses) {
  Unit *u = &r->builder->unit;
  if (u->node_count >= u->node_capacity) {
    uint32_t rows = larger_capacity(r, u->node_count, 1);
    uint32_t **columns[] = {&u->form,        &u->first_operand, &u->first_result,     &u->next,
                            &u->first_child, &u->previous,      &r->builder->position};
    for (size_t i = 0; i < COUNT_OF(columns); i++) grow_column(columns[i], rows);
    if (u->location) grow_column(&u->location, rows);
    u->node_capacity = rows;
  }
  if ((uint64_t)u->value_count + values > u->value_capacity) {
    uint32_t rows = larger_capacity(r, u->value_count, values);
    grow_column(&u->value_type, rows);
    grow_column(&u->definer, rows);
    u->value_capacity = rows;
  }
  if ((uint64_t)u->use_count + uses > u->use_capacity) {
    uint32_t rows = larger_capacity(r, u->use_count, uses);
    grow_column(&u->used_value, rows);
    u->use_capacity = rows;
  }
}

void free_builder(UnitBuilder *builder) {
  if (!builder) return;
  Unit *u = &builder->unit;
  uint32_t *columns[] = {u->form,        u->first_operand, u->first_result,  u->next,
                         u->first_child, u->previous,      u->definer,       u->location,
                         u->value_type,  u->used_value,    builder->position};
  for (size_t i = 0; i < COUNT_OF(columns); i++) free(columns[i]);
  free(builder);
}

void begin_unit(Reader *r, const char *start) {
  Module *module = r->module;
  RESERVE(module->units, module->unit_capacity, module->unit_count + 1);
  module->units[module->unit_count] = (ModuleUnit){.parent = r->builder_depth ? r->builder->index : NO_UNIT,
                                                   .position = position_of(r, start),
                                                   .anchors = 1};
  UnitBuilder **builder = &r->builders[r->builder_depth++];
  if (!*builder) *builder = allocate_zeroed(1, sizeof **builder);
  r->builder = *builder;
  r->builder->index = module->unit_count++;
  r->builder->has_inner_branches = false;
  r->builder->terminators = r->builder->structures = 0;

  Unit *u = &r->builder->unit;
  u->pool = r->pool;
  u->flags = r->options.keep_locations ? UNIT_HAS_LOCATIONS : 0;
  u->node_count = u->value_count = u->use_count = 1;
  grow_builder(r, 1, 1);
  if (r->options.keep_locations && !u->location) grow_column(&u->location, u->node_capacity);
  if (u->location) u->location[NONE] = NONE;
  append_node(r, NONE, NONE, start);
  u->form[NONE] = u->first_operand[NONE] = u->first_result[NONE] = u->next[NONE] = u->first_child[NONE] =
      NONE;
  u->used_value[NONE] = u->value_type[NONE] = u->previous[NONE] = NONE;
}

uint32_t end_unit(Reader *r) {
  const Unit *u = &r->builder->unit;
  uint32_t index = r->builder->index;
  Module *module = r->module;
  ModuleUnit *unit = &module->units[index];
  if (r->context->has_unknown_ops) find_lacking_ops(r);
  check_unit(r);
  if (r->options.keep_locations) refer_to_own_places(r);
  unit->has_globals = has_globals(r->context, u);
  UnitSize size = {u->node_count, u->value_count, u->use_count, u->flags,
                   u->node_count - (ROOT + 1) - r->builder->structures};
  unit->packed = allocate_packed(&module->storage, size);
  Unit view;
  view_packed(&view, &unit->packed);
  copy_packed_columns(&view, u);
  module->ops_read += size.op_count;
  check_dominance(r, &unit->packed);
  r->builder = --r->builder_depth ? r->builders[r->builder_depth - 1] : NULL;
  return index;
}

void check_redefinition(Reader *r, const char *at, const NameEntry *entry) {
  Text name = name_at(at);
  if (entry->depth >= (*at == '^' ? r->scope.depth : r->scope.unique_from))
    fail_at(at, "redefinition of %s '%.*s'", *at == '^' ? "block" : "SSA value", (int)name.length, name.at);
}

void define_name_at(Reader *r, uint32_t position, Value first, uint32_t count) {
  Text name = name_at(r->text + position);
  if (name.at[name.length] == '#') fail_at(name.at, "a definition cannot have a result number");
  define_name(r, name.at, name_key(r->pool, name.at, name.length), first, count);
}

static inline unsigned long result_number_after(Text name) {
  const char *suffix = name.at + name.length;
  return *suffix == '#' && is_class(suffix[1], CHAR_DIGIT) ? strtoul(suffix + 1, NULL, 10) : 0;
}

Term type_of_name(Reader *r, uint32_t position) {
  Text name = name_at(r->text + position);
  const NameEntry *entry = find_name(&r->names, name_key(r->pool, name.at, name.length));
  unsigned long index = result_number_after(name);
  bool is_visible =
      is_live(&r->names, entry) && entry->depth >= r->scope.visible_from && index < entry->count;
  return is_visible ? r->builder->unit.value_type[entry->value + index] : NONE;
}

// Gives false if the name is not defined at `least_depth` or deeper.
static inline __attribute__((always_inline)) bool try_to_bind(Reader *r, PendingUse use,
                                                              uint32_t least_depth) {
  Text name = text_span(r->text + use.position, use.length);
  const NameEntry *entry = find_name(&r->names, name_key(r->pool, name.at, name.length));
  if (!is_live(&r->names, entry) || entry->depth < least_depth) return false;
  unsigned long index = result_number_after(name);
  if (index >= entry->count) fail_at(name.at, "reference to invalid result number");

  Unit *u = &r->builder->unit;
  Value value = u->used_value[use.use] = entry->value + (uint32_t)index;
  if (!may_be_same_type(r->pool, use.type, u->value_type[value]))
    fail_at(name.at, "use of value '%.*s' expects different type than prior uses: %s vs %s", (int)name.length,
            name.at, r->quote_term(r->context, &r->scratch, use.type),
            r->quote_term(r->context, &r->scratch, u->value_type[value]));
  if (use.type && !u->value_type[value]) {
    u->value_type[value] = use.type;
    u->flags |= UNIT_HAS_UNTYPED_VALUES;
  }
  return true;
}

static void postpone(Reader *r, PendingUse pending) {
  RESERVE(r->pending, r->pending_capacity, r->pending_count + 1);
  r->pending[r->pending_count++] = pending;
}

void rule_out_forward_use(Reader *r, uint32_t position) { postpone(r, (PendingUse){.position = position}); }

// Gives whether a region further out could still have such a value.
static bool check_no_forward_use(Reader *r, uint32_t position) {
  Text name = name_at(r->text + position);
  const NameEntry *entry = find_name(&r->names, name_key(r->pool, name.at, name.length));
  const Scope *scope = &r->scope;
  bool allows_early_uses = scope->is_graph || r->builder->unit.first_child[scope->region] != scope->block;
  if (allows_early_uses && is_live(&r->names, entry) && entry->depth == scope->depth)
    fail_at(
        name.at,
        "cannot tell whether the unknown op defines '%.*s' or uses the later value of that name; rename one "
        "of them, or write the op in generic syntax",
        (int)name.length, name.at);
  return scope->visible_from != scope->depth;
}

static __attribute__((noinline)) void bind_use_slowly(Reader *r, Use use, Text name, Term type) {
  PendingUse pending = {use, position_of(r, name.at), name.length, type};
  bool is_label = *name.at == '^';
  if (try_to_bind(r, pending, is_label ? r->scope.depth : r->scope.visible_from)) return;
  r->builder->unit.used_value[use] = NONE;
  if (!is_label) r->builder->unit.flags |= UNIT_HAS_EARLY_USES;
  postpone(r, pending);
}

void bind_use(Reader *r, Use use, Text name, Term type) {
  const NameEntry *entry = find_name(&r->names, short_name_key(name.at, MINIMUM(name.length, SHORT_KEY + 1)));
  if (LIKELY(type && entry->type == type && entry >= r->names.entries + r->scope.first_visible_name &&
             name.at[name.length] != '#'))
    r->builder->unit.used_value[use] = entry->value;
  else
    bind_use_slowly(r, use, name, type);
}

// An op without a prefix gets its dialect from the custom syntax around it. Unless a row names that dialect,
// nothing could read the op inside generic syntax.
static bool loses_default_dialect(const Reader *r, const OpState *op) {
  return r->options.is_for_generic_syntax && op->parts.opcode != OP_UNKNOWN && !op->manifest_dialect.length;
}

void open_scope(Reader *r, Node region, const OpState *op) {
  Scope outer = r->scope;
  Traits traits = op->parts.traits;
  uint32_t depth = r->scope.depth + 1;
  if (depth > MAX_NESTING) fail_at(r->at, "regions nest more than %d deep", MAX_NESTING);
  r->scope = (Scope){
      .region = region,
      .depth = depth,
      .visible_from = traits & ISOLATED ? depth : r->scope.visible_from,
      .unique_from = traits & (ISOLATED | MAY_BE_ISOLATED) ? depth : r->scope.unique_from,
      .first_visible_name = traits & ISOLATED ? r->names.count : r->scope.first_visible_name,
      .first_pending = r->pending_count,
      .owner = traits & FOREIGN ? OP_UNKNOWN : op->parts.opcode,
      .default_dialect = op->signature->hooks->default_dialect,
      .manifest_dialect = op->manifest_dialect,
      .may_have_bare_ops = traits & FOREIGN,
      .needs_prefixes = loses_default_dialect(r, op),
      .is_graph = traits & GRAPH_REGIONS,
  };
  // Generic syntax leaves the default dialect as it is.
  if (!op->is_generic || r->scope.default_dialect) return;
  r->scope.default_dialect = outer.default_dialect;
  r->scope.manifest_dialect = outer.manifest_dialect;
  r->scope.may_have_bare_ops &= outer.may_have_bare_ops;
}

void close_scope(Reader *r, const Scope *outer) {
  const Scope *scope = &r->scope;
  uint32_t kept = scope->first_pending;
  for (uint32_t i = kept; i < r->pending_count; i++) {
    if (!r->pending[i].use) {
      if (check_no_forward_use(r, r->pending[i].position)) r->pending[kept++] = r->pending[i];
      continue;
    }
    if (try_to_bind(r, r->pending[i], scope->depth)) continue;
    Text name = name_at(r->text + r->pending[i].position);
    if (*name.at == '^')
      fail_at(name.at, "reference to an undefined block '%.*s'", (int)name.length, name.at);
    if (scope->visible_from == scope->depth) {
      bool outside = is_live(&r->names, find_name(&r->names, name_key(r->pool, name.at, name.length)));
      fail_at(name.at,
              outside ? "use of '%.*s', which is defined outside the isolated region"
                      : "use of undeclared SSA value name '%.*s'",
              (int)name.length, name.at);
    }
    r->pending[kept++] = r->pending[i];
  }
  r->pending_count = kept;
  close_name_scope(&r->names, scope->depth);
  r->scope = *outer;
}
