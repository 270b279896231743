// Builds one function in an unpacked unit. An op gets its form, and all its checks, by being read alone in
// generic syntax, with each of its regions cut down to the terminator.
#include "host/dialects/syntax/syntax.h"
#include "host/engine/entry.h"
#include "host/engine/passes.h"
#include "host/support/text.h"
#include "ir/passes/phases.h"

enum { GROWTH = 4, SPARE_ROWS = 1024, ROWS_PER_VALUE = 16 };

typedef struct {
  Value value;
  const char *type;
} Handle;

// A region whose op has not been made yet. It lies in a stand-in with the traits of that op.
typedef struct {
  Node stand_in; // ROOT for the function's.
  const char *owner;
  const char *header, *terminator; // The text of its arguments, and of its last op that may end it.
  List operands;                   // Of the terminator and all inside it.
  bool is_open;
} Region;

struct WavefoldBuilder {
  WavefoldOptions options;
  Context *context;
  Module module, trial;
  Workspace workspace;
  WavefoldPipeline folding;
  Handle *handles; // From 1.
  uint32_t handle_count, handle_capacity;
  WavefoldValue *handle_of; // For each value of the unit, or 0.
  Region *regions;          // The open ones, each followed by those in it that have ended.
  uint32_t region_count, region_capacity;
  uint32_t names;  // The values that texts have named so far.
  bool is_editing; // If a call fails while this is set, the unit may be half edited.
  Buffer text, op_text;
  Arena storage;
};

typedef WavefoldBuilder Builder;

// The arguments of a call.
typedef struct {
  Builder *builder;
  const WavefoldOptions *options;
  const char *name;
  WavefoldDefinitions definitions;
  const WavefoldOp *op;
  bool folds;
} Call;

enum { FUNCTION_UNIT = 1 };

static Unit *begin_call(Builder *b) {
  if (b->is_editing) fail(FAILURE_INPUT, NULL, "an earlier failure has left the builder unusable");
  arena_reset(&b->workspace.unit.scratch);
  return &b->workspace.unit;
}

static uint32_t innermost_region(const Builder *b) {
  uint32_t index = b->region_count - 1;
  while (!b->regions[index].is_open) index--;
  return index;
}

static Node current_block(Builder *b) {
  return entry_block(&b->workspace.unit, b->regions[innermost_region(b)].stand_in, 0);
}

// A region without arguments or ops stays empty, as an absent `else` is.
static bool has_block(Builder *b, const Region *region) {
  Unit *u = &b->workspace.unit;
  return *region->header || first_child_of(u, entry_block(u, region->stand_in, 0));
}

static const char *keep(Builder *b, const char *text) { return copy_text(&b->storage, text_of(text)); }

// Values.

static void define_handles(Builder *b, WavefoldDefinitions definitions, Span values) {
  for (size_t i = 0; i < definitions.count; i++) {
    WavefoldValue *handle = &b->handle_of[values.at[i]];
    if (!*handle) {
      RESERVE(b->handles, b->handle_capacity, b->handle_count + 2);
      b->handles[ *handle = ++b->handle_count] = (Handle){values.at[i], keep(b, definitions.types[i])};
    }
    definitions.values[i] = *handle;
  }
}

static Value visible_value(Builder *b, const WavefoldOp *op, size_t index) {
  Unit *u = &b->workspace.unit;
  WavefoldValue handle = op->operands[index];
  Value value = handle && handle <= b->handle_count ? b->handles[handle].value : NONE;
  Node owner = owner_of(u, value), scope = is_op(u, owner) ? parent_of(u, owner) : owner,
       block = current_block(b);
  while (block && block != scope && !has_trait(u, parent_of(u, parent_of(u, block)), ISOLATED))
    block = parent_of(u, parent_of(u, parent_of(u, block)));
  if (!value || is_erased(u, owner) || block != scope)
    fail(FAILURE_INPUT, NULL, "operand #%zu of '%s' is not a value that is in scope", index, op->name);
  return value;
}

// Room.

static void unpack_function(Builder *b, uint32_t growth) {
  Unit *u = unpack_into(&b->workspace, &b->context->pool, &b->module.units[FUNCTION_UNIT].packed, growth);
  b->handle_of = reallocate(b->handle_of, u->value_capacity * sizeof *b->handle_of);
  clear_bytes(b->handle_of, u->value_capacity * sizeof *b->handle_of);
  for (WavefoldValue handle = 1; handle <= b->handle_count; handle++)
    b->handle_of[b->handles[handle].value] = handle;
}

