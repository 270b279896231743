// A model of the bank conflicts in the workgroup memory (LDS) of AMD GPUs. docs/accelerator.md describes it.
#pragma once

#include "ir/analysis/chipsets.h"
#include "ir/analysis/lds/accesses.h"

enum { BANK_BITS = 32, MOST_BANKS = 64 };

IR_FUNCTION uint32_t chipset_banks(Chipset chipset);

// Where the elements of a tile go. Zeroed, it changes nothing.
typedef struct {
  uint32_t columns, row_count; // As they were. The mask sees a row's number modulo the second.
  uint32_t mask;               // column xor ((row & mask) << shift), where a negative shift goes right.
  int32_t shift;
  uint32_t pitch;                     // Elements from one row to the next,
  uint32_t group_bits, group_padding; // and so many more after every 2^group_bits rows.
} TileLayout;

IR_INLINE uint32_t group_pitch(TileLayout layout) {
  return (layout.pitch << layout.group_bits) + layout.group_padding;
}

IR_INLINE uint32_t shifted_by(uint32_t bits, int32_t shift) {
  return shift < 0 ? bits >> -shift : bits << shift;
}

// The cycles that a modelled access loses.
IR_FUNCTION uint64_t access_conflicts(Chipset chipset, const LdsUse *access, TileLayout layout);

// The lanes of the phase in which it loses most, one bit for each.
IR_FUNCTION uint64_t worst_phase(Chipset chipset, const LdsUse *access);

// Gives the cycles that one phase of its first instruction takes. `lanes` has a row of MOST_BANKS for each of
// MOST_BANKS cycles, and gets one more than the number of the first lane that each bank serves in each.
IR_FUNCTION uint32_t schedule_phase(Chipset chipset, const LdsUse *access, TileLayout layout, uint64_t phase,
                                    uint8_t *lanes);
