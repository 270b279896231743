#include "host/engine/batch.h"

#include "host/dialects/rules/compiler.h"
#include "host/engine/cpu.h"
#include "host/engine/devices.h"
#include "host/engine/gpu/sort.h"

static void run_device_work(void *work) { run_on_device(work); }

static void run_on_gpu(const DeviceWork *work) {
  BatchTotals *totals = work->options->totals;
  Failure failure;
  choose_fates(work);
  if (totals) __atomic_fetch_add(&totals->batches_on_gpu, 1, __ATOMIC_RELAXED);
  bool succeeded = attempt(run_device_work, (void *)work, &failure);
  if (totals) __atomic_fetch_sub(&totals->batches_on_gpu, 1, __ATOMIC_RELAXED);
  if (succeeded) return;
  end_session(work->context);
  accept_gpu_failure(work->options, &failure);
}

void run_batch(Context *context, const Batch *batch, const BatchOptions *options) {
  uint32_t candidates = batch->candidates ? batch->candidate_count : 1,
           count = batch->unit_count * candidates;
  uint64_t ops = 0;
  for (uint32_t i = 0; i < batch->unit_count; i++)
    ops += (uint64_t)batch->units[i].size.node_count * candidates;
  const Gpu *gpu = gpu_for_batch(options, count, ops);
  if (!gpu) {
    count_cpu_tasks(context, batch, options, count);
    run_on_cpu(context, batch, options, NULL, count);
    return;
  }
  Arena *lists = &context->batch_scratch, mark = *lists;
  DeviceWork work = {context,
                     gpu,
                     batch,
                     options,
                     count,
                     largest_unit_for_gpu(options, ops),
                     NEW_ARRAY(lists, uint8_t, count)};
  run_on_gpu(&work);
  finish_on_cpu(&work, lists);
  arena_rewind(lists, &mark);
}

// A batch of the units of modules, in the context's scratch.
typedef struct {
  Batch batch;
  ModuleUnit **sources;
  PackedUnit *units;
  uint32_t *anchors;
  Arena **storages;
} UnitBatch;

static UnitBatch begin_unit_batch(Context *context, size_t most) {
  Arena *scratch = &context->batch_scratch;
  arena_clear(scratch);
  UnitBatch made = {.sources = NEW_ARRAY(scratch, ModuleUnit *, most),
                    .units = NEW_ARRAY(scratch, PackedUnit, most),
                    .anchors = NEW_ARRAY(scratch, uint32_t, most),
                    .storages = NEW_ARRAY(scratch, Arena *, most)};
  made.batch = (Batch){.units = made.units,
                       .anchors = made.anchors,
                       .storages = made.storages,
                       .reports = NEW_ARRAY(scratch, UnitReport, most),
                       .results = NEW_ZEROED(scratch, PackedUnit, most)};
  return made;
}

static void add_to_unit_batch(UnitBatch *made, Module *module, ModuleUnit *unit) {
  uint32_t place = made->batch.unit_count++;
  made->sources[place] = unit;
  made->units[place] = unit->packed;
  made->anchors[place] = unit->anchors;
  made->storages[place] = &module->storage;
}

static void finish_unit_batch(Context *context, const UnitBatch *made, const BatchOptions *options) {
  const Batch *batch = &made->batch;
  run_batch(context, batch, options);
  for (uint32_t i = 0; i < batch->unit_count; i++) {
    made->sources[i]->report = batch->reports[i];
    if (batch->reports[i].status == UNIT_DONE) made->sources[i]->packed = batch->results[i];
  }
}

void rewrite_modules(Context *context, Module *const *modules, uint32_t count, const BatchOptions *options) {
  size_t most = 0;
  for (uint32_t i = 0; i < count; i++) most += modules[i]->unit_count;
  UnitBatch made = begin_unit_batch(context, most);
  for (uint32_t i = 0; i < count; i++)
    for (ModuleUnit *unit = modules[i]->units; unit < modules[i]->units + modules[i]->unit_count; unit++)
      if (unit->packed.words && !unit->is_rewritten) add_to_unit_batch(&made, modules[i], unit);
  finish_unit_batch(context, &made, options);
}

void rewrite_staged_units(Context *context, Module *module, Span indices, const BatchOptions *options) {
  UnitBatch made = begin_unit_batch(context, indices.count);
  made.batch.storage = &module->storage;
  for (uint32_t i = 0; i < indices.count; i++)
    add_to_unit_batch(&made, module, &module->units[indices.at[i]]);
  finish_unit_batch(context, &made, options);
  for (uint32_t i = 0; i < indices.count; i++) {
    ModuleUnit *unit = made.sources[i];
    unit->is_rewritten = true;
    if (unit->report.status == UNIT_DONE) continue;
    unit->packed = allocate_packed(&module->storage, unit->packed.size);
    copy_bytes(unit->packed.words, made.units[i].words, packed_words(unit->packed.size) * sizeof(uint32_t));
  }
}

bool describe_unit_failure(const Pool *pool, const UnitReport *report, Buffer *message) {
  if (report->status == UNIT_DONE) return false;
  uint32_t recent = MINIMUM(report->rewrites, RECENT_RULES), named = 0;
  if (report->status == UNIT_FAULTED) {
    Text text = term_text(pool, report->remarks);
    buffer_format(message, "%.*s", (int)text.length, text.at);
    return true;
  }
  buffer_format(message, "the rewrites do not converge; the rules that kept firing:");
  for (uint32_t number = 1; number < pool->rules->rule_limit; number++) {
    uint32_t i = 0;
    while (i < recent && report->recent_rules[i] != number) i++;
    if (i == recent) continue;
    buffer_append_string(message, named++ ? ", " : " ");
    buffer_append_string(message, rule_name(pool->rules, number));
  }
  return true;
}

typedef struct {
  const Gpu *gpu;
  Link link;
  const Digest *digests;
  uint32_t count, *firsts;
} Grouping;

static void group_on_gpu(void *argument) {
  Grouping *grouping = argument;
  open_link(&grouping->link, grouping->gpu);
  find_first_equals_on_gpu(&grouping->link, grouping->digests, grouping->count, grouping->firsts);
}

void find_first_equals(const Digest *digests, uint32_t count, uint32_t *firsts, const BatchOptions *options) {
  Grouping grouping = {gpu_for_sorting(options, count), {.totals = options->totals}, digests, count, firsts};
  if (grouping.gpu) {
    Failure failure;
    bool succeeded = attempt(group_on_gpu, &grouping, &failure);
    close_link(&grouping.link);
    if (succeeded) return;
    accept_gpu_failure(options, &failure);
  }
  size_t mask = 15;
  while (mask < (size_t)count * 2) mask = mask * 2 + 1;
  uint32_t *slots = allocate_zeroed(mask + 1, sizeof *slots); // 1 + an index.
  for (uint32_t i = 0; i < count; i++) {
    size_t slot = digests[i].low & mask;
    while (slots[slot] && memcmp(&digests[slots[slot] - 1], &digests[i], sizeof(Digest)) != 0)
      slot = (slot + 1) & mask;
    if (!slots[slot]) slots[slot] = i + 1;
    firsts[i] = slots[slot] - 1;
  }
  free(slots);
}
