// Enumerates every function that fits a shape. A shape is an expression in postfix, in which `a|b` is a
// choice:
//
//   x y       Arguments of the main type.
//   p         An argument of i1.
//   C B       Each constant, and poison: of the main type, and of i1.
//   addi      An arith op, with each combination of flags, each predicate, or several result types.
//   index.add The same from the index dialect.
//   via_float Two bitcasts, to a float and back.
//   drop keep Removes the last value, or does nothing. The function returns the values that are left.
#pragma once

#include "host/support/memory.h"

enum { MAX_CHOICES = 32, MAX_DEPTH = 16 };

// The values that a constant or argument takes: all of them up to 8 bits, and otherwise those at the edges.
uint32_t sample_count(uint32_t width);
uint64_t sample(uint32_t width, uint32_t index);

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
