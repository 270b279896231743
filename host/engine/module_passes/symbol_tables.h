// The symbols that a module defines, and which of them an op may refer to. The tables are the builtin.module
// and gpu.module ops. They must not be rewritten while this is in use.
#pragma once

#include "host/text/module.h"

// A hash table from keys that are not 0 to numbers, which start as 0.
typedef struct {
  struct NumberSlot *slots;
  uint32_t count, mask;
} NumberMap;

typedef struct {
  uint32_t table; // A unit, and the op in it.
  Node op;
  uint32_t unit; // What the op stands for, or NO_UNIT.
  uint32_t earlier_namesake;
  bool is_discardable; // It is not public, and the pass runs on its table.
} Definition;

typedef struct {
  bool is_present;     // The root, or a unit that a stub still stands for.
  uint32_t parent;     // The unit of that stub.
  uint32_t table;      // The nearest, which is the unit itself if it is one.
  uint32_t definition; // Or 0.
} UnitScope;

typedef struct {
  Context *context;
  Module *module;
  Arena *storage;
  UnitScope *scopes;       // Of each unit.
  Definition *definitions; // From 1 on, by table and then in the order of the text.
  uint32_t definition_end, definition_capacity;
  bool has_discardable;
  NumberMap by_name; // By table and name; and with NO_UNIT for the table, the last of that name.
  NumberMap seen;    // The walk that last met each term.
  uint32_t walk;
  List pending;
} SymbolTables;

SymbolTables open_symbol_tables(Context *context, Module *module, const Pass *pass);

// The definition of a name in just this table, or 0.
uint32_t find_in_table(SymbolTables *tables, uint32_t table, Term name);

// Append each definition that a node, or any node of the unit, may refer to. Where the table is in doubt,
// as in the text of an unknown op, those are all that have the name.
void list_symbol_uses(SymbolTables *tables, uint32_t unit, const Unit *u, Node node, List *uses);
void list_symbol_uses_of_unit(SymbolTables *tables, uint32_t unit, List *uses);

// Erases the definitions that are marked, with the units inside them.
void erase_definitions(const SymbolTables *tables, const bool *is_erased);
