// Says why: what the passes do to a module, and how two modules differ after them.
#include "host/engine/explain/explain.h"

#include "host/engine/explain/diff.h"
#include "host/engine/identity.h"
#include "host/engine/op_order.h"
#include "host/files/source.h"
#include "host/support/whole_file.h"

typedef struct {
  const WavefoldSource *given;
  Source source;
  Buffer text, key, printed;
  Module module;
} Input;

typedef struct {
  const WavefoldInquiry *inquiry;
  WavefoldPipeline no_passes;
  WavefoldExplanation what;
  Input inputs[2];
  size_t current; // The input that a failure would be about.
  Context *context;
  Buffer out;
  Arena scratch;
} Call;

static const WavefoldPipeline *pipeline_of(const Call *call) {
  return call->inquiry->pipeline ? call->inquiry->pipeline : &call->no_passes;
}

static Text load_input(Input *input) {
  const WavefoldSource *given = input->given;
  if (given->text) {
    buffer_append(&input->text, given->text, given->length);
    normalize_text(&input->text);
  } else if (given->path) {
    read_whole_source(&input->source, given->path, &input->text);
  } else {
    fail(FAILURE_INPUT, NULL, "a source needs a path or a text");
  }
  return text_span(input->text.at, input->text.length);
}

static void send_output(const Call *call) {
  const WavefoldInquiry *inquiry = call->inquiry;
  if (inquiry->output && call->out.length)
    require_written(inquiry->output(inquiry->user, call->out.at, call->out.length), "the output");
}

static void free_call(Call *call) {
  for (Input *input = call->inputs; input < call->inputs + COUNT_OF(call->inputs); input++) {
    close_source(&input->source);
    buffer_free(&input->text);
    buffer_free(&input->key);
    buffer_free(&input->printed);
    free_module(&input->module);
  }
  destroy_context(call->context);
  buffer_free(&call->out);
  arena_free(&call->scratch);
}

static void explain_source(void *argument) {
  Call *call = argument;
  const WavefoldOptions *options = &call->inquiry->options;
  batch_options(options);
  ExplainRequest request = {call->what, options, pipeline_of(call), load_input(call->inputs),
                            read_options(options)};
  request.reading.file_name = call->inputs->given->path;
  Failure failure;
  bool is_done = explain_module(&request, &call->out, &failure);
  send_output(call);
  if (!is_done) fail_again(&failure);
}

bool wavefold_explain(const WavefoldInquiry *inquiry, const WavefoldSource *source, WavefoldExplanation what,
                      WavefoldError *error) {
  Call call = {inquiry, .what = what, .inputs = {{source}}};
  bool is_done = guard(explain_source, &call, &call.inputs->text, error);
  free_call(&call);
  return is_done;
}

// Differences.

static void rewrite_input(void *argument) {
  Call *call = argument;
  Input *input = &call->inputs[call->current];
  const WavefoldOptions *options = &call->inquiry->options;
  BatchOptions batch = batch_options(options);
  batch.pipeline = &pipeline_of(call)->pipeline;
  ReadOptions reading = read_options(options);
  reading.keep_locations = false;
  if (!call->context) call->context = require_context(options->dialects);
  Module *module = &input->module;
  read_module(call->context, load_input(input), &reading, module);
  assign_anchors(call->context, pipeline_of(call), module);
  rewrite_modules(call->context, &module, 1, &batch);
  uint32_t failed = find_failed_unit(call->context, module, &input->key);
  if (failed != NO_UNIT)
    fail(FAILURE_FAULT, input->text.at + module->units[failed].position, "%s", input->key.at);
  append_module_key(call->context, module, options, &input->key);
}

// What the comparison ignores should not show as a difference either.
static Text print_for_comparison(Call *call, Input *input) {
  const WavefoldOptions *options = &call->inquiry->options;
  Module *module = &input->module;
  for (ModuleUnit *unit = module->units; unit < module->units + module->unit_count; unit++) {
    if (!unit->packed.words) continue;
    Unit *u = unpack_for_run(&call->context->workspace, &call->context->pool, &unit->packed, 1);
    options->ignore_order ? sort_pure_ops(u) : sort_constants(u);
    unit->packed = allocate_packed(&module->storage, measure_unit(u));
    pack_unit(u, &unit->packed);
  }
  print_module(call->context, module, &(PrintOptions){.generic = options->print_generic, .local_scope = true},
               &input->printed);
  *buffer_reserve(&input->printed, 1) = 0;
  if (input->printed.length > UINT32_MAX) fail(FAILURE_INPUT, NULL, "the module is too large to compare");
  return text_span(input->printed.at, input->printed.length);
}

static void write_differences(void *argument) {
  Call *call = argument;
  Input *a = call->inputs, *b = a + 1;
  Text older = print_for_comparison(call, a), newer = print_for_comparison(call, b);
  buffer_format(&call->out, "--- %s\n+++ %s\n", a->given->path ? a->given->path : "a",
                b->given->path ? b->given->path : "b");
  if (!append_hunks(older, newer, true, &call->scratch, &call->out) &&
      !append_hunks(older, newer, false, &call->scratch, &call->out))
    buffer_append_string(&call->out, "The modules print alike, but spell an op or an alias differently.\n");
  send_output(call);
}

bool wavefold_diff(const WavefoldInquiry *inquiry, const WavefoldSource sources[2], bool *differ,
                   size_t *failed, WavefoldError *error) {
  Call call = {inquiry, .inputs = {{&sources[0]}, {&sources[1]}}};
  while (call.current < 2 && guard(rewrite_input, &call, &call.inputs[call.current].text, error))
    call.current++;
  const Buffer *a = &call.inputs[0].key, *b = &call.inputs[1].key;
  bool is_done = call.current == 2;
  *differ = is_done && (a->length != b->length || memcmp(a->at, b->at, a->length) != 0);
  if (*differ) is_done = guard(write_differences, &call, NULL, error);
  if (failed) *failed = call.current;
  free_call(&call);
  return is_done;
}
