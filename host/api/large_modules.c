#include "host/api/large_modules.h"

#include "host/engine/chunks.h"
#include "host/engine/contexts.h"
#include "host/engine/entry.h"
#include "host/files/cutter.h"
#include "ir/graph/edit.h"

bool is_worth_sharing(const SharedWork *threads, uint64_t bytes, uint64_t total) {
  enum { LEAST_CHUNKS = 16 };
  return threads->threads > 1 && bytes * threads->threads > total && chunk_bytes() &&
         bytes >= LEAST_CHUNKS * chunk_bytes();
}

static void share_chunks(const SharedWork *threads, void (*task)(void *, Helper *, size_t), void *argument,
                         size_t count) {
  SharedWork work = {
      task, argument, count, UINT64_MAX, threads->threads, threads->context, threads->dialects};
  if (count < 2 || share_among_helpers(&work, NULL) != count)
    fail(FAILURE_INPUT, NULL, "the chunks will not do");
}

// Reading.

typedef struct TextChunk {
  uint32_t length;         // With all that has been put around its own text.
  uint32_t opening_length; // Of what has been put before that,
  uint32_t start;          // and where that starts in the whole.
  Module module;           // In the context of the batch.
  struct TextChunk *next;
} TextChunk;

typedef struct {
  const SharedWork *threads;
  ReadOptions options;
  Text text;
  pthread_mutex_t lock; // For the next five, and for the pool of the batch.
  Cutter cutter;
  Buffer opening;
  size_t taken, searched;
  TextChunk *chunks, **last;
  JoinedModule joined;
} Reading;

typedef struct {
  Reading *reading;
  Buffer *text;
  TextChunk *chunk; // NULL if none is left.
  bool is_last, has_module_op;
} Taking;

static void take_text_chunk(void *argument) {
  Taking *taking = argument;
  Reading *reading = taking->reading;
  Cutter *cutter = &reading->cutter;
  size_t start = reading->taken, length = 0, whole = reading->text.length;
  if (start == whole) return;
  while (!length) {
    reading->searched = MINIMUM(reading->searched + cutter->chunk_bytes, whole);
    taking->is_last = reading->searched == whole;
    length = taking->is_last
                 ? whole - start
                 : find_cut(cutter, text_span(reading->text.at + start, reading->searched - start));
  }
  reading->taken = whole; // Until all has gone well.
  if (length == whole) fail(FAILURE_INPUT, NULL, "there is no cut");
  taking->text->length = 0;
  buffer_append(taking->text, reading->text.at + start, length);
  taking->text->at[length] = 0;
  if (!complete_chunk(cutter, taking->text, taking->is_last, &reading->opening))
    fail(FAILURE_INPUT, NULL, "the module cannot be cut");
  TextChunk *chunk = taking->chunk = *reading->last = allocate(sizeof *chunk);
  *chunk = (TextChunk){(uint32_t)taking->text->length, (uint32_t)reading->opening.length, (uint32_t)start};
  taking->has_module_op = cutter->header.length;
  reading->last = &chunk->next;
  reading->taken = start + length;
}

static void read_text_chunks(void *argument, Helper *helper, size_t number) {
  Reading *reading = argument;
  for (;;) {
    Taking taking = {reading, &helper->text};
    do_under_lock(&reading->lock, take_text_chunk, &taking);
    if (!taking.chunk) return;
    ReadOptions options = reading->options;
    options.chunk_kind = taking.has_module_op ? CHUNK_OF_MODULE : CHUNK_OF_TOP_LEVEL;
    read_module(helper->context, text_span(helper->text.at, helper->text.length), &options, &helper->module);
    check_chunk(helper->context, &helper->module, taking.is_last);
    import_from_helper(helper, reading->threads->context, &taking.chunk->module, &reading->lock);
    taking.chunk->module.symbols = helper->module.symbols;
    helper->module.symbols = (Symbols){0};
  }
}

// Units and warnings get their positions in the whole text. A warning about the opening is an earlier
// chunk's.
static void join_text_chunk(Reading *reading, TextChunk *chunk) {
  uint32_t number = reading->joined.chunk_count;
  Module *whole = &reading->joined.module, *part = &chunk->module;
  uint32_t shift = chunk->start - chunk->opening_length, first_unit = MAXIMUM(whole->unit_count, 1);
  uint32_t root_position = number ? whole->units->position : part->units->position;
  add_chunk(&reading->joined, number, reading->threads->context, part, chunk->length, (Text){0});
  whole->units->position = root_position;
  for (ModuleUnit *unit = whole->units + first_unit; unit < whole->units + whole->unit_count; unit++)
    unit->position += unit->packed.words ? shift : 0;
  RESERVE(whole->warnings, whole->warning_capacity, whole->warning_count + part->warning_count);
  for (uint32_t i = 0; i < part->warning_count; i++)
    if (part->warnings[i].position >= chunk->opening_length)
      whole->warnings[whole->warning_count++] =
          (ReadWarning){part->warnings[i].message, part->warnings[i].position + shift};
  arena_take_over(&whole->storage, &part->storage);
}

static void read_and_join(void *argument) {
  Reading *reading = argument;
  reading->last = &reading->chunks;
  share_chunks(reading->threads, read_text_chunks, reading, reading->threads->threads);
  for (TextChunk *chunk = reading->chunks; chunk; chunk = chunk->next) join_text_chunk(reading, chunk);
  join_chunks(&reading->joined);
}

