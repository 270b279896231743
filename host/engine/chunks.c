#include "host/engine/chunks.h"

#include "host/engine/import.h"
#include "host/support/text.h"
#include "host/text/print/holes.h"
#include "ir/graph/releases.h"
#include "ir/graph/slots/memref.h"

typedef struct {
  uint32_t offset;
  Term term;
} Hole;

typedef struct JoinedChunk {
  char *text; // With its holes taken out.
  uint32_t length;
  Hole *holes;
  uint32_t hole_count, hole_capacity;
  PackedUnit root;
} JoinedChunk;

void check_chunk(Context *context, const Module *chunk, bool is_last) {
  Unit u = view_unit(context, chunk, 0);
  bool stands_alone = u.node_count > FIRST_OP && (is_last || !chunk->resources.length);
  for (Node op = FIRST_OP; stands_alone && op; op = u.next[op]) {
    // What follows an op without regions may decide where it ends, and how it is printed.
    bool is_closed = u.next[op] || is_last || opcode_of(&u, op) == OP_UNIT || u.first_child[op];
    stands_alone = is_closed && !result_count(&u, op) && !has_trait(&u, op, TERMINATOR);
  }
  // Loads from a constant global are folded.
  for (Node op = FIRST_OP; chunk->units[0].has_globals && op < u.node_count; op++)
    stands_alone &= opcode_of(&u, op) != OP_MEMREF_GLOBAL || !attribute(&u, op, GLOBAL_IS_CONSTANT);
  if (!stands_alone) fail(FAILURE_INPUT, NULL, "the module cannot be cut here");
}

// Adding a chunk.

static void add_text(JoinedChunk *added, Import *import, Text printed) {
  const char *at = printed.at, *end = at + printed.length;
  char *to = added->text = allocate(printed.length);
  for (const char *hole = NULL; (hole = memchr(at, 0, (size_t)(end - at))); at = hole + ALIAS_HOLE_SIZE) {
    to = mempcpy(to, at, (size_t)(hole - at));
    RESERVE(added->holes, added->hole_capacity, (size_t)added->hole_count + 1);
    added->holes[added->hole_count++] =
        (Hole){(uint32_t)(to - added->text), import_term(import, read_alias_hole(hole))};
  }
  added->length = (uint32_t)((char *)mempcpy(to, at, (size_t)(end - at)) - added->text);
}

static void add_aliases(Module *module, Import *import, const Module *chunk) {
  RESERVE(module->aliases, module->alias_capacity, (size_t)module->alias_count + chunk->alias_count);
  for (uint32_t i = 0; i < chunk->alias_count; i++)
    module->aliases[module->alias_count++] =
        (Alias){import_term(import, chunk->aliases[i].name), import_term(import, chunk->aliases[i].target)};
}

// A symbol table is known by its position. That of the top level becomes 0, and the others stay distinct.
static void add_symbols(JoinedModule *joined, const Module *chunk) {
  Symbols *all = &joined->module.symbols;
  bool has_header = chunk->unit_count > 1 && !chunk->units[1].packed.words;
  uint32_t top_level = has_header ? table_at(chunk->units[0].position) : 0;
  RESERVE(all->at, all->capacity, (size_t)all->count + chunk->symbols.count);
  for (uint32_t i = 0; i < chunk->symbols.count; i++) {
    Symbol symbol = chunk->symbols.at[i];
    if (has_header && !symbol.table) continue; // The name of the module itself.
    symbol.table = symbol.table == top_level ? 0 : symbol.table + joined->text_length;
    symbol.position += joined->text_length;
    all->at[all->count++] = symbol;
  }
}

static void add_units(JoinedModule *joined, JoinedChunk *added, Import *import, const Module *chunk) {
  Module *module = &joined->module;
  uint32_t shift = MAXIMUM(module->unit_count, 1) - 1;
  RESERVE(module->units, module->unit_capacity, (size_t)shift + chunk->unit_count);
  added->root = import_unit(import, &chunk->units[0].packed, shift, &module->storage);
  for (uint32_t i = 1; i < chunk->unit_count; i++) {
    const ModuleUnit *unit = &chunk->units[i];
    ModuleUnit *copy = &module->units[shift + i];
    *copy =
        (ModuleUnit){.parent = unit->parent && unit->parent != NO_UNIT ? unit->parent + shift : unit->parent,
                     .position = unit->position,
                     .report.features = unit->report.features};
    Features *features = &copy->report.features;
    features->root_form = import_term(import, features->root_form);
    features->footprint = import_term(import, features->footprint);
    if (joined->needs == NEEDS_UNITS || features->nested_units)
      copy->packed = import_unit(import, &unit->packed, shift, &module->storage);
  }
  module->units[0] = (ModuleUnit){.parent = NO_UNIT, .anchors = 1};
  module->unit_count = shift + chunk->unit_count;
}

