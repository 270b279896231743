// The findings of a window as a record of bytes. An interrupted run leaves its records in a file for
// --resume, and the workers of an executor send theirs back. Only the release that wrote a record reads it.
#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zstd.h>

#include "host/support/compress.h"
#include "host/sweep/sweep.h"

// The body follows, compressed: each finding with the text of its reason, and then each place's finding.
typedef struct {
  Digest identity;
  uint32_t first, count;
  uint64_t finding_count, size, plain_size;
  Digest body_check, own_check;
} RecordHead;

typedef struct {
  Digest fingerprint;
  Verdict verdict;
  uint32_t fate, reason_length;
} StoredFinding;

Digest identify_findings(const Sweep *sweep) {
  const uint64_t settings[] = {WAVEFOLD_FINGERPRINT_VERSION, FEATURE_COUNT, sweep->options.ignore_names,
                               sweep->options.ignore_order, sweep->tree.chipset};
  Digest digest = {0};
  digest_bytes(&digest, settings, sizeof settings);
  digest_bytes(&digest, sweep->source.text.at, sweep->source.text.length);
  if (sweep->tree.passes) {
    digest_bytes(&digest, sweep->tree.passes, strlen(sweep->tree.passes));
    digest_word(&digest, sweep->limits[0].reason ? sweep->limits[0].most : UINT64_MAX);
  }
  digest_bytes(&digest, sweep->condition.text.at, sweep->condition.text.length);
  for (uint32_t number = 0; number < sweep->space.count; number++) {
    const Parameter *parameter = &sweep->space.parameters[number];
    digest_bytes(&digest, parameter->name, strlen(parameter->name));
    digest_word(&digest, (uint64_t)parameter->stride << 1 | parameter->is_extra);
    for (uint32_t i = 0; i < parameter->count; i++)
      digest_scalar(&digest, &sweep->space, value_at(parameter, i));
  }
  return digest;
}

// Another machine has its own copies of the manifests and rules, so only a resumed run can check those.
static void identify_records(Sweep *sweep, bool is_local) {
  const WavefoldDialects *dialects = sweep->options.dialects;
  Digest *digest = &sweep->record_identity;
  *digest = identify_findings(sweep);
  digest_bytes(digest, wavefold_version(), strlen(wavefold_version()));
  digest_word(digest, (uint64_t)sweep->first << 32 | sweep->step);
  for (size_t done = 0; is_local && dialects && done < dialects->files.length; done += sizeof(struct stat))
    digest_bytes(digest, &((const struct stat *)(dialects->files.at + done))->st_mtim,
                 sizeof(struct timespec));
}

static Digest check_of(const void *bytes, size_t size) {
  Digest digest = {0};
  digest_bytes(&digest, bytes, size);
  return digest;
}

// Leaves the window's record in `text`.
static void make_record(Sweep *sweep) {
  const Window *window = &sweep->window;
  Buffer *plain = &sweep->scratch, *record = &sweep->text;
  plain->length = record->length = 0;
  for (uint32_t i = 0; i < window->finding_count; i++) {
    const Verdict *verdict = &sweep->verdicts[window->findings[i].verdict];
    Reason reason = verdict->reason ? sweep->reasons[verdict->reason - 1] : (Reason){WAVEFOLD_KEPT, {""}};
    StoredFinding stored = {window->findings[i].fingerprint, *verdict, reason.fate,
                            (uint32_t)strlen(reason.word.text)};
    buffer_append(plain, &stored, sizeof stored);
    buffer_append_string(plain, reason.word.text);
  }
  buffer_append(plain, window->finding_of, window->count * sizeof *window->finding_of);
  buffer_append(record, &(RecordHead){0}, sizeof(RecordHead));
  append_compressed(record, plain, 1);
  const char *body = record->at + sizeof(RecordHead);
  size_t size = record->length - sizeof(RecordHead);
  RecordHead head = {sweep->record_identity, window->first,       window->count, window->finding_count, size,
                     plain->length,          check_of(body, size)};
  head.own_check = check_of(&head, offsetof(RecordHead, own_check));
  memcpy(record->at, &head, sizeof head);
}

static void load_window(Sweep *sweep, const RecordHead *head, const char *plain) {
  begin_window(sweep, head->first, head->count);
  for (uint64_t i = 0; i < head->finding_count; i++) {
    StoredFinding stored;
    memcpy(&stored, plain, sizeof stored);
    Text reason = text_span(plain + sizeof stored, stored.reason_length);
    stored.verdict.reason =
        stored.fate == WAVEFOLD_KEPT ? 0 : add_reason(sweep, (WavefoldFate)stored.fate, reason);
    add_finding(sweep, stored.fingerprint, &stored.verdict);
    plain = reason.at + reason.length;
  }
  memcpy(sweep->window.finding_of, plain, head->count * sizeof(uint32_t));
}

