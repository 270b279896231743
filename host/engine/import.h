// Copies terms, units and modules from one context to another. Each term is copied once.
#pragma once

#include <pthread.h>

#include "host/text/module.h"

// Starts zeroed but for the first three.
typedef struct {
  const Context *from;
  Context *to;
  Arena *scratch;
  struct ImportedTerm *slots;
  uint32_t count, slot_mask;
  List waiting, children;
} Import;

Term import_term(Import *import, Term term);

// The numbers of the units that it has stubs for grow by `shift`. Within one context that is done in place.
PackedUnit import_unit(Import *import, const PackedUnit *unit, uint32_t shift, Arena *storage);

// Fills an empty module, but for its symbols and the reports of its units. Threads that import into one
// context share a lock, which they hold only while they add terms. It may be NULL.
void import_module(Import *import, const Module *original, Module *copy, pthread_mutex_t *lock);