// Leaves the new numbers in `position` and `new_value`.
static void pack_function(Builder *b) {
  Unit *u = &b->workspace.unit;
  PackedUnit *packed = &b->module.units[FUNCTION_UNIT].packed;
  *packed = allocate_packed(&b->module.storage, measure_unit(u));
  pack_unit(u, packed);
}

// A fold cannot start again in a larger workspace, as a pass does, so it gets ample room beforehand.
static void begin_edit(Builder *b, size_t values) {
  Unit *u = &b->workspace.unit;
  uint64_t rows = SPARE_ROWS + (uint64_t)ROWS_PER_VALUE * values;
  b->is_editing = true;
  for (uint32_t growth = GROWTH;
       u->node_count + rows > u->node_capacity || u->value_count + rows > u->value_capacity ||
       u->use_count + rows > u->use_capacity;
       growth *= GROWTH) {
    pack_function(b);
    for (WavefoldValue handle = 1; handle <= b->handle_count; handle++) {
      Value *value = &b->handles[handle].value;
      *value = u->new_value[*value];
    }
    for (uint32_t i = 0; i < b->region_count; i++)
      b->regions[i].stand_in = u->position[b->regions[i].stand_in];
    unpack_function(b, growth);
  }
  insert_at_end(u, current_block(b));
}

static void end_edit(Builder *b) {
  b->workspace.unit.visited = NONE;
  b->is_editing = false;
}

// Texts.

static void read_text_into(Builder *b, Module *module) {
  ReadOptions options = read_options(&b->options);
  if (!options.release) options.release = DEFAULT_RELEASE; // Its ops are spelled in generic syntax.
  *buffer_reserve(&b->text, 1) = 0;
  read_module(b->context, text_span(b->text.at, b->text.length), &options, module);
}

static void append_quoted(Buffer *out, const char *name) {
  if (!name || !*name) fail(FAILURE_INPUT, NULL, "a name is needed");
  buffer_append_char(out, '"');
  for (const unsigned char *at = (const unsigned char *)name; *at; at++) buffer_format(out, "\\%02X", *at);
  buffer_append_char(out, '"');
}

static void append_arguments(Builder *b, WavefoldDefinitions arguments) {
  buffer_append_char(&b->text, '(');
  for (size_t i = 0; i < arguments.count; i++)
    buffer_format(&b->text, "%s%%a%u: %s", i ? ", " : "", b->names++, arguments.types[i]);
  buffer_format(&b->text, ")");
}

// Leaves the op in `op_text`, and gives the handles that this names.
static List spell_op(Builder *b, const WavefoldOp *op) {
  Buffer *out = &b->op_text;
  Arena *scratch = &b->workspace.unit.scratch;
  List named = list_copy(scratch, span(op->operands, (uint32_t)op->operand_count));
  out->length = 0;
  append_quoted(out, op->name);
  buffer_append_char(out, '(');
  for (size_t i = 0; i < op->operand_count; i++) buffer_format(out, "%s%%%u", i ? ", " : "", op->operands[i]);
  buffer_append_char(out, ')');
  for (uint32_t first = innermost_region(b) + 1, i = first; i < b->region_count; i++) {
    const Region *region = &b->regions[i];
    if (strcmp(region->owner, op->name) != 0)
      fail(FAILURE_INPUT, NULL, "the regions that have just ended are for '%s', not '%s'", region->owner,
           op->name);
    buffer_format(out, "%s{", i == first ? " (" : ", ");
    if (has_block(b, region)) buffer_format(out, "^bb0%s:\n%s\n", region->header, region->terminator);
    buffer_format(out, "}%s", i + 1 == b->region_count ? ")" : "");
    list_extend(scratch, &named, list_span(region->operands));
  }
  buffer_format(out, " {%s\n} : (", op->attributes ? op->attributes : "");
  for (size_t i = 0; i < op->operand_count; i++)
    buffer_format(out, "%s%s", i ? ", " : "", b->handles[op->operands[i]].type);
  buffer_append_string(out, ") -> (");
  for (size_t i = 0; i < op->results.count; i++)
    buffer_format(out, "%s%s", i ? ", " : "", op->results.types[i]);
  buffer_format(out, ")");
  return named;
}

