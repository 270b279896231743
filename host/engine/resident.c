#include "host/engine/resident.h"

#include "host/engine/devices.h"
#include "host/engine/module_passes/module_passes.h"
#include "host/engine/tasks.h"

typedef enum { ONLY_ON_HOST, WORDS_SENT, IN_DEVICE_TABLE } Whereabouts;

typedef struct ResidentUnit {
  Module *module;
  ModuleUnit *unit;
  PackedUnit place; // Where its words were sent.
  Whereabouts whereabouts;
  uint32_t runs_seen; // By the host's copy.
} ResidentUnit;

typedef struct PastRun {
  WavefoldPipeline pipeline;
  uint32_t *anchors; // Of each unit that there was.
  uint32_t unit_count;
} PastRun;

// The arguments of a step on the GPU.
typedef struct {
  ResidentModules *resident;
  const bool *is_wanted;
  const uint32_t *firsts;
  bool *is_copy;
} Step;

static bool is_behind(const ResidentModules *resident, uint32_t unit) {
  return resident->units[unit].runs_seen < resident->run_count;
}

static void forget_runs(ResidentModules *resident) {
  for (uint32_t i = 0; i < resident->run_count; i++) {
    free_pipeline(&resident->runs[i].pipeline);
    free(resident->runs[i].anchors);
  }
  resident->run_count = 0;
  for (uint32_t i = 0; i < resident->unit_count; i++) resident->units[i].runs_seen = 0;
}

void free_resident_modules(ResidentModules *resident) {
  forget_runs(resident);
  free(resident->modules);
  free(resident->units);
  free(resident->first_units);
  free(resident->runs);
  arena_free(&resident->scratch);
}

// Past runs.

typedef struct {
  Batch batch;
  BatchOptions options;
  DeviceWork work;
} RunWork;

// The host's copies as a batch for one of the runs, with the fates left to the caller.
static void describe_run(ResidentModules *resident, uint32_t number, RunWork *made) {
  Arena *scratch = &resident->scratch;
  const PastRun *run = &resident->runs[number];
  uint32_t count = run->unit_count;
  arena_clear(scratch);
  PackedUnit *units = NEW_ARRAY(scratch, PackedUnit, count);
  Arena **storages = NEW_ARRAY(scratch, Arena *, count);
  for (uint32_t i = 0; i < count; i++) {
    units[i] = resident->units[i].unit->packed;
    storages[i] = &resident->units[i].module->storage;
  }
  made->batch = (Batch){.units = units,
                        .anchors = run->anchors,
                        .unit_count = count,
                        .storages = storages,
                        .reports = NEW_ARRAY(scratch, UnitReport, count),
                        .results = NEW_ZEROED(scratch, PackedUnit, count)};
  made->options = resident->options;
  made->options.pipeline = &run->pipeline.pipeline;
  made->work = (DeviceWork){resident->context,
                            resident->gpu,
                            &made->batch,
                            &made->options,
                            count,
                            LARGEST_DEVICE_UNIT,
                            NEW_ARRAY(scratch, uint8_t, count)};
}

static void finish_run_on_cpu(ResidentModules *resident, uint32_t number, const DeviceWork *work) {
  finish_on_cpu(work, &resident->scratch);
  for (uint32_t i = 0; i < work->task_count; i++) {
    if (work->fates[i] == TASK_DELIVERED) continue;
    ResidentUnit *kept = &resident->units[i];
    kept->unit->report = work->batch->reports[i];
    if (kept->unit->report.status == UNIT_DONE) kept->unit->packed = work->batch->results[i];
    kept->whereabouts = ONLY_ON_HOST;
    kept->runs_seen = number + 1;
  }
}

static void repeat_runs_on_cpu(ResidentModules *resident) {
  if (resident->gpu || !resident->run_count) return;
  for (uint32_t number = 0; number < resident->run_count; number++) {
    RunWork run;
    describe_run(resident, number, &run);
    for (uint32_t i = 0; i < run.work.task_count; i++)
      run.work.fates[i] =
          resident->units[i].runs_seen > number ? TASK_DELIVERED : WAVEFOLD_FALLBACK_GPU_FAILED;
    finish_run_on_cpu(resident, number, &run.work);
  }
  forget_runs(resident);
}

static void leave_gpu(ResidentModules *resident) {
  end_session(resident->context);
  resident->gpu = NULL;
  for (uint32_t i = 0; i < resident->unit_count; i++) resident->units[i].whereabouts = ONLY_ON_HOST;
  repeat_runs_on_cpu(resident);
}

