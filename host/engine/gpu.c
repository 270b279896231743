// Tasks go to the device in waves that fit its memory. Those that run out of room come back in a later wave.
#include "host/engine/gpu.h"

#include "host/engine/cpu.h"
#include "host/engine/tasks.h"
#include "host/support/clock.h"

enum {
  MOST_DEVICE_GROWTH = 128,
  LARGEST_DEVICE_UNIT = 1 << 16, // In nodes. One wavefront would keep a whole wave waiting for a larger one.
  LEAST_NEW_TERMS = 1 << 10,
  WORDS_PER_TERM = 24,
};

#define LARGEST_WAVE_BYTES ((size_t)8 << 30)

typedef struct {
  char *at;
  size_t capacity;
} DeviceBuffer;

typedef struct DeviceSession {
  const DeviceBackend *backend;
  DeviceBuffer pool_words, pool_slots, pipeline, inputs, wave, results;
  uint32_t uploaded_words; // The pool only grows, so these need not go again.
  size_t wave_bytes;
  PoolOwner owner;

  // On the host.
  Buffer staging;
  Arena lists;      // For one batch.
  Arena wave_lists; // For one wave.
} DeviceSession;

// One batch on its way.
typedef struct {
  const DeviceWork *work;
  DeviceSession *session;
  Launch launch;
  uint64_t *input_offsets;
  size_t new_terms; // The room that the pool gets for a wave.
  List again;       // The tasks that need more room.
} Progress;

void check_device(const char *message) {
  if (message) fail(FAILURE_SYSTEM, NULL, "the GPU failed: %s", message);
}

static void release_buffer(const DeviceSession *session, DeviceBuffer *buffer) {
  if (buffer->at) session->backend->release(buffer->at);
  *buffer = (DeviceBuffer){0};
}

void destroy_session(DeviceSession *session) {
  if (!session) return;
  DeviceBuffer *buffers[] = {&session->pool_words, &session->pool_slots, &session->pipeline,
                             &session->inputs,     &session->wave,       &session->results};
  for (size_t i = 0; i < COUNT_OF(buffers); i++) release_buffer(session, buffers[i]);
  buffer_free(&session->staging);
  arena_free(&session->lists);
  arena_free(&session->wave_lists);
  free(session);
}

// The content is lost if the buffer has to grow. Gives false if the device has too little memory.
static bool fit_buffer(const DeviceSession *session, DeviceBuffer *buffer, size_t bytes) {
  if (bytes <= buffer->capacity) return true;
  release_buffer(session, buffer);
  void *memory = NULL;
  check_device(session->backend->allocate(&memory, bytes));
  *buffer = (DeviceBuffer){memory, memory ? bytes : 0};
  return memory;
}

static void require_buffer(DeviceSession *session, DeviceBuffer *buffer, size_t bytes) {
  if (fit_buffer(session, buffer, bytes)) return;
  release_buffer(session, &session->wave);
  if (!fit_buffer(session, buffer, bytes)) check_device("out of memory");
}

static void transfer(const Progress *progress, bool up, void *to, const void *from, size_t bytes) {
  const DeviceBackend *backend = progress->session->backend;
  BatchTotals *totals = progress->work->options->totals;
  uint64_t start = nanoseconds_now();
  if (bytes) check_device((up ? backend->upload : backend->download)(to, from, bytes));
  if (totals) __atomic_fetch_add(&totals->transfer_nanoseconds, nanoseconds_now() - start, __ATOMIC_RELAXED);
}

static void upload(const Progress *progress, void *to, const void *from, size_t bytes) {
  transfer(progress, true, to, from, bytes);
}

static void *download(const Progress *progress, const void *from, size_t bytes) {
  void *copy = arena_allocate(&progress->session->wave_lists, bytes);
  transfer(progress, false, copy, from, bytes);
  return copy;
}

static DeviceSession *session_for(Context *context, const DeviceBackend *backend) {
  if (context->session && context->session->backend == backend) return context->session;
  destroy_session(context->session);
  context->session = NULL;
  context->session = allocate_zeroed(1, sizeof *context->session);
  context->session->backend = backend;
  context->session->owner.shared = true;
  return context->session;
}