static int compare_handles(const void *a, const void *b) {
  return (*(const WavefoldValue *)a > *(const WavefoldValue *)b) -
         (*(const WavefoldValue *)a < *(const WavefoldValue *)b);
}

// Reads the op inside one of no dialect, which any terminator may end, in a function that takes the values it
// names.
static Term read_form(Builder *b, const WavefoldOp *op, List named, Span operands) {
  Unit *u = &b->workspace.unit;
  if (named.count) qsort(named.at, named.count, sizeof *named.at, compare_handles);
  b->text.length = 0;
  buffer_append_string(&b->text, "func.func @trial(");
  for (uint32_t i = 0; i < named.count; i++)
    if (!i || named.at[i] != named.at[i - 1])
      buffer_format(&b->text, "%s%%%u: %s", i ? ", " : "", named.at[i], b->handles[named.at[i]].type);
  buffer_format(&b->text, ") {\n\"trial\"() ({\n%s\n}) : () -> ()\nreturn\n}", b->op_text.at);
  read_text_into(b, &b->trial);
  Unit trial = view_unit(b->context, &b->trial, FUNCTION_UNIT);
  Node node = trial.first_child[entry_block(&trial, trial.first_child[entry_block(&trial, ROOT, 0)], 0)];
  if (opcode_of(&trial, node) == OP_UNIT)
    fail(FAILURE_INPUT, NULL, "a builder makes one function, which cannot hold a '%s'", op->name);
  const Form *form = form_of(&trial, node);
  if (trial.next[node] || form->result_count != op->results.count ||
      form->region_count != b->region_count - innermost_region(b) - 1 ||
      !may_be_same_types(u->pool, form_operand_types(form), types_of(u, operands)))
    fail(FAILURE_INPUT, NULL, "each type of '%s' must be one type, and its attributes one dictionary",
         op->name);
  return trial.form[node];
}

// The calls.

static void add_open_region(Builder *b, Region region) {
  RESERVE(b->regions, b->region_capacity, b->region_count + 1);
  region.is_open = true;
  region.terminator = "";
  b->regions[b->region_count++] = region;
}

// Reads a function that takes the arguments, and leaves their text in `header`.
static Unit read_signature(Builder *b, const char *name, WavefoldDefinitions arguments, Module *module,
                           const char **header) {
  b->text.length = 0;
  buffer_append_string(&b->text, "func.func @");
  append_quoted(&b->text, name);
  size_t start = b->text.length;
  append_arguments(b, arguments);
  *header = arguments.count ? keep(b, b->text.at + start) : "";
  buffer_append_string(&b->text, " {\nreturn\n}");
  read_text_into(b, module);
  Unit function = view_unit(b->context, module, FUNCTION_UNIT);
  if (module->unit_count != FUNCTION_UNIT + 1 ||
      result_count(&function, entry_block(&function, ROOT, 0)) != arguments.count)
    fail(FAILURE_INPUT, NULL, "each type of an argument must be one type");
  return function;
}

static void create_builder(void *argument) {
  Call *call = argument;
  Builder *b = call->builder = allocate_zeroed(1, sizeof *b);
  Region body = {ROOT};
  if (call->options) b->options = *call->options;
  b->options.keep_locations = false;
  b->context = require_context(b->options.dialects);
  add_pass(&b->folding, PASS_SINGLE_FOLD);
  read_signature(b, call->name, call->definitions, &b->module, &body.header);
  unpack_function(b, GROWTH);
  add_open_region(b, body);
  Unit *u = &b->workspace.unit;
  erase_node(u, first_child_of(u, current_block(b)));
  define_handles(b, call->definitions, results_of(u, current_block(b)));
}

WavefoldBuilder *wavefold_builder_create(const WavefoldOptions *options, const char *name,
                                         WavefoldDefinitions arguments, WavefoldError *error) {
  Call call = {.options = options, .name = name, .definitions = arguments};
  if (guard(create_builder, &call, NULL, error)) return call.builder;
  wavefold_builder_destroy(call.builder);
  return NULL;
}

