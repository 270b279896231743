#include "host/engine/module_passes/symbol_tables.h"

#include "host/engine/call_graph.h"
#include "ir/graph/edit.h"

typedef struct NumberSlot {
  uint64_t key;
  uint32_t number;
} NumberSlot;

static NumberSlot *slot_of_key(const NumberMap *map, uint64_t key) {
  for (uint32_t at = (uint32_t)hash_step(0, key);; at++) {
    NumberSlot *slot = &map->slots[at & map->mask];
    if (!slot->key || slot->key == key) return slot;
  }
}

// The pointer is good until the next call.
static uint32_t *number_of_key(Arena *storage, NumberMap *map, uint64_t key) {
  if (map->count >= map->mask / 2) {
    NumberMap old = *map;
    map->mask = map->mask * 4 | 15;
    map->slots = NEW_ZEROED(storage, NumberSlot, (size_t)map->mask + 1);
    for (uint32_t i = 0; old.slots && i <= old.mask; i++)
      if (old.slots[i].key) *slot_of_key(map, old.slots[i].key) = old.slots[i];
  }
  NumberSlot *slot = slot_of_key(map, key);
  map->count += !slot->key;
  slot->key = key;
  return &slot->number;
}

static uint64_t key_of_name(uint32_t table, Term name) { return (uint64_t)table << 32 | name; }

uint32_t find_in_table(SymbolTables *tables, uint32_t table, Term name) {
  return tables->by_name.slots ? slot_of_key(&tables->by_name, key_of_name(table, name))->number : 0;
}

// Definitions.

static void define_symbol(SymbolTables *tables, uint32_t table, const Unit *u, Node op, bool is_selected) {
  uint32_t unit = opcode_of(u, op) == OP_UNIT ? nested_unit(u, op) : NO_UNIT;
  Term form = unit == NO_UNIT ? u->form[op] : root_form(&tables->module->units[unit].packed);
  if (!(form_at(u->pool, form)->traits & SYMBOL)) return;
  SymbolHeader header = symbol_header(tables->context, form);
  if (!header.name || find_in_table(tables, table, header.name)) return;
  uint32_t number = tables->definition_end++;
  if (number >= tables->definition_capacity)
    tables->definitions = arena_grow_array(tables->storage, tables->definitions, &tables->definition_capacity,
                                           sizeof(Definition));
  bool is_discardable = is_selected && !header.is_public;
  tables->definitions[number] =
      (Definition){table, op, unit, find_in_table(tables, NO_UNIT, header.name), is_discardable};
  *number_of_key(tables->storage, &tables->by_name, key_of_name(table, header.name)) = number;
  *number_of_key(tables->storage, &tables->by_name, key_of_name(NO_UNIT, header.name)) = number;
  tables->has_discardable |= is_discardable;
  if (unit != NO_UNIT) tables->scopes[unit].definition = number;
}

SymbolTables open_symbol_tables(Context *context, Module *module, const Pass *pass) {
  Arena *storage = &context->batch_scratch;
  SymbolTables tables = {context, module, storage, NEW_ZEROED(storage, UnitScope, module->unit_count),
                         .definition_end = 1};
  tables.scopes[0] = (UnitScope){true, NO_UNIT};
  for (uint32_t index = 0; index < module->unit_count; index++) {
    UnitScope *scope = &tables.scopes[index];
    if (!scope->is_present) continue;
    Unit u = view_unit(context, module, index);
    bool is_table = opcode_of(&u, ROOT) == OP_BUILTIN_MODULE || opcode_of(&u, ROOT) == OP_GPU_MODULE;
    if (is_table) scope->table = index;
    for (Node node = ROOT; (is_table || u.flags & UNIT_HAS_STUBS) && node < u.node_count; node++)
      if (opcode_of(&u, node) == OP_UNIT)
        tables.scopes[nested_unit(&u, node)] = (UnitScope){true, index, scope->table};
    if (is_table)
      FOR_CHILDREN (&u, op, entry_block(&u, ROOT, 0))
        define_symbol(&tables, index, &u, op, module->units[index].anchors >> pass->anchor & 1);
  }
  return tables;
}

