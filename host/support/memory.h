// Heap memory that fails (see failure.h) where malloc would give NULL, byte buffers, and the host's arenas.
#pragma once

#include <stdlib.h>
#include <string.h>

#include "ir/base/arena.h"

void *allocate(size_t size);
void *allocate_zeroed(size_t count, size_t size);

// Zeroed, for a hash table. Its pages are all mapped at once, where each would fault on a read and then on a
// write.
void *allocate_table(size_t count, size_t size);

// Gives the whole pages in a part of a block back to the system. Their content is lost.
void discard_pages(const void *start, size_t size);

// On failure the old block stays valid.
void *reallocate(void *block, size_t size);

// Makes room for `needed` items in a heap array.
#define RESERVE(array, capacity, needed) \
  ((needed) > (capacity) ? (void)((array) = grow_array(array, &(capacity), needed, sizeof *(array))) \
                         : (void)0)
void *grow_array(void *array, uint32_t *capacity, size_t needed, size_t item_size);

// Vector code may read and write this far past the end of a buffer's content.
enum { BUFFER_SLACK = 128 };

typedef struct {
  char *at;
  size_t length, capacity;
} Buffer;

void buffer_grow(Buffer *buffer, size_t more);

// Gives the end of the content, with room for `more` bytes and the slack.
static inline __attribute__((always_inline)) char *buffer_reserve(Buffer *buffer, size_t more) {
  if (UNLIKELY(buffer->length + more + BUFFER_SLACK > buffer->capacity)) buffer_grow(buffer, more);
  return buffer->at + buffer->length;
}

static inline __attribute__((always_inline)) void buffer_append(Buffer *buffer, const void *bytes,
                                                                size_t size) {
  copy_bytes(buffer_reserve(buffer, size), bytes, size);
  buffer->length += size;
}

// Inlined, so that the length of a literal is a constant.
static inline __attribute__((always_inline)) void buffer_append_string(Buffer *buffer, const char *string) {
  buffer_append(buffer, string, strlen(string));
}
static inline void buffer_append_char(Buffer *buffer, char character) {
  buffer_append(buffer, &character, 1);
}

// For a stream through a large buffer, which the processor's own prefetcher loses at each page.
static inline void prefetch_beyond(const void *at) {
  enum { DISTANCE = 2048 };
  __builtin_prefetch(
      (const void *)((uintptr_t)at + DISTANCE)); // NOLINT(performance-no-int-to-ptr): it may be past the end.
}

enum { COPY_STEP = 32 };

// Copies in whole steps, so both sides need slack. Gives the end of the copy.
static inline char *copy_loosely(char *to, const char *from, size_t length) {
  memcpy(to, from, COPY_STEP);
  for (size_t done = COPY_STEP; UNLIKELY(done < length); done += COPY_STEP)
    memcpy(to + done, from + done, COPY_STEP);
  return to + length;
}

static inline void buffer_append_loosely(Buffer *buffer, const char *from, size_t length) {
  copy_loosely(buffer_reserve(buffer, length), from, length);
  buffer->length += length;
}

char *write_long_decimal(char *to, uint64_t value);

// Writes up to 20 digits, and no fewer than 4 bytes. Gives the end of the digits.
static inline char *write_decimal(char *to, uint64_t value) {
  if (UNLIKELY(value >= 10000)) return write_long_decimal(to, value);
  uint32_t high = (uint32_t)value / 100, pairs = high | ((uint32_t)value - high * 100) << 16;
  uint32_t tens = (pairs * 103 >> 10) & 0x000F000F, digits = tens | (pairs - tens * 10) << 8;
  uint32_t zeros = (uint32_t)__builtin_ctz(digits | 1 << 24) / 8;
  digits = (digits | 0x30303030) >> zeros * 8;
  memcpy(to, &digits, sizeof digits);
  return to + 4 - zeros;
}
void buffer_append_integer(Buffer *buffer, int64_t value);

// Leaves a zero byte after the content.
void buffer_format(Buffer *buffer, const char *format, ...) __attribute__((format(printf, 2, 3)));

void buffer_free(Buffer *buffer);

// A zeroed Arena is ready for use. Clearing keeps only the newest chunk.
void arena_clear(Arena *arena);
void arena_free(Arena *arena);

// All that is in `from` now lasts as long as what is in `to`.
void arena_take_over(Arena *to, Arena *from);

// Releases what has been allocated since `mark` was copied from the arena.
static inline void arena_rewind(Arena *arena, const Arena *mark) {
  arena->used = arena->base == mark->base ? mark->used : 0;
}
