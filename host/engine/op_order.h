// Puts ops in an order that does not depend on the one that they had, so that modules can be compared.
#pragma once

#include "host/text/context.h"

// Moves the constants of each block to its start, sorted by their content.
void sort_constants(Unit *u);

// The same, and then each other op without effects goes just before the first op that needs it. Those that
// nothing in their block needs come last, sorted by their content. The ops with effects keep their order.
void sort_pure_ops(Unit *u);
