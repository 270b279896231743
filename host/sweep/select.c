#include "host/engine/equal_digests.h"
#include "host/sweep/sweep.h"

const WavefoldStage funnel_stages[FUNNEL_STAGE_COUNT] = {
    {WAVEFOLD_REJECTED_BY_ERROR, "failed"},
    {WAVEFOLD_REJECTED_BY_ASSERT, "rejected by an assertion"},
    {WAVEFOLD_REJECTED_BY_INVALID, "rejected as invalid"},
    {WAVEFOLD_REJECTED_BY_LDS_BYTES, "rejected by --max-lds-bytes"},
    {WAVEFOLD_REJECTED_BY_OPS, "rejected by --max-ops"},
    {WAVEFOLD_REJECTED_BY_WHERE, "rejected by --where"},
    {WAVEFOLD_REJECTED_BY_UNKNOWN, "rejected since a feature is unknown"},
    {WAVEFOLD_DUPLICATE, "duplicates"},
    {WAVEFOLD_REJECTED_BY_TOP, "rejected by --top"}};

// Parameters that make no difference.

// For each row of the table, the first that differs from it in no other parameter than this.
static const uint32_t *group_rows_without(Sweep *sweep, uint32_t column) {
  const Space *space = &sweep->space;
  arena_clear(&sweep->temporary);
  Digest *digests = NEW_ZEROED(&sweep->temporary, Digest, space->row_count);
  uint32_t *firsts = NEW_ARRAY(&sweep->temporary, uint32_t, space->row_count);
  for (uint32_t i = 0; i < space->column_count; i++)
    for (uint32_t row = 0; i != column && !space->parameters[i].is_passed && row < space->row_count; row++)
      digest_scalar(&digests[row], space, value_at(&space->parameters[i], row));
  find_first_equals(digests, space->row_count, firsts, &sweep->tree.run);
  return firsts;
}

// WAVEFOLD_KEPT unless it is rejected before the ranking.
static WavefoldFate fate_of_class(const Sweep *sweep, uint32_t number) {
  uint32_t reason = sweep->verdicts[sweep->classes[number].verdict].reason;
  return reason ? sweep->reasons[reason - 1].fate : WAVEFOLD_KEPT;
}

