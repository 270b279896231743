// --amdgpu-optimize-shared-memory. docs/accelerator.md describes the pass and the entries of its remarks.
#pragma once

#include "ir/analysis/lds/banks.h"

#define SWIZZLE_PASS_NAME "amdgpu-optimize-shared-memory"

// The options. Both sizes are powers of two, and that of a vector is 0 unless the user gave it.
enum {
  SWIZZLE_LINE_BYTES,
  SWIZZLE_VECTOR_BITS,
  SWIZZLE_ASSUMES_ALIGNMENT,
  SWIZZLE_CHIPSET,
  SWIZZLE_DRAWS,
  SWIZZLE_MODE,
  SWIZZLE_BUDGET,    // In bytes; negative unless the user gave it.
  SWIZZLE_IS_SILENT, // It makes no remarks.
};
typedef enum { MODE_XOR, MODE_PAD, MODE_BEST } SwizzleMode;
enum { DEFAULT_LINE_BYTES = 128, DEFAULT_VECTOR_BITS = 128, DEFAULT_LDS_BUDGET = 1 << 16 };

// The parts of a remark's "drawing", which is an array. A schedule is a string of what schedule_phase gives.
enum { DRAWING_OP, DRAWING_BITS, DRAWING_BEFORE, DRAWING_AFTER, DRAWING_PARTS };

// ROW(identifier, the code in a report, the words of a note). The name of any op to blame comes first.
#define SWIZZLE_OBSTACLES(ROW) \
  ROW(NOT_OWNED, "shared", "gives memory that others can reach too") \
  ROW(DYNAMIC_SHAPE, "dynamic-shape", "its shape is dynamic") \
  ROW(NO_ROWS, "no-rows", "it has fewer than two dimensions") \
  ROW(ROW_LENGTH, "row-not-power-of-two", "the length of its rows is not a power of two") \
  ROW(ELEMENT_SIZE, "element-not-power-of-two", "the size of its elements is not a power of two") \
  ROW(LAYOUT, "layout", "it has a layout of its own") \
  ROW(TOO_LARGE, "too-large", "it is larger than any workgroup memory") \
  ROW(OVERLAPS, "overlaps", "may reach the same bytes") \
  ROW(ALIASED, "aliased", "makes an alias of it that cannot be followed") \
  ROW(ESCAPES, "escapes", "lets it escape") \
  ROW(OTHER_ACCESS, "unsupported-access", "is an access that cannot be rewritten") \
  ROW(SPANS_ROWS, "spans-rows", "does not stay in one row") \
  ROW(MISALIGNED, "misaligned", "is not aligned to its width") \
  ROW(UNPROVED, "alignment-unproved", \
      "is not proved to be aligned to its width (see the option assume-aligned)") \
  ROW(UNBOUNDED_COLUMN, "column-unproved", \
      "is not proved to stay in its row (see the option assume-aligned)") \
  ROW(UNUSED, "unused", "nothing reads or writes it") \
  ROW(SWIZZLED, "already-swizzled", "it is swizzled already") \
  ROW(ONE_UNIT, "row-is-one-unit", "a row is no wider than the unit that would be moved") \
  ROW(ONE_LINE, "fits-one-line", "all its rows fit in one line") \
  ROW(PADDED, "already-padded", "its rows are no even number of units") \
  ROW(FIXED_SHAPE, "fixed-shape", "depends on the length of its rows") \
  ROW(OVER_BUDGET, "over-budget", "padding would exceed max-lds-bytes") \
  ROW(NO_GAIN, "no-gain", "no layout lowers its modelled conflicts")
