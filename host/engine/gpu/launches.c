#include "host/engine/gpu/launches.h"

#include "host/engine/tasks.h"
#include "host/support/clock.h"

enum {
  // A unit that starts again costs a whole further launch, so units get more room here than on the CPU.
  FIRST_DEVICE_GROWTH = 4 * FIRST_GROWTH,
  MOST_DEVICE_GROWTH = 16 * FIRST_DEVICE_GROWTH,
  LEAST_NEW_TERMS = 1 << 12,
  MOST_FIRST_NEW_TERMS = 1 << 22,
  MOST_NEW_TERMS = 1 << 25,
  SIZE_CLASSES = 33 * 8,
};

#define MOST_WORKSPACE_BYTES ((size_t)12 << 30)

// One batch on its way.
typedef struct {
  const DeviceWork *work;
  DeviceSession *session;
  Launch launch;
  DeviceTask *tasks; // Those that are left, of which `launch` has the count.
  size_t new_terms;  // The room that the pool gets for a launch.
} Progress;

static UnitSize size_of_task(const Progress *progress, uint32_t index) {
  return progress->work->batch->units[progress->tasks[index].unit].size;
}

void choose_fates(const DeviceWork *work) {
  for (uint32_t task = 0; task < work->task_count; task++)
    work->fates[task] = task_unit(work->batch, task)->size.node_count > work->largest_unit
                            ? WAVEFOLD_FALLBACK_TOO_LARGE
                            : TASK_ON_DEVICE;
}

// Eight classes for each power of two, counted from the largest.
static uint32_t size_class(const PackedUnit *unit) {
  uint64_t scaled = ((uint64_t)unit->size.node_count + 1) << 3;
  uint32_t shift = 60 - (uint32_t)__builtin_clzll(scaled);
  return SIZE_CLASSES - 1 - (shift * 8 + (uint32_t)(scaled >> shift & 7));
}

// The largest unit sets the time of a launch, so large units start first.
static void order_tasks(Progress *progress) {
  const DeviceWork *work = progress->work;
  const Batch *batch = work->batch;
  uint32_t starts[SIZE_CLASSES + 1] = {0};
  for (uint32_t task = 0; task < work->task_count; task++)
    if (work->fates[task] == TASK_ON_DEVICE) starts[size_class(task_unit(batch, task)) + 1]++;
  for (uint32_t i = 0; i < SIZE_CLASSES; i++) starts[i + 1] += starts[i];
  progress->launch.task_count = starts[SIZE_CLASSES];
  progress->tasks = NEW_ARRAY(&progress->session->scratch, DeviceTask, progress->launch.task_count);
  size_t nodes = 0;
  for (uint32_t task = 0; task < work->task_count; task++) {
    if (work->fates[task] != TASK_ON_DEVICE) continue;
    const PackedUnit *unit = task_unit(batch, task);
    progress->tasks[starts[size_class(unit)]++] =
        (DeviceTask){task, (uint32_t)(unit - batch->units), task_candidate(batch, task)};
    nodes += unit->size.node_count;
  }
  progress->new_terms = MINIMUM(nodes / 2 + LEAST_NEW_TERMS, MOST_FIRST_NEW_TERMS);
}

// Workspace `i` holds task `i` and any later one. Gives the words of all.
static size_t lay_out_workspaces(const Progress *progress, uint64_t *starts, uint32_t count,
                                 uint32_t growth) {
  size_t most = 0;
  for (uint32_t i = progress->launch.task_count; i--;) {
    size_t words = task_workspace_words(size_of_task(progress, i), growth);
    most = MAXIMUM(most, words);
    if (i < count) starts[i + 1] = most;
  }
  starts[0] = 0;
  for (uint32_t i = 0; i < count; i++) starts[i + 1] += starts[i];
  return starts[count];
}

