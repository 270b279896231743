// JSON Lines, through jansson. Its constructors give NULL for want of memory, and json_pack passes that on.
#pragma once

#include <jansson.h>

#include "host/support/failure.h"
#include "host/support/memory.h"
#include "host/support/whole_file.h"
#include "ir/terms/pool.h"

static inline void require_json(bool succeeded) {
  if (!succeeded) fail(FAILURE_MEMORY, NULL, "out of memory");
}

// Each byte that is not part of valid UTF-8 becomes U+FFFD.
json_t *json_from_bytes(Text bytes);

// Strings, integers, f64 numbers, unit, arrays and dictionaries; anything else is null.
json_t *json_from_term(const Pool *pool, Term term);

// Appends the value and a line break, and releases the value.
void append_json_line(Buffer *out, json_t *value);

// A file of lines that appears whole or not at all. Starts zeroed.
typedef struct {
  WholeFile file;
  const char *path;
  Buffer pending;
} JsonFile;

void open_json_file(JsonFile *out, const char *path);
void write_json_line(JsonFile *out, json_t *value);
void publish_json_file(JsonFile *out);
void free_json_file(JsonFile *out);
