#include "host/api/helpers.h"

#include "host/engine/entry.h"

enum { OPS_PER_HELPER = 16 << 10 }; // Fewer take about as long as starting its thread and its context.

typedef struct {
  const SharedWork *work;
  Helper helper;
  size_t number;
} Turn;

static void take_turn(void *argument) {
  Turn *turn = argument;
  Helper *helper = &turn->helper;
  if (!helper->context) {
    helper->context = require_context(turn->work->dialects);
    helper->context->pool.lacks_digests = true;
  }
  helper->import.scratch = &helper->scratch;
  turn->work->task(turn->work->argument, helper, turn->number);
}

void import_for_helper(Helper *helper, const Context *from, const Module *module) {
  helper->import.from = from;
  helper->import.to = helper->context;
  clear_module(&helper->module);
  import_module(&helper->import, module, &helper->module, NULL);
}

void import_from_helper(Helper *helper, Context *to, Module *module, pthread_mutex_t *lock) {
  helper->import.from = helper->context;
  helper->import.to = to;
  import_module(&helper->import, &helper->module, module, lock);
}

// Tasks are taken in order, so all before one that fails are done.
static void help(const SharedWork *work, bool is_alone, size_t *next, size_t *failed,
                 WavefoldError *first_error) {
  Turn turn = {work, {is_alone ? work->context : NULL, is_alone}};
  WavefoldError error;
  while ((turn.number = __atomic_fetch_add(next, 1, __ATOMIC_RELAXED)) < work->count) {
    if (guard(take_turn, &turn, &turn.helper.text, &error)) continue;
    __atomic_store_n(next, work->count, __ATOMIC_RELAXED);
#pragma omp critical(wavefold_first_error)
    if (turn.number < *failed) {
      *failed = turn.number;
      if (first_error) *first_error = error;
    }
  }
  if (!is_alone) destroy_context(turn.helper.context);
  arena_free(&turn.helper.scratch);
  free_module(&turn.helper.module);
  buffer_free(&turn.helper.text);
}

size_t share_among_helpers(const SharedWork *work, WavefoldError *error) {
  uint32_t helpers = (uint32_t)MINIMUM(MINIMUM(work->ops / OPS_PER_HELPER, work->count), work->threads);
  size_t next = 0, failed = work->count;
  if (helpers < 2) {
    help(work, true, &next, &failed, error);
    return failed;
  }
#pragma omp parallel num_threads(helpers)
  help(work, false, &next, &failed, error);
  return failed;
}