static void step_on_gpu(void (*work)(void *), Step step) {
  Failure failure;
  repeat_runs_on_cpu(step.resident); // In case memory ran out at the last try.
  if (!step.resident->gpu || attempt(work, &step, &failure)) return;
  leave_gpu(step.resident);
  accept_gpu_failure(&step.resident->options, &failure);
}

static DeviceSession *session_of(const ResidentModules *resident) {
  return enter_session(resident->context, resident->gpu, resident->options.totals);
}

// To the GPU.

static void send_words(DeviceSession *session, ResidentUnit *kept) {
  if (kept->whereabouts != ONLY_ON_HOST || kept->unit->packed.size.node_count > LARGEST_DEVICE_UNIT) return;
  kept->place = send_unit(session, &kept->unit->packed);
  kept->whereabouts = WORDS_SENT;
}

static void send_last_module(void *argument) {
  ResidentModules *resident = argument;
  DeviceSession *session = session_of(resident);
  for (uint32_t i = resident->first_units[resident->count - 1]; i < resident->unit_count; i++)
    send_words(session, &resident->units[i]);
}

static void fetch_only_terms(void *argument) {
  const ResidentModules *resident = ((Step *)argument)->resident;
  session_of(resident);
  fetch_session_terms(resident->context);
}

void prepare_to_read(ResidentModules *resident) {
  if (resident->context->session) step_on_gpu(fetch_only_terms, (Step){resident});
}

// The units must have room for them.
static void list_units_of_module(ResidentModules *resident, uint32_t index) {
  Module *module = resident->modules[index];
  resident->first_units[index] = resident->unit_count;
  for (ModuleUnit *unit = module->units; unit < module->units + module->unit_count; unit++)
    if (unit->packed.words)
      resident->units[resident->unit_count++] =
          (ResidentUnit){module, unit, .runs_seen = resident->run_count};
  resident->first_units[index + 1] = resident->unit_count;
}

void add_resident_module(ResidentModules *resident, Module *module) {
  if (!resident->count && resident->options.device != DEVICE_AUTO)
    resident->gpu = gpu_for_batch(&resident->options, 1, 0);
  RESERVE(resident->modules, resident->capacity, (size_t)resident->count + 1);
  RESERVE(resident->first_units, resident->first_unit_capacity, (size_t)resident->count + 2);
  RESERVE(resident->units, resident->unit_capacity, (size_t)resident->unit_count + module->unit_count);
  resident->modules[resident->count] = module;
  list_units_of_module(resident, resident->count++);
  // What cannot be sent now is sent again by the next pipeline, which can also say why it fails.
  Failure failure;
  if (resident->gpu && !resident->run_count && !attempt(send_last_module, resident, &failure))
    leave_gpu(resident);
}

static void send_all_units(ResidentModules *resident, DeviceSession *session) {
  for (uint32_t i = 0; i < resident->unit_count; i++) send_words(session, &resident->units[i]);
  DeviceBuffer *buffer = &session->inputs.table;
  PackedUnit *table =
      extend_buffer(&session->link, buffer, resident->unit_count * sizeof *table, buffer->capacity);
  for (uint32_t i = 0; i < resident->unit_count; i++) {
    if (resident->units[i].whereabouts != WORDS_SENT) continue;
    upload(&session->link, &table[i], &resident->units[i].place, sizeof *table);
    resident->units[i].whereabouts = IN_DEVICE_TABLE;
  }
}

// Back from the GPU.

typedef struct {
  ResidentModules *resident;
  uint32_t runs_seen; // By the device's inputs.
} Arrival;

static void receive_unit(void *argument, uint32_t index, const PackedUnit *copy) {
  const Arrival *arrival = argument;
  ResidentUnit *kept = &arrival->resident->units[index];
  Batch own = {
      .units = &kept->unit->packed, .unit_count = 1, .storages = (Arena *[]){&kept->module->storage}};
  kept->unit->packed = place_result(&own, 0, copy->size);
  copy_bytes(kept->unit->packed.words, copy->words, packed_words(copy->size) * 4);
  kept->runs_seen = arrival->runs_seen;
}

// `indices` ascends.
static void fetch_listed(ResidentModules *resident, Span indices, uint32_t runs_seen) {
  DeviceSession *session = resident->context->session;
  fetch_session_terms(resident->context);
  if (indices.count)
    fetch_units(session, &session->inputs, indices.at[indices.count - 1] + 1, indices, receive_unit,
                &(Arrival){resident, runs_seen});
}

