// Modules that stay in memory from call to call.
#include "host/engine/entry.h"
#include "host/engine/identity.h"
#include "host/engine/passes.h"
#include "host/files/source.h"
#include "host/support/diagnostic.h"

typedef struct {
  Module module;
  uint32_t *unit_lines, *unit_columns; // Where each unit was in the text, which is not kept.
} Resident;

struct WavefoldBatch {
  WavefoldOptions options;
  BatchOptions run;
  BatchTotals totals;
  Context *context;
  Module **modules; // Each is the start of a Resident.
  uint32_t count, capacity;
  Resident *incoming;
  WavefoldPipeline measuring;
  bool is_measured;
  Buffer text, key;
  Arena scratch;
};

// The arguments of a call.
typedef struct {
  WavefoldBatch *batch;
  const WavefoldOptions *options;
  const char *text;
  size_t number;
  const WavefoldPipeline *pipeline;
  WavefoldFeatures *features;
  size_t *firsts;
  uint32_t failed_line, failed_column;
} Call;

static void create_batch(void *argument) {
  Call *call = argument;
  WavefoldBatch *batch = call->batch = allocate_zeroed(1, sizeof *batch);
  if (call->options) batch->options = *call->options;
  batch->run = batch_options(&batch->options);
  batch->run.totals = &batch->totals;
  batch->context = require_context(batch->options.dialects);
}

WavefoldBatch *wavefold_batch_create(const WavefoldOptions *options, WavefoldError *error) {
  Call call = {.options = options};
  if (guard(create_batch, &call, NULL, error)) return call.batch;
  wavefold_batch_destroy(call.batch);
  return NULL;
}

static void free_resident(Module *module) {
  if (module) free_module(module);
  free(module);
}

void wavefold_batch_destroy(WavefoldBatch *batch) {
  if (!batch) return;
  for (uint32_t i = 0; i < batch->count; i++) free_resident(batch->modules[i]);
  free_resident((Module *)batch->incoming);
  free(batch->modules);
  destroy_context(batch->context);
  free_pipeline(&batch->measuring);
  buffer_free(&batch->text);
  buffer_free(&batch->key);
  arena_free(&batch->scratch);
  free(batch);
}

size_t wavefold_batch_size(const WavefoldBatch *batch) { return batch->count; }

// Copies all that the module still needs of its text.
static void detach_from_text(Resident *resident, const Buffer *text) {
  Module *module = &resident->module;
  char *resources = NEW_ARRAY(&module->storage, char, module->resources.length);
  copy_bytes(resources, module->resources.at, module->resources.length);
  module->resources.at = resources;
  resident->unit_lines = NEW_ARRAY(&module->storage, uint32_t, module->unit_count);
  resident->unit_columns = NEW_ARRAY(&module->storage, uint32_t, module->unit_count);
  uint32_t at = 0, line = 1, line_start = 0;
  for (uint32_t i = 0; i < module->unit_count; i++) {
    uint32_t position = MAXIMUM(module->units[i].position, at);
    uint64_t breaks = count_lines(text->at + at, text->at + position);
    if (breaks) line_start = position + 1 - column_at(text, text->at + position);
    resident->unit_lines[i] = line += (uint32_t)breaks;
    resident->unit_columns[i] = position - line_start + 1;
    at = position;
  }
}

static void read_into_batch(void *argument) {
  const Call *call = argument;
  WavefoldBatch *batch = call->batch;
  batch->text.length = 0;
  buffer_append(&batch->text, call->text, call->number);
  normalize_text(&batch->text);
  RESERVE(batch->modules, batch->capacity, (size_t)batch->count + 1);
  if (!batch->incoming) batch->incoming = allocate_zeroed(1, sizeof *batch->incoming);
  ReadOptions options = read_options(&batch->options);
  read_module(batch->context, text_span(batch->text.at, batch->text.length), &options,
              &batch->incoming->module);
  detach_from_text(batch->incoming, &batch->text);
  batch->modules[batch->count++] = &batch->incoming->module;
  batch->incoming = NULL;
  batch->is_measured = false;
}

bool wavefold_batch_read(WavefoldBatch *batch, const char *text, size_t length, WavefoldError *error) {
  return guard(read_into_batch, &(Call){batch, .text = text, .number = length}, &batch->text, error);
}

