#include "host/driver/batch.h"

#include "host/driver/cpu.h"
#include "host/driver/rules.h"

Device choose_device(const BatchOptions *options, uint64_t ops) {
  return options->device == DEVICE_AUTO ? DEVICE_CPU : options->device;
}

void require_gpu(void) { fail(FAILURE_SYSTEM, NULL, "no GPU is available"); }

void run_batch(Context *context, const Batch *batch, const BatchOptions *options) {
  run_on_cpu(context, batch, options, 0, NULL,
             batch->unit_count * (batch->candidates ? batch->candidate_count : 1));
}

void rewrite_modules(Context *context, Module *const *modules, uint32_t count, const BatchOptions *options) {
  Arena *scratch = &context->batch_scratch;
  size_t most = 0;
  for (uint32_t i = 0; i < count; i++) most += modules[i]->unit_count;
  arena_clear(scratch);
  ModuleUnit **sources = NEW_ARRAY(scratch, ModuleUnit *, most);
  PackedUnit *units = NEW_ARRAY(scratch, PackedUnit, most);
  uint32_t *anchors = NEW_ARRAY(scratch, uint32_t, most);
  Arena **storages = NEW_ARRAY(scratch, Arena *, most);
  Batch batch = {.units = units,
                 .anchors = anchors,
                 .storages = storages,
                 .reports = NEW_ARRAY(scratch, UnitReport, most),
                 .results = NEW_ZEROED(scratch, PackedUnit, most)};
  for (uint32_t i = 0; i < count; i++)
    for (ModuleUnit *unit = modules[i]->units; unit < modules[i]->units + modules[i]->unit_count; unit++) {
      if (!unit->packed.words) continue;
      units[batch.unit_count] = unit->packed;
      anchors[batch.unit_count] = unit->anchors;
      storages[batch.unit_count] = &modules[i]->storage;
      sources[batch.unit_count++] = unit;
    }
  run_batch(context, &batch, options);
  for (uint32_t i = 0; i < batch.unit_count; i++) {
    sources[i]->report = batch.reports[i];
    if (batch.reports[i].status == UNIT_DONE) sources[i]->packed = batch.results[i];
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
  for (uint32_t number = 1; number < rule_limit(); number++) {
    uint32_t i = 0;
    while (i < recent && report->recent_rules[i] != number) i++;
    if (i == recent) continue;
    buffer_append_string(message, named++ ? ", " : " ");
    append_rule_name(message, number);
  }
  return true;
}

void find_first_equals(const Digest *digests, uint32_t count, uint32_t *firsts, const BatchOptions *options) {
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
