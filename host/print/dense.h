#pragma once

#include "host/print/printer.h"

// `dense<...>`
void print_dense_without_type(Printer *p, Term dense);
