// A large module whose chunks are on their way through several workers. Each chunk's slice holds it, and so
// does the stream until it has cut the last. Whoever lets go last joins the chunks, or has the module done
// again as a whole if any has failed, which also finds the right message.
#pragma once

#include "host/engine/chunks.h"
#include "host/job/job.h"

typedef struct Assembly {
  uint32_t holders;
  bool has_failed;

  // The stream writes these.
  bool is_complete;  // Its last chunk has been cut.
  Result frame;      // That of the last chunk, without the buffers.
  bool retains_text; // Otherwise the module is all of a file that can be read again.
  Buffer text;       // Or, while that is unlikely to be needed:
  Buffer compressed;
  size_t plain_bytes; // Of that.
  uint64_t lines_before;

  // Under the lock.
  pthread_mutex_t lock;
  JoinedModule joined;
  Census census;
  Record sum;    // The counts of all chunks, and what the first says of the module's start.
  Buffer header; // See Record.
  bool follows_marker;
  Buffer *remarks; // Of each chunk.
  uint32_t remark_capacity;
} Assembly;

// It has one holder.
Assembly *create_assembly(void);
Assembly *hold_assembly(Assembly *assembly);

// Gives whether this was the last holder, who must destroy it.
bool let_go_of_assembly(Assembly *assembly);
void destroy_assembly(Assembly *assembly);

// For the stream. Once one piece is needed, so are all the later ones.
void retain_text(Assembly *assembly, const Buffer *piece, bool is_needed);

// Gives all that was retained, which the caller frees.
Buffer take_retained_text(Assembly *assembly);

// With the lock held.
void add_chunk_record(Assembly *assembly, uint32_t number, const Result *result, const Record *record);

// Adds the record of the whole module to the result.
Record *sum_up_records(const Assembly *assembly, Result *result);

// Lets go of it as of one that has failed. It may be NULL.
void abandon_assembly(Assembly *assembly);

static inline void fail_assembly(Assembly *assembly) {
  __atomic_store_n(&assembly->has_failed, true, __ATOMIC_RELAXED);
}
static inline bool assembly_has_failed(const Assembly *assembly) {
  return __atomic_load_n(&assembly->has_failed, __ATOMIC_RELAXED);
}
