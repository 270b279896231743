// Maps and sets get generated aliases, as in mlir-opt. Opaque terms keep the aliases that their text had.
#pragma once

#include "host/print/printer.h"

// Registers the module's own aliases. With `only_used`, those that the last printing did not need are left
// out.
void begin_aliases(Printer *p, bool only_used);

// A map, set, opaque term or TERM_ALIAS, by its alias if it has one.
void print_aliased(Printer *p, Term term);

// Whether an alias that turned out to be unused has kept a generated one from its name.
bool has_needless_reservation(const Printer *p);

// Puts the definitions of the aliases in use at `start` of the output.
void insert_alias_definitions(Printer *p, size_t start);