static void fetch_wanted(void *argument) {
  const Step *step = argument;
  ResidentModules *resident = step->resident;
  DeviceSession *session = session_of(resident);
  List behind = {0};
  for (uint32_t module = 0; module < resident->count; module++)
    for (uint32_t i = resident->first_units[module]; i < resident->first_units[module + 1]; i++)
      if ((!step->is_wanted || step->is_wanted[module]) && is_behind(resident, i))
        list_add(&session->scratch, &behind, i);
  fetch_listed(resident, list_span(behind), resident->run_count);
  if (!step->is_wanted) forget_runs(resident);
}

void fetch_resident_modules(ResidentModules *resident, const bool *is_wanted) {
  if (resident->run_count) step_on_gpu(fetch_wanted, (Step){resident, is_wanted});
}

// A fingerprint follows the order of the nested units, which only the unit around them tells. Only the
// host has the resources that ops name.
static void fetch_features(void *argument) {
  ResidentModules *resident = ((Step *)argument)->resident;
  DeviceSession *session = session_of(resident);
  fetch_session_terms(resident->context);
  const UnitReport *reports = download_to_arena(&session->link, &session->scratch, session->reports.at,
                                                resident->unit_count * sizeof *reports);
  List parents = {0};
  for (uint32_t i = 0; i < resident->unit_count; i++) {
    if (!is_behind(resident, i)) continue;
    resident->units[i].unit->report = reports[i];
    const Module *module = resident->units[i].module;
    if (module->resources.length || (reports[i].features.nested_units && module->unit_count > 2))
      list_add(&session->scratch, &parents, i);
  }
  fetch_listed(resident, list_span(parents), resident->run_count);
}

void fetch_resident_features(ResidentModules *resident) {
  if (resident->run_count) step_on_gpu(fetch_features, (Step){resident});
}

// Pipelines.

static bool only_measures(const Pipeline *pipeline) {
  return pipeline->pass_count == 1 && pipeline->passes->kind == PASS_MEASURE;
}

static void run_last_pipeline(void *argument) {
  ResidentModules *resident = ((Step *)argument)->resident;
  DeviceSession *session = session_of(resident);
  uint32_t number = resident->run_count - 1;
  RunWork run;
  describe_run(resident, number, &run);
  send_all_units(resident, session);
  PackedUnit *host_results = run.batch.results;
  if (only_measures(run.options.pipeline)) run.batch.results = NULL;
  for (uint32_t i = 0; i < resident->unit_count; i++)
    run.work.fates[i] =
        resident->units[i].whereabouts == ONLY_ON_HOST ? WAVEFOLD_FALLBACK_TOO_LARGE : TASK_ON_DEVICE;
  launch_tasks(&run.work);

  List behind = {0};
  bool needs_cpu = false;
  for (uint32_t i = 0; i < resident->unit_count; i++) {
    if (run.work.fates[i] == TASK_ON_DEVICE) {
      run.work.fates[i] = TASK_DELIVERED;
      resident->units[i].unit->report.status = UNIT_DONE;
      continue;
    }
    needs_cpu = true;
    if (resident->units[i].runs_seen < number) list_add(&session->scratch, &behind, i);
  }
  if (needs_cpu) fetch_listed(resident, list_span(behind), number);
  for (uint32_t i = 0; i < behind.count; i++)
    ((PackedUnit *)run.batch.units)[behind.at[i]] = resident->units[behind.at[i]].unit->packed;
  if (run.batch.results) {
    DeviceUnits inputs = session->inputs;
    session->inputs = session->results;
    session->results = inputs;
  }
  run.batch.results = host_results;
  finish_run_on_cpu(resident, number, &run.work);
}

static void record_run(ResidentModules *resident, const WavefoldPipeline *pipeline) {
  RESERVE(resident->runs, resident->run_capacity, (size_t)resident->run_count + 1);
  PastRun *run = &resident->runs[resident->run_count];
  *run = (PastRun){.unit_count = resident->unit_count};
  copy_pipeline(&run->pipeline, pipeline);
  if (!(run->anchors = malloc(resident->unit_count * sizeof *run->anchors))) {
    free_pipeline(&run->pipeline);
    fail(FAILURE_MEMORY, NULL, "out of memory");
  }
  for (uint32_t i = 0; i < resident->unit_count; i++) run->anchors[i] = resident->units[i].unit->anchors;
  resident->run_count++;
}

typedef struct {
  ResidentModules *resident;
  BatchOptions options;
} HostRun;

