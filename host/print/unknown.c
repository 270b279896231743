#include "host/print/printer.h"

void print_unknown(Printer *p) { engine_fault("this part is built"); }
void print_location(Printer *p, Node node) { engine_fault("this part is built"); }