void add_chunk(JoinedModule *joined, uint32_t number, Context *context, const Module *chunk,
               size_t text_length, Text printed) {
  Module *module = &joined->module;
  if (text_length > UINT32_MAX - joined->text_length) fail(FAILURE_INPUT, NULL, "the chunks are too large");
  uint32_t releases = chunk->units[0].packed.size.flags & UNIT_RELEASE_FLAGS;
  if (joined->chunk_count && releases != joined->releases)
    fail(FAILURE_INPUT, NULL, "one chunk tells more of the release than another");
  joined->releases = releases;
  RESERVE(joined->chunks, joined->chunk_capacity, (size_t)number + 1);
  while (joined->chunk_count <= number) joined->chunks[joined->chunk_count++] = (JoinedChunk){0};
  arena_clear(&joined->scratch);
  settle_pool(&joined->context->pool);
  Import import = {context, joined->context, &joined->scratch};
  learn_of_ops(joined->context, context);
  if (printed.length) add_text(&joined->chunks[number], &import, printed);
  add_aliases(module, &import, chunk);
  add_symbols(joined, chunk);
  if (joined->needs != NEEDS_TEXT) add_units(joined, &joined->chunks[number], &import, chunk);
  if (chunk->resources.length)
    module->resources = text_span(copy_text(&module->storage, chunk->resources), chunk->resources.length);
  module->ops_read += chunk->ops_read;
  joined->text_length += (uint32_t)text_length;
}

// Joining them.

static int compare_aliases(const void *a, const void *b) { return memcmp(a, b, sizeof(Alias)); }

// Each chunk has read the definitions that it needs.
static void remove_repeated_aliases(Module *module) {
  if (!module->alias_count) return;
  qsort(module->aliases, module->alias_count, sizeof(Alias), compare_aliases);
  uint32_t kept = 1;
  for (uint32_t i = 1; i < module->alias_count; i++)
    if (compare_aliases(&module->aliases[kept - 1], &module->aliases[i]))
      module->aliases[kept++] = module->aliases[i];
  module->alias_count = kept;
}

// Appends the rows of `from` that start at `first`. The counts of `to` are of those that it has so far.
static void append_rows(Unit *to, const Unit *from, Node first) {
  uint32_t nodes = to->node_count - first, uses = to->use_count - 1,
           values = to->value_count - from->first_result[TOP_BLOCK];
  for (Node node = first; node < from->node_count; node++) {
    to->form[node + nodes] = from->form[node];
    to->first_operand[node + nodes] = from->first_operand[node] + uses;
    to->first_result[node + nodes] = from->first_result[node] + values;
    to->next[node + nodes] = from->next[node] ? from->next[node] + nodes : NONE;
    to->first_child[node + nodes] = from->first_child[node] ? from->first_child[node] + nodes : NONE;
  }
  for (Use use = 1; use < from->use_count; use++) to->used_value[use + uses] = from->used_value[use] + values;
  to->node_count = from->node_count + nodes;
  to->use_count = from->use_count + uses;
  to->value_count = from->value_count + values;
}

static void join_roots(JoinedModule *joined) {
  Unit to, from;
  view_packed(&from, &joined->chunks[0].root);
  Value first_value = from.first_result[TOP_BLOCK];
  UnitSize size = {FIRST_OP, first_value, 1};
  for (const JoinedChunk *chunk = joined->chunks; chunk < joined->chunks + joined->chunk_count; chunk++) {
    size.node_count += chunk->root.size.node_count - FIRST_OP;
    size.value_count += chunk->root.size.value_count - first_value;
    size.use_count += chunk->root.size.use_count - 1;
    size.op_count += chunk->root.size.op_count;
    size.flags |= chunk->root.size.flags;
  }
  joined->module.units[0].packed = allocate_packed(&joined->module.storage, size);
  view_packed(&to, &joined->module.units[0].packed);
  to.node_count = to.used_value[NONE] = NONE;
  to.use_count = 1;
  to.value_count = first_value;
  for (Node last = FIRST_OP, i = 0; i < joined->chunk_count; i++) {
    view_packed(&from, &joined->chunks[i].root);
    while (i && to.next[last]) last = to.next[last];
    if (i) to.next[last] = to.node_count;
    append_rows(&to, &from, i ? FIRST_OP : NONE);
  }
  to.form[ROOT] = from.form[ROOT]; // In generic syntax, only the last chunk has seen the attributes.
}

