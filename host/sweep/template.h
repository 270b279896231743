// A template is text in which `${...}` may stand for tokens. With values for those it is an instance: a
// module whose marked arguments are still to be bound, level by level.
#pragma once

#include "host/engine/call_graph.h"
#include "host/engine/entry.h"
#include "host/sweep/expression.h"

#define PARAMETER_ATTRIBUTE "wavefold.param"

typedef struct {
  Text source; // From the dollar to the brace.
  SweepExpression expression;
  Text literal_type; // Of the number that it is, as in `${A} : f32` or `dense<${A}> : vector<4xf32>`; or
                     // empty.
  bool is_quoted;    // It is inside a string.
  uint32_t written;  // Where what stands for it ends in the text of the last instance.
} Placeholder;

// Starts zeroed.
typedef struct {
  Buffer text;
  const char *path;
  Placeholder *placeholders;
  uint32_t placeholder_count, placeholder_capacity;
} Template;

typedef struct {
  Term form;       // Of its root, as it was read.
  Term *arguments; // If it has parameters: for each argument, the name of the one that it is, or NONE.
  bool *is_parameter;
  uint32_t argument_count;
  bool is_mentioned; // By another unit.
  bool is_pinned;    // Something other than a call may refer to it.
  bool is_helper;    // A private function, which goes when no call to it is left.
  uint32_t visit;    // The last search that reached it.
} TemplateUnit;

typedef struct {
  uint32_t argument;  // Among those that earlier levels have left.
  uint32_t parameter; // In the space.
  Term type;
} Binding;

// What a level does to one unit.
typedef struct {
  uint32_t unit;
  Term bound_form; // Of its root afterwards.
  Binding *bindings;
  uint32_t binding_count;
  bool is_last;
} UnitStep;

typedef struct {
  UnitStep *steps;
  uint32_t step_count;
} Level;

enum { MOST_LEVELS = 16 };

// Starts zeroed.
typedef struct {
  Context *context;
  Module module;
  const char *text;    // Only while it is read.
  TemplateUnit *units; // As in the module.
  CallGraph graph;
  List varying; // The units that have parameters.
  List entries; // The units that run without being called.
  bool has_helpers;
  Level levels[MOST_LEVELS]; // The first has all the units, and the parameters that are also spelled.
  uint32_t level_count, visit;
  IndexTable seen_terms;
  Arena storage;
} Instance;

// placeholders.c. A failure points into the text of the template.

// Declares the parameters that they name. If there are any, the text cannot be read as it is, so this also
// declares those of the marked arguments.
void find_placeholders(Template *source, Context *context, Space *space);

// Once the space is complete.
void resolve_placeholders(Template *source, const Space *space);

// Replaces the content of `text`.
void substitute_placeholders(Template *source, const Space *space, uint32_t candidate, Buffer *text);

// Where a place in the text that was substituted last comes from.
const char *place_in_template(const Template *source, size_t offset);

// instance.c. A failure points into the text.

void read_instance(Instance *instance, const Buffer *text, const ReadOptions *options);
void free_instance(Instance *instance);

// Adds the parameters of the marked arguments to the space.
void declare_arguments(Instance *instance, Space *space);

// Makes the values of a parameter fit one more type. Gives false if it has one of another kind.
bool narrow_parameter(Parameter *parameter, const Pool *pool, Term type, const char *type_name);

Span argument_types(const Instance *instance, uint32_t unit);
Term form_without_arguments(Instance *instance, uint32_t unit, const bool *is_dropped);

_Noreturn void fail_in_unit(const Instance *instance, uint32_t unit, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// calls.c

// Drops the parameters from calls and launches, and fails on any other mention of a function that has some.
void follow_mentions(Instance *instance);

// levels.c

// Once the space is complete. The order depends on nothing but the instance, so that a candidate comes out
// the same in every sweep and shard.
void plan_levels(Instance *instance, const Space *space);

// guards.c

// A set of an instance's parameters, one bit for each, and this bit for all that is known only at run time.
typedef uint64_t Dependence;
#define RUN_TIME ((Dependence)1 << 63)

// Canonicalization may fold away a loop whose step is not positive, or an affine division by zero, before
// anything sees it. So where only parameters decide that, an assertion is put in front.
void add_guards(Unit *u, const Dependence *of_values);

// Whether this is the message of such an assertion.
bool is_guard_message(Text message);
