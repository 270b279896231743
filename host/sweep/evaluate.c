// Takes the candidates through the tree a window at a time. A window bounds the memory, and is what an
// interruption loses at most.
#include "host/engine/identity.h"
#include "host/support/callbacks.h"
#include "host/support/clock.h"
#include "host/sweep/sweep.h"

// Work is shared only within a window, so windows grow until they take about this long.
enum { FIRST_WINDOW = 1 << 10, LARGEST_WINDOW = 1 << 20, MOST_WINDOW_GROWTH = 16, WINDOW_SECONDS = 15 };

// About what share of a template's ops the tree has to visit for each candidate.
enum { WORK_DIVISOR = 32, TEXT_OF_AN_OP = 60 };

void heed_cancel(const Sweep *sweep) {
  if (sweep->job) fail_if_cancelled(&sweep->job->callbacks);
}

void begin_window(Sweep *sweep, uint32_t first, uint32_t count) {
  Window *window = &sweep->window;
  RESERVE(window->finding_of, window->finding_of_capacity, count);
  window->first = first;
  window->count = count;
  window->finding_count = window->decided = 0;
}

uint32_t add_finding(Sweep *sweep, Digest fingerprint, const Verdict *verdict) {
  Window *window = &sweep->window;
  RESERVE(window->findings, window->finding_capacity, window->finding_count + 1);
  window->findings[window->finding_count] = (Finding){fingerprint, add_verdict(sweep, verdict)};
  return window->finding_count++;
}

static uint32_t finding_of_leaf(Sweep *sweep, const Leaf *leaf) {
  if (leaf->fate != WAVEFOLD_KEPT) {
    Verdict verdict = unmeasured_verdict(add_reason(sweep, leaf->fate, leaf->reason));
    return add_finding(sweep, (Digest){0}, &verdict);
  }
  Features features = module_features(sweep->tree.context, &leaf->instance->module, &sweep->options);
  Verdict verdict = {.is_measured = true};
  for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
    verdict.values[feature] = sweep->has_feature[feature] ? features.values[feature] : UNKNOWN_COUNT;
  return add_finding(sweep, features.fingerprint, &verdict);
}

static void note_leaf(void *argument, const Leaf *leaf) {
  Sweep *sweep = argument;
  Window *window = &sweep->window;
  uint32_t finding = finding_of_leaf(sweep, leaf);
  for (uint32_t member = leaf->members.first, left = leaf->members.count; left--;
       member = sweep->tree.next[member])
    window->finding_of[window->candidates[member] / sweep->step - window->first] = finding;
  window->decided += leaf->members.count;
}

static void show_progress(void *argument) {
  Sweep *sweep = argument;
  const WavefoldCallbacks *callbacks = &sweep->job->callbacks;
  double now = seconds_now();
  uint32_t decided = sweep->window.first + sweep->window.decided;
  heed_cancel(sweep);
  if (!callbacks->progress || now - sweep->last_progress < PROGRESS_SECONDS) return;
  sweep->last_progress = now;
  callbacks->progress(callbacks->user, &(WavefoldSummary){(double)decided / sweep->count, .modules = decided,
                                                          .seconds = now - sweep->start});
}

// A candidate whose parameters alone make the condition false is never made.
static void evaluate_window(Sweep *sweep) {
  Window *window = &sweep->window;
  uint32_t count = 0, excluded = 0;
  if (sweep->condition.count) {
    Verdict verdict = unmeasured_verdict(sweep->condition_reason);
    excluded = add_finding(sweep, (Digest){0}, &verdict);
  }
  RESERVE(window->candidates, window->candidate_capacity, window->count);
  for (uint32_t i = 0; i < window->count; i++) {
    uint32_t candidate = candidate_at(sweep, window->first + i);
    window->finding_of[i] = excluded;
    if (!sweep->condition.count ||
        !is_false(evaluate_expression(&sweep->condition, &(Subject){&sweep->space, candidate})))
      window->candidates[count++] = candidate;
  }
  window->decided = window->count - count;
  show_progress(sweep);
  make_candidates(&sweep->tree, window->candidates, count, &(Visitor){note_leaf, show_progress, sweep});
}

// Powers of two, like most counts of values, so that windows seldom cut through what could be shared. The
// pool is renewed only between windows, so it bounds them too.
static uint32_t next_window_size(const Sweep *sweep, uint32_t size, double seconds) {
  double growth = MINIMUM(MINIMUM(WINDOW_SECONDS / seconds, room_in_pool(&sweep->tree)), MOST_WINDOW_GROWTH);
  uint32_t next = LARGEST_WINDOW;
  while (next > FIRST_WINDOW && next > size * growth) next /= 2;
  return next;
}

void evaluate_places(Sweep *sweep, uint32_t first, uint32_t end, void (*take)(Sweep *sweep)) {
  sweep->tree.run.job_ops =
      (uint64_t)(end - first) * (sweep->source.text.length / TEXT_OF_AN_OP) / WORK_DIVISOR;
  for (uint32_t size = FIRST_WINDOW; first < end; first += sweep->window.count) {
    double start = seconds_now();
    begin_window(sweep, first, MINIMUM(size - first % size, end - first));
    evaluate_window(sweep);
    take(sweep);
    size = next_window_size(sweep, sweep->window.count, seconds_now() - start);
  }
  sweep->tree.run.job_ops = 0;
}