static void rewrite_host_copies(void *argument) {
  const HostRun *run = argument;
  rewrite_modules(run->resident->context, run->resident->modules, run->resident->count, &run->options);
}

// A module pass needs the units on the host, and may remove some. The next pipeline sends the rest again.
static void rewrite_through_host(ResidentModules *resident, const WavefoldPipeline *pipeline) {
  fetch_resident_modules(resident, NULL);
  leave_gpu(resident);
  for (uint32_t i = 0; i < resident->count; i++)
    assign_anchors(resident->context, pipeline, resident->modules[i]);
  HostRun run = {resident, resident->options};
  run.options.pipeline = &pipeline->pipeline;
  Failure failure;
  bool succeeded = attempt(rewrite_host_copies, &run, &failure);
  end_session(resident->context);
  resident->unit_count = 0;
  for (uint32_t i = 0; i < resident->count; i++) list_units_of_module(resident, i);
  if (!succeeded) fail_again(&failure);
}

void rewrite_resident_modules(ResidentModules *resident, const WavefoldPipeline *pipeline) {
  repeat_runs_on_cpu(resident);
  if (has_module_pass(&pipeline->pipeline)) {
    rewrite_through_host(resident, pipeline);
    return;
  }
  for (uint32_t i = 0; i < resident->count; i++)
    assign_anchors(resident->context, pipeline, resident->modules[i]);
  if (!resident->gpu) {
    uint64_t ops = 0;
    for (uint32_t i = 0; i < resident->unit_count; i++)
      ops += resident->units[i].unit->packed.size.node_count;
    resident->gpu = gpu_for_batch(&resident->options, resident->unit_count, ops);
  }
  if (resident->gpu) {
    record_run(resident, pipeline);
    step_on_gpu(run_last_pipeline, (Step){resident});
    return;
  }
  BatchOptions options = resident->options;
  options.pipeline = &pipeline->pipeline;
  options.device = DEVICE_CPU;
  rewrite_modules(resident->context, resident->modules, resident->count, &options);
}

// Duplicates.

// Pairs up the units of two modules, if all are in the device's table and the host sees no difference.
static bool pair_units(const ResidentModules *resident, uint32_t first, uint32_t second, Arena *scratch,
                       List *pairs) {
  const Module *a = resident->modules[first], *b = resident->modules[second];
  const uint32_t *starts = resident->first_units;
  uint32_t count = starts[first + 1] - starts[first];
  if (count != starts[second + 1] - starts[second] || a->resources.length || b->resources.length)
    return false;
  for (uint32_t i = 0; i < count; i++) {
    const ResidentUnit *left = &resident->units[starts[first] + i],
                       *right = &resident->units[starts[second] + i];
    if (left->whereabouts != IN_DEVICE_TABLE || right->whereabouts != IN_DEVICE_TABLE ||
        left->unit - a->units != right->unit - b->units)
      return false;
  }
  for (uint32_t i = 0; i < count; i++) {
    list_add(scratch, pairs, starts[first] + i);
    list_add(scratch, pairs, starts[second] + i);
  }
  return true;
}

static void compare_on_gpu(void *argument) {
  const Step *step = argument;
  const ResidentModules *resident = step->resident;
  DeviceSession *session = session_of(resident);
  List pairs = {0}, compared = {0};
  for (uint32_t i = 0; i < resident->count; i++)
    if (step->firsts[i] != i && pair_units(resident, step->firsts[i], i, &session->scratch, &pairs))
      list_add(&session->scratch, &compared, i);
  if (!pairs.count) return;
  size_t bytes = pairs.count * sizeof *pairs.at;
  uint32_t count = pairs.count / 2, *there = fit_buffer(&session->link, &session->comparison, bytes + count);
  UnitComparison comparison = {session->inputs.table.at, there, (uint8_t *)there + bytes};
  upload(&session->link, there, pairs.at, bytes);
  run_chore(&session->link, (Chore){CHORE_COMPARE_UNITS, count, {.comparison = comparison}});
  const uint8_t *are_same = download_to_arena(&session->link, &session->scratch, comparison.are_same, count);
  for (uint32_t i = 0; i < compared.count; i++) {
    uint32_t module = compared.at[i],
             units = resident->first_units[module + 1] - resident->first_units[module];
    step->is_copy[module] = !memchr(are_same, 0, units);
    are_same += units;
  }
}

void find_exact_copies(ResidentModules *resident, const uint32_t *firsts, bool *is_copy) {
  if (resident->run_count)
    step_on_gpu(compare_on_gpu, (Step){resident, .firsts = firsts, .is_copy = is_copy});
}