void wavefold_builder_destroy(WavefoldBuilder *b) {
  if (!b) return;
  free_module(&b->module);
  free_module(&b->trial);
  free_workspace(&b->workspace);
  free_pipeline(&b->folding);
  destroy_context(b->context);
  arena_free(&b->storage);
  void *arrays[] = {b->handles, b->handle_of, b->regions, b->text.at, b->op_text.at, b};
  for (size_t i = 0; i < COUNT_OF(arrays); i++) free(arrays[i]);
}

static void require_room_for_op(Builder *b) {
  Unit *u = &b->workspace.unit;
  if (has_trait(u, last_child_of(u, current_block(b)), TERMINATOR))
    fail(FAILURE_INPUT, NULL, "nothing can follow a terminator");
}

static Node create_stand_in(Unit *u, Traits traits, uint32_t region_count, Span operands) {
  Draft draft = new_draft(OP_UNKNOWN);
  draft.parts.traits = traits;
  draft.parts.name = string_attribute(u->pool, text_of("wavefold.stand_in"));
  draft.parts.region_count = region_count;
  add_operands(u, &draft, operands);
  return create_op(u, &draft);
}

typedef struct {
  Run *run;
  Node first, user;
} NewOps;

// A fold may put new ops in the place of the old one, and those are folded in turn.
static void fold_from(void *argument) {
  const NewOps *ops = argument;
  Unit *u = ops->run->unit;
  for (Node node = ops->first; node < u->node_count; node++)
    if (node != ops->user && is_op(u, node) && !has_trait(u, node, CONSTANT)) fold_in_place(ops->run, node);
}

// A stand-in uses the results, and so learns what they have been replaced with.
static Span fold_new_op(Builder *b, Node op) {
  Unit *u = &b->workspace.unit;
  Node user = create_stand_in(u, ANY_EFFECT, 0, results_of(u, op));
  UnitReport report;
  Run run;
  begin_run(&run, u, &b->folding.pipeline, 1, &report);
  run.pass = b->folding.pipeline.passes;
  run.fuel = SPARE_ROWS;
  Failure failure;
  bool is_done = attempt(fold_from, &(NewOps){&run, op, user}, &failure);
  if (!is_done && failure.kind != FAILURE_UNIT_FULL) fail_again(&failure);
  if (!is_done || !run.fuel) {
    report.status = UNIT_DIVERGED;
    b->text.length = 0;
    describe_unit_failure(u->pool, &report, &b->text);
    fail(FAILURE_FAULT, NULL, "%.*s", (int)b->text.length, b->text.at);
  }
  List results = list_copy(&u->scratch, operands_of(u, user));
  erase_node(u, user);
  return list_span(results);
}

static void adopt_regions(Builder *b, Node op) {
  Unit *u = &b->workspace.unit;
  uint32_t outer = innermost_region(b), index = outer;
  FOR_CHILDREN (u, region, op) {
    const Region *ended = &b->regions[++index];
    if (has_block(b, ended)) move_node(u, entry_block(u, ended->stand_in, 0), region, NONE);
    erase_node(u, ended->stand_in);
  }
  b->region_count = outer + 1;
}

static Span operands_for(Builder *b, const WavefoldOp *op) {
  Value *values = NEW_ARRAY(&b->workspace.unit.scratch, Value, op->operand_count);
  for (size_t i = 0; i < op->operand_count; i++) values[i] = visible_value(b, op, i);
  return span(values, (uint32_t)op->operand_count);
}

static void note_terminator(Builder *b, List named) {
  Region *region = &b->regions[innermost_region(b)];
  region->terminator = keep(b, b->op_text.at);
  region->operands = list_copy(&b->storage, list_span(named));
}

static void create_in_builder(void *argument) {
  const Call *call = argument;
  const WavefoldOp *op = call->op;
  Builder *b = call->builder;
  Unit *u = begin_call(b);
  if (!op->name) fail(FAILURE_INPUT, NULL, "a name is needed");
  require_room_for_op(b);
  Span operands = operands_for(b, op);
  List named = spell_op(b, op);
  Term form = read_form(b, op, named, operands);
  if (form_at(u->pool, form)->traits & (TERMINATOR | MAY_BE_TERMINATOR)) note_terminator(b, named);
  begin_edit(b, op->operand_count + op->results.count + form_at(u->pool, form)->region_count);
  if (form_at(u->pool, form)->traits & CONSTANT && op->results.count == 1 && !op->operand_count &&
      !form_at(u->pool, form)->region_count) {
    Value constant = constant_from_form(u, form);
    define_handles(b, op->results, span(&constant, 1));
  } else {
    Node node = create_from_form(u, form, operands_for(b, op));
    adopt_regions(b, node);
    bool folds = call->folds && !first_child_of(u, node) && !has_trait(u, node, TERMINATOR);
    define_handles(b, op->results, folds ? fold_new_op(b, node) : results_of(u, node));
  }
  end_edit(b);
}

