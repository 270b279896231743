#include "host/support/failure.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "host/support/stack.h"
#include "ir/base/platform.h"

typedef struct Recovery {
  jmp_buf jump;
  Failure *failure;
  struct Recovery *outer;
} Recovery;

static _Thread_local Recovery *innermost;

static bool attempt_here(void (*work)(void *), void *argument, Failure *failure) {
  Recovery recovery;
  recovery.failure = failure;
  recovery.outer = innermost;
  if (setjmp(recovery.jump)) {
    innermost = recovery.outer;
    return false;
  }
  innermost = &recovery;
  work(argument);
  innermost = recovery.outer;
  return true;
}

typedef struct {
  void (*work)(void *);
  void *argument;
  Failure *failure;
  bool succeeded;
} Attempt;

static void run_attempt(void *argument) {
  Attempt *outermost = argument;
  outermost->succeeded = attempt_here(outermost->work, outermost->argument, outermost->failure);
}

bool attempt(void (*work)(void *), void *argument, Failure *failure) {
  if (innermost || has_deep_stack()) return attempt_here(work, argument, failure);
  Attempt outermost = {work, argument, failure};
  if (!run_on_deep_stack(run_attempt, &outermost))
    *failure = (Failure){FAILURE_MEMORY, NULL, "out of memory"};
  return outermost.succeeded;
}

void fail_again(const Failure *failure) {
  if (!innermost) abort(); // Every entry to the library makes an attempt.
  *innermost->failure = *failure;
  longjmp(innermost->jump, 1);
}

void fail(FailureKind kind, const char *at, const char *format, ...) {
  Failure failure = {.kind = kind, .at = at};
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(failure.message, sizeof failure.message, format, arguments);
  va_end(arguments);
  fail_again(&failure);
}

void engine_fault(const char *invariant) {
  fail(FAILURE_FAULT, NULL, "internal error: `%s` does not hold", invariant);
}

void unit_overflow(struct Unit *unit) {
  (void)unit;
  fail(FAILURE_UNIT_FULL, NULL, "the unit has outgrown its workspace");
}

void do_under_lock(pthread_mutex_t *lock, void (*work)(void *), void *argument) {
  Failure failure;
  pthread_mutex_lock(lock);
  bool is_done = attempt(work, argument, &failure);
  pthread_mutex_unlock(lock);
  if (!is_done) fail_again(&failure);
}
