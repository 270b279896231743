// What a context keeps on a GPU: its terms, and the packed units of one batch.
#pragma once

#include "host/engine/gpu/terms.h"

enum { MAX_STORE_CHUNKS = 32 };

// Packed units never move, so a store grows by a further chunk.
typedef struct {
  DeviceBuffer chunks[MAX_STORE_CHUNKS];
  uint32_t chunk_count;
  UnitStore last;
} DeviceStore;

// The words of units, and a table of PackedUnit that points to them.
typedef struct {
  DeviceStore store;
  DeviceBuffer table;
} DeviceUnits;

typedef enum {
  SENT_RULES,
  SENT_PASSES,
  SENT_ANCHORS,
  SENT_TASKS,
  SENT_WORKSPACE_STARTS,
  SENT_KINDS
} SentKind;

typedef struct DeviceSession {
  Link link;
  DeviceTerms terms;
  DeviceUnits inputs, results;
  DeviceBuffer launch, workspaces, reports, outcomes, rule_counts, comparison;
  Mirror sent[SENT_KINDS];
  Arena scratch; // On the host, for one call.
  Buffer staging;
} DeviceSession;

// The context's session on this GPU, with its scratch cleared.
DeviceSession *enter_session(Context *context, const Gpu *gpu, BatchTotals *totals);

// Terms that only the device has are lost with it.
void end_session(Context *context);

void fetch_session_terms(Context *context);

void empty_store(Link *link, DeviceStore *store);

// Makes `store->last` have room for that many words.
void make_room_in_store(Link *link, DeviceStore *store, size_t words);

// Adds the unit to the store of the inputs, and gives its place there.
PackedUnit send_unit(DeviceSession *session, const PackedUnit *unit);

// Is given the index of a unit, and a copy of the unit that lasts until it returns.
typedef void UnitReceiver(void *argument, uint32_t index, const PackedUnit *copy);

// Downloads the units that `indices` names in a table of `count`, in any order. The receiver may use the
// link.
void fetch_units(DeviceSession *session, const DeviceUnits *units, uint32_t count, Span indices,
                 UnitReceiver *receive, void *argument);
