// PASS_COUNT_CONFLICTS remarks, as an integer, the cycles that a unit loses to bank conflicts.
#pragma once

#include "ir/analysis/lds/banks.h"

// Among the pass's options.
enum { CONFLICTS_CHIPSET };
