// The life of a batch, its pipelines, and its fingerprints and duplicates.
#include "host/api/batch.h"

#include <stdio.h>

#include "host/engine/entry.h"
#include "host/engine/equal_digests.h"
#include "host/engine/identity.h"

static void create_batch(void *argument) {
  Call *call = argument;
  WavefoldBatch *batch = call->batch = allocate_zeroed(1, sizeof *batch);
  pthread_mutex_init(&batch->pool_lock, NULL);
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

void free_resident(Module *module) {
  if (!module) return;
  free_warnings(&((Resident *)module)->warnings);
  free_module(module);
  free(module);
}

void free_printed(WavefoldBatch *batch) {
  while (batch->printed_count) free((void *)batch->printed[--batch->printed_count].text);
  free(batch->printed);
  batch->printed = NULL;
}

void wavefold_batch_destroy(WavefoldBatch *batch) {
  if (!batch) return;
  for (uint32_t i = 0; i < batch->kept.count; i++) free_resident(batch->kept.modules[i]);
  free_printed(batch);
  free_classes(&batch->classes);
  pthread_mutex_destroy(&batch->pool_lock);
  free_resident_modules(&batch->kept);
  destroy_context(batch->kept.context);
  free_pipeline(&batch->measuring);
  free_warnings(&batch->warnings);
  buffer_free(&batch->text);
  buffer_free(&batch->key);
  arena_free(&batch->scratch);
  free(batch);
}

size_t wavefold_batch_size(const WavefoldBatch *batch) { return batch->kept.count; }

bool wavefold_batch_warning(const WavefoldBatch *batch, size_t index, WavefoldError *warning) {
  if (index >= batch->warnings.count) return false;
  const Warning *found = &batch->warnings.at[index];
  *warning = (WavefoldError){WAVEFOLD_OK, (uint32_t)found->line, found->column};
  snprintf(warning->message, sizeof warning->message, "%s", found->words.at);
  return true;
}

// Running.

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

// Fingerprints and duplicates.

static Features features_in_batch(WavefoldBatch *batch, uint32_t module) {
  if (!batch->is_measured) {
    if (!batch->measuring.pipeline.pass_count) add_pass(&batch->measuring, PASS_MEASURE);
    run_pipeline_on_batch(&(Call){batch, .pipeline = &batch->measuring});
    fetch_resident_features(&batch->kept);
    if (compares_units(&batch->options)) fetch_resident_modules(&batch->kept, NULL);
    batch->is_measured = true;
  }
  return module_features(batch->kept.context, batch->kept.modules[module], &batch->options);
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

// Equal fingerprints are confirmed. The host does that for the modules that are not plain copies on the
// device.
static const bool *fetch_modules_to_compare(WavefoldBatch *batch, const uint32_t *firsts) {
  bool *is_copy = NEW_ZEROED(&batch->scratch, bool, batch->kept.count);
  bool *is_wanted = NEW_ZEROED(&batch->scratch, bool, batch->kept.count);
  find_exact_copies(&batch->kept, firsts, is_copy);
  for (uint32_t i = 0; i < batch->kept.count; i++)
    if (firsts[i] != i && !is_copy[i]) is_wanted[i] = is_wanted[firsts[i]] = true;
  fetch_resident_modules(&batch->kept, is_wanted);
  return is_wanted;
}

static void dedup_batch(void *argument) {
  const Call *call = argument;
  WavefoldBatch *batch = call->batch;
  uint32_t count = batch->kept.count;
  if (!count) return;
  arena_clear(&batch->scratch);
  Digest *fingerprints = NEW_ARRAY(&batch->scratch, Digest, count);
  uint32_t *firsts = NEW_ARRAY(&batch->scratch, uint32_t, count);
  for (uint32_t i = 0; i < count; i++) fingerprints[i] = features_in_batch(batch, i).fingerprint;
  find_first_equals(fingerprints, count, firsts, &batch->kept.options);
  const bool *is_compared = fetch_modules_to_compare(batch, firsts);
  free_classes(&batch->classes);
  batch->classes = (Classes){.never_spills = true};
  for (uint32_t i = 0; i < count; i++) {
    Representative first = {.module = is_compared[i] ? i : firsts[i]};
    if (is_compared[i]) {
      batch->key.length = 0;
      append_module_key(batch->kept.context, batch->kept.modules[i], &batch->options, &batch->key);
      join_class(&batch->classes, fingerprints[i], batch->key.at, batch->key.length, &first);
    }
    call->firsts[i] = first.module;
  }
}

bool wavefold_batch_dedup(WavefoldBatch *batch, size_t *firsts, WavefoldError *error) {
  return guard(dedup_batch, &(Call){batch, .firsts = firsts}, NULL, error);
}

void wavefold_batch_device_use(const WavefoldBatch *batch, WavefoldDeviceUse *use) {
  *use = public_device_use(&batch->totals);
}
