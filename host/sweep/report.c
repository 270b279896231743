// jansson has quoted the strings beforehand. To build each line with it would take longer than the sweep.
#include "host/engine/identity.h"
#include "host/sweep/sweep.h"

enum { PENDING_BYTES = 1 << 18 };

const char *const rejecter_names[WAVEFOLD_FATE_COUNT] = {[WAVEFOLD_REJECTED_BY_ERROR] = "error",
                                                         [WAVEFOLD_REJECTED_BY_ASSERT] = "assert",
                                                         [WAVEFOLD_REJECTED_BY_LDS_BYTES] = "lds_bytes",
                                                         [WAVEFOLD_REJECTED_BY_OPS] = "ops",
                                                         [WAVEFOLD_REJECTED_BY_TOP] = "top",
                                                         [WAVEFOLD_REJECTED_BY_UNKNOWN] = "unknown"};

void write_out(Sweep *sweep, const WholeFile *file, const char *path, Buffer *text) {
  const WavefoldCallbacks *callbacks = &sweep->job->callbacks;
  heed_cancel(sweep);
  if (file->is_open)
    require_written(write_all(file->descriptor, text->at, text->length), path);
  else if (callbacks->output && text->length)
    require_written(callbacks->output(callbacks->user, text->at, text->length), "the output");
  text->length = 0;
}

static void append_features(Buffer *out, const Sweep *sweep, uint32_t place) {
  buffer_append_string(out, ", \"fingerprint\": \"");
  write_fingerprint(buffer_reserve(out, FINGERPRINT_DIGITS), sweep->fingerprints[place]);
  out->length += FINGERPRINT_DIGITS;
  buffer_append_char(out, '"');
  if (sweep->versions.report > 1)
    buffer_format(out, ", \"fingerprint_version\": %lld", sweep->versions.fingerprint);
  for (Feature feature = 0; feature < FEATURE_COUNT; feature++) {
    uint64_t value = sweep->verdicts[place].values[feature];
    if (feature_rows[feature].needs_chipset && !sweep->has_conflicts) continue;
    buffer_format(out, ", \"%s\": ", feature_rows[feature].name);
    value == UNKNOWN_COUNT ? buffer_append_string(out, "null") : buffer_append_integer(out, (int64_t)value);
  }
}

static void append_status(Buffer *out, const Sweep *sweep, uint32_t place) {
  const Reason *reason = reason_at(sweep, place);
  if (reason) {
    buffer_append_string(out, ", \"status\": \"rejected\", \"rejected_by\": \"");
    buffer_append_string(out, rejecter_names[reason->fate]);
    buffer_append_string(out, "\", \"reason\": ");
    buffer_append_string(out, reason->json);
  } else if (sweep->firsts[place] == place) {
    buffer_append_string(out, ", \"status\": \"kept\"");
  } else {
    buffer_append_string(out, ", \"status\": \"duplicate\", \"same_as\": ");
    buffer_append_integer(out, candidate_at(sweep, sweep->firsts[place]));
  }
}

// What a merge has to know, on the first line of a shard.
static void append_shard(Buffer *out, const Sweep *sweep) {
  buffer_format(out, ", \"shard\": {\"sweep\": \"%s\", \"candidates\": %u, \"top\": %u, \"by\": \"%s:%s\"}",
                sweep->identity, sweep->space.candidate_count,
                (uint32_t)MINIMUM(sweep->ranking.top, UINT32_MAX), feature_rows[sweep->ranking.by].name,
                sweep->ranking.prefers_most ? "max" : "min");
}

void write_report(Sweep *sweep) {
  Buffer *out = &sweep->report.pending;
  for (uint32_t place = 0; place < sweep->count; place++) {
    buffer_append_string(out, "{\"version\": ");
    buffer_append_integer(out, sweep->versions.report);
    buffer_append_string(out, ", \"candidate\": ");
    buffer_append_integer(out, candidate_at(sweep, place));
    buffer_append_string(out, ", \"params\": ");
    append_parameters(out, &sweep->space, candidate_at(sweep, place));
    append_status(out, sweep, place);
    if (fate_at(sweep, place) != WAVEFOLD_REJECTED_BY_ERROR) append_features(out, sweep, place);
    if (!place && *sweep->identity) append_shard(out, sweep);
    buffer_append_string(out, "}\n");
    if (out->length > PENDING_BYTES || place + 1 == sweep->count)
      write_out(sweep, &sweep->report.file, sweep->job->report, out);
  }
}
