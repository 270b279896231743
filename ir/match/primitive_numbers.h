// The numbers of natives, primitives and evaluators. Few files should include this, since it changes with the
// list.
#pragma once

#define LISTED_NATIVE(name) NATIVE_##name,
#define LISTED_PRIMITIVE(Result, name, ...) PRIMITIVE_##name,
#define LISTED_EVALUATOR(name, ...) EVALUATOR_##name,

enum {
  NO_NATIVE,
#include "natives.def"
};

enum {
  NO_PRIMITIVE,
#include "primitives.def"
};

enum {
  NO_EVALUATOR,
#include "evaluators.def"
};

#undef LISTED_NATIVE
#undef LISTED_PRIMITIVE
#undef LISTED_EVALUATOR