static void upload_inputs(Progress *progress) {
  DeviceSession *session = progress->session;
  const Batch *batch = progress->work->batch;
  const Pipeline *pipeline = progress->work->options->pipeline;
  progress->input_offsets = NEW_ARRAY(&session->lists, uint64_t, batch->unit_count);
  session->staging.length = 0;
  for (uint32_t i = 0; i < batch->unit_count; i++) {
    progress->input_offsets[i] = session->staging.length / 4;
    if (batch->units[i].size.node_count <= LARGEST_DEVICE_UNIT)
      buffer_append(&session->staging, batch->units[i].words, packed_words(batch->units[i].size) * 4);
  }
  require_buffer(session, &session->inputs, session->staging.length);
  upload(progress, session->inputs.at, session->staging.at, session->staging.length);
  require_buffer(session, &session->pipeline, sizeof(Pool) + pipeline->pass_count * sizeof(Pass));
  upload(progress, session->pipeline.at + sizeof(Pool), pipeline->passes,
         pipeline->pass_count * sizeof(Pass));
  progress->launch = (Launch){
      .pool = (Pool *)session->pipeline.at, .pipeline = *pipeline, .inputs = (uint32_t *)session->inputs.at};
  progress->launch.pipeline.passes = (Pass *)(session->pipeline.at + sizeof(Pool));
}

static void upload_pool(Progress *progress) {
  DeviceSession *session = progress->session;
  Pool *pool = &progress->work->context->pool;
  reserve_pool(pool, progress->new_terms * WORDS_PER_TERM, progress->new_terms);
  size_t slot_bytes = ((size_t)pool->slot_mask + 1) * sizeof *pool->slots;
  // However many lanes intern at once, the words must run out before the slots do.
  size_t capacity = MINIMUM(pool->capacity, pool->used + (size_t)pool->slot_mask / 2 * TERM_HEADER_WORDS);
  if (session->pool_words.capacity < capacity * 4) {
    session->uploaded_words = 0;
    require_buffer(session, &session->pool_words, MINIMUM(capacity * 2, pool->capacity) * 4);
  }
  require_buffer(session, &session->pool_slots, slot_bytes);

  Pool copy = *pool;
  copy.words = (uint32_t *)session->pool_words.at;
  copy.slots = (uint64_t *)session->pool_slots.at;
  copy.settled = pool->used;
  copy.owner = &session->owner;
  copy.capacity = (uint32_t)capacity;
  upload(progress, copy.words + session->uploaded_words, pool->words + session->uploaded_words,
         (size_t)(pool->used - session->uploaded_words) * 4);
  session->uploaded_words = 0; // Until the two pools agree again.
  upload(progress, copy.slots, pool->slots, slot_bytes);
  upload(progress, progress->launch.pool, &copy, sizeof copy);
}

// The host's pool changes only when all of the device's has arrived.
static void download_pool(const Progress *progress) {
  Pool *pool = &progress->work->context->pool;
  const Pool *copy = download(progress, progress->launch.pool, sizeof *copy);
  uint32_t used = MINIMUM(copy->used, copy->capacity);
  if (used == pool->used) {
    progress->session->uploaded_words = used;
    return;
  }
  size_t slot_bytes = ((size_t)pool->slot_mask + 1) * sizeof *pool->slots;
  transfer(progress, false, pool->words + pool->used, copy->words + pool->used,
           (size_t)(used - pool->used) * 4);
  memcpy(pool->slots, download(progress, copy->slots, slot_bytes), slot_bytes);
  progress->session->uploaded_words = pool->used = used;
  pool->term_count = copy->term_count;
}

static void *take_part(char *base, size_t *offset, size_t bytes) {
  void *part = base ? base + *offset : NULL;
  *offset += (bytes + 255) / 256 * 256;
  return part;
}

