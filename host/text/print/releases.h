// Generic syntax as the releases of LLVM that a unit is for can read it.
#pragma once

#include "host/text/print/printer.h"

// Sets `p->form` to what is to be printed for the op. Gives false if the op must stay in custom syntax, since
// its generic syntax would mean something else to one of those releases.
bool respell_for_release(Printer *p);

// Once its region has been printed.
void end_gpu_module_for_release(Printer *p);
