#include "host/sweep/sweep.h"

Ranking parse_ranking(uint64_t top, const char *by) {
  if (!by) return (Ranking){top, FEATURE_OPS};
  if (!top) fail(FAILURE_INPUT, NULL, "--by needs --top, for how many to keep");
  const char *end = strchrnul(by, ':');
  for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
    if (text_is(text_span(by, (size_t)(end - by)), feature_rows[feature].name) &&
        (!*end || !strcmp(end, ":min") || !strcmp(end, ":max")))
      return (Ranking){top, feature, !strcmp(end, ":max")};
#define LISTED_FEATURE(identifier, name, ...) " " name ","
  fail(FAILURE_INPUT, NULL,
       "unknown feature '%s'; --by takes" FEATURES(LISTED_FEATURE) " each with :min or :max if wanted", by);
}

void allocate_verdicts(Sweep *sweep) {
  sweep->fingerprints = allocate(sweep->count * sizeof *sweep->fingerprints);
  sweep->verdicts = allocate(sweep->count * sizeof *sweep->verdicts);
  sweep->firsts = allocate(sweep->count * sizeof *sweep->firsts);
  sweep->survivors = allocate(sweep->count * sizeof *sweep->survivors);
}

void reset_verdict(Sweep *sweep, uint32_t place, uint32_t reason) {
  sweep->fingerprints[place] = (Digest){0};
  sweep->verdicts[place] = (Verdict){.reason = reason};
}

uint32_t add_reason(Sweep *sweep, WavefoldFate fate, Text text) {
  text.length = (uint32_t)strnlen(text.at, text.length);
  for (uint32_t i = 0; i < sweep->reason_count; i++)
    if (sweep->reasons[i].fate == fate && text_is(text, sweep->reasons[i].text)) return i + 1;
  RESERVE(sweep->reasons, sweep->reason_capacity, sweep->reason_count + 1);
  sweep->reasons[sweep->reason_count] =
      (Reason){fate, keep_text(&sweep->space, text), keep_as_json(&sweep->space, text)};
  return ++sweep->reason_count;
}

uint32_t add_unknown_reason(Sweep *sweep, Feature feature) {
  sweep->scratch.length = 0;
  buffer_format(&sweep->scratch, "%s is unknown", feature_rows[feature].name);
  return add_reason(sweep, WAVEFOLD_REJECTED_BY_UNKNOWN, text_of(sweep->scratch.at));
}

// Parameters that make no difference.

// For each row of the table, the first that differs from it in no other column than this.
static const uint32_t *group_rows_without(Sweep *sweep, uint32_t column) {
  const Space *space = &sweep->space;
  arena_clear(&sweep->current.storage);
  Digest *digests = NEW_ZEROED(&sweep->current.storage, Digest, space->row_count);
  uint32_t *firsts = NEW_ARRAY(&sweep->current.storage, uint32_t, space->row_count);
  for (uint32_t i = 0; i < space->column_count; i++)
    for (uint32_t row = 0; i != column && row < space->row_count; row++)
      digest_word(&digests[row], (uint64_t)space->parameters[i].values[row]);
  find_first_equals(digests, space->row_count, firsts, &sweep->run);
  return firsts;
}

// Whether changing only this parameter never changed a candidate, and left at least one as it was that is not
// rejected.
static bool is_idle(Sweep *sweep, uint32_t index) {
  const Parameter *parameter = &sweep->space.parameters[index];
  const uint32_t *first_rows = index < sweep->space.column_count ? group_rows_without(sweep, index) : NULL;
  bool has_evidence = false;
  for (uint32_t candidate = 0; parameter->count > 1 && candidate < sweep->count; candidate++) {
    uint32_t place = value_place(parameter, candidate), first = first_rows ? first_rows[place] : 0,
             other = candidate - (place - first) * parameter->stride;
    bool is_rejected = reason_at(sweep, candidate);
    if (is_rejected ? fate_at(sweep, candidate) != fate_at(sweep, other)
                    : sweep->firsts[candidate] != sweep->firsts[other])
      return false;
    has_evidence |= !is_rejected && parameter->values[place] != parameter->values[first];
  }
  return has_evidence;
}

