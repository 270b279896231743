// What all jobs promise their callers: to stop when asked, and to tell their progress at a steady rate.
#pragma once

#include "host/include/wavefold.h"
#include "host/support/failure.h"

#define PROGRESS_SECONDS 0.1

// NULL unless the caller has cancelled the job.
static inline const Failure *cancellation(const WavefoldCallbacks *callbacks) {
  static const Failure cancelled = {FAILURE_SYSTEM, NULL, "the job was cancelled"};
  return callbacks->cancel && *callbacks->cancel ? &cancelled : NULL;
}

static inline void fail_if_cancelled(const WavefoldCallbacks *callbacks) {
  const Failure *failure = cancellation(callbacks);
  if (failure) fail_again(failure);
}
