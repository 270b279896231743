#pragma once

#include "host/text/print/printer.h"

// `dense<...>`
void print_dense_without_type(Printer *p, Term dense);
