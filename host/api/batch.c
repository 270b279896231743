// Modules that stay in memory from call to call.
#include <stdio.h>

#include "host/api/helpers.h"
#include "host/engine/classes.h"
#include "host/engine/entry.h"
#include "host/engine/identity.h"
#include "host/engine/resident.h"
#include "host/engine/warnings.h"
#include "host/files/source.h"
#include "host/support/diagnostic.h"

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

static void free_resident(Module *module) {
  if (!module) return;
  free_warnings(&((Resident *)module)->warnings);
  free_module(module);
  free(module);
}

static void free_printed(WavefoldBatch *batch) {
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

static SharedWork work_for_helpers(Call *call, void (*task)(void *, Helper *, size_t), size_t count) {
  const WavefoldBatch *batch = call->batch;
  return (SharedWork){
      task, call, count, 0, batch->kept.options.threads, batch->kept.context, batch->options.dialects};
}

// Reading.

static void note_places(Resident *resident, const Buffer *text) {
  Module *module = &resident->module;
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

static void read_text(void *argument, Helper *helper, size_t number) {
  const Call *call = argument;
  WavefoldBatch *batch = call->batch;
  Buffer *text = &helper->text;
  text->length = 0;
  buffer_append(text, call->texts[number].text, call->texts[number].length);
  normalize_text(text);
  Resident *resident = batch->incoming[number] = allocate_zeroed(1, sizeof *resident);
  ReadOptions options = read_options(&batch->options);
  Module *module = helper->is_alone ? &resident->module : &helper->module;
  read_module(helper->context, text_span(text->at, text->length), &options, module);
  add_warnings(&resident->warnings, helper->context, module,
               (ModulePlace){text, text->at, 1, batch->kept.count + (uint32_t)number});
  if (!helper->is_alone) {
    helper->import.from = helper->context;
    helper->import.to = batch->kept.context;
    import_module(&helper->import, &helper->module, &resident->module, &batch->pool_lock);
  }
  note_places(resident, text);
}

static void prepare_for_texts(void *argument) {
  const Call *call = argument;
  prepare_to_read(&call->batch->kept);
  call->batch->incoming = allocate_zeroed(call->number, sizeof(Resident *));
}

static void admit_modules(void *argument) {
  const Call *call = argument;
  WavefoldBatch *batch = call->batch;
  batch->is_measured = false;
  for (size_t i = 0; i < call->number; i++) move_warnings(&batch->warnings, &batch->incoming[i]->warnings);
  for (size_t i = 0; i < call->number; batch->incoming[i++] = NULL)
    add_resident_module(&batch->kept, &batch->incoming[i]->module);
}

bool wavefold_batch_read_all(WavefoldBatch *batch, const WavefoldText *texts, size_t count, size_t *failed,
                             WavefoldError *error) {
  enum { BYTES_PER_OP = 60 };
  Call call = {batch, .texts = texts, .number = count};
  SharedWork work = work_for_helpers(&call, read_text, count);
  for (size_t i = 0; i < count; i++) work.ops += texts[i].length / BYTES_PER_OP;
  if (failed) *failed = count;
  if (!guard(prepare_for_texts, &call, NULL, error)) return false;
  size_t read = share_among_helpers(&work, error);
  if (failed) *failed = read;
  bool is_done = read == count && guard(admit_modules, &call, NULL, error);
  for (size_t i = 0; i < count; i++) free_resident((Module *)batch->incoming[i]);
  free(batch->incoming);
  return is_done;
}

bool wavefold_batch_read(WavefoldBatch *batch, const char *text, size_t length, WavefoldError *error) {
  return wavefold_batch_read_all(batch, &(WavefoldText){text, length}, 1, NULL, error);
}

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

// Printing.

static void print_from_batch(void *argument) {
  const Call *call = argument;
  WavefoldBatch *batch = call->batch;
  if (call->number >= batch->kept.count)
    fail(FAILURE_INPUT, NULL, "there is no module %zu in a batch of %u", call->number, batch->kept.count);
  fetch_resident_modules(&batch->kept, NULL);
  PrintOptions options = print_options(&batch->options);
  batch->text.length = 0;
  Term warning = print_module(batch->kept.context, batch->kept.modules[call->number], &options, &batch->text);
  add_print_warning(&batch->warnings, batch->kept.context, warning, batch->kept.count);
  *buffer_reserve(&batch->text, 1) = 0;
}

const char *wavefold_batch_print(WavefoldBatch *batch, size_t module, size_t *length, WavefoldError *error) {
  if (!guard(print_from_batch, &(Call){batch, .number = module}, NULL, error)) return NULL;
  if (length) *length = batch->text.length;
  return batch->text.at;
}

static void print_text_of(void *argument, Helper *helper, size_t number) {
  WavefoldBatch *batch = ((const Call *)argument)->batch;
  const Module *module = batch->kept.modules[number];
  if (!helper->is_alone) {
    helper->import.from = batch->kept.context;
    helper->import.to = helper->context;
    clear_module(&helper->module);
    import_module(&helper->import, module, &helper->module, NULL);
    module = &helper->module;
  }
  PrintOptions options = print_options(&batch->options);
  Buffer *text = &helper->text;
  text->length = 0;
  add_print_warning(&((Resident *)batch->kept.modules[number])->warnings, helper->context,
                    print_module(helper->context, module, &options, text), batch->kept.count);
  text->at[text->length] = 0;
  batch->printed[number] =
      (WavefoldText){memcpy(allocate(text->length + 1), text->at, text->length + 1), text->length};
}

static void prepare_to_print(void *argument) {
  WavefoldBatch *batch = argument;
  fetch_resident_modules(&batch->kept, NULL);
  free_printed(batch);
  batch->printed = allocate_zeroed(batch->kept.count, sizeof *batch->printed);
  batch->printed_count = batch->kept.count;
}

static void gather_print_warnings(void *argument) {
  WavefoldBatch *batch = argument;
  for (uint32_t i = 0; i < batch->kept.count; i++)
    move_warnings(&batch->warnings, &((Resident *)batch->kept.modules[i])->warnings);
}

const WavefoldText *wavefold_batch_print_all(WavefoldBatch *batch, WavefoldError *error) {
  if (!guard(prepare_to_print, batch, NULL, error)) return NULL;
  Call call = {batch};
  SharedWork work = work_for_helpers(&call, print_text_of, batch->kept.count);
  for (uint32_t i = 0; i < batch->kept.count; i++)
    work.ops += batch->kept.modules[i]->ops_read / 4; // Printing is quicker.
  if (share_among_helpers(&work, error) != work.count) return NULL;
  return guard(gather_print_warnings, batch, NULL, error) ? batch->printed : NULL;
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