static void run_pipeline_on_batch(void *argument) {
  Call *call = argument;
  WavefoldBatch *batch = call->batch;
  batch->is_measured = false;
  if (!call->pipeline || !call->pipeline->pipeline.pass_count) return;
  for (uint32_t i = 0; i < batch->count; i++)
    assign_anchors(batch->context, call->pipeline, batch->modules[i]);
  batch->run.pipeline = &call->pipeline->pipeline;
  rewrite_modules(batch->context, batch->modules, batch->count, &batch->run);
  for (uint32_t i = 0; i < batch->count; i++) {
    uint32_t unit = find_failed_unit(batch->context, batch->modules[i], &batch->key);
    if (unit == NO_UNIT) continue;
    call->failed_line = ((const Resident *)batch->modules[i])->unit_lines[unit];
    call->failed_column = ((const Resident *)batch->modules[i])->unit_columns[unit];
    fail(FAILURE_FAULT, NULL, "module %u: %s", i, batch->key.at);
  }
}

bool wavefold_batch_run(WavefoldBatch *batch, const WavefoldPipeline *pipeline, WavefoldError *error) {
  Call call = {batch, .pipeline = pipeline};
  bool done = guard(run_pipeline_on_batch, &call, NULL, error);
  if (error) {
    error->line = call.failed_line;
    error->column = call.failed_column;
  }
  return done;
}

static void print_from_batch(void *argument) {
  const Call *call = argument;
  WavefoldBatch *batch = call->batch;
  if (call->number >= batch->count)
    fail(FAILURE_INPUT, NULL, "there is no module %zu in a batch of %u", call->number, batch->count);
  PrintOptions options = print_options(&batch->options);
  batch->text.length = 0;
  print_module(batch->context, batch->modules[call->number], &options, &batch->text);
  *buffer_reserve(&batch->text, 1) = 0;
}

const char *wavefold_batch_print(WavefoldBatch *batch, size_t module, size_t *length, WavefoldError *error) {
  if (!guard(print_from_batch, &(Call){batch, .number = module}, NULL, error)) return NULL;
  if (length) *length = batch->text.length;
  return batch->text.at;
}

static Features features_in_batch(WavefoldBatch *batch, uint32_t module) {
  if (!batch->is_measured) {
    if (!batch->measuring.pipeline.pass_count) add_pass(&batch->measuring, PASS_MEASURE);
    run_pipeline_on_batch(&(Call){batch, .pipeline = &batch->measuring});
    batch->is_measured = true;
  }
  return module_features(batch->context, batch->modules[module], batch->options.ignore_names);
}

static void fingerprint_batch(void *argument) {
  const Call *call = argument;
  for (uint32_t i = 0; i < call->batch->count; i++) {
    Features features = features_in_batch(call->batch, i);
    call->features[i] = public_features(&features);
  }
}

bool wavefold_batch_fingerprint(WavefoldBatch *batch, WavefoldFeatures *features, WavefoldError *error) {
  return guard(fingerprint_batch, &(Call){batch, .features = features}, NULL, error);
}

static bool are_equal(WavefoldBatch *batch, uint32_t a, uint32_t b) {
  Buffer *key = &batch->key;
  key->length = 0;
  append_module_key(batch->context, batch->modules[a], batch->options.ignore_names, key);
  size_t size = key->length;
  append_module_key(batch->context, batch->modules[b], batch->options.ignore_names, key);
  return key->length == 2 * size && !memcmp(key->at, key->at + size, size);
}

static void dedup_batch(void *argument) {
  const Call *call = argument;
  WavefoldBatch *batch = call->batch;
  if (!batch->count) return;
  arena_clear(&batch->scratch);
  Digest *fingerprints = NEW_ARRAY(&batch->scratch, Digest, batch->count);
  uint32_t *firsts = NEW_ARRAY(&batch->scratch, uint32_t, batch->count);
  uint32_t *next_class = NEW_ZEROED(&batch->scratch, uint32_t, batch->count); // Of the same fingerprint.
  for (uint32_t i = 0; i < batch->count; i++) fingerprints[i] = features_in_batch(batch, i).fingerprint;
  find_first_equals(fingerprints, batch->count, firsts, &batch->run);
  for (uint32_t i = 0; i < batch->count; i++) {
    uint32_t first = firsts[i];
    while (first != i && !are_equal(batch, first, i)) {
      if (!next_class[first]) next_class[first] = i;
      first = next_class[first];
    }
    call->firsts[i] = first;
  }
}

bool wavefold_batch_dedup(WavefoldBatch *batch, size_t *firsts, WavefoldError *error) {
  return guard(dedup_batch, &(Call){batch, .firsts = firsts}, NULL, error);
}
