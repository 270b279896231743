// Units are rewritten apart, so what a function needs to know of a global has to be in the function.
#pragma once

#include "host/text/module.h"

// Gives each memref.get_global of a constant with dense contents those contents: see constant_global_of.
void link_constant_globals(Context *context, Arena *scratch, const Module *module);

// Whether a unit defines or uses any.
bool has_globals(const Context *context, const Unit *u);
