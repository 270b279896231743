#include "host/files/remembered.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "host/engine/entry.h"

enum { PENDING_BYTES = 256 << 10 };

// Followed by the records and their notes, padded to 8. The file is the hash of the settings, and then
// entries.
typedef struct {
  uint64_t checksum;      // Of the rest of the entry.
  uint64_t size;          // Of all of it.
  uint64_t path;          // A hash.
  uint64_t input, output; // See hash_status.
  uint64_t record_bytes, note_bytes;
  uint64_t has_failure;
} Entry;

// A write changes the time of the last change to the inode, which no program can set back.
static uint64_t hash_status(uint64_t hash, const struct stat *status) {
  const int64_t words[] = {(int64_t)status->st_ino, status->st_size,        status->st_mtim.tv_sec,
                           status->st_mtim.tv_nsec, status->st_ctim.tv_sec, status->st_ctim.tv_nsec};
  return hash_bytes(hash, words, sizeof words);
}

static uint64_t hash_file(uint64_t hash, const char *path) {
  struct stat status;
  return stat(path, &status) ? hash_step(hash, 0) : hash_status(hash, &status);
}

static uint64_t hash_string(uint64_t hash, const char *text) {
  return text ? hash_bytes(hash_step(hash, strlen(text) + 1), text, strlen(text)) : hash_step(hash, 0);
}

// Two builds of one version may differ in their rules, and in the layout of a record.
static uint64_t hash_program(void) {
  static const char anchor = 0;
  Dl_info library;
  uint64_t hash = hash_file(hash_string(1, wavefold_version()), "/proc/self/exe");
  bool is_shared = dladdr(&anchor, &library) && strstr(library.dli_fname, ".so");
  return is_shared ? hash_file(hash, library.dli_fname) : hash;
}

static uint64_t hash_settings(const WavefoldJob *request, const WavefoldPipeline *pipeline) {
  // Those that are left out do not change results.
  WavefoldOptions options = request->options;
  PrintOptions printing = print_options(&options);
  const bool flags[] = {request->explain.trace,
                        request->explain.print_before_all,
                        request->explain.print_after_all,
                        printing.local_scope,
                        options.ignore_order,
                        printing.generic,
                        printing.locations,
                        options.ignore_names,
                        options.strict,
                        request->dedup,
                        request->report,
                        options.keep_unreadable_ops};
  uint64_t hash = hash_bytes(hash_program(), flags, sizeof flags);
  hash = hash_bytes(hash, &options.mlir_version, sizeof options.mlir_version);
  hash = hash_step(hash, printing.elide_above);
  hash = hash_string(hash_string(hash, request->split_marker), request->output_marker);
  hash = hash_bytes(hash, pipeline->pipeline.passes, pipeline->pipeline.pass_count * sizeof(Pass));
  hash = hash_bytes(hash, pipeline->anchors, sizeof pipeline->anchors);
  for (size_t done = 0; options.dialects && done < options.dialects->files.length;
       done += sizeof(struct stat))
    hash = hash_status(hash, (const struct stat *)(options.dialects->files.at + done));
  return hash;
}

static uint64_t checksum_of(const Entry *entry) {
  return hash_bytes(1, &entry->size, entry->size - sizeof entry->checksum);
}

// The last run.

static const Entry *entry_at(const Remembered *remembered, size_t offset) {
  const Entry *entry = (const Entry *)(remembered->old + offset);
  size_t left = remembered->old_size - offset;
  return left >= sizeof *entry && entry->size >= sizeof *entry && entry->size <= left && entry->size % 8 == 0
             ? entry
             : NULL;
}

static size_t *find_slot(const Remembered *remembered, uint64_t path) {
  for (uint64_t at = path;; at++) {
    size_t *slot = &remembered->slots[at & remembered->slot_mask];
    if (!*slot || entry_at(remembered, *slot)->path == path) return slot;
  }
}

static void load_old_file(Remembered *remembered) {
  struct stat status;
  int descriptor = open(remembered->path.at, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (descriptor < 0) return;
  bool has_head = !fstat(descriptor, &status) && status.st_size >= (off_t)sizeof remembered->settings;
  void *old =
      has_head ? mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0) : MAP_FAILED;
  close(descriptor);
  if (old == MAP_FAILED) return;
  remembered->old = old;
  remembered->old_size = (size_t)status.st_size;
  if (load_word(old) != remembered->settings) return;
  size_t count = 0, first = sizeof remembered->settings;
  const Entry *entry = NULL;
  for (size_t offset = first; (entry = entry_at(remembered, offset)); offset += entry->size) count++;
  while (remembered->slot_mask < count * 2) remembered->slot_mask = remembered->slot_mask * 2 + 1;
  remembered->slots = allocate_zeroed(remembered->slot_mask + 1, sizeof *remembered->slots);
  for (size_t offset = first; (entry = entry_at(remembered, offset)); offset += entry->size)
    *find_slot(remembered, entry->path) = offset;
}

