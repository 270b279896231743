// Hands out input, and puts results in order. Nothing here fails while it holds the lock.
#include "host/job/assembly.h"

enum {
  PARKED_BYTES_PER_THREAD = 8 << 20,
  PARKED_OVERHEAD = 1024,
  SLICES_AHEAD_PER_THREAD = 2,
};

typedef struct Parked {
  TAILQ_ENTRY(Parked) links;
  Result result;
  size_t bytes;
  Record content[]; // And then the text and the notes.
} Parked;

static void stop_locked(Queue *queue, const Failure *failure) {
  if (!queue->stopped) queue->failure = *failure;
  queue->stopped = true;
  pthread_cond_broadcast(&queue->changed);
}

void stop_job(Job *job, const Failure *failure) {
  pthread_mutex_lock(&job->queue.lock);
  stop_locked(&job->queue, failure);
  pthread_mutex_unlock(&job->queue.lock);
}

static bool has_input_locked(const Job *job) {
  const Queue *queue = &job->queue;
  return queue->next_input < job->inputs.file_count || queue->idle_streams || queue->busy_streams;
}

bool has_input_left(Job *job) {
  pthread_mutex_lock(&job->queue.lock);
  bool has_input = has_input_locked(job);
  pthread_mutex_unlock(&job->queue.lock);
  return has_input;
}

// While much waits to be committed, only the slices that hold it up may be started.
static bool may_start(const Job *job, Place place) {
  const Queue *queue = &job->queue;
  return queue->parked_bytes < (size_t)PARKED_BYTES_PER_THREAD * job->batch.threads ||
         (place.input == queue->due.input &&
          place.slice < queue->due.slice + (uint64_t)SLICES_AHEAD_PER_THREAD * job->batch.threads);
}

// Stops the job if there is no memory for it.
static Stream *create_stream(Job *job, Place place) {
  Stream *stream = malloc(sizeof *stream);
  if (stream)
    *stream = (Stream){place, .cutter = {job->chunk_bytes, keeps_source(job)}};
  else
    stop_locked(&job->queue, &(Failure){FAILURE_MEMORY, NULL, "out of memory"});
  return stream;
}

static void add_idle_stream(Queue *queue, Stream *stream) {
  Stream **link = &queue->idle_streams;
  while (*link && comes_before((*link)->place, stream->place)) link = &(*link)->next;
  stream->next = *link;
  *link = stream;
}

static Stream *try_to_take_stream(Job *job) {
  Queue *queue = &job->queue;
  Stream *stream = queue->idle_streams;
  if (stream) {
    if (!may_start(job, stream->place)) return NULL;
    queue->idle_streams = stream->next;
    return stream;
  }
  Place place = {(uint32_t)queue->next_input, 0};
  if (queue->next_input >= job->inputs.file_count || !may_start(job, place)) return NULL;
  queue->next_input += job->input_step;
  return create_stream(job, place);
}

Stream *take_stream(Job *job, bool may_wait) {
  Queue *queue = &job->queue;
  Stream *stream = NULL;
  pthread_mutex_lock(&queue->lock);
  const Failure *cancelled = cancellation(&job->request->callbacks);
  if (cancelled) stop_locked(queue, cancelled);
  while (!queue->stopped && has_input_locked(job) && !(stream = try_to_take_stream(job)) && may_wait &&
         !queue->stopped)
    pthread_cond_wait(&queue->changed, &queue->lock);
  queue->busy_streams += !!stream;
  pthread_mutex_unlock(&queue->lock);
  return stream;
}

static void free_stream(Stream *stream) {
  close_source(&stream->source);
  free_cutter(&stream->cutter);
  abandon_assembly(stream->assembly);
  free(stream);
}