// Gives the count of wavefronts. Some are spares, which start when others leave with an abandoned unit.
static uint32_t plan_workspaces(Progress *progress) {
  DeviceSession *session = progress->session;
  Link *link = &session->link;
  Launch *launch = &progress->launch;
  size_t budget =
      MINIMUM(link->free_bytes / 2, MOST_WORKSPACE_BYTES) / MAXIMUM(progress->work->options->senders, 1);
  uint32_t count = MINIMUM(launch->task_count, link->gpu->info.wavefronts * 9 / 8), growth = launch->growth;
  // At first only the largest units lose by smaller workspaces. Later on, room is what all tasks lack.
  uint32_t least_growth = growth == FIRST_DEVICE_GROWTH ? FIRST_GROWTH : growth;
  uint64_t *starts = NEW_ARRAY(&session->scratch, uint64_t, count + 1);
  for (;;) {
    size_t bytes = lay_out_workspaces(progress, starts, count, growth) * 4;
    if ((bytes <= budget || count == 1) && try_to_fit_buffer(link, &session->workspaces, bytes)) break;
    if (count == 1 && growth == 1) check_device("out of memory");
    if (count == 1 || growth > least_growth)
      growth /= 2;
    else
      count = count * 2 / 3;
  }
  launch->workspaces = session->workspaces.at;
  launch->workspace_starts =
      mirror(link, &session->sent[SENT_WORKSPACE_STARTS], starts, (count + 1) * sizeof *starts);
  return count;
}

static void plan_results(Progress *progress) {
  DeviceStore *store = &progress->session->results.store;
  size_t words = 0;
  for (uint32_t i = 0; i < progress->launch.task_count; i++) words += packed_words(size_of_task(progress, i));
  make_room_in_store(&progress->session->link, store,
                     (words + words / 4) * (progress->launch.growth / FIRST_DEVICE_GROWTH));
  progress->launch.store = store->last;
}

// Keeps the tasks that deserve another launch, with more of what they lacked, and those that no wavefront
// took.
static void keep_unfinished(Progress *progress, const Launch *after) {
  DeviceSession *session = progress->session;
  Launch *launch = &progress->launch;
  uint32_t taken = MINIMUM((uint32_t)after->taken, launch->task_count), failed = taken - after->finished,
           kept = 0;
  Selection outcomes =
      failed ? download_selection(&session->link, &session->scratch, launch->outcomes, taken, 1, failed)
             : (Selection){0};
  const uint32_t room = 1 << UNIT_NEEDS_ROOM, pool = 1 << UNIT_NEEDS_POOL;
  uint32_t curable =
      (launch->growth < MOST_DEVICE_GROWTH ? room : 0) | (progress->new_terms < MOST_NEW_TERMS ? pool : 0);
  uint32_t lacking = 0;
  for (uint32_t i = 0; i < outcomes.count; i++) {
    DeviceTask task = progress->tasks[outcomes.at[i] >> 32];
    uint32_t causes = (uint32_t)outcomes.at[i];
    if (causes & curable)
      progress->tasks[kept++] = task;
    else
      progress->work->fates[task.number] =
          causes & (room | pool) ? WAVEFOLD_FALLBACK_NO_ROOM : WAVEFOLD_FALLBACK_FAULT;
    lacking |= causes & curable;
  }
  if (session->link.totals) add_to_total(&session->link.totals->use.restarts, kept);
  memmove(progress->tasks + kept, progress->tasks + taken,
          (launch->task_count - taken) * sizeof *progress->tasks);
  launch->task_count += kept - taken;
  if (lacking & room) launch->growth *= 4;
  if (lacking & pool) progress->new_terms *= 4;
}

static void launch_once(Progress *progress) {
  DeviceSession *session = progress->session;
  Link *link = &session->link;
  Launch *launch = &progress->launch, *there = fit_buffer(link, &session->launch, sizeof *launch), after;
  send_terms(link, &session->terms, &progress->work->context->pool, progress->new_terms, &session->scratch);
  launch->pool = session->terms.pool;
  const RuleTable *rules = progress->work->context->pool.rules;
  launch->pool.rules = mirror(link, &session->sent[SENT_RULES], rules, (size_t)rules->length * 4);
  launch->tasks =
      mirror(link, &session->sent[SENT_TASKS], progress->tasks, launch->task_count * sizeof *launch->tasks);
  if (launch->results) plan_results(progress);
  uint32_t wavefronts = plan_workspaces(progress);
  upload(link, there, launch, sizeof *launch);

  uint64_t start = nanoseconds_now();
  check_device(link->gpu->backend->rewrite(flushed_stream(link), there, wavefronts));
  if (link->totals) add_to_total(&link->totals->gpu_nanoseconds, nanoseconds_now() - start);

  download(link, &after, there, sizeof after);
  note_terms(&session->terms, &after.pool);
  if (launch->results) session->results.store.last.used = MINIMUM(after.store.used, after.store.capacity);
  keep_unfinished(progress, &after);
}

