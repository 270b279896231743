// The expressions of `${...}`, --where and --by. docs/templates.md has their syntax.
#pragma once

#include "host/sweep/space.h"
#include "ir/passes/measure.h"

typedef struct {
  struct Instruction *instructions; // In postfix order.
  uint32_t count;
  Text text;
  bool divides_integers; // `/` is `//`.
  bool uses_parameters;  // Once its names are resolved.
} SweepExpression;

// Takes as much of the text at `*at` as is an expression. A failure points into the text. The text and the
// result must live as long as the space.
SweepExpression parse_sweep_expression(Space *space, const char **at);

// The name after `*cursor`, which starts at 0; its start is NULL after the last.
Text next_name(const SweepExpression *expression, uint32_t *cursor);

// Once the space is complete. `has_feature` says which features it may name, and is NULL where there are only
// parameters. Gives the first name that means nothing, or a text whose start is NULL.
Text resolve_names(SweepExpression *expression, const Space *space, const bool *has_feature);

typedef struct {
  const Space *space;
  uint32_t candidate;
  const uint64_t *features; // If it is NULL, they and `known` are unknown.
  bool is_known;
} Subject;

// VALUE_NONE if the result needs an unknown feature, a division by zero, an integer of more than 64 bits or
// arithmetic on a word. `false && x` and the like do not need x.
Scalar evaluate_expression(const SweepExpression *expression, const Subject *subject);

static inline bool is_number(Scalar value) { return value.kind != VALUE_NONE && value.kind != VALUE_WORD; }
static inline bool is_false(Scalar value) { return is_number(value) && as_real(value) == 0; }

// One that it names, or FEATURE_COUNT.
Feature find_unknown_feature(const SweepExpression *expression, const uint64_t *features);
