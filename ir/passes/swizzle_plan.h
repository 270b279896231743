// The steps of the swizzle pass: find the buffers, judge their accesses, choose layouts, and rewrite.
#pragma once

#include "ir/analysis/lds/reach.h"
#include "ir/passes/swizzle.h"

#define OBSTACLE_ENUMERATOR(identifier, code, words) OBSTACLE_##identifier,
typedef enum { NO_OBSTACLE, SWIZZLE_OBSTACLES(OBSTACLE_ENUMERATOR) } Obstacle;
#undef OBSTACLE_ENUMERATOR

typedef struct {
  Obstacle obstacle;
  Node culprit; // Or NONE.
} Objection;

// The first one stands.
IR_INLINE void object(Objection *objection, Obstacle obstacle, Node culprit) {
  if (objection->obstacle || !obstacle) return;
  objection->obstacle = obstacle;
  objection->culprit = culprit;
}

// Buffers that one memref may stand for, as the stages of a ring do, must have one layout. They are one tile.
typedef struct {
  Value memref; // The first of them.
  Term type;
  uint32_t first_buffer, buffer_count;
  uint32_t copies;  // The buffers, without those that are the same view as an earlier one.
  uint32_t granule; // The size of each changes by a multiple of this.
  List uses;        // Places among the unit's.
  Objection to_any, to_xor, to_padding, to_flattening;

  uint32_t element_bits, rows, columns;
  uint32_t reach;  // No access touches a column from here on.
  uint32_t widest; // The elements of the widest access.
  uint32_t flat_rank;
  bool is_reshaped;  // The last index of some access need not be its column.
  bool carries_rows; // Its joins are windows, and become the numbers of their first rows.
  bool needs_flattening, wraps, has_tall_accesses, looks_swizzled;

  TileLayout layout;
  uint32_t modelled, unmodelled;
  uint64_t cycles_before, cycles_after;
} Tile;

// An allocation or an attribution; or a memref.view of one, which is then its `storage`.
typedef struct {
  Value memref, storage;
  int64_t offset, bytes;
  uint32_t tile;
  bool is_twin; // An earlier buffer is the same view.
} LdsBuffer;

typedef enum { ROLE_OTHER, ROLE_ACCESS, ROLE_WINDOW, ROLE_JOIN, ROLE_RELEASE, ROLE_QUERY } UseRole;

// Where an access or the input of a join starts in its tile.
typedef struct {
  Value base;
  Sum row, column;
  Formula mask;
  uint8_t role;
  bool is_direct; // It indexes the tile in the tile's own type.
  bool wraps;     // Its column may lie outside the row, and then counts on into other rows.
} Placement;

typedef struct {
  Unit *unit;
  const int32_t *options;
  Chipset chipset;
  LdsBuffer *buffers;
  uint32_t buffer_count, buffer_capacity;
  Tile *tiles;
  uint32_t tile_count;
  LdsUses uses;
  Placement *placements; // As the uses.
  Formulas formulas;
  const Facts *facts;
  ReachSearch reach;
} SwizzlePlanner;

IR_FUNCTION void find_tiles(SwizzlePlanner *planner);
IR_FUNCTION void judge_accesses(SwizzlePlanner *planner);

// Leaves an objection `to_any` in each tile that stays as it is.
IR_FUNCTION void choose_layouts(SwizzlePlanner *planner);
IR_FUNCTION void apply_layouts(SwizzlePlanner *planner);

// The least n for which 2^n is no less than the number.
IR_INLINE uint32_t bits_to_count(uint64_t number) {
  return number > 1 ? 64 - (uint32_t)__builtin_clzll(number - 1) : 0;
}
IR_INLINE bool is_single_bit(uint64_t number) { return number && !(number & (number - 1)); }

// A flat tile has one dimension for all its rows, and each access computes its row and its column.
IR_INLINE bool is_flattened(const Tile *tile, TileLayout layout) {
  return tile->needs_flattening || layout.group_bits || (tile->wraps && layout.pitch != tile->columns);
}

IR_INLINE uint32_t group_count(const Tile *tile, TileLayout layout) {
  return ((tile->rows - 1) >> layout.group_bits) + 1;
}

// The bytes that each of its buffers takes more. The views after one must keep their alignment.
IR_INLINE int64_t tile_growth(const Tile *tile, TileLayout layout) {
  int64_t bits =
      ((int64_t)group_count(tile, layout) * group_pitch(layout) - (int64_t)tile->rows * tile->columns) *
      tile->element_bits;
  int64_t granule = (int64_t)tile->granule * 8;
  return (bits > 0 ? bits + granule - 1 : bits) / granule * tile->granule;
}