// Gives the bytes that the wave needs. `base` may be NULL.
static size_t lay_out_wave(Launch *launch, char *base, size_t workspace_words) {
  size_t offset = 0, count = launch->task_count;
  launch->tasks = take_part(base, &offset, count * sizeof *launch->tasks);
  launch->rule_counts = take_part(base, &offset, MAX_RULES * sizeof *launch->rule_counts);
  launch->reports = take_part(base, &offset, count * sizeof *launch->reports);
  launch->results = take_part(base, &offset, count * sizeof *launch->results);
  launch->store = take_part(base, &offset, sizeof *launch->store);
  launch->workspaces = take_part(base, &offset, workspace_words * 4);
  return offset;
}

// Takes as many of the tasks as the budget allows, and at least one. Gives the words of their workspaces.
static size_t plan_wave(Progress *progress, Span tasks, DeviceTask *plan) {
  const Batch *batch = progress->work->batch;
  Launch *launch = &progress->launch;
  size_t words = 0;
  for (launch->task_count = 0; launch->task_count < tasks.count; launch->task_count++) {
    uint32_t task = tasks.at[launch->task_count], unit = task % batch->unit_count;
    size_t more = task_workspace_words(batch->units[unit].size, launch->growth);
    if (words && (words + more) * 4 > progress->session->wave_bytes) break;
    plan[launch->task_count] = (DeviceTask){batch->units[unit].size, progress->input_offsets[unit], words,
                                            batch->anchors[unit], task_candidate(batch, task)};
    words += more;
  }
  return words;
}

static void download_results(Progress *progress, const uint32_t *tasks, const UnitReport *reports) {
  const Batch *batch = progress->work->batch;
  const Launch *launch = &progress->launch;
  const UnitStore *store = download(progress, launch->store, sizeof *store);
  const PackedUnit *results = download(progress, launch->results, launch->task_count * sizeof *results);
  const uint32_t *words = download(progress, store->words, MINIMUM(store->used, store->capacity) * 4);
  for (uint32_t i = 0; i < launch->task_count; i++) {
    if (reports[i].status != UNIT_DONE) continue;
    batch->results[tasks[i]] = place_result(batch, tasks[i], results[i].size);
    memcpy(batch->results[tasks[i]].words, words + (results[i].words - store->words),
           packed_words(results[i].size) * 4);
  }
}

// A result may overwrite its input, so all that can fail is fetched before any task is marked as done.
static bool collect_wave(Progress *progress, const uint32_t *tasks) {
  const Launch *launch = &progress->launch;
  const DeviceWork *work = progress->work;
  download_pool(progress);
  const UnitReport *reports = download(progress, launch->reports, launch->task_count * sizeof *reports);
  const uint32_t *counts =
      launch->rule_counts ? download(progress, launch->rule_counts, (size_t)MAX_RULES * 4) : NULL;
  if (launch->store) download_results(progress, tasks, reports);

  for (uint32_t i = 0; i < launch->task_count; i++) work->batch->reports[tasks[i]] = reports[i];
  for (uint32_t rule = 0; counts && rule < MAX_RULES; rule++)
    __atomic_fetch_add(&work->options->totals->rule_counts[rule], counts[rule], __ATOMIC_RELAXED);
  bool pool_was_full = false;
  for (uint32_t i = 0; i < launch->task_count; i++) {
    UnitStatus status = reports[i].status;
    pool_was_full |= status == UNIT_NEEDS_POOL;
    if (status == UNIT_NEEDS_ROOM || status == UNIT_NEEDS_POOL)
      list_add(&progress->session->lists, &progress->again, tasks[i]);
  }
  if (pool_was_full) progress->new_terms = MINIMUM(progress->new_terms * 4, 1 << 24);
  return true;
}

