// All that one thread keeps from module to module: the pool, and what it has learnt about the terms in it.
// A context only grows, so a long job replaces it now and then. Modules belong to the context that read them.
#pragma once

#include "host/support/failure.h"
#include "host/support/memory.h"
#include "host/text/rows.h"
#include "ir/graph/packed.h"

// What the host has worked out about a type or attribute.
typedef struct {

  uint32_t alias_epoch, alias; // The printer's, for the module that it is printing.
  bool name_in_use;            // Of a string, while a value in scope has it as its name.
  // Of a string that may name an op, once the reader has needed them.
  bool is_described : 1, is_known : 1, is_judged : 1;
  uint16_t opcode; // Of its first row.
  Traits traits;   // If it is kept as text.
  Term default_dialect;
  Term complaint; // Once it is judged: a message if its dialect lacks it.
} TermMemo;

// Where one thread unpacks units.
typedef struct {
  Unit unit;
  uint32_t *words;
  size_t capacity;
} Workspace;

typedef struct PoolOwner {
  void *retired[32]; // Earlier copies of the words, which callers may still be reading.
  uint32_t retired_count;
} PoolOwner;

typedef struct Context {
  Pool pool;
  PoolOwner pool_owner;
  Arena permanent;
  TermMemo *memos;
  uint32_t memo_count, memo_capacity;
  const RowTable *rows; // A context caches forms, so this may be set only before the first row is looked up.
  const struct Signature **signatures;
  uint32_t signature_capacity;
  bool has_unknown_ops; // Among all that it has read.
  bool has_kept_names;  // Among those: see SPELL_NAME.
  bool has_unclear_ops; // Among those: ops that may run together with a neighbour when they are read again.
  struct Reader *reader;
  struct Printer *printer;
  Workspace workspace;
  Arena batch_scratch;
  struct DeviceSession *session; // What the context keeps on a GPU.
} Context;

// For a context that gets ops from another without reading them.
static inline void learn_of_ops(Context *context, const Context *other) {
  context->has_unknown_ops |= other->has_unknown_ops;
  context->has_kept_names |= other->has_kept_names;
  context->has_unclear_ops |= other->has_unclear_ops;
}

// Create and free the pool, with the terms that every context has.
void start_terms(Context *context);
void free_terms(Context *context);

// Makes room for this many more words and terms.
void reserve_pool(Pool *pool, size_t words, size_t terms);

// Frees the earlier copies of the pool. No pointer into the pool may be live.
void settle_pool(Pool *pool);

// The pointer is good until the next call.
TermMemo *create_memo(Context *context, Term term);
static inline TermMemo *memo_of(Context *context, Term term) {
  uint32_t index = term_header(&context->pool, term)->memo;
  return LIKELY(index) ? &context->memos[index] : create_memo(context, term);
}

// That of the first row of the op, or OP_UNKNOWN if it has no full row.
Opcode find_opcode(const Context *context, Text name);

// The unit stays valid until the workspace is used again.
Unit *unpack_into(Workspace *workspace, Pool *pool, const PackedUnit *packed, uint32_t growth);

// The same without use lists, which a run makes when it needs them.
Unit *unpack_for_run(Workspace *workspace, Pool *pool, const PackedUnit *packed, uint32_t growth);
void free_workspace(Workspace *workspace);
