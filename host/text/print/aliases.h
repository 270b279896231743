// Maps, sets and locations get generated aliases, as in mlir-opt. Opaque terms keep the aliases that their
// text had.
#pragma once

#include "host/text/print/printer.h"

// Registers the module's own aliases. With `again`, those that the last printing did not need are left
// out, and its locations are numbered.
void begin_aliases(Printer *p, bool again);

// A map, set, opaque term or TERM_ALIAS, by its alias if it has one.
void print_aliased(Printer *p, Term term);

// Gives a location and those in it aliases. `early` ones are defined before the module, and others after it.
void use_location_alias(Printer *p, Term location, bool early);
void print_deferred_alias(Printer *p, Term location);

// Whether the module must be printed again: an alias that turned out to be unused has kept a generated one
// from its name, or there are locations, which are numbered by depth.
bool needs_other_names(const Printer *p);

// Puts the definitions of the aliases in use at `start` of the output, and those that can wait at its end.
void insert_alias_definitions(Printer *p, size_t start);
