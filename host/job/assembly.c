#include "host/job/assembly.h"

#include <zstd.h>

#include "host/engine/contexts.h"
#include "host/support/compress.h"

Assembly *create_assembly(void) {
  Assembly *assembly = allocate(sizeof *assembly);
  *assembly = (Assembly){.holders = 1, .lock = PTHREAD_MUTEX_INITIALIZER};
  return assembly;
}

Assembly *hold_assembly(Assembly *assembly) {
  __atomic_fetch_add(&assembly->holders, 1, __ATOMIC_RELAXED);
  return assembly;
}

bool let_go_of_assembly(Assembly *assembly) {
  return !__atomic_sub_fetch(&assembly->holders, 1, __ATOMIC_ACQ_REL);
}

void destroy_assembly(Assembly *assembly) {
  free_joined(&assembly->joined);
  destroy_context(assembly->joined.context);
  free_census(&assembly->census);
  for (uint32_t i = 0; i < assembly->remark_capacity; i++) buffer_free(&assembly->remarks[i]);
  free(assembly->remarks);
  buffer_free(&assembly->text);
  buffer_free(&assembly->compressed);
  buffer_free(&assembly->header);
  pthread_mutex_destroy(&assembly->lock);
  free(assembly);
}

static void expand_retained_text(Assembly *assembly) {
  Buffer *compressed = &assembly->compressed;
  if (!compressed->length) return;
  size_t size = assembly->plain_bytes;
  if (ZSTD_decompress(buffer_reserve(&assembly->text, size), size, compressed->at, compressed->length) !=
      size)
    fail(FAILURE_MEMORY, NULL, "out of memory");
  assembly->text.length = size;
  buffer_free(compressed);
}

void retain_text(Assembly *assembly, const Buffer *piece, bool is_needed) {
  enum { FAST_LEVEL = -1 };
  if (is_needed) {
    expand_retained_text(assembly);
    buffer_append(&assembly->text, piece->at, piece->length);
  } else {
    append_compressed(&assembly->compressed, piece, FAST_LEVEL);
    assembly->plain_bytes += piece->length;
  }
}

Buffer take_retained_text(Assembly *assembly) {
  expand_retained_text(assembly);
  Buffer text = assembly->text;
  text.at[text.length] = 0;
  assembly->text = (Buffer){0};
  return text;
}

void add_chunk_record(Assembly *assembly, uint32_t number, const Result *result, const Record *record) {
  Record *sum = &assembly->sum;
  sum->ops_before += record->ops_before;
  sum->ops_after += record->ops_after;
  sum->rounds = MAXIMUM(sum->rounds, record->rounds);
  Text header = text_in(&result->notes, record->header), remarks = text_in(&result->notes, record->remarks);
  if (!number) sum->first_line = record->first_line;
  if (header.length) buffer_append(&assembly->header, header.at, header.length);
  if (!remarks.length) return;
  uint32_t old_capacity = assembly->remark_capacity;
  RESERVE(assembly->remarks, assembly->remark_capacity, (size_t)number + 1);
  clear_bytes(assembly->remarks + old_capacity, (assembly->remark_capacity - old_capacity) * sizeof(Buffer));
  buffer_append(&assembly->remarks[number], remarks.at, remarks.length);
}

Record *sum_up_records(const Assembly *assembly, Result *result) {
  Record *record = memcpy(add_record(result, RECORD_MODULE), &assembly->sum, sizeof *record);
  record->header = add_note(result, assembly->header.at, assembly->header.length);
  size_t start = result->notes.length;
  for (uint32_t i = 0; i < assembly->remark_capacity; i++)
    buffer_append(&result->notes, assembly->remarks[i].at, assembly->remarks[i].length);
  record->remarks = extent_from(&result->notes, start);
  return record;
}

void abandon_assembly(Assembly *assembly) {
  if (!assembly) return;
  fail_assembly(assembly);
  if (let_go_of_assembly(assembly)) destroy_assembly(assembly);
}