// Gives false if the device has too little memory for the wave that it planned.
static bool run_wave(Progress *progress, Span tasks, DeviceTask *plan) {
  static const uint32_t zeros[MAX_RULES];
  DeviceSession *session = progress->session;
  const BatchOptions *options = progress->work->options;
  Launch *launch = &progress->launch;
  arena_clear(&session->wave_lists);
  upload_pool(progress);
  size_t words = plan_wave(progress, tasks, plan);
  if (fit_buffer(session, &session->wave, lay_out_wave(launch, NULL, words)) &&
      fit_buffer(session, &session->results, words)) {
    lay_out_wave(launch, session->wave.at, words);
    upload(progress, (void *)launch->tasks, plan, launch->task_count * sizeof *plan);
    UnitStore store = {(uint32_t *)session->results.at, 0, words / 4};
    upload(progress, launch->store, &store, sizeof store);
    if (!progress->work->batch->results) launch->store = NULL;
    if (options->count_rules)
      upload(progress, launch->rule_counts, zeros, sizeof zeros);
    else
      launch->rule_counts = NULL;
    uint64_t start = nanoseconds_now();
    check_device(session->backend->rewrite(launch));
    if (options->totals)
      __atomic_fetch_add(&options->totals->gpu_nanoseconds, nanoseconds_now() - start, __ATOMIC_RELAXED);
    if (collect_wave(progress, tasks.at)) return true;
  }
  if (launch->task_count == 1) check_device("out of memory");
  release_buffer(session, &session->wave);
  session->wave_bytes = words * 4 / 2;
  return false;
}

static int larger_unit_first(const void *a, const void *b, void *batch) {
  uint32_t left = task_unit(batch, *(const uint32_t *)a)->size.node_count,
           right = task_unit(batch, *(const uint32_t *)b)->size.node_count;
  return (left < right) - (left > right);
}

// The largest unit sets the time of a wave, so large units start first.
static List order_tasks(Progress *progress) {
  const Batch *batch = progress->work->batch;
  Arena *lists = &progress->session->lists;
  List units = {0}, tasks = {0};
  for (uint32_t unit = 0; unit < batch->unit_count; unit++)
    if (batch->units[unit].size.node_count <= LARGEST_DEVICE_UNIT) list_add(lists, &units, unit);
  if (units.count) qsort_r(units.at, units.count, sizeof *units.at, larger_unit_first, (void *)batch);
  for (uint32_t i = 0; i < units.count; i++) {
    progress->new_terms += batch->units[units.at[i]].size.node_count / 8;
    for (uint64_t task = units.at[i]; task < progress->work->task_count; task += batch->unit_count)
      list_add(lists, &tasks, (uint32_t)task);
  }
  progress->new_terms = MINIMUM(progress->new_terms + LEAST_NEW_TERMS + tasks.count / 4, 1 << 20);
  return tasks;
}

void run_on_device(const DeviceWork *work) {
  for (uint32_t task = 0; task < work->task_count; task++)
    work->batch->reports[task].status = UNIT_NEEDS_ROOM;
  DeviceSession *session = session_for(work->context, work->backend);
  Progress progress = {.work = work, .session = session};
  arena_clear(&session->lists);
  if (!session->wave_bytes) {
    check_device(work->backend->free_memory(&session->wave_bytes));
    session->wave_bytes = MINIMUM(session->wave_bytes / 4, LARGEST_WAVE_BYTES);
  }
  List tasks = order_tasks(&progress);
  DeviceTask *plan = NEW_ARRAY(&session->lists, DeviceTask, tasks.count);
  upload_inputs(&progress);
  for (uint32_t growth = FIRST_GROWTH; tasks.count && growth <= MOST_DEVICE_GROWTH; growth *= 4) {
    progress.launch.growth = growth;
    for (Span rest = list_span(tasks); rest.count;)
      if (run_wave(&progress, rest, plan)) rest = span_from(rest, progress.launch.task_count);
    tasks = progress.again;
    progress.again = (List){0};
  }
}

void finish_on_cpu(const DeviceWork *work) {
  List left = {0};
  for (uint32_t task = 0; task < work->task_count; task++)
    if (work->batch->reports[task].status != UNIT_DONE) list_add(&work->context->session->lists, &left, task);
  if (left.count) run_on_cpu(work->context, work->batch, work->options, left.at, left.count);
}
