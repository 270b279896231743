// The limits, the condition and the ranking of a sweep.
#include <math.h>

#include "host/sweep/sweep.h"

typedef struct {
  Sweep *sweep;
  const char *at;
  SweepExpression expression;
} Criterion;

static _Noreturn void fail_on_name(Sweep *sweep, Text name) {
  Buffer *names = &sweep->scratch;
  names->length = 0;
  for (Feature feature = 0; feature < FEATURE_COUNT; feature++) {
    if (text_is(name, feature_rows[feature].name))
      fail(FAILURE_INPUT, NULL, "%s needs --chipset", feature_rows[feature].name);
    buffer_format(names, "%s%s", feature ? ", " : "", feature_rows[feature].name);
  }
  fail(FAILURE_INPUT, NULL, "unknown feature '%.*s'; there are the parameters, and %s", (int)name.length,
       name.at, names->at);
}

static void parse_criterion(void *argument) {
  Criterion *criterion = argument;
  Sweep *sweep = criterion->sweep;
  criterion->expression = parse_sweep_expression(&sweep->space, &criterion->at);
  Text name = resolve_names(&criterion->expression, &sweep->space, sweep->has_feature);
  if (name.at) fail_on_name(sweep, name);
}

static _Noreturn void fail_in_option(const char *option, const char *at, const char *message) {
  if (at && *at) fail(FAILURE_INPUT, NULL, "%s: %s, at '%.40s'", option, message, at);
  fail(FAILURE_INPUT, NULL, "%s: %s%s", option, message, at ? ", at the end" : "");
}

static SweepExpression take_expression(Sweep *sweep, const char *option, const char **at) {
  Criterion criterion = {sweep, *at};
  Failure failure;
  if (!attempt(parse_criterion, &criterion, &failure)) {
    if (failure.kind != FAILURE_INPUT) fail_again(&failure);
    fail_in_option(option, failure.at, failure.message);
  }
  *at = criterion.at;
  return criterion.expression;
}

static bool take_text(const char **at, const char *text) {
  *at += strspn(*at, " ");
  if (strncmp(*at, text, strlen(text)) != 0) return false;
  *at += strlen(text);
  return true;
}

static void require_end(const char *option, const char *at) {
  if (*at) fail_in_option(option, at, "expected an operator");
}

Ranking parse_ranking(Sweep *sweep, uint64_t top, const char *by) {
  Ranking ranking = {top};
  const char *at = keep_text(&sweep->space, text_of(by ? by : feature_rows[FEATURE_OPS].name));
  sweep->name.length = 0;
  do {
    if (ranking.key_count == MOST_RANKING_KEYS)
      fail(FAILURE_INPUT, NULL, "--by takes at most %d expressions", MOST_RANKING_KEYS);
    SweepExpression key = ranking.keys[ranking.key_count] = take_expression(sweep, "--by", &at);
    bool prefers_most = ranking.prefers_most[ranking.key_count] =
        !take_text(&at, ":min") && take_text(&at, ":max");
    ranking.uses_parameters |= key.uses_parameters;
    buffer_format(&sweep->name, "%s%.*s:%s", ranking.key_count++ ? "," : "", (int)key.text.length,
                  key.text.at, prefers_most ? "max" : "min");
  } while (take_text(&at, ","));
  require_end("--by", at);
  ranking.spelling = keep_text(&sweep->space, text_of(sweep->name.at));
  return ranking;
}

// Unless the job names them, the first is what the ranking goes by.
void parse_axes(Sweep *sweep) {
  const char *at =
      sweep->job->plot_axes ? keep_text(&sweep->space, text_of(sweep->job->plot_axes)) : "ops,lds_bytes";
  sweep->axes[0] = take_expression(sweep, "--plot-axes", &at);
  if (!take_text(&at, ",")) fail_in_option("--plot-axes", at, "expected a comma and a second expression");
  sweep->axes[1] = take_expression(sweep, "--plot-axes", &at);
  require_end("--plot-axes", at);
  if (sweep->job->plot_axes || !sweep->ranking.top) return;
  if (sweep->ranking.key_count > 1)
    sweep->axes[1] = sweep->ranking.keys[1];
  else if (!compare_text(sweep->ranking.keys[0].text, sweep->axes[1].text))
    sweep->axes[1] = sweep->axes[0];
  sweep->axes[0] = sweep->ranking.keys[0];
}

