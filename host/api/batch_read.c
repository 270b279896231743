// Reads texts into a batch.
#include "host/api/batch.h"
#include "host/api/large_modules.h"
#include "host/engine/entry.h"
#include "host/files/source.h"
#include "host/support/diagnostic.h"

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

static void copy_normalized(Buffer *to, WavefoldText text) {
  to->length = 0;
  buffer_append(to, text.text, text.length);
  normalize_text(to);
}

static void note_text(const Call *call, size_t number, const Context *context, const Module *module,
                      const Buffer *text) {
  Resident *resident = call->batch->incoming[number];
  add_warnings(&resident->warnings, context, module,
               (ModulePlace){text, text->at, 1, call->batch->kept.count + (uint32_t)number});
  note_places(resident, text);
}

// Leaves the text to read_text if it cannot.
static void read_large_text(void *argument) {
  const Call *call = argument;
  WavefoldBatch *batch = call->batch;
  WavefoldText given = call->texts[call->number];
  check_module_size(given.length);
  const Buffer *text = &(Buffer){(char *)given.text, given.length};
  if (memchr(given.text, '\r', given.length)) {
    copy_normalized(&batch->incoming_text, given);
    text = &batch->incoming_text;
  }
  Resident *resident = batch->incoming[call->number] = allocate_zeroed(1, sizeof *resident);
  SharedWork threads = work_for_helpers(argument, NULL, 0);
  if (!read_in_chunks(&threads, &batch->options, text_span(text->at, text->length), &resident->module))
    fail(FAILURE_INPUT, NULL, "it must be read as a whole");
  note_text(call, call->number, batch->kept.context, &resident->module, text);
}

// Gives the bytes that are left.
static uint64_t read_large_texts(const Call *call, const SharedWork *threads) {
  WavefoldBatch *batch = call->batch;
  uint64_t total = 0, done = 0;
  for (size_t i = 0; i < call->number; i++) total += call->texts[i].length;
  for (size_t i = 0; i < call->number; i++) {
    if (!is_worth_sharing(threads, call->texts[i].length, total)) continue;
    if (guard(read_large_text, &(Call){batch, .texts = call->texts, .number = i}, NULL, NULL)) {
      done += call->texts[i].length;
    } else {
      free_resident((Module *)batch->incoming[i]);
      batch->incoming[i] = NULL;
    }
  }
  buffer_free(&batch->incoming_text);
  return total - done;
}

static void read_text(void *argument, Helper *helper, size_t number) {
  const Call *call = argument;
  WavefoldBatch *batch = call->batch;
  Buffer *text = &helper->text;
  if (batch->incoming[number]) return;
  copy_normalized(text, call->texts[number]);
  Resident *resident = batch->incoming[number] = allocate_zeroed(1, sizeof *resident);
  ReadOptions options = read_options(&batch->options);
  Module *module = helper->is_alone ? &resident->module : &helper->module;
  read_module(helper->context, text_span(text->at, text->length), &options, module);
  if (!helper->is_alone)
    import_from_helper(helper, batch->kept.context, &resident->module, &batch->pool_lock);
  note_text(call, number, helper->context, module, text);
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
  Call call = {batch, .texts = texts, .number = count};
  SharedWork work = work_for_helpers(&call, read_text, count);
  if (failed) *failed = count;
  if (!guard(prepare_for_texts, &call, NULL, error)) return false;
  work.ops = read_large_texts(&call, &work) / BYTES_PER_OP;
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
