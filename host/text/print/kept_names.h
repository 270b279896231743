// The names that unknown ops keep, which no value may be given where one of them is in scope.
#pragma once

#include "host/text/print/printer.h"

// NULL if no op of the unit keeps a name. The result lies in the printer's scratch.
const KeptNames *find_kept_names(Printer *p, Unit *u);

// Whether an op inside or around `p->node`, or that op itself, keeps the name. `p->kept_names` must be set.
bool is_kept_name(const Printer *p, Text name);
