#include "host/print/printer.h"

void print_affine_map(Printer *p, Term map) { engine_fault("this part is built"); }
void print_integer_set(Printer *p, Term set) { engine_fault("this part is built"); }
