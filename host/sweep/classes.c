// Sorts candidates into classes, so that memory grows with the distinct ones.
#include "host/sweep/sweep.h"

void note_parameter_roles(Sweep *sweep) {
  for (uint32_t i = 0; i < sweep->space.count; i++) {
    if (sweep->space.parameters[i].is_extra) list_add(&sweep->lists, &sweep->extras, i);
    sweep->has_passed_columns |= sweep->space.parameters[i].is_passed;
  }
}

uint32_t add_reason(Sweep *sweep, WavefoldFate fate, Text text) {
  text.length = (uint32_t)strnlen(text.at, text.length);
  Probe probe = probe_table(&sweep->reason_table, hash_bytes(hash_step(1, fate), text.at, text.length));
  for (uint32_t index = 0; next_match(&probe, &index);)
    if (sweep->reasons[index].fate == fate && text_is(text, sweep->reasons[index].word.text))
      return index + 1;
  int64_t word = word_of(&sweep->space, text).bits;
  RESERVE(sweep->reasons, sweep->reason_capacity, sweep->reason_count + 1);
  sweep->reasons[sweep->reason_count] =
      (Reason){fate, {keep_text(&sweep->space, text), sweep->space.words[word].json}};
  add_to_table(&probe, sweep->reason_count);
  return ++sweep->reason_count;
}

Verdict unmeasured_verdict(uint32_t reason) {
  Verdict verdict = {.reason = reason};
  for (Feature feature = 0; feature < FEATURE_COUNT; feature++) verdict.values[feature] = UNKNOWN_COUNT;
  return verdict;
}

uint32_t add_verdict(Sweep *sweep, const Verdict *verdict) {
  Probe probe = probe_table(&sweep->verdict_table, hash_bytes(1, verdict, sizeof *verdict));
  for (uint32_t index = 0; next_match(&probe, &index);)
    if (!memcmp(&sweep->verdicts[index], verdict, sizeof *verdict)) return index;
  RESERVE(sweep->verdicts, sweep->verdict_capacity, sweep->verdict_count + 1);
  sweep->verdicts[sweep->verdict_count] = *verdict;
  add_to_table(&probe, sweep->verdict_count);
  return sweep->verdict_count++;
}

static Scalar extra_at(const Sweep *sweep, uint32_t extra, uint32_t place) {
  return value_of(&sweep->space.parameters[sweep->extras.at[extra]], candidate_at(sweep, place));
}

// If the ranking tells equal kernels apart, the best of them stands for the others. Were it the first, a
// shard might drop a kernel that the whole sweep keeps.
static bool is_better(const Sweep *sweep, uint32_t place, uint32_t other, const Verdict *verdict) {
  if (verdict->reason || !sweep->ranking.uses_parameters) return place < other;
  double keys[MOST_RANKING_KEYS], other_keys[MOST_RANKING_KEYS];
  compute_keys(sweep, place, verdict, keys);
  compute_keys(sweep, other, verdict, other_keys);
  int order = compare_keys(keys, other_keys, sweep->ranking.key_count);
  return order ? order < 0 : place < other;
}

static uint32_t find_class(Sweep *sweep, Class wanted) {
  uint32_t extras = sweep->verdicts[wanted.verdict].reason ? 0 : sweep->extras.count;
  uint64_t hash = hash_step(wanted.fingerprint.low, wanted.verdict);
  for (uint32_t i = 0; i < extras; i++)
    hash = hash_step(hash, (uint64_t)extra_at(sweep, i, wanted.best).bits);
  Probe probe = probe_table(&sweep->class_table, hash);
  for (uint32_t index = 0; next_match(&probe, &index);) {
    const Class *found = &sweep->classes[index];
    bool is_same = found->verdict == wanted.verdict && same_digest(found->fingerprint, wanted.fingerprint);
    for (uint32_t i = 0; is_same && i < extras; i++)
      is_same = same_scalar(extra_at(sweep, i, found->best), extra_at(sweep, i, wanted.best));
    if (is_same) return index;
  }
  RESERVE(sweep->classes, sweep->class_capacity, sweep->class_count + 1);
  sweep->classes[sweep->class_count] = wanted;
  add_to_table(&probe, sweep->class_count);
  return sweep->class_count++;
}

static uint32_t classify(Sweep *sweep, uint32_t place, Finding *finding) {
  if (finding->class_number) return finding->class_number - 1;
  Verdict verdict = sweep->verdicts[finding->verdict];
  bool is_alike = verdict.reason || !(sweep->extras.count || sweep->condition.uses_parameters ||
                                      sweep->ranking.uses_parameters);
  if (!verdict.reason) {
    if (sweep->known_count) verdict.is_known = is_known_candidate(sweep, place, finding->fingerprint);
    verdict.reason = apply_criteria(sweep, place, &verdict);
  }
  uint32_t number = find_class(sweep, (Class){finding->fingerprint, add_verdict(sweep, &verdict), place});
  if (is_alike) finding->class_number = number + 1;
  return number;
}

// All that are not rejected count as duplicates, until the survivors are selected.
uint32_t admit_candidate(Sweep *sweep, uint32_t place, Finding *finding) {
  uint32_t number = classify(sweep, place, finding);
  Class *members = &sweep->classes[number];
  const Verdict *verdict = &sweep->verdicts[members->verdict];
  if (is_better(sweep, place, members->best, verdict)) members->best = place;
  sweep->funnel.fates[verdict->reason ? sweep->reasons[verdict->reason - 1].fate : WAVEFOLD_DUPLICATE]++;
  return number;
}

void admit_window(Sweep *sweep) {
  Window *window = &sweep->window;
  for (uint32_t i = 0; i < window->count; i++)
    append_class(&sweep->class_of,
                 admit_candidate(sweep, window->first + i, &window->findings[window->finding_of[i]]));
}

Standing standing_at(Sweep *sweep, uint32_t place) {
  uint32_t number = read_class(&sweep->class_of, &sweep->cursor, place);
  const Class *members = &sweep->classes[number];
  Standing standing = {members->best == place ? WAVEFOLD_KEPT : WAVEFOLD_DUPLICATE, NULL, members,
                       &sweep->verdicts[members->verdict]};
  uint32_t reason = standing.verdict->reason;
  if (!reason && members->best == place && sweep->ranks && !(standing.rank = sweep->ranks[number]))
    reason = sweep->top_reason;
  if (reason) {
    standing.reason = &sweep->reasons[reason - 1];
    standing.fate = standing.reason->fate;
  }
  return standing;
}
