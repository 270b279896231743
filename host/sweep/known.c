// The kernels that earlier sweeps kept, and that have therefore been timed.
#include "host/engine/identity.h"
#include "host/sweep/sweep.h"

typedef struct {
  Sweep *sweep;
  json_int_t other_version; // Of some fingerprint, or 0.
} KnownReport;

// Leaves the probe where the key would go.
static bool has_key(const Sweep *sweep, Probe *probe, Digest key) {
  for (uint32_t index = 0; next_match(probe, &index);)
    if (!memcmp(&sweep->known[index], &key, sizeof key)) return true;
  return false;
}

bool is_known_candidate(Sweep *sweep, uint32_t place, Digest fingerprint) {
  for (uint32_t i = 0; i < sweep->extras.count; i++)
    digest_scalar(&fingerprint, &sweep->space,
                  value_of(&sweep->space.parameters[sweep->extras.at[i]], candidate_at(sweep, place)));
  Probe probe = probe_table(&sweep->known_table, fingerprint.low);
  return has_key(sweep, &probe, fingerprint);
}

static void add_key(Sweep *sweep, Digest key, const json_t *values) {
  for (uint32_t i = 0; i < sweep->extras.count; i++) {
    const Parameter *parameter = &sweep->space.parameters[sweep->extras.at[i]];
    const json_t *value = json_object_get(values, parameter->name);
    if (!value) return;
    digest_scalar(&key, &sweep->space, parse_json_value(&sweep->space, parameter, value));
  }
  Probe probe = probe_table(&sweep->known_table, key.low);
  if (has_key(sweep, &probe, key)) return;
  RESERVE(sweep->known, sweep->known_capacity, sweep->known_count + 1);
  sweep->known[sweep->known_count] = key;
  add_to_table(&probe, sweep->known_count++);
}

// A duplicate's first may have fallen to the ranking, so only the lines that were kept count.
static void take_known_line(void *argument, Text text) {
  static const char rejected[] = "}, \"status\": \"rejected\", \"rejected_by\": ";
  KnownReport *report = argument;
  if (memmem(text.at, text.length, rejected, strlen(rejected))) return; // Most are, and parsing is slow.
  json_t *line = load_report_line(report->sweep, text);
  const char *status = json_string_value(json_object_get(line, "status")),
             *digits = json_string_value(json_object_get(line, "fingerprint"));
  Digest fingerprint;
  if (status && (!strcmp(status, "rejected") || !strcmp(status, "duplicate") || !strcmp(status, "failed")))
    return;
  if (!digits || !parse_fingerprint(digits, &fingerprint))
    fail(FAILURE_INPUT, NULL, "this is not a line of a report, with a fingerprint");
  json_int_t version = fingerprint_version_of(line);
  if (version && version != WAVEFOLD_FINGERPRINT_VERSION)
    report->other_version = version;
  else
    add_key(report->sweep, fingerprint, json_object_get(line, "params"));
}

void read_known_reports(Sweep *sweep) {
  sweep->has_known = sweep->job->known_count;
  for (size_t i = 0; i < sweep->job->known_count; i++) {
    KnownReport report = {sweep};
    read_report_lines(sweep, sweep->job->known[i], take_known_line, &report);
    if (!report.other_version) continue;
    sweep->name.length = 0;
    buffer_format(&sweep->name,
                  "its fingerprints of version %lld match none of version %d; to renew them, sweep its kept "
                  "lines with --configs",
                  report.other_version, WAVEFOLD_FINGERPRINT_VERSION);
    send_sweep_message(sweep, WAVEFOLD_SEVERITY_WARNING, sweep->job->known[i], sweep->name.at);
  }
}
