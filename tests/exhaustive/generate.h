// Enumerates every function that fits a shape. A shape is an expression in postfix, in which `a|b` is a
// choice:
//
//   x y z     Arguments of the main type.
//   p q       Arguments of i1.
//   C B K     Each constant, and poison: of the main type, of i1, and of the type of the value before.
//   addi      An arith op, with each combination of flags, each predicate, or several result types.
//   index.add The same from the index dialect.
//   via_float Two bitcasts, to a float and back.
//   drop keep Removes the last value, or does nothing. The function returns the values that are left.
#pragma once

#include "host/support/memory.h"

enum { MAX_CHOICES = 32 };

// Starts with its shape and main width, and otherwise zeroed.
typedef struct {
  const char *shape;
  uint32_t width;
  uint32_t choices[MAX_CHOICES], limits[MAX_CHOICES], choice_count;
  bool exhausted;
  Buffer body;
} Generator;

// Appends the next function, whose name has the number. False when there are no more.
bool generate_function(Generator *generator, uint32_t number, Buffer *out);
