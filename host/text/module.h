// One top-level module: a tree of packed units, and what else its text defined.
#pragma once

#include "host/text/context.h"
#include "host/text/symbols.h"
#include "ir/passes/pipeline.h"

typedef struct {
  PackedUnit packed;
  uint32_t parent;           // The unit in which an OP_UNIT stands for this one; NO_UNIT for the root.
  uint32_t position;         // Of its op, in the text.
  uint32_t anchors;          // Which passes run on it: see Pass.anchor. Bit 0 is always set.
  bool has_globals;          // It defines or uses a memref.global.
  const uint32_t *positions; // Of its nodes as they were read, if origins are kept.
  UnitReport report;         // Of the last rewrite.
} ModuleUnit;

#define NO_UNIT UINT32_MAX

typedef struct {
  Term name; // A string, with its sigil.
  Term target;
} Alias;

typedef struct {
  Term message; // A string.
  uint32_t position;
} ReadWarning;

// Starts zeroed. Unit 0 is the root, and a unit comes before the units inside it. A unit without words is a
// place left empty, which everything skips.
typedef struct {
  ModuleUnit *units;
  uint32_t unit_count, unit_capacity;
  Alias *aliases; // Those that the printer may need: of opaque terms, or named in their text.
  uint32_t alias_count, alias_capacity;
  uint64_t ops_read; // Without the top-level module.
  Text resources;    // The `{-# ... #-}` section, if any.
  Symbols symbols;
  ReadWarning *warnings; // Each message once, at its first place.
  uint32_t warning_count, warning_capacity;
  Arena storage;
} Module;

// Empties a module, and keeps some of its memory for the next.
void clear_module(Module *module);
void free_module(Module *module);

// Room for a unit of this size.
PackedUnit allocate_packed(Arena *arena, UnitSize size);

// The packed rows of a module op: the op, its region, its block, and then the ops of the top level.
enum { TOP_BLOCK = ROOT + 2, FIRST_OP };

// A view of a unit's packed columns.
Unit view_unit(Context *context, const Module *module, uint32_t index);

// The unit that an OP_UNIT stands for.
static inline uint32_t nested_unit(const Unit *u, Node op) { return form_of(u, op)->header.detail; }
