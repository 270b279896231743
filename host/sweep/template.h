// A template, read and made ready for its candidates.
#pragma once

#include "host/engine/contexts.h"
#include "host/engine/passes.h"
#include "host/sweep/space.h"
#include "host/text/read/reader.h"

#define PARAMETER_ATTRIBUTE "wavefold.param"

typedef struct {
  Term name;       // A string, or NONE.
  Term *arguments; // If it has parameters: for each argument, the name of the one that it is, or NONE.
  bool *is_parameter;
  uint32_t argument_count;
  Term bound_form; // Of its root, in a candidate.
  bool is_mentioned;
} TemplateUnit;

// Starts zeroed.
typedef struct {
  Context *context;
  Module module;
  const Buffer *text;
  TemplateUnit *units; // As in the module.
  List varying;        // The units that have parameters.
  List entries;        // The units that run without being called.
  Arena storage;
} SweepTemplate;

// template.c

// Adds the parameters that the space lacks, and takes them out of the calls. A failure points into the text.
void read_template(SweepTemplate *source, const Buffer *text, const ReadOptions *options, Space *space);
void free_template(SweepTemplate *source);

// What PASS_BIND_PARAMETERS needs.
Term make_parameter_table(SweepTemplate *source, const Space *space);

_Noreturn void fail_in_unit(const SweepTemplate *source, uint32_t unit, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// screen.c

typedef struct {
  PackedUnit *at;
  uint32_t count;
} UnitList;

// Of the entries that have assertions about their parameters.
UnitList make_screens(SweepTemplate *source);

// calls.c

// The unit that a symbol means inside another, or NO_UNIT.
uint32_t resolve_symbol(const SweepTemplate *source, uint32_t user, Term symbol);

// Drops the parameters from calls and launches, and fails on any other mention of a function that has some.
void follow_mentions(SweepTemplate *source);