// Whether changing only this parameter never changed a candidate, and left at least one as it was that is not
// rejected.
static bool is_idle(Sweep *sweep, uint32_t index) {
  const Parameter *parameter = &sweep->space.parameters[index];
  if (parameter->count < 2 || parameter->is_passed || parameter->is_extra) return false;
  const uint32_t *first_rows = index < sweep->space.column_count ? group_rows_without(sweep, index) : NULL;
  bool has_evidence = false;
  for (uint32_t candidate = 0; candidate < sweep->count; candidate++) {
    uint32_t place = value_place(parameter, candidate), first = first_rows ? first_rows[place] : 0;
    if (place == first) continue;
    uint32_t own = read_class(&sweep->class_of, &sweep->cursor, candidate),
             other = read_class(&sweep->class_of, &sweep->other_cursor,
                                candidate - (place - first) * parameter->stride);
    WavefoldFate fate = fate_of_class(sweep, own);
    if (own != other && (fate == WAVEFOLD_KEPT || fate != fate_of_class(sweep, other))) return false;
    has_evidence |=
        fate == WAVEFOLD_KEPT && !same_scalar(value_at(parameter, place), value_at(parameter, first));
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

// The best. Until the end, `survivors` holds classes.

static int compare_numbers(const void *a, const void *b) {
  return (*(const uint32_t *)a > *(const uint32_t *)b) - (*(const uint32_t *)a < *(const uint32_t *)b);
}

typedef struct {
  uint32_t place, class_number;
  double keys[];
} Contender;

// Of those that rank the same, the earlier goes first.
static int compare_contenders(const void *first, const void *second, void *key_count) {
  const Contender *a = first, *b = second;
  int order = compare_keys(a->keys, b->keys, *(const uint32_t *)key_count);
  return order ? order : compare_numbers(&a->place, &b->place);
}

static uint32_t add_top_reason(Sweep *sweep) {
  const Ranking *ranking = &sweep->ranking;
  sweep->scratch.length = 0;
  buffer_format(&sweep->scratch, "not among the %llu with", (unsigned long long)ranking->top);
  for (uint32_t i = 0; i < ranking->key_count; i++)
    buffer_format(&sweep->scratch, "%s the %s %.*s", i ? ", then" : "",
                  ranking->prefers_most[i] ? "most" : "fewest", (int)ranking->keys[i].text.length,
                  ranking->keys[i].text.at);
  return add_reason(sweep, WAVEFOLD_REJECTED_BY_TOP, text_of(sweep->scratch.at));
}

// Whenever the contenders fill twice the room that the best need, the worse half is dropped.
static uint32_t keep_best(Sweep *sweep, uint32_t count) {
  uint32_t top = (uint32_t)MINIMUM(sweep->ranking.top, count), held = 0;
  size_t size = sizeof(Contender) + sweep->ranking.key_count * sizeof(double),
         room = MINIMUM(2 * (size_t)top, count);
  sweep->text.length = 0;
  char *contenders = buffer_reserve(&sweep->text, room * size);
  for (uint32_t i = 0; i < count; i++) {
    const Class *members = &sweep->classes[sweep->survivors[i]];
    Contender *contender = (Contender *)(contenders + held++ * size);
    *contender = (Contender){members->best, sweep->survivors[i]};
    compute_keys(sweep, members->best, &sweep->verdicts[members->verdict], contender->keys);
    if (held < room && i + 1 < count) continue;
    qsort_r(contenders, held, size, compare_contenders, &sweep->ranking.key_count);
    held = top;
  }
  sweep->top_reason = add_top_reason(sweep);
  sweep->ranks = allocate_zeroed(sweep->class_count, sizeof *sweep->ranks);
  for (uint32_t i = 0; i < top; i++) {
    sweep->survivors[i] = ((const Contender *)(contenders + i * size))->class_number;
    sweep->ranks[sweep->survivors[i]] = i + 1;
  }
  return top;
}

static bool lacks_a_feature(const Sweep *sweep, const Verdict *verdict) {
  for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
    if (verdict->values[feature] == UNKNOWN_COUNT && sweep->has_feature[feature]) return true;
  return false;
}

static void find_first_invalid(Sweep *sweep) {
  for (uint32_t number = 0, first = UINT32_MAX; number < sweep->class_count; number++) {
    const Class *members = &sweep->classes[number];
    if (fate_of_class(sweep, number) != WAVEFOLD_REJECTED_BY_INVALID || members->best > first) continue;
    first = members->best;
    sweep->funnel.first_invalid = sweep->reasons[sweep->verdicts[members->verdict].reason - 1].word.text;
  }
}

void select_survivors(Sweep *sweep) {
  WavefoldFunnel *funnel = &sweep->funnel;
  free(sweep->class_table.slots);
  sweep->class_table = (IndexTable){0};
  find_idle_parameters(sweep);
  find_first_invalid(sweep);
  uint32_t distinct = 0;
  sweep->survivors = allocate(sweep->class_count * sizeof *sweep->survivors);
  for (uint32_t number = 0; number < sweep->class_count; number++)
    if (fate_of_class(sweep, number) == WAVEFOLD_KEPT) sweep->survivors[distinct++] = number;
  uint32_t kept = sweep->ranking.top ? keep_best(sweep, distinct) : distinct;
  for (uint32_t i = 0; i < kept; i++) {
    const Class *members = &sweep->classes[sweep->survivors[i]];
    funnel->known += sweep->verdicts[members->verdict].is_known;
    funnel->incomplete += lacks_a_feature(sweep, &sweep->verdicts[members->verdict]);
    sweep->survivors[i] = members->best;
  }
  qsort(sweep->survivors, kept, sizeof *sweep->survivors, compare_numbers);
  funnel->fates[WAVEFOLD_KEPT] = kept;
  funnel->fates[WAVEFOLD_REJECTED_BY_TOP] = distinct - kept;
  funnel->totals.duplicates = funnel->fates[WAVEFOLD_DUPLICATE] -= distinct;
  funnel->totals.failures = funnel->fates[WAVEFOLD_REJECTED_BY_ERROR];
  funnel->candidates = funnel->totals.modules = sweep->count;
}
