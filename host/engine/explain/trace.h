// Writes down each rewrite of a module as it happens, with the names and the lines of its text.
#pragma once

#include "host/text/print/printer.h"

// Starts zeroed, but for the members from `context` to `out`.
typedef struct {
  RunObserver observer; // For BatchOptions, with one thread of the CPU.
  Context *context;
  PrintOptions printing;
  Text text;
  const char *path; // Or NULL.
  uint64_t lines_before;
  Buffer *out;

  Arena storage; // For the whole module.
  List line_starts;
  List constants; // Pairs of a form and its name, as a hash table.
  uint32_t constant_count;
  uint32_t new_names; // So far.

  // Of the unit's run, which starts again if it runs out of room.
  Arena scratch;
  size_t finished_length; // Of `out`, without this run.
  bool is_running;
  Node first_new_node;
  Term *names;   // Of each value, once it has been needed.
  bool *is_told; // Of each node: a rule has removed it, and the trace has said so.

  // Of the rewrite.
  Buffer before, word;
  uint32_t rule;
  Node op, first_node_of_rewrite;
  Term origin;
  List results, uses, line_names;
} Trace;

// The module must have been read with `keep_names`.
void begin_trace(Trace *trace, Module *module);
void free_trace(Trace *trace);
