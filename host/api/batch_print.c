// Prints the modules of a batch.
#include "host/api/batch.h"
#include "host/api/large_modules.h"
#include "host/engine/entry.h"

static bool print_large_module(WavefoldBatch *batch, size_t number, uint64_t all_ops, Buffer *out) {
  const Module *module = batch->kept.modules[number];
  SharedWork threads = work_for_helpers(&(Call){batch}, NULL, 0);
  out->length = 0;
  return is_worth_sharing(&threads, module->ops_read * BYTES_PER_OP, all_ops * BYTES_PER_OP) &&
         print_in_chunks(&threads, &batch->options, module, out);
}

static void print_from_batch(void *argument) {
  const Call *call = argument;
  WavefoldBatch *batch = call->batch;
  if (call->number >= batch->kept.count)
    fail(FAILURE_INPUT, NULL, "there is no module %zu in a batch of %u", call->number, batch->kept.count);
  fetch_resident_modules(&batch->kept, NULL);
  PrintOptions options = print_options(&batch->options);
  if (!print_large_module(batch, call->number, 0, &batch->text))
    add_print_warning(
        &batch->warnings, batch->kept.context,
        print_module(batch->kept.context, batch->kept.modules[call->number], &options, &batch->text),
        batch->kept.count);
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
  if (batch->printed[number].text) return;
  if (!helper->is_alone) {
    import_for_helper(helper, batch->kept.context, module);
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

// Gives the ops that are left.
static uint64_t print_large_modules(WavefoldBatch *batch) {
  uint64_t total = 0, done = 0;
  for (uint32_t i = 0; i < batch->kept.count; i++) total += batch->kept.modules[i]->ops_read;
  for (uint32_t i = 0; i < batch->kept.count; i++) {
    Buffer text = {0};
    if (!print_large_module(batch, i, total, &text)) continue;
    text.at[text.length] = 0;
    batch->printed[i] = (WavefoldText){text.at, text.length};
    done += batch->kept.modules[i]->ops_read;
  }
  return total - done;
}

const WavefoldText *wavefold_batch_print_all(WavefoldBatch *batch, WavefoldError *error) {
  if (!guard(prepare_to_print, batch, NULL, error)) return NULL;
  Call call = {batch};
  SharedWork work = work_for_helpers(&call, print_text_of, batch->kept.count);
  work.ops = print_large_modules(batch) / 4; // Printing is quicker.
  if (share_among_helpers(&work, error) != work.count) return NULL;
  return guard(gather_print_warnings, batch, NULL, error) ? batch->printed : NULL;
}
