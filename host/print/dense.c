#include "host/print/printer.h"

void print_dense(Printer *p, Term dense) { engine_fault("this part is built"); }