void open_remembered(Remembered *remembered, const WavefoldJob *request, const WavefoldPipeline *pipeline) {
  WavefoldShard shard = request->shard;
  remembered->settings = hash_settings(request, pipeline);
  buffer_format(&remembered->path, "%s/.wavefold-cache", request->output_dir);
  if (shard.count > 1) buffer_format(&remembered->path, "-%u-of-%u", shard.index % shard.count, shard.count);
  load_old_file(remembered);
  require_written(open_whole_file(&remembered->file, remembered->path.at, WRITE_MIRRORED),
                  remembered->path.at);
  buffer_append(&remembered->pending, &remembered->settings, sizeof remembered->settings);
}

bool recall_result(const Remembered *remembered, FileOutput *output, Result *result) {
  if (!remembered->slots) return false;
  const char *path = input_path(output->inputs, result->place.input, &output->path);
  size_t offset = *find_slot(remembered, hash_string(1, path));
  const Entry *entry = offset ? entry_at(remembered, offset) : NULL;
  struct stat status;
  if (!entry || !strcmp(path, "-") || stat(path, &status) || entry->input != hash_status(1, &status) ||
      entry->output != hash_file(1, output_path(output, result->place.input)) ||
      entry->checksum != checksum_of(entry) || entry->record_bytes > entry->size - sizeof *entry ||
      entry->note_bytes > entry->size - sizeof *entry - entry->record_bytes)
    return false;
  buffer_append(&result->records, entry + 1, entry->record_bytes);
  buffer_append(&result->notes, (const char *)(entry + 1) + entry->record_bytes, entry->note_bytes);
  result->is_last = result->is_repeatable = result->is_remembered = result->is_written = true;
  result->has_failure = entry->has_failure;
  result->status = status;
  result->consumed = (uint64_t)status.st_size;
  return true;
}

// This run.

bool has_settled(const struct stat *status, struct timespec before_opening) {
  enum { COARSEST_TICK = 2 }; // In seconds, for a file system that keeps no fractions.
  struct timespec changed = status->st_ctim;
  if (!changed.tv_nsec) changed.tv_sec += COARSEST_TICK;
  return S_ISREG(status->st_mode) &&
         (changed.tv_sec != before_opening.tv_sec ? changed.tv_sec < before_opening.tv_sec
                                                  : changed.tv_nsec < before_opening.tv_nsec);
}

static void gather_result(Result *all, const Result *result) {
  if (!result->place.slice) {
    all->records.length = all->notes.length = 0;
    all->has_failure = false;
    all->is_repeatable = true;
  }
  all->has_failure |= result->has_failure;
  all->is_repeatable &= result->is_repeatable;
  for (size_t i = 0; i < record_count(result); i++) {
    Record *record = memcpy(add_record(all, RECORD_MODULE), &records_of(result)[i], sizeof *record);
    Extent *notes[] = {&record->message, &record->excerpt, &record->key, &record->remarks, &record->header};
    for (size_t j = 0; j < COUNT_OF(notes); j++) notes[j]->start += all->notes.length;
  }
  buffer_append(&all->notes, result->notes.at, result->notes.length);
}

static void flush_entries(Remembered *remembered) {
  Buffer *pending = &remembered->pending;
  require_written(write_all(remembered->file.descriptor, pending->at, pending->length), remembered->path.at);
  pending->length = 0;
}

void remember_result(Remembered *remembered, FileOutput *output, const Result *result, bool is_written) {
  Result *all = &remembered->gathered;
  gather_result(all, result);
  if (!result->is_last || !all->is_repeatable || !is_written) return;
  Entry head = {.size = (sizeof head + all->records.length + all->notes.length + 7) / 8 * 8,
                .path = hash_string(1, input_path(output->inputs, result->place.input, &output->path)),
                .input = hash_status(1, &result->status),
                .record_bytes = all->records.length,
                .note_bytes = all->notes.length,
                .has_failure = all->has_failure};
  head.output = hash_file(1, output_path(output, result->place.input));
  Entry *entry = memset(buffer_reserve(&remembered->pending, head.size), 0, head.size);
  *entry = head;
  copy_bytes(entry + 1, all->records.at, head.record_bytes);
  copy_bytes((char *)(entry + 1) + head.record_bytes, all->notes.at, head.note_bytes);
  entry->checksum = checksum_of(entry);
  remembered->pending.length += head.size;
  if (remembered->pending.length > PENDING_BYTES) flush_entries(remembered);
}

void publish_remembered(Remembered *remembered) {
  flush_entries(remembered);
  require_written(publish_whole_file(&remembered->file), remembered->path.at);
}

void free_remembered(Remembered *remembered) {
  if (remembered->old) munmap((void *)remembered->old, remembered->old_size);
  free(remembered->slots);
  discard_whole_file(&remembered->file);
  Buffer *buffers[] = {&remembered->path, &remembered->pending, &remembered->gathered.records,
                       &remembered->gathered.notes};
  for (size_t i = 0; i < COUNT_OF(buffers); i++) buffer_free(buffers[i]);
}
