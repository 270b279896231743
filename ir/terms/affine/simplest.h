// Tells from its postfix words, without building it, that an expression is in its simplest form. Most are,
// since a compiler has printed them.
#pragma once

#include "ir/terms/affine_map.h"

enum { MAX_RECOGNIZED_WORDS = 512, MAX_RECOGNIZED_INPUTS = 32 };

typedef struct {
  bool is_simplest; // Certainly. If not, the other fields mean nothing.
  uint8_t flags;    // Those of the expression.
  uint32_t inputs;  // A bit for each that occurs.
} Recognition;

// A simplest expression is left as it is by affine_binary at each of its nodes, by simplify_expression, and
// by simplify_bounded_divisions unless an input is the variable of a loop. A change to any of these must be
// matched here.
IR_FUNCTION Recognition recognize_expression(Arena *scratch, const MapHeader *header, Span words);

// MapHeader.is_simplest, given the last result.
IR_INLINE bool makes_simplest_map(const MapHeader *header, Recognition result) {
  return header->result_count == 1 && result.is_simplest &&
         result.inputs + 1 == 1U << (header->dimension_count + header->symbol_count);
}