void erase_definitions(const SymbolTables *tables, const bool *is_erased) {
  Module *module = tables->module;
  Context *context = tables->context;
  for (uint32_t number = 1; number < tables->definition_end;) {
    uint32_t table = tables->definitions[number].table;
    PackedUnit *packed = &module->units[table].packed;
    Unit *u = NULL;
    for (; number < tables->definition_end && tables->definitions[number].table == table; number++) {
      if (!is_erased[number]) continue;
      if (!u) u = unpack_into(&context->workspace, &context->pool, packed, 1);
      erase_node(u, tables->definitions[number].op);
    }
    if (!u) continue;
    packed->size = measure_unit(u);
    pack_unit(u, packed);
  }
  for (uint32_t index = 1; index < module->unit_count; index++) {
    const UnitScope *scope = &tables->scopes[index];
    if (scope->is_present && (is_erased[scope->definition] || !module->units[scope->parent].packed.words))
      module->units[index] = (ModuleUnit){.parent = module->units[index].parent};
  }
}

// Uses.

static void add_namesakes(SymbolTables *tables, Term name, List *uses) {
  for (uint32_t number = find_in_table(tables, NO_UNIT, name); number;
       number = tables->definitions[number].earlier_namesake)
    list_add(tables->storage, uses, number);
}

// A path such as `@outer::@inner` uses each symbol on it. From the first that is not found, it may lead
// through unknown ops to any table.
static void add_path(SymbolTables *tables, uint32_t table, Span names, List *uses) {
  for (uint32_t i = 0; i < names.count; i++) {
    uint32_t number = table == NO_UNIT ? 0 : find_in_table(tables, table, names.at[i]);
    number ? list_add(tables->storage, uses, number) : add_namesakes(tables, names.at[i], uses);
    table = number ? tables->definitions[number].unit : NO_UNIT;
  }
}

static void add_spelled_names(SymbolTables *tables, Term term, List *uses) {
  Pool *pool = &tables->context->pool;
  Term name = NONE;
  for (size_t done = 0; (name = take_spelled_symbol(pool, term, &done));) {
    add_namesakes(tables, name, uses);
    // Escapes are not decoded, so such a name may be any.
    if (!memchr(term_data(pool, name), '\\', term_size(pool, name))) continue;
    for (uint32_t number = 1; number < tables->definition_end; number++)
      list_add(tables->storage, uses, number);
  }
}

// Terms share their parts, and aliases can make them too deep for recursion.
static void add_uses_of_form(SymbolTables *tables, uint32_t table, Term form, List *uses) {
  const Pool *pool = &tables->context->pool;
  tables->walk++;
  for (list_add(tables->storage, &tables->pending, form); tables->pending.count;) {
    Term term = tables->pending.at[--tables->pending.count];
    TermKind kind = kind_of(pool, term);
    if (kind == TYPE_OPAQUE || kind == ATTRIBUTE_OPAQUE || kind == TERM_SPELLING)
      add_spelled_names(tables, term, uses);
    Span children = term_children(pool, term);
    for (const Term *child = children.at; child < children.at + children.count; child++) {
      if (!may_name_symbol(pool, *child)) continue;
      if (kind_of(pool, *child) == ATTRIBUTE_SYMBOL) {
        add_path(tables, table, term_children(pool, *child), uses);
        continue;
      }
      uint32_t *walk = number_of_key(tables->storage, &tables->seen, *child);
      if (*walk != tables->walk) list_add(tables->storage, &tables->pending, *child);
      *walk = tables->walk;
    }
  }
}

void list_symbol_uses(SymbolTables *tables, uint32_t unit, const Unit *u, Node node, List *uses) {
  if (!may_name_symbol(u->pool, u->form[node])) return;
  // The attributes of a table may mean its own symbols, or those around it.
  uint32_t table = tables->scopes[unit].table;
  add_uses_of_form(tables, node == ROOT && table == unit ? NO_UNIT : table, u->form[node], uses);
}

void list_symbol_uses_of_unit(SymbolTables *tables, uint32_t unit, List *uses) {
  Unit u = view_unit(tables->context, tables->module, unit);
  for (Node node = ROOT; node < u.node_count; node++) list_symbol_uses(tables, unit, &u, node, uses);
}
