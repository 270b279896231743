// Calls natives, primitives and evaluators by number. These are switches, since a device cannot tell how much
// stack a call through a pointer needs.
// NOLINTBEGIN(readability-duplicate-include, readability-function-size)
#include "ir/match/primitive_numbers.h"
#include "ir/match/primitives.h"
#include "ir/numbers/wide_integer.h"

#define LISTED_NATIVE(name) NATIVE(name);
#include "natives.def"
#undef LISTED_NATIVE

IR_FUNCTION Outcome call_native(uint32_t number, Unit *u, Node op) {
  switch (number) {
#define LISTED_NATIVE(name) \
  case NATIVE_##name: return name(u, op);
#include "natives.def"
#undef LISTED_NATIVE
  }
  return no_match();
}

#define LISTED_PRIMITIVE(...) PRIMITIVE(__VA_ARGS__);
#include "primitives.def"
#undef LISTED_PRIMITIVE

#define ARGUMENTS_1(A, first) (A) a
#define ARGUMENTS_2(A, first, B, second) (A) a, (B)b
#define ARGUMENTS_3(A, first, B, second, C, third) (A) a, (B)b, (C)c

IR_FUNCTION int64_t call_primitive(uint32_t number, Unit *u, int64_t a, int64_t b, int64_t c) {
  switch (number) {
#define LISTED_PRIMITIVE(Result, name, ...) \
  case PRIMITIVE_##name: return primitive_##name(u, BY_ARGUMENT_COUNT(ARGUMENTS, __VA_ARGS__));
#include "primitives.def"
#undef LISTED_PRIMITIVE
  }
  return DYNAMIC;
}

#define LISTED_EVALUATOR(...) EVALUATOR(__VA_ARGS__);
#include "evaluators.def"
#undef LISTED_EVALUATOR

IR_FUNCTION bool call_evaluator(uint32_t number, const Elements *e) {
  switch (number) {
#define LISTED_EVALUATOR(name, ...) \
  case EVALUATOR_##name: return evaluate_##name(e);
#include "evaluators.def"
#undef LISTED_EVALUATOR
  }
  return false;
}

IR_TABLE EvaluatorShape evaluator_shapes[] = {
    {0, 0, 0},
#define LISTED_EVALUATOR(name, ...) {__VA_ARGS__},
#include "evaluators.def"
#undef LISTED_EVALUATOR
};

IR_FUNCTION EvaluatorShape evaluator_shape(uint32_t number) { return evaluator_shapes[number]; }
// NOLINTEND(readability-duplicate-include, readability-function-size)
