// The AMD GPUs that there are models of.
#pragma once

#include "ir/base/base.h"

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
IR_FUNCTION uint32_t chipset_wave_size(Chipset chipset);
