// What expression.c makes of an expression, and calculate.c evaluates.
#pragma once

#include "host/sweep/expression.h"

enum { MOST_INSTRUCTIONS = 256 };

typedef enum {
  // These take no operand,
  DO_CONSTANT,
  DO_NAME,
  DO_PARAMETER,
  DO_FEATURE,
  DO_KNOWN,
  // these one,
  DO_NEGATE,
  DO_NOT,
  DO_ABSOLUTE,
  DO_LOG2,
  // these two,
  DO_OR,
  DO_AND,
  DO_EQUAL,
  DO_UNEQUAL,
  DO_LESS,
  DO_AT_MOST,
  DO_GREATER,
  DO_AT_LEAST,
  DO_BIT_OR,
  DO_BIT_XOR,
  DO_BIT_AND,
  DO_SHIFT_LEFT,
  DO_SHIFT_RIGHT,
  DO_ADD,
  DO_SUBTRACT,
  DO_MULTIPLY,
  DO_DIVIDE,
  DO_FLOOR_DIVIDE,
  DO_CEIL_DIVIDE,
  DO_MODULO,
  DO_POWER,
  DO_MINIMUM,
  DO_MAXIMUM,
  // and this three.
  DO_CHOOSE,
} Action;

typedef struct Instruction {
  Action action;
  Scalar value; // Of a constant; or in `bits`, the number of a parameter or feature.
  Text name;
} Instruction;
