#include "host/support/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "host/support/failure.h"

static void *checked(void *block) {
  if (!block) fail(FAILURE_MEMORY, NULL, "out of memory");
  return block;
}

void *allocate(size_t size) { return checked(malloc(MAXIMUM(size, 1))); }
void *allocate_zeroed(size_t count, size_t size) { return checked(calloc(MAXIMUM(count, 1), size)); }
void *reallocate(void *block, size_t size) { return checked(realloc(block, MAXIMUM(size, 1))); }

void *allocate_table(size_t count, size_t size) {
  enum { POPULATE_FOR_WRITING = 23 }; // MADV_POPULATE_WRITE, which the headers of old systems lack.
  enum { PAGE = 4096 };
  char *table = allocate_zeroed(count, size);
  size_t skipped = -(uintptr_t)table % PAGE;
  if (count * size >= skipped + (size_t)PAGE * 16)
    madvise(table + skipped, count * size - skipped, POPULATE_FOR_WRITING);
  return table;
}

void discard_pages(const void *start, size_t size) {
  size_t page = (size_t)getpagesize(), skipped = -(uintptr_t)start % page;
  if (size >= skipped + page) madvise((char *)start + skipped, (size - skipped) / page * page, MADV_DONTNEED);
}

void *grow_array(void *array, uint32_t *capacity, size_t needed, size_t item_size) {
  size_t larger = MAXIMUM(needed + needed / 2, 16);
  array = larger <= UINT32_MAX ? reallocate(array, larger * item_size) : checked(NULL);
  *capacity = (uint32_t)larger;
  return array;
}

void buffer_grow(Buffer *buffer, size_t more) {
  size_t capacity = MAXIMUM(buffer->length + more + BUFFER_SLACK, buffer->capacity * 2);
  buffer->at = reallocate(buffer->at, capacity);
  buffer->capacity = capacity;
}

char *write_long_decimal(char *to, uint64_t value) {
  char *end = to + 1;
  for (uint64_t rest = value / 10; rest; rest /= 10) end++;
  for (char *at = end; at > to; value /= 10) *--at = (char)('0' + value % 10);
  return end;
}

void buffer_append_integer(Buffer *buffer, int64_t value) {
  char *at = buffer_reserve(buffer, 21);
  *at = '-';
  at = write_decimal(at + (value < 0), value < 0 ? 0 - (uint64_t)value : (uint64_t)value);
  buffer->length = (size_t)(at - buffer->at);
}

void buffer_format(Buffer *buffer, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
  va_end(arguments);
  char *end = buffer_reserve(buffer, length);
  va_start(arguments, format);
  vsnprintf(end, length + 1, format, arguments);
  va_end(arguments);
  buffer->length += length;
}

void buffer_free(Buffer *buffer) {
  free(buffer->at);
  *buffer = (Buffer){0};
}

typedef struct ArenaChunk {
  struct ArenaChunk *older;
  char bytes[];
} ArenaChunk;

enum { FIRST_CHUNK = 4 << 10, LARGEST_PLAIN_CHUNK = 16 << 20 };

void *arena_overflow(Arena *arena, size_t size) {
  if (arena->base && !arena->chunks) unit_overflow(NULL); // The fixed block of an emulated wavefront.
  size_t capacity = MINIMUM(MAXIMUM((size_t)arena->capacity * 2, FIRST_CHUNK), LARGEST_PLAIN_CHUNK);
  capacity = MAXIMUM(capacity, size + 8);
  ArenaChunk *chunk =
      capacity <= UINT32_MAX ? allocate(sizeof *chunk + capacity + BUFFER_SLACK) : checked(NULL);
  chunk->older = arena->chunks;
  *arena =
      (Arena){.base = chunk->bytes, .used = (uint32_t)size, .capacity = (uint32_t)capacity, .chunks = chunk};
  return chunk->bytes;
}

void arena_clear(Arena *arena) {
  arena->used = 0;
  while (arena->chunks && arena->chunks->older) {
    ArenaChunk *older = arena->chunks->older;
    arena->chunks->older = older->older;
    free(older);
  }
}

void arena_free(Arena *arena) {
  arena_clear(arena);
  free(arena->chunks);
  *arena = (Arena){0};
}

void arena_take_over(Arena *to, Arena *from) {
  if (!from->chunks) return;
  ArenaChunk *oldest = from->chunks;
  while (oldest->older) oldest = oldest->older;
  oldest->older = to->chunks;
  *to = *from;
  *from = (Arena){0};
}
