// Removes the symbols that nothing public leads to.
#include "host/engine/module_passes/module_passes.h"
#include "host/engine/module_passes/symbol_tables.h"

typedef struct {
  SymbolTables tables;
  bool *is_dead;         // Of each definition, until something live is found to use it.
  uint32_t *first_owned; // Of each table: the first of its definitions.
  List units, uses;      // Those that are live, and have not been followed yet.
} Liveness;

static void follow_node(Liveness *live, uint32_t unit, const Unit *u, Node node) {
  if (opcode_of(u, node) == OP_UNIT) list_add(live->tables.storage, &live->units, nested_unit(u, node));
  list_symbol_uses(&live->tables, unit, u, node, &live->uses);
}

static void follow_tree(Liveness *live, uint32_t unit, Unit *u, Node node) {
  follow_node(live, unit, u, node);
  FOR_CHILDREN (u, child, node) follow_tree(live, unit, u, child);
}

static void follow_unit(Liveness *live, uint32_t unit) {
  const SymbolTables *tables = &live->tables;
  Unit u = view_unit(tables->context, tables->module, unit);
  uint32_t number = live->first_owned[unit];
  if (!number) {
    for (Node node = ROOT; node < u.node_count; node++) follow_node(live, unit, &u, node);
    return;
  }
  follow_node(live, unit, &u, ROOT);
  FOR_CHILDREN (&u, op, entry_block(&u, ROOT, 0)) {
    const Definition *next = &tables->definitions[number];
    bool is_definition = number < tables->definition_end && next->table == unit && next->op == op;
    number += is_definition;
    if (!is_definition || !next->is_discardable) follow_tree(live, unit, &u, op);
  }
}

void remove_dead_symbols(Context *context, Module *module, const Pass *pass) {
  Liveness live = {open_symbol_tables(context, module, pass)};
  const SymbolTables *tables = &live.tables;
  if (!tables->has_discardable) return;
  live.is_dead = NEW_ZEROED(tables->storage, bool, tables->definition_end);
  live.first_owned = NEW_ZEROED(tables->storage, uint32_t, module->unit_count);
  for (uint32_t number = tables->definition_end - 1; number; number--) {
    live.is_dead[number] = tables->definitions[number].is_discardable;
    live.first_owned[tables->definitions[number].table] = number;
  }
  for (list_add(tables->storage, &live.units, 0); live.units.count;) {
    follow_unit(&live, live.units.at[--live.units.count]);
    while (live.uses.count) {
      uint32_t number = live.uses.at[--live.uses.count];
      if (!live.is_dead[number]) continue;
      live.is_dead[number] = false;
      const Definition *definition = &tables->definitions[number];
      Unit table = view_unit(context, module, definition->table);
      follow_tree(&live, definition->table, &table, definition->op);
    }
  }
  erase_definitions(tables, live.is_dead);
}
