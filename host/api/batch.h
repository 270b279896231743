// Modules that stay in memory from call to call.
#pragma once

#include "host/api/helpers.h"
#include "host/engine/classes.h"
#include "host/engine/resident.h"
#include "host/engine/warnings.h"

typedef struct {
  Module module;
  uint32_t *unit_lines, *unit_columns; // Where each unit was in the text, which is not kept.
  Warnings warnings;                   // Until the batch takes them over.
} Resident;

struct WavefoldBatch {
  WavefoldOptions options;
  BatchTotals totals;
  ResidentModules kept; // Each module is the start of a Resident.
  Resident **incoming;  // Of the call that is reading.
  Buffer incoming_text;
  pthread_mutex_t pool_lock;
  WavefoldText *printed; // Each has memory of its own.
  size_t printed_count;
  WavefoldPipeline measuring;
  bool is_measured;
  Warnings warnings;
  Buffer text, key;
  Arena scratch;
  Classes classes;
};

// The arguments of a call.
typedef struct {
  WavefoldBatch *batch;
  const WavefoldOptions *options;
  const WavefoldText *texts;
  size_t number;
  const WavefoldPipeline *pipeline;
  WavefoldFeatures *features;
  size_t *firsts;
  uint32_t failed_line, failed_column;
} Call;

void free_resident(Module *module);
void free_printed(WavefoldBatch *batch);

static inline SharedWork work_for_helpers(Call *call, void (*task)(void *, Helper *, size_t), size_t count) {
  const WavefoldBatch *batch = call->batch;
  return (SharedWork){
      task, call, count, 0, batch->kept.options.threads, batch->kept.context, batch->options.dialects};
}
