// A unit at rest: its columns end to end in program order, with no slack and no pointers. This is what the
// reader makes, the printer reads and the device receives. Passes unpack it into a workspace and pack the
// result elsewhere, so a unit that runs out of room simply starts again in a larger workspace.
#pragma once

#include "ir/graph/unit.h"

typedef struct {
  uint32_t node_count, value_count, use_count, flags;
  uint32_t op_count; // Inside the root, with one for each stub.
} UnitSize;

typedef struct {
  UnitSize size;
  uint32_t *words;
} PackedUnit;

#ifndef __cplusplus
_Static_assert(sizeof(UnitSize) == 20 && sizeof(TermHeader) == 24,
               "the host and the device share these layouts");
#endif

IR_FUNCTION size_t packed_words(UnitSize size);

// Forms are the first column.
IR_INLINE Term root_form(const PackedUnit *packed) { return packed->words[ROOT]; }

// Points the packed columns of `u` into the packed unit, and sets its counts and flags.
IR_FUNCTION void view_packed(Unit *u, const PackedUnit *packed);

// Copies the packed columns of `from` into those of `to`, row for row.
LANE_FUNCTION void copy_packed_columns(Unit *to, const Unit *from);

// The words of workspace for a unit that may grow to `growth` times its size.
IR_FUNCTION size_t workspace_words(UnitSize size, uint32_t growth);

enum { SPARE_ROWS_OF_COLUMN = 32 }; // A workspace has at least these.

IR_FUNCTION void lay_out_workspace(Unit *u, uint32_t *words, UnitSize size, uint32_t growth);

// Lays out the columns of `u`, whose pool and scratch are set, and fills them, except for the use lists.
LANE_FUNCTION void unpack_unit(Unit *u, uint32_t *workspace, const PackedUnit *packed, uint32_t growth);

// Numbers what is left of the unit, and gives the size that pack_unit needs. Nothing but that may
// follow. Each node's new row is its `position`, and each value's new number is its `new_value`, or NONE.
LANE_FUNCTION UnitSize measure_unit(Unit *u);
LANE_FUNCTION void pack_unit(Unit *u, const PackedUnit *packed);