// Gives false unless the stream goes on with a whole record of the next places.
static bool admit_record(Sweep *sweep) {
  RecordHead head;
  heed_cancel(sweep);
  if (fread(&head, sizeof head, 1, sweep->records) != 1 ||
      !same_digest(head.own_check, check_of(&head, offsetof(RecordHead, own_check))) ||
      !same_digest(head.identity, sweep->record_identity) || head.first != sweep->class_of.count)
    return false;
  sweep->text.length = sweep->scratch.length = 0;
  char *body = buffer_reserve(&sweep->text, head.size),
       *plain = buffer_reserve(&sweep->scratch, head.plain_size);
  if (fread(body, head.size, 1, sweep->records) != 1 ||
      !same_digest(head.body_check, check_of(body, head.size)) ||
      ZSTD_decompress(plain, head.plain_size, body, head.size) != head.plain_size)
    return false;
  load_window(sweep, &head, plain);
  admit_window(sweep);
  return true;
}

static void close_records(Sweep *sweep) {
  if (sweep->records) fclose(sweep->records);
  sweep->records = NULL;
}

// Parts.

static void send_record(Sweep *sweep) {
  make_record(sweep);
  write_out(sweep, &(WholeFile){0}, NULL, &sweep->text);
}

void evaluate_part(Sweep *sweep, WavefoldShard part) {
  uint64_t count = MAXIMUM(part.count, 1), index = part.index % count;
  identify_records(sweep, false);
  evaluate_places(sweep, (uint32_t)(sweep->count * index / count),
                  (uint32_t)(sweep->count * (index + 1) / count), send_record);
}

static void admit_parts(Sweep *sweep) {
  const WavefoldSweepJob *job = sweep->job;
  identify_records(sweep, false);
  if (!(sweep->records = fmemopen((void *)job->parts, job->parts_length, "r")))
    fail(FAILURE_MEMORY, NULL, "out of memory");
  while (sweep->class_of.count < sweep->count)
    if (!admit_record(sweep))
      fail(FAILURE_INPUT, NULL,
           "the parts are incomplete or out of order, or are of another sweep or release");
  close_records(sweep);
}

// The file of progress.

// A hidden file beside an output; or NULL if all outputs are streams.
static const char *name_progress_file(Sweep *sweep) {
  const WholeFile *outputs[] = {&sweep->report.file, &sweep->output, &sweep->plot};
  sweep->name.length = 0;
  for (size_t i = 0; i < COUNT_OF(outputs) && !sweep->name.length; i++) {
    const char *path = outputs[i]->path;
    if (outputs[i]->is_open && !outputs[i]->is_direct)
      buffer_format(&sweep->name, "%.*s.%s.progress", (int)(basename(path) - path), path, basename(path));
  }
  if (!sweep->name.length && sweep->job->output_dir)
    buffer_format(&sweep->name, "%s/.%u-of-%u.progress", sweep->job->output_dir, sweep->first, sweep->step);
  return sweep->name.length ? keep_text(&sweep->space, text_of(sweep->name.at)) : NULL;
}

// An interruption may have cut the last record short, so the file is continued after the last whole one.
static void resume_from_progress(Sweep *sweep) {
  if (!sweep->progress_path) fail(FAILURE_INPUT, NULL, "--resume needs a file or a folder among the outputs");
  if (!(sweep->records = fopen(sweep->progress_path, "r+e"))) {
    if (errno != ENOENT)
      fail(FAILURE_SYSTEM, NULL, "cannot read %s: %s", sweep->progress_path, strerror(errno));
    return;
  }
  off_t end = 0;
  while (admit_record(sweep)) end = ftello(sweep->records);
  if (fseeko(sweep->records, end, SEEK_SET) || ftruncate(fileno(sweep->records), end))
    require_written(errno, sweep->progress_path);
  sweep->funnel.resumed = sweep->class_of.count;
  if (!end)
    send_sweep_message(sweep, WAVEFOLD_SEVERITY_WARNING, sweep->progress_path,
                       "this holds no progress of the same sweep, which therefore starts afresh");
}

// A sweep of one window is not worth a file. One that cannot be written costs only the chance to resume.
static void save_and_admit(Sweep *sweep) {
  if (sweep->progress_path && sweep->window.count < sweep->count) {
    make_record(sweep);
    if (!sweep->records) sweep->records = fopen(sweep->progress_path, "we");
    if (!sweep->records || fwrite(sweep->text.at, sweep->text.length, 1, sweep->records) != 1 ||
        fflush(sweep->records)) {
      send_sweep_message(sweep, WAVEFOLD_SEVERITY_WARNING, sweep->progress_path,
                         "this cannot be written, so the sweep could not be resumed");
      remove_progress(sweep);
    }
  }
  admit_window(sweep);
}

void evaluate_sweep(Sweep *sweep) {
  if (sweep->job->parts_length) {
    admit_parts(sweep);
    return;
  }
  sweep->progress_path = name_progress_file(sweep);
  if (sweep->progress_path) identify_records(sweep, true);
  if (sweep->job->resume) resume_from_progress(sweep);
  evaluate_places(sweep, sweep->class_of.count, sweep->count, save_and_admit);
}

void remove_progress(Sweep *sweep) {
  if (sweep->records) unlink(sweep->progress_path);
  close_records(sweep);
  sweep->progress_path = NULL;
}
