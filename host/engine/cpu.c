#include "host/engine/cpu.h"

#include <omp.h>

#include "host/engine/tasks.h"

enum {
  MOST_GROWTH = 1 << 12,
  SHARED_FROM_NODES = 100000, // A smaller batch takes one thread a few milliseconds.
};

// A batch on its way through the threads.
typedef struct {
  Pool *pool;
  const Batch *batch;
  const BatchOptions *options;
  const uint32_t *tasks;
  uint32_t count, next;
  bool out_of_memory;
} Work;

typedef struct {
  Work *work;
  Workspace *workspace;
  uint32_t task, growth;
  uint32_t rule_counts[MAX_RULES];
} CpuThread;

typedef struct {
  const Batch *batch;
  uint32_t task;
  UnitSize size;
} Placement;

static void place(void *argument) {
  const Placement *placement = argument;
  placement->batch->results[placement->task] =
      place_result(placement->batch, placement->task, placement->size);
}

static void store_result(const Batch *batch, uint32_t task, Unit *u) {
  static pthread_mutex_t storage_lock = PTHREAD_MUTEX_INITIALIZER;
  Placement placement = {batch, task, measure_unit(u)};
  u->pool->is_shared ? do_under_lock(&storage_lock, place, &placement) : place(&placement);
  pack_unit(u, &batch->results[task]);
}

static void run_task(void *argument) {
  CpuThread *thread = argument;
  const Work *work = thread->work;
  const Batch *batch = work->batch;
  uint32_t task = thread->task;
  Run run;
  begin_run(&run, unpack_for_run(thread->workspace, work->pool, &batch->units[task], thread->growth),
            work->options->pipeline, batch->anchors[task], &batch->reports[task]);
  run.candidate = task_candidate(batch, task);
  uint32_t counted_rules = work->options->count_rules ? work->pool->rules->rule_limit : 0;
  if (counted_rules)
    run.rule_counts = memset(thread->rule_counts, 0, counted_rules * sizeof *run.rule_counts);
  run.observer = work->options->observer;
  notify_observer(&run, RUN_BEGINS, NONE, 0);
  complete_run(&run);
  notify_observer(&run, RUN_ENDS, NONE, 0);
  if (batch->results && run.report->status == UNIT_DONE) store_result(batch, task, run.unit);
  for (uint32_t rule = 0; rule < counted_rules; rule++)
    if (run.rule_counts[rule])
      __atomic_fetch_add(&work->options->totals->rule_counts[rule], run.rule_counts[rule], __ATOMIC_RELAXED);
}

static void finish_task(CpuThread *thread) {
  Work *work = thread->work;
  UnitReport *report = &work->batch->reports[thread->task];
  Failure failure;
  for (thread->growth = FIRST_GROWTH; !attempt(run_task, thread, &failure); thread->growth *= 2) {
    if (failure.kind == FAILURE_UNIT_FULL && thread->growth < MOST_GROWTH) continue;
    if (failure.kind == FAILURE_MEMORY) __atomic_store_n(&work->out_of_memory, true, __ATOMIC_RELAXED);
    // A thread that shares the pool leaves the unit to run again alone, when it can also keep the message.
    report->status = work->pool->is_shared               ? UNIT_NEEDS_POOL
                     : failure.kind == FAILURE_UNIT_FULL ? UNIT_DIVERGED
                                                         : UNIT_FAULTED;
    if (report->status == UNIT_FAULTED)
      report->remarks = string_attribute(work->pool, text_of(failure.message));
    return;
  }
}

// Canonicalization and CSE find nothing to do in a module that holds only functions and modules.
static bool leaves_stubs_alone(const BatchOptions *options) {
  for (uint32_t i = 0; i < options->pipeline->pass_count; i++)
    if (options->pipeline->passes[i].kind != PASS_CANONICALIZE &&
        options->pipeline->passes[i].kind != PASS_CSE)
      return false;
  return !options->observer;
}

static bool has_only_stubs(const Pool *pool, const PackedUnit *packed) {
  if (!(packed->size.flags & UNIT_HAS_STUBS) || packed->size.node_count != FIRST_OP + packed->size.op_count)
    return false;
  Unit u;
  view_packed(&u, packed);
  for (Node op = FIRST_OP; op < u.node_count; op++)
    if (form_at(pool, u.form[op])->opcode != OP_UNIT) return false;
  return true;
}

static void take_tasks(Work *work, Workspace *workspace) {
  CpuThread thread;
  thread.work = work;
  thread.workspace = workspace;
  const Batch *batch = work->batch;
  bool skips_stubs = batch->results && !batch->storage && leaves_stubs_alone(work->options);
  for (uint32_t i = 0; (i = __atomic_fetch_add(&work->next, 1, __ATOMIC_RELAXED)) < work->count;) {
    thread.task = work->tasks ? work->tasks[i] : i;
    if (skips_stubs && has_only_stubs(work->pool, &batch->units[thread.task])) {
      batch->reports[thread.task] = (UnitReport){UNIT_DONE};
      batch->results[thread.task] = batch->units[thread.task];
    } else {
      finish_task(&thread);
    }
  }
}

static void share_among_tasks(Work *work, Workspace *own, uint32_t helpers) {
  for (uint32_t i = 0; i < helpers; i++) {
#pragma omp task firstprivate(work)
    {
      Workspace workspace = {0};
      take_tasks(work, &workspace);
      free_workspace(&workspace);
    }
  }
  take_tasks(work, own);
#pragma omp taskwait
}

static void share_work(Work *work, Workspace *own, uint32_t threads) {
  work->pool->is_shared = true;
  if (omp_in_parallel()) {
    share_among_tasks(work, own, threads - 1);
  } else {
#pragma omp parallel num_threads(threads)
#pragma omp single
    share_among_tasks(work, own, threads - 1);
  }
  work->pool->is_shared = false;
}

void run_on_cpu(Context *context, const Batch *batch, const BatchOptions *options, const uint32_t *tasks,
                uint32_t count) {
  Work work = {&context->pool, batch, options, tasks, count, 0, false};
  uint64_t nodes = 0;
  for (uint32_t i = 0; i < count; i++) nodes += task_unit(batch, tasks ? tasks[i] : i)->size.node_count;
  if (options->threads < 2 || count < 2 || nodes < SHARED_FROM_NODES) {
    take_tasks(&work, &context->workspace);
  } else {
    reserve_pool(work.pool, MINIMUM(nodes * 2, 1 << 24), MINIMUM(nodes / 8, 1 << 20));
    share_work(&work, &context->workspace, MINIMUM(options->threads, count));
    reserve_pool(work.pool, 0, 0);
    for (uint32_t i = 0; i < count && !work.out_of_memory; i++) {
      CpuThread thread = {.work = &work, .workspace = &context->workspace, .task = tasks ? tasks[i] : i};
      if (batch->reports[thread.task].status == UNIT_NEEDS_POOL) finish_task(&thread);
    }
  }
  if (work.out_of_memory) fail(FAILURE_MEMORY, NULL, "out of memory");
}
