// Failures unwind to the nearest attempt() on the same thread. All that the work allocates must therefore
// belong to something that outlives it, such as an arena or a buffer in the context.
#pragma once

#include <pthread.h>
#include <stdbool.h>

typedef enum {
  FAILURE_INPUT,     // The text is not valid.
  FAILURE_SYSTEM,    // A file or a device could not be used.
  FAILURE_MEMORY,    //
  FAILURE_FAULT,     // A defect of ours.
  FAILURE_UNIT_FULL, // The driver runs the unit again with more room.
  FAILURE_POOL_FULL, // The same, once no other thread uses the pool.
} FailureKind;

typedef struct {
  FailureKind kind;
  const char *at; // In the text being read, or NULL.
  char message[512];
} Failure;

// Gives false, and fills in `failure`, if the work fails.
bool attempt(void (*work)(void *), void *argument, Failure *failure);

// The lock is let go before a failure goes on.
void do_under_lock(pthread_mutex_t *lock, void (*work)(void *), void *argument);

_Noreturn void fail(FailureKind kind, const char *at, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
_Noreturn void fail_again(const Failure *failure);