void give_back_stream(Job *job, Stream *stream, bool has_more) {
  Queue *queue = &job->queue;
  if (!has_more) free_stream(stream);
  pthread_mutex_lock(&queue->lock);
  if (has_more) add_idle_stream(queue, stream);
  queue->busy_streams--;
  pthread_cond_broadcast(&queue->changed);
  pthread_mutex_unlock(&queue->lock);
}

static Parked *copy_result(const Result *result) {
  size_t size = result->records.length + result->text.length + result->notes.length;
  Parked *parked = allocate(sizeof *parked + size);
  parked->result = *result;
  parked->bytes = size + PARKED_OVERHEAD;
  Buffer *buffers[] = {&parked->result.records, &parked->result.text, &parked->result.notes};
  char *at = (char *)parked->content;
  for (size_t i = 0; i < COUNT_OF(buffers); at += buffers[i++]->length) {
    copy_bytes(at, buffers[i]->at, buffers[i]->length);
    buffers[i]->at = at;
  }
  return parked;
}

static void park(Queue *queue, Parked *parked) {
  Parked *before = TAILQ_LAST(&queue->parked, ParkedList);
  while (before && comes_before(parked->result.place, before->result.place))
    before = TAILQ_PREV(before, ParkedList, links);
  if (before)
    TAILQ_INSERT_AFTER(&queue->parked, before, parked, links);
  else
    TAILQ_INSERT_HEAD(&queue->parked, parked, links);
  queue->parked_bytes += parked->bytes;
}

static bool can_commit(const Queue *queue, const Result *result) {
  return !queue->stopped && !queue->committing && !comes_before(queue->due, result->place);
}

typedef struct {
  Job *job;
  const Result *result;
  bool is_accepted;
} Commit;

static void run_commit(void *argument) {
  Commit *commit = argument;
  commit->is_accepted = commit_result(commit->job, commit->result);
}

// Lets go of the lock meanwhile.
static void commit_locked(Job *job, const Result *result) {
  Queue *queue = &job->queue;
  Failure failure;
  queue->committing = true;
  pthread_mutex_unlock(&queue->lock);
  Commit commit = {job, result, true};
  bool committed = attempt(run_commit, &commit, &failure);
  pthread_mutex_lock(&queue->lock);
  queue->committing = false;
  if (!committed) stop_locked(queue, &failure);
  Place due = queue->due;
  Stream *again = commit.is_accepted ? NULL : create_stream(job, due);
  if (commit.is_accepted)
    queue->due =
        result->is_last ? (Place){due.input + job->input_step, 0} : (Place){due.input, due.slice + 1};
  if (!again) return;
  again->must_be_read = true;
  add_idle_stream(queue, again);
}

void hand_in(Job *job, const Result *result) {
  Queue *queue = &job->queue;
  pthread_mutex_lock(&queue->lock);
  if (can_commit(queue, result)) {
    commit_locked(job, result);
  } else {
    pthread_mutex_unlock(&queue->lock);
    Parked *copy = copy_result(result);
    pthread_mutex_lock(&queue->lock);
    park(queue, copy);
  }
  for (Parked *next = NULL; (next = TAILQ_FIRST(&queue->parked)) && can_commit(queue, &next->result);
       free(next)) {
    TAILQ_REMOVE(&queue->parked, next, links);
    commit_locked(job, &next->result);
    queue->parked_bytes -= next->bytes;
    pthread_cond_broadcast(&queue->changed);
  }
  pthread_cond_broadcast(&queue->changed);
  pthread_mutex_unlock(&queue->lock);
}

void free_queue(Queue *queue) {
  for (Stream *next = NULL; queue->idle_streams; queue->idle_streams = next) {
    next = queue->idle_streams->next;
    free_stream(queue->idle_streams);
  }
  for (Parked *parked = TAILQ_FIRST(&queue->parked), *next = NULL; parked; parked = next) {
    next = TAILQ_NEXT(parked, links);
    free(parked);
  }
  pthread_cond_destroy(&queue->changed);
  pthread_mutex_destroy(&queue->lock);
}
