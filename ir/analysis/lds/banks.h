// A model of the bank conflicts in the workgroup memory (LDS) of AMD GPUs. docs/accelerator.md describes it.
#pragma once

#include "ir/analysis/lds/accesses.h"

typedef enum {
  NO_CHIPSET,
  CHIPSET_GFX942,
  CHIPSET_GFX950,
  CHIPSET_GFX1100,
  CHIPSET_GFX1201,
  CHIPSET_COUNT
} Chipset;

#define CHIPSET_NAMES "gfx942, gfx950, gfx1100 or gfx1201"

// NO_CHIPSET for any other name.
IR_FUNCTION Chipset chipset_named(Text name);
IR_FUNCTION const char *chipset_name(Chipset chipset);

typedef struct {
  uint64_t cycles;     // Lost to conflicts when the first wavefront runs each modelled access once.
  uint32_t modelled;   // Accesses to workgroup memory whose addresses follow from thread ids and constants,
  uint32_t unmodelled; // and the others.
} Conflicts;

// Takes scratch, and edits nothing.
IR_FUNCTION Conflicts unit_conflicts(Unit *u, Chipset chipset);

// What the swizzle pass asks of the model.

enum { BANK_BITS = 32, MOST_BANKS = 64 };

IR_FUNCTION uint32_t chipset_banks(Chipset chipset);
IR_FUNCTION uint32_t chipset_wave_size(Chipset chipset);

// column xor ((row & mask) << shift), where a negative shift goes right. Zeroed, it changes nothing.
typedef struct {
  uint32_t mask;
  int32_t shift;
  uint32_t column_bits, row_count; // The last two dimensions of the buffer.
} Swizzle;

IR_INLINE uint32_t shifted_by(uint32_t bits, int32_t shift) {
  return shift < 0 ? bits >> -shift : bits << shift;
}

// The cycles that a modelled access loses.
IR_FUNCTION uint64_t access_conflicts(Chipset chipset, const LdsUse *access, Swizzle swizzle);

// The lanes of the phase in which it loses most, one bit for each.
IR_FUNCTION uint64_t worst_phase(Chipset chipset, const LdsUse *access);

// Gives the cycles that one phase of its first instruction takes. `lanes` has a row of MOST_BANKS for each of
// MOST_BANKS cycles, and gets one more than the number of the first lane that each bank serves in each.
IR_FUNCTION uint32_t schedule_phase(Chipset chipset, const LdsUse *access, Swizzle swizzle, uint64_t phase,
                                    uint8_t *lanes);