static Limit make_limit(Sweep *sweep, Feature feature, WavefoldFate fate, const uint64_t *most) {
  if (!most) return (Limit){0};
  sweep->scratch.length = 0;
  buffer_format(&sweep->scratch, "%s exceeds the limit of %llu", feature_rows[feature].name,
                (unsigned long long)*most);
  return (Limit){feature, *most, add_reason(sweep, fate, text_of(sweep->scratch.at))};
}

void parse_criteria(Sweep *sweep) {
  const WavefoldSweepJob *job = sweep->job;
  sweep->limits[0] = make_limit(sweep, FEATURE_LDS_BYTES, WAVEFOLD_REJECTED_BY_LDS_BYTES, job->max_lds_bytes);
  sweep->limits[1] = make_limit(sweep, FEATURE_OPS, WAVEFOLD_REJECTED_BY_OPS, job->max_ops);
  sweep->ranking = parse_ranking(sweep, job->top, job->by);
  parse_axes(sweep);
  if (!job->where) return;
  const char *at = keep_text(&sweep->space, text_of(job->where));
  sweep->condition = take_expression(sweep, "--where", &at);
  require_end("--where", at);
  sweep->scratch.length = 0;
  buffer_format(&sweep->scratch, "%s is false", job->where);
  sweep->condition_reason = add_reason(sweep, WAVEFOLD_REJECTED_BY_WHERE, text_of(sweep->scratch.at));
}

static Subject subject_at(const Sweep *sweep, uint32_t place, const Verdict *verdict) {
  return (Subject){&sweep->space, candidate_at(sweep, place), verdict->values, verdict->is_known};
}

double plain_value(const Sweep *sweep, const SweepExpression *expression, uint32_t place,
                   const Verdict *verdict) {
  Subject subject = subject_at(sweep, place, verdict);
  Scalar value = evaluate_expression(expression, &subject);
  return is_number(value) ? as_real(value) : NAN;
}

void compute_keys(const Sweep *sweep, uint32_t place, const Verdict *verdict, double *keys) {
  const Ranking *ranking = &sweep->ranking;
  for (uint32_t i = 0; i < ranking->key_count; i++)
    keys[i] = plain_value(sweep, &ranking->keys[i], place, verdict) * (ranking->prefers_most[i] ? -1 : 1);
}

int compare_keys(const double *a, const double *b, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    if (a[i] != b[i]) return a[i] < b[i] ? -1 : 1;
  return 0;
}

static uint32_t unknown_reason(Sweep *sweep, Text what) {
  sweep->name.length = 0;
  buffer_format(&sweep->name, "%.*s is unknown", (int)what.length, what.at);
  return add_reason(sweep, WAVEFOLD_REJECTED_BY_UNKNOWN, text_of(sweep->name.at));
}

static uint32_t unknown_value_reason(Sweep *sweep, const SweepExpression *expression,
                                     const Verdict *verdict) {
  Feature feature = find_unknown_feature(expression, verdict->values);
  return unknown_reason(sweep,
                        feature == FEATURE_COUNT ? expression->text : text_of(feature_rows[feature].name));
}

// What is known to fail goes before what is unknown.
uint32_t apply_criteria(Sweep *sweep, uint32_t place, const Verdict *verdict) {
  const Limit *unknown_limit = NULL;
  for (const Limit *limit = sweep->limits; limit < sweep->limits + COUNT_OF(sweep->limits); limit++) {
    uint64_t value = verdict->values[limit->feature];
    if (limit->reason && value == UNKNOWN_COUNT)
      unknown_limit = limit;
    else if (limit->reason && value > limit->most)
      return limit->reason;
  }
  double holds = sweep->condition.count ? plain_value(sweep, &sweep->condition, place, verdict) : 1;
  if (holds == 0) return sweep->condition_reason;
  if (unknown_limit) return unknown_reason(sweep, text_of(feature_rows[unknown_limit->feature].name));
  if (isnan(holds)) return unknown_value_reason(sweep, &sweep->condition, verdict);
  for (uint32_t i = 0; sweep->ranking.top && i < sweep->ranking.key_count; i++)
    if (isnan(plain_value(sweep, &sweep->ranking.keys[i], place, verdict)))
      return unknown_value_reason(sweep, &sweep->ranking.keys[i], verdict);
  return 0;
}