static void find_idle_parameters(Sweep *sweep) {
  const char **names = NEW_ARRAY(&sweep->lists, const char *, sweep->space.count);
  sweep->funnel.idle_parameters = names;
  for (uint32_t i = 0; sweep->step == 1 && i < sweep->space.count; i++) {
    heed_cancel(sweep);
    if (is_idle(sweep, i)) names[sweep->funnel.idle_parameter_count++] = sweep->space.parameters[i].name;
  }
}

// The best.

static uint64_t rank_at(const Sweep *sweep, uint32_t place) {
  uint64_t value = sweep->verdicts[place].values[sweep->ranking.by];
  return sweep->ranking.prefers_most ? ~value : value;
}

// Keeps the best `top` of the ranks in a heap, with the worst of them first.
static void offer_rank(uint64_t *heap, uint64_t top, uint64_t rank) {
  if (rank >= heap[0]) return;
  uint64_t at = 0;
  for (uint64_t child = 1; child < top; at = child, child = 2 * at + 1) {
    child += child + 1 < top && heap[child + 1] > heap[child];
    if (heap[child] <= rank) break;
    heap[at] = heap[child];
  }
  heap[at] = rank;
}

// Of those that rank the same, the earlier stay.
static void keep_best(Sweep *sweep, uint32_t count) {
  const Ranking *ranking = &sweep->ranking;
  uint64_t *heap =
               memset(NEW_ARRAY(&sweep->lists, uint64_t, ranking->top), 0xFF, ranking->top * sizeof *heap),
           ties = 0;
  for (uint32_t i = 0; i < count; i++) offer_rank(heap, ranking->top, rank_at(sweep, sweep->survivors[i]));
  for (uint64_t i = 0; i < ranking->top; i++) ties += heap[i] == heap[0];
  sweep->scratch.length = 0;
  buffer_format(&sweep->scratch, "not among the %llu with the %s %s", (unsigned long long)ranking->top,
                ranking->prefers_most ? "most" : "fewest", feature_rows[ranking->by].name);
  uint32_t reason = add_reason(sweep, WAVEFOLD_REJECTED_BY_TOP, text_of(sweep->scratch.at));
  for (uint32_t i = 0, kept = 0; i < count; i++) {
    uint32_t place = sweep->survivors[i];
    bool stays_as_tie = ties && rank_at(sweep, place) == heap[0];
    ties -= stays_as_tie;
    if (stays_as_tie || rank_at(sweep, place) < heap[0])
      sweep->survivors[kept++] = place;
    else
      sweep->verdicts[place].reason = reason;
  }
}

void select_survivors(Sweep *sweep) {
  WavefoldFunnel *funnel = &sweep->funnel;
  find_first_equals(sweep->fingerprints, sweep->count, sweep->firsts, &sweep->run);
  sweep->run.job_ops = 0;
  for (Verdict *verdict = sweep->verdicts; sweep->ranking.top && verdict < sweep->verdicts + sweep->count;
       verdict++)
    if (!verdict->reason && verdict->values[sweep->ranking.by] == UNKNOWN_COUNT)
      verdict->reason = add_unknown_reason(sweep, sweep->ranking.by);
  find_idle_parameters(sweep);
  uint32_t distinct = 0;
  for (uint32_t place = 0; place < sweep->count; place++)
    if (fate_at(sweep, place) == WAVEFOLD_KEPT) sweep->survivors[distinct++] = place;
  if (sweep->ranking.top && sweep->ranking.top < distinct) keep_best(sweep, distinct);
  for (uint32_t place = 0; place < sweep->count; place++) funnel->fates[fate_at(sweep, place)]++;
  funnel->candidates = funnel->totals.modules = sweep->count;
  funnel->totals.duplicates = funnel->fates[WAVEFOLD_DUPLICATE];
  funnel->totals.failures = funnel->fates[WAVEFOLD_REJECTED_BY_ERROR];
}
