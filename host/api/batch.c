// Modules that stay in memory from call to call.
#include "host/engine/entry.h"
#include "host/engine/identity.h"
#include "host/engine/resident.h"
#include "host/files/source.h"
#include "host/support/diagnostic.h"

typedef struct {
  Module module;
  uint32_t *unit_lines, *unit_columns; // Where each unit was in the text, which is not kept.
} Resident;

struct WavefoldBatch {
  WavefoldOptions options;
  BatchTotals totals;
  ResidentModules kept; // Each module is the start of a Resident.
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
  batch->kept.options = batch_options(&batch->options);
  batch->kept.options.totals = &batch->totals;
  batch->kept.context = require_context(batch->options.dialects);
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
  for (uint32_t i = 0; i < batch->kept.count; i++) free_resident(batch->kept.modules[i]);
  free_resident((Module *)batch->incoming);
  free_resident_modules(&batch->kept);
  destroy_context(batch->kept.context);
  free_pipeline(&batch->measuring);
  buffer_free(&batch->text);
  buffer_free(&batch->key);
  arena_free(&batch->scratch);
  free(batch);
}

size_t wavefold_batch_size(const WavefoldBatch *batch) { return batch->kept.count; }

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
  prepare_to_read(&batch->kept);
  if (!batch->incoming) batch->incoming = allocate_zeroed(1, sizeof *batch->incoming);
  ReadOptions options = read_options(&batch->options);
  read_module(batch->kept.context, text_span(batch->text.at, batch->text.length), &options,
              &batch->incoming->module);
  detach_from_text(batch->incoming, &batch->text);
  add_resident_module(&batch->kept, &batch->incoming->module);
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
  rewrite_resident_modules(&batch->kept, call->pipeline);
  for (uint32_t i = 0; i < batch->kept.count; i++) {
    uint32_t unit = find_failed_unit(batch->kept.context, batch->kept.modules[i], &batch->key);
    if (unit == NO_UNIT) continue;
    call->failed_line = ((const Resident *)batch->kept.modules[i])->unit_lines[unit];
    call->failed_column = ((const Resident *)batch->kept.modules[i])->unit_columns[unit];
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
  if (call->number >= batch->kept.count)
    fail(FAILURE_INPUT, NULL, "there is no module %zu in a batch of %u", call->number, batch->kept.count);
  fetch_resident_modules(&batch->kept, NULL);
  PrintOptions options = print_options(&batch->options);
  batch->text.length = 0;
  print_module(batch->kept.context, batch->kept.modules[call->number], &options, &batch->text);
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
    fetch_resident_features(&batch->kept);
    // Only the units tell whether something refers to a name.
    if (batch->options.ignore_names) fetch_resident_modules(&batch->kept, NULL);
    batch->is_measured = true;
  }
  return module_features(batch->kept.context, batch->kept.modules[module], batch->options.ignore_names);
}

static void fingerprint_batch(void *argument) {
  const Call *call = argument;
  for (uint32_t i = 0; i < call->batch->kept.count; i++) {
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
  append_module_key(batch->kept.context, batch->kept.modules[a], batch->options.ignore_names, key);
  size_t size = key->length;
  append_module_key(batch->kept.context, batch->kept.modules[b], batch->options.ignore_names, key);
  return key->length == 2 * size && !memcmp(key->at, key->at + size, size);
}

// Equal fingerprints are confirmed. The host does that for the modules that are not plain copies on the
// device.
static const bool *find_copies_and_fetch_the_rest(WavefoldBatch *batch, const uint32_t *firsts) {
  bool *is_copy = NEW_ZEROED(&batch->scratch, bool, batch->kept.count);
  bool *is_wanted = NEW_ZEROED(&batch->scratch, bool, batch->kept.count);
  find_exact_copies(&batch->kept, firsts, is_copy);
  for (uint32_t i = 0; i < batch->kept.count; i++)
    if (firsts[i] != i && !is_copy[i]) is_wanted[i] = is_wanted[firsts[i]] = true;
  fetch_resident_modules(&batch->kept, is_wanted);
  return is_copy;
}

static void dedup_batch(void *argument) {
  const Call *call = argument;
  WavefoldBatch *batch = call->batch;
  if (!batch->kept.count) return;
  arena_clear(&batch->scratch);
  Digest *fingerprints = NEW_ARRAY(&batch->scratch, Digest, batch->kept.count);
  uint32_t *firsts = NEW_ARRAY(&batch->scratch, uint32_t, batch->kept.count);
  uint32_t *next_class = NEW_ZEROED(&batch->scratch, uint32_t, batch->kept.count); // Of the same fingerprint.
  for (uint32_t i = 0; i < batch->kept.count; i++) fingerprints[i] = features_in_batch(batch, i).fingerprint;
  find_first_equals(fingerprints, batch->kept.count, firsts, &batch->kept.options);
  const bool *is_copy = find_copies_and_fetch_the_rest(batch, firsts);
  for (uint32_t i = 0; i < batch->kept.count; i++) {
    uint32_t first = firsts[i];
    while (first != i && !is_copy[i] && !are_equal(batch, first, i)) {
      if (!next_class[first]) next_class[first] = i;
      first = next_class[first];
    }
    call->firsts[i] = first;
  }
}

bool wavefold_batch_dedup(WavefoldBatch *batch, size_t *firsts, WavefoldError *error) {
  return guard(dedup_batch, &(Call){batch, .firsts = firsts}, NULL, error);
}

void wavefold_batch_device_use(const WavefoldBatch *batch, WavefoldDeviceUse *use) {
  *use = public_device_use(&batch->totals);
}