void launch_tasks(const DeviceWork *work) {
  DeviceSession *session = work->context->session;
  Link *link = &session->link;
  const Batch *batch = work->batch;
  size_t count = work->task_count;
  Progress progress = {work, session};
  Launch *launch = &progress.launch;
  launch->pipeline = *work->options->pipeline;
  launch->pipeline.passes = mirror(link, &session->sent[SENT_PASSES], launch->pipeline.passes,
                                   launch->pipeline.pass_count * sizeof(Pass));
  launch->units = session->inputs.table.at;
  launch->anchors =
      mirror(link, &session->sent[SENT_ANCHORS], batch->anchors, batch->unit_count * sizeof *batch->anchors);
  launch->growth = FIRST_DEVICE_GROWTH;
  launch->reports = fit_buffer(link, &session->reports, count * sizeof *launch->reports);
  launch->outcomes = fit_buffer(link, &session->outcomes, count * sizeof *launch->outcomes);
  if (batch->results) {
    launch->results = fit_buffer(link, &session->results.table, count * sizeof *launch->results);
    empty_store(link, &session->results.store);
  }
  if (work->options->count_rules) {
    launch->rule_counts = fit_buffer(link, &session->rule_counts, MAX_RULES * sizeof *launch->rule_counts);
    clear_on_device(link, launch->rule_counts, MAX_RULES * sizeof *launch->rule_counts);
  }
  for (order_tasks(&progress); launch->task_count;) launch_once(&progress);
}

static void send_inputs(const DeviceWork *work) {
  DeviceSession *session = work->context->session;
  const Batch *batch = work->batch;
  PackedUnit *places = NEW_ZEROED(&session->scratch, PackedUnit, batch->unit_count);
  empty_store(&session->link, &session->inputs.store);
  for (uint32_t i = 0; i < batch->unit_count; i++)
    if (batch->units[i].size.node_count <= work->largest_unit)
      places[i] = send_unit(session, &batch->units[i]);
  size_t bytes = batch->unit_count * sizeof *places;
  upload(&session->link, fit_buffer(&session->link, &session->inputs.table, bytes), places, bytes);
}

// A result may overwrite its input, so it is placed only once nothing more can go wrong for its task.
static void deliver_result(void *argument, uint32_t task, const PackedUnit *copy) {
  const DeviceWork *work = argument;
  work->batch->results[task] = place_result(work->batch, task, copy->size);
  copy_bytes(work->batch->results[task].words, copy->words, packed_words(copy->size) * 4);
  work->fates[task] = TASK_DELIVERED;
}

static void add_rule_counts(const DeviceWork *work, const uint32_t *counts) {
  for (uint32_t rule = 0; rule < MAX_RULES; rule++)
    add_to_total(&work->options->totals->rule_counts[rule], counts[rule]);
}

void run_on_device(const DeviceWork *work) {
  DeviceSession *session = enter_session(work->context, work->gpu, work->options->totals);
  const Batch *batch = work->batch;
  send_inputs(work);
  launch_tasks(work);
  fetch_session_terms(work->context);
  download(&session->link, batch->reports, session->reports.at, work->task_count * sizeof *batch->reports);
  List finished = {0};
  for (uint32_t task = 0; task < work->task_count; task++) {
    if (work->fates[task] != TASK_ON_DEVICE) continue;
    if (batch->results)
      list_add(&session->scratch, &finished, task);
    else
      work->fates[task] = TASK_DELIVERED;
  }
  fetch_units(session, &session->results, work->task_count, list_span(finished), deliver_result,
              (void *)work);
  if (work->options->count_rules)
    add_rule_counts(work, download_to_arena(&session->link, &session->scratch, session->rule_counts.at,
                                            (size_t)MAX_RULES * 4));
}
