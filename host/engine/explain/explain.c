#include "host/engine/explain/explain.h"

#include "host/engine/explain/trace.h"

typedef struct {
  const ExplainRequest *request;
  Context *context;
  Module traced, dumped; // The first has names where the second has locations.
  Trace trace;
  Buffer *out, message;
} Explaining;

// As mlir-opt's headers call the pass, before its name in a pipeline.
static const char *class_of_pass(PassKind kind) {
  switch (kind) {
  case PASS_CANONICALIZE: return "Canonicalizer";
  case PASS_CSE: return "CSE";
  case PASS_INLINE: return "Inliner";
  case PASS_SYMBOL_DCE: return "SymbolDCE";
  case PASS_HOIST_INVARIANTS: return "LoopInvariantCodeMotion";
  case PASS_RECONCILE_CASTS: return "ReconcileUnrealizedCastsPass";
  case PASS_STRIP_LOCATIONS: return "StripDebugInfo";
  default: return "Pass";
  }
}

static void dump_module(Explaining *e, const char *when, PassKind kind) {
  PrintOptions options = print_options(e->request->options);
  buffer_format(e->out, "// -----// IR Dump %s %s (%s) //----- //\n", when, class_of_pass(kind),
                pass_name(kind));
  print_module(e->context, &e->dumped, &options, e->out);
  buffer_append_char(e->out, '\n');
}

static void read_copy(Explaining *e, const ReadOptions *options, Module *module) {
  read_module(e->context, e->request->text, options, module);
  assign_anchors(e->context, e->request->pipeline, module);
}

static void run_one_pass(Explaining *e, Pass *pass, Module *module, RunObserver *observer) {
  rewrite_modules(e->context, &module, 1,
                  &(BatchOptions){&(Pipeline){pass, 1}, DEVICE_CPU, 1, .observer = observer});
  uint32_t failed = find_failed_unit(e->context, module, &e->message);
  if (failed != NO_UNIT)
    fail(FAILURE_FAULT, e->request->text.at + module->units[failed].position, "%s", e->message.at);
}

static void explain_passes(void *argument) {
  Explaining *e = argument;
  const ExplainRequest *request = e->request;
  WavefoldExplanation what = request->what;
  bool dumps = what.print_before_all || what.print_after_all;
  ReadOptions options = request->reading;
  e->context = require_context(request->options->dialects);
  if (dumps) read_copy(e, &options, &e->dumped);
  if (what.trace) {
    options.keep_locations = options.keep_origins = options.keep_names = options.only_written_locations =
        true;
    read_copy(e, &options, &e->traced);
    e->trace = (Trace){.context = e->context,
                       .printing = {.elide_above = request->options->elide_elements_above},
                       .text = request->text,
                       .path = options.file_name,
                       .lines_before = options.lines_before,
                       .out = e->out};
    begin_trace(&e->trace, &e->traced);
  }
  const Pipeline *pipeline = &request->pipeline->pipeline;
  for (Pass *pass = pipeline->passes; pass < pipeline->passes + pipeline->pass_count; pass++) {
    if (pass->kind == PASS_MEASURE) continue;
    if (what.print_before_all) dump_module(e, "Before", pass->kind);
    if (what.trace && pass->kind != PASS_STRIP_LOCATIONS)
      run_one_pass(e, pass, &e->traced, &e->trace.observer);
    if (dumps) run_one_pass(e, pass, &e->dumped, NULL);
    if (what.print_after_all) dump_module(e, "After", pass->kind);
  }
}

bool explain_module(const ExplainRequest *request, Buffer *out, Failure *failure) {
  Explaining e = {request, .out = out};
  bool is_done = attempt(explain_passes, &e, failure);
  free_trace(&e.trace);
  free_module(&e.traced);
  free_module(&e.dumped);
  buffer_free(&e.message);
  destroy_context(e.context);
  return is_done;
}