bool wavefold_builder_create_op(WavefoldBuilder *builder, const WavefoldOp *op, WavefoldError *error) {
  return guard(create_in_builder, &(Call){builder, .op = op}, NULL, error);
}

bool wavefold_builder_create_or_fold(WavefoldBuilder *builder, const WavefoldOp *op, WavefoldError *error) {
  return guard(create_in_builder, &(Call){builder, .op = op, .folds = true}, NULL, error);
}

static void begin_region_in_builder(void *argument) {
  const Call *call = argument;
  Builder *b = call->builder;
  Unit *u = begin_call(b);
  Region region = {0};
  require_room_for_op(b);
  if (b->region_count > MAX_NESTING)
    fail(FAILURE_INPUT, NULL, "at most %d regions can wait for their ops", MAX_NESTING);
  Unit trial = read_signature(b, call->name, call->definitions, &b->trial, &region.header);
  Opcode opcode = find_opcode(b->context, text_of(call->name));
  region.owner = keep(b, call->name);
  begin_edit(b, call->definitions.count);
  Traits traits =
      opcode == OP_UNKNOWN ? UNKNOWN_TRAITS : opcode_traits(opcode) & ~(Traits)(TERMINATOR | UNIT);
  region.stand_in = create_stand_in(u, traits | ANY_EFFECT, 1, span(NULL, 0));
  Node block = create_block(u, region_of(u, region.stand_in, 0), NONE,
                            result_types(&trial, entry_block(&trial, ROOT, 0)));
  add_open_region(b, region);
  define_handles(b, call->definitions, results_of(u, block));
  end_edit(b);
}

bool wavefold_builder_begin_region(WavefoldBuilder *builder, const char *owner, WavefoldDefinitions arguments,
                                   WavefoldError *error) {
  return guard(begin_region_in_builder, &(Call){builder, .name = owner, .definitions = arguments}, NULL,
               error);
}

static void require_no_ended_region(const Builder *b) {
  const Region *last = &b->regions[b->region_count - 1];
  if (!last->is_open) fail(FAILURE_INPUT, NULL, "a region is waiting for its '%s'", last->owner);
}

static void end_region_in_builder(void *argument) {
  Builder *b = argument;
  begin_call(b);
  require_no_ended_region(b);
  if (b->region_count == 1) fail(FAILURE_INPUT, NULL, "no region has been begun");
  b->regions[b->region_count - 1].is_open = false;
}

bool wavefold_builder_end_region(WavefoldBuilder *builder, WavefoldError *error) {
  return guard(end_region_in_builder, builder, NULL, error);
}

// The function returns what its terminator does. Reading the text back makes the checks that need all of it.
static void print_from_builder(void *argument) {
  Builder *b = argument;
  Unit *u = begin_call(b);
  Node last = last_child_of(u, entry_block(u, ROOT, 0));
  if (b->region_count > 1 || opcode_of(u, last) != OP_FUNC_RETURN)
    fail(FAILURE_INPUT, NULL, "the function does not end with 'func.return' yet");
  b->is_editing = true;
  set_attribute(u, ROOT, FUNCTION_TYPE,
                function_type(u->pool, &u->scratch, result_types(u, entry_block(u, ROOT, 0)),
                              types_of(u, operands_of(u, last))));
  FOR_CHILDREN (u, op, entry_block(u, ROOT, 0))
    if (has_trait(u, op, CONSTANT) && is_dead(u, op)) erase_node(u, op);
  pack_function(b);
  end_edit(b);
  PrintOptions options = print_options(&b->options);
  b->text.length = 0;
  print_module(b->context, &b->module, &options, &b->text);
  read_text_into(b, &b->trial);
}

const char *wavefold_builder_print(WavefoldBuilder *builder, size_t *length, WavefoldError *error) {
  if (!guard(print_from_builder, builder, NULL, error)) return NULL;
  if (length) *length = builder->text.length;
  return builder->text.at;
}
