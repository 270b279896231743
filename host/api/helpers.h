// Shares the reading or printing of a batch among threads. A context serves one thread, so each helper has
// its own, and modules are copied between that and the batch's.
#pragma once

#include "host/engine/import.h"
#include "host/include/wavefold.h"

typedef struct {
  Context *context;
  bool is_alone; // Then the context is the batch's, and nothing needs copying.
  Import import; // The two functions below set its contexts.
  Arena scratch;
  Module module;
  Buffer text; // An error's position is taken to be in this.
} Helper;

typedef struct {
  void (*task)(void *argument, Helper *helper, size_t number);
  void *argument;
  size_t count;
  uint64_t ops; // An estimate of all the tasks together.
  uint32_t threads;
  Context *context;
  const WavefoldDialects *dialects;
} SharedWork;

// Makes the helper's module a copy of one in another context.
void import_for_helper(Helper *helper, const Context *from, const Module *module);

// The other way round. Helpers that share `to` share the lock.
void import_from_helper(Helper *helper, Context *to, Module *module, pthread_mutex_t *lock);

// Gives the number of the first task that fails, with its error, or else the count.
size_t share_among_helpers(const SharedWork *work, WavefoldError *error);