bool read_in_chunks(const SharedWork *threads, const WavefoldOptions *options, Text text, Module *module) {
  Reading reading = {threads,
                     read_options(options),
                     text,
                     PTHREAD_MUTEX_INITIALIZER,
                     {chunk_bytes()},
                     .joined = {threads->context, NEEDS_UNITS}};
  Failure failure;
  bool is_read = !options->keep_locations && attempt(read_and_join, &reading, &failure);
  if (is_read) {
    *module = reading.joined.module;
    reading.joined.module = (Module){0};
  }
  for (TextChunk *chunk = reading.chunks, *next = NULL; chunk; chunk = next) {
    next = chunk->next;
    free_module(&chunk->module);
    free(chunk);
  }
  free_cutter(&reading.cutter);
  buffer_free(&reading.opening);
  free_joined(&reading.joined);
  return is_read;
}

// Printing.

typedef struct {
  const SharedWork *threads;
  PrintOptions options;
  const Module *module;
  Buffer *out;
  Arena scratch;
  List starts; // The row of the root at which each chunk starts, and then the end.
  pthread_mutex_t lock;
  JoinedModule joined;
} Printing;

// Gives each thread a few chunks, of about as many ops. A chunk ends with a function or a module.
static void cut_root(Printing *printing) {
  enum { CHUNKS_PER_THREAD = 4 };
  const Module *module = printing->module;
  uint64_t *ops = NEW_ZEROED(&printing->scratch, uint64_t, module->unit_count), done = 0;
  for (uint32_t i = module->unit_count; --i;)
    if (module->units[i].packed.words)
      ops[module->units[i].parent] += ops[i] += module->units[i].packed.size.op_count + 1;
  Unit root = view_unit(printing->threads->context, module, 0);
  Node first = root.first_child[entry_block(&root, ROOT, 0)];
  list_add(&printing->scratch, &printing->starts, first);
  for (Node op = first; op; op = root.next[op])
    if (result_count(&root, op))
      fail(FAILURE_INPUT, NULL, "an op of another chunk may use this one");
    else if (root.next[op] && opcode_of(&root, op) == OP_UNIT &&
             (done += ops[nested_unit(&root, op)]) * printing->threads->threads * CHUNKS_PER_THREAD >=
                 ops[0] * printing->starts.count)
      list_add(&printing->scratch, &printing->starts, root.next[op]);
  list_add(&printing->scratch, &printing->starts, root.node_count);
}

// The module with only the ops of the top level from row `first` to before `end`. It lies in the helper's
// scratch.
static Module part_of_module(const Printing *printing, Helper *helper, Node first, Node end) {
  const Module *whole = printing->module;
  Module part = *whole;
  part.units = NEW_ZEROED(&helper->scratch, ModuleUnit, whole->unit_count);
  Unit *u =
      unpack_into(&helper->context->workspace, &printing->threads->context->pool, &whole->units->packed, 1);
  for (Node node = first; node < end; node++)
    if (opcode_of(u, node) == OP_UNIT) part.units[nested_unit(u, node)] = whole->units[nested_unit(u, node)];
  for (uint32_t i = 1; i < whole->unit_count; i++)
    if (whole->units[i].packed.words && part.units[whole->units[i].parent].packed.words)
      part.units[i] = whole->units[i];
  if (end < u->node_count) part.resources = (Text){0};
  FOR_CHILDREN (u, op, entry_block(u, ROOT, 0))
    if (op < first || op >= end) erase_node(u, op);
  *part.units = *whole->units;
  part.units->packed = allocate_packed(&helper->scratch, measure_unit(u));
  pack_unit(u, &part.units->packed);
  return part;
}

typedef struct {
  Printing *printing;
  const Helper *helper;
  uint32_t number;
} PrintedChunk;

static void add_printed_chunk(void *argument) {
  const PrintedChunk *chunk = argument;
  const Helper *helper = chunk->helper;
  add_chunk(&chunk->printing->joined, chunk->number, helper->context, &helper->module, 0,
            text_span(helper->text.at, helper->text.length));
}

static void print_part(void *argument, Helper *helper, size_t number) {
  Printing *printing = argument;
  Module part =
      part_of_module(printing, helper, printing->starts.at[number], printing->starts.at[number + 1]);
  import_for_helper(helper, printing->threads->context, &part);
  check_chunk(helper->context, &helper->module, number + 2 == printing->starts.count);
  helper->text.length = 0;
  if (print_module(helper->context, &helper->module, &printing->options, &helper->text))
    fail(FAILURE_INPUT, NULL, "there is a warning to give");
  do_under_lock(&printing->lock, add_printed_chunk, &(PrintedChunk){printing, helper, (uint32_t)number});
}

static void print_joined_chunks(void *argument) {
  Printing *printing = argument;
  print_joined(&printing->joined, printing->out);
}

static void print_and_join(void *argument) {
  Printing *printing = argument;
  printing->joined.context = require_context(printing->threads->dialects);
  printing->options.leaves_holes = true;
  cut_root(printing);
  share_chunks(printing->threads, print_part, printing, printing->starts.count - 1);
  join_chunks(&printing->joined);
  Failure failure;
  bool is_joined = false;
#pragma omp parallel num_threads(printing->threads->threads)
#pragma omp single
  is_joined = attempt(print_joined_chunks, printing, &failure);
  if (!is_joined) fail_again(&failure);
}

bool print_in_chunks(const SharedWork *threads, const WavefoldOptions *options, const Module *module,
                     Buffer *out) {
  Printing printing = {threads, print_options(options), module, out, .lock = PTHREAD_MUTEX_INITIALIZER};
  Failure failure;
  bool is_printed = can_print_in_chunks(options) && attempt(print_and_join, &printing, &failure);
  free_joined(&printing.joined);
  destroy_context(printing.joined.context);
  arena_free(&printing.scratch);
  return is_printed;
}