void join_chunks(JoinedModule *joined) {
  resolve_symbols(joined->module.symbols, NULL, &joined->scratch);
  remove_repeated_aliases(&joined->module);
  if (joined->needs != NEEDS_TEXT) join_roots(joined);
}

// Printing them.

// A range of a chunk's text, with the holes in it.
typedef struct {
  const char *text;
  uint32_t start, end;
  const Hole *holes;
  uint32_t hole_count;
  const size_t *name_ends; // Where the names for its holes start and end.
  size_t place;            // In the output.
} Part;

static Part make_part(const JoinedChunk *chunk, uint32_t start, uint32_t end) {
  uint32_t first = 0, count = 0;
  while (first < chunk->hole_count && chunk->holes[first].offset < start) first++;
  while (first + count < chunk->hole_count && chunk->holes[first + count].offset < end) count++;
  return (Part){chunk->text, start, end, count ? chunk->holes + first : NULL, count};
}

// Each chunk has the module's first and last line around its own. Only the last chunk's are sure to be whole.
static Part *list_parts(JoinedModule *joined) {
  Part *parts = NEW_ARRAY(&joined->scratch, Part, joined->chunk_count + 2);
  for (uint32_t i = 0; i < joined->chunk_count; i++) {
    const JoinedChunk *chunk = &joined->chunks[i];
    uint32_t start = (uint32_t)((char *)memchr(chunk->text, '\n', chunk->length) + 1 - chunk->text),
             end = (uint32_t)((char *)memrchr(chunk->text, '\n', chunk->length - 1) + 1 - chunk->text);
    parts[i + 1] = make_part(chunk, start, end);
    if (i + 1 < joined->chunk_count) continue;
    parts[0] = make_part(chunk, 0, start);
    parts[i + 2] = make_part(chunk, end, chunk->length);
  }
  return parts;
}

static void fill_part(const Part *part, const char *names, char *out) {
  uint32_t done = part->start;
  char *to = out + part->place;
  for (uint32_t i = 0; i < part->hole_count; done = part->holes[i++].offset) {
    to = mempcpy(to, part->text + done, part->holes[i].offset - done);
    to = mempcpy(to, names + part->name_ends[i], part->name_ends[i + 1] - part->name_ends[i]);
  }
  memcpy(to, part->text + done, part->end - done);
  discard_pages(part->text + part->start, part->end - part->start);
}

void print_joined(JoinedModule *joined, Buffer *out) {
  Part *parts = list_parts(joined);
  uint32_t count = joined->chunk_count + 2;
  List terms = {0};
  for (const Part *part = parts; part < parts + count; part++)
    for (uint32_t i = 0; i < part->hole_count; i++) list_add(&joined->scratch, &terms, part->holes[i].term);
  Buffer *names = &joined->names;
  size_t *ends = NEW_ARRAY(&joined->scratch, size_t, (size_t)terms.count + 1);
  print_module(joined->context, &joined->module,
               &(PrintOptions){.hole_terms = list_span(terms), .hole_ends = ends}, names);

  size_t length = ends[0], ending = names->length - ends[terms.count];
  for (Part *part = parts; part < parts + count; ends += part++->hole_count) {
    part->name_ends = ends;
    part->place = length;
    length += part->end - part->start + ends[part->hole_count] - ends[0];
  }
  char *to = buffer_reserve(out, length + ending);
  memcpy(to, names->at, parts->place);
  memcpy(to + length, names->at + *ends, ending);
  out->length += length + ending;
  // Most of the time goes on fresh pages. Threads that have no other work take a share.
#pragma omp taskloop num_tasks(MINIMUM(count, 64))
  for (uint32_t i = 0; i < count; i++) fill_part(&parts[i], names->at, to);
}

void free_joined(JoinedModule *joined) {
  for (uint32_t i = 0; i < joined->chunk_count; i++) {
    free(joined->chunks[i].text);
    free(joined->chunks[i].holes);
  }
  buffer_free(&joined->names);
  free(joined->chunks);
  free_module(&joined->module);
  arena_free(&joined->scratch);
}
