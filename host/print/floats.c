#include "host/print/printer.h"

bool print_float_words(Printer *p, Term type, const int64_t *words) { engine_fault("this part is built"); }
