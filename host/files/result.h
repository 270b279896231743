// What became of a slice of input: a whole file, or a run of modules from a large split one.
#pragma once

#include <sys/stat.h>

#include "host/support/memory.h"
#include "ir/passes/measure.h"

typedef struct {
  size_t start, size;
} Extent;

static inline Extent extent_from(const Buffer *buffer, size_t start) {
  return (Extent){start, buffer->length - start};
}

static inline Text text_in(const Buffer *buffer, Extent extent) {
  return text_span(extent.size ? buffer->at + extent.start : "", extent.size);
}

typedef enum { RECORD_MODULE, RECORD_FAILED_MODULE, RECORD_UNREADABLE, RECORD_WARNING } RecordKind;

// What became of one module, or another thing to tell in its place.
typedef struct {
  RecordKind kind;
  bool is_duplicate;     // From the commit on.
  uint64_t first_line;   // Only if it may be reported.
  uint64_t line, column; // Of the message, or 0.
  uint64_t ops_before, ops_after, rounds;
  Features features;
  Extent text; // In Result.text.
  // In Result.notes. The first two end with a zero byte. The header is what followed the module's marker.
  Extent message, excerpt, key, remarks, header, explanation;
} Record;

typedef struct {
  uint32_t input; // The number of its file in the whole job.
  uint64_t slice; // Its own, in that file.
} Place;

static inline bool comes_before(Place a, Place b) {
  return a.input != b.input ? a.input < b.input : a.slice < b.slice;
}

typedef struct {
  Place place;
  bool is_last;       // Of its file.
  bool is_changed;    // Only with `in_place` or `check`.
  bool has_failure;   //
  bool has_success;   //
  bool is_cut_short;  // The rest of the file could not be read.
  bool is_compressed; //
  bool is_repeatable; // Another run would give the same for a file with this status.
  bool is_remembered; // From an earlier run, so it has no text.
  bool is_written;    // By its worker, with this errno or 0:
  int write_error;
  struct stat status; // Of the file, when it was opened.
  uint64_t consumed;  // Bytes of the file, up to the end of the slice.
  Buffer text, notes, records;
} Result;

static inline Record *records_of(const Result *result) { return (Record *)result->records.at; }
static inline size_t record_count(const Result *result) { return result->records.length / sizeof(Record); }

static inline Record *add_record(Result *result, RecordKind kind) {
  Record *record = memset(buffer_reserve(&result->records, sizeof *record), 0, sizeof *record);
  result->records.length += sizeof *record;
  record->kind = kind;
  return record;
}

static inline Extent add_note(Result *result, const char *text, size_t length) {
  buffer_append(&result->notes, text, length);
  return (Extent){result->notes.length - length, length};
}
