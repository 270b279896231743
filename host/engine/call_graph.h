// Which unit of a module a symbol means. It needs only the root forms, so it serves units that have not come
// back from a device.
#pragma once

#include "host/text/module.h"

typedef struct {
  Context *context;
  const Module *module;
  Term *names; // Of each unit, a string or NONE.
  bool *is_private;
  uint32_t *slots, slot_mask; // A hash table of units, by parent and name.
} CallGraph;

// An op without a row has its attributes in dictionaries. Gives NONE if there is no such attribute.
Term attribute_named(Context *context, const Form *form, const char *name);

typedef struct {
  Term name;                  // A string, or NONE.
  bool is_public, is_private; // A symbol whose visibility is `nested` is neither.
} SymbolHeader;

// Of an op that defines a symbol.
SymbolHeader symbol_header(Context *context, Term form);

// It starts without units. The root is never added, since it has no name that a symbol could mean.
CallGraph begin_call_graph(Context *context, const Module *module, Arena *storage);
void add_to_call_graph(CallGraph *graph, uint32_t unit, Term root_form);

// The unit that a symbol means inside another, or NO_UNIT.
uint32_t resolve_callee(const CallGraph *graph, uint32_t user, Term symbol);

// Appends the units that a symbol, or each symbol in a spelling, means.
void list_callees(const CallGraph *graph, uint32_t user, Term mention, Arena *storage, List *callees);

// The same for all that a unit calls or launches, by its report from PASS_MEASURE.
void list_measured_callees(const CallGraph *graph, uint32_t user, Arena *storage, List *callees);

// The next `@name` or `@"name"` in the text of an opaque term or spelling, without its sigil and quotes.
// `from` is NULL for the first, and so is the result's start after the last.
Text next_symbol(const Pool *pool, Term term, const char *from);

// The same as a string, or NONE after the last. `done` counts the bytes that are behind, and starts as 0.
Term take_spelled_symbol(Pool *pool, Term term, size_t *done);
