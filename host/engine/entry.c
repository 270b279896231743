#include "host/engine/entry.h"

#include <stdio.h>

#include "host/dialects/rules/compiler.h"
#include "host/support/clock.h"
#include "host/support/cores.h"
#include "host/support/diagnostic.h"

_Static_assert((int)WAVEFOLD_DEVICE_GPU == DEVICE_GPU && (int)WAVEFOLD_DEVICE_EMULATE64 == DEVICE_EMULATE64,
               "the public devices are the internal ones");

const char *wavefold_version(void) { return WAVEFOLD_VERSION; }

static WavefoldCode public_code(FailureKind kind) {
  switch (kind) {
  case FAILURE_INPUT: return WAVEFOLD_ERROR_INPUT;
  case FAILURE_SYSTEM: return WAVEFOLD_ERROR_SYSTEM;
  case FAILURE_MEMORY: return WAVEFOLD_ERROR_MEMORY;
  default: return WAVEFOLD_ERROR_INTERNAL;
  }
}

bool guard(void (*work)(void *), void *argument, const Buffer *text, WavefoldError *error) {
  Failure failure;
  bool done = attempt(work, argument, &failure);
  if (error) *error = (WavefoldError){WAVEFOLD_OK};
  if (done || !error) return done;
  error->code = public_code(failure.kind);
  snprintf(error->message, sizeof error->message, "%s", failure.message);
  if (text && lies_in(text, failure.at)) {
    error->line = (uint32_t)count_lines(text->at, failure.at) + 1;
    error->column = column_at(text, failure.at);
  }
  return false;
}

BatchOptions batch_options(const WavefoldOptions *options) {
  if ((unsigned)options->device > WAVEFOLD_DEVICE_EMULATE64) fail(FAILURE_INPUT, NULL, "unknown device");
  if (options->threads > WAVEFOLD_MAX_THREADS)
    fail(FAILURE_INPUT, NULL, "at most %d threads can be used", WAVEFOLD_MAX_THREADS);
  if (options->mlir_version && options->mlir_version < FIRST_RELEASE)
    fail(FAILURE_INPUT, NULL, "the MLIR version must be %d or later", FIRST_RELEASE);
  if (options->device == WAVEFOLD_DEVICE_GPU) require_gpu(options->gpu);
  return (BatchOptions){.device = (Device)options->device,
                        .gpu = options->gpu,
                        .threads = options->threads ? options->threads : default_threads()};
}

ReadOptions read_options(const WavefoldOptions *options) {
  return (ReadOptions){.keep_locations = options->keep_locations,
                       .is_strict = options->strict,
                       .keeps_unreadable_ops = options->keep_unreadable_ops,
                       .is_for_generic_syntax = options->print_generic,
                       .release = options->mlir_version};
}

PrintOptions print_options(const WavefoldOptions *options) {
  return (PrintOptions){.generic = options->print_generic,
                        .locations = options->keep_locations,
                        .local_scope = options->print_local_scope,
                        .elide_above = options->elide_elements_above};
}

const RuleTable *rules_of(const WavefoldDialects *dialects) {
  return dialects && dialects->rules ? dialects->rules : shipped_rules();
}

Context *require_context(const WavefoldDialects *dialects) {
  Context *context = create_context();
  if (!context) fail(FAILURE_MEMORY, NULL, "out of memory");
  context->pool.rules = rules_of(dialects);
  if (dialects && dialects->rows) context->rows = dialects->rows;
  return context;
}

uint32_t find_failed_unit(const Context *context, const Module *module, Buffer *message) {
  message->length = 0;
  for (uint32_t i = 0; i < module->unit_count; i++)
    if (describe_unit_failure(&context->pool, &module->units[i].report, message)) return i;
  return NO_UNIT;
}

WavefoldDeviceUse public_device_use(const BatchTotals *totals) {
  WavefoldDeviceUse use = totals->use;
  use.kernel_seconds = seconds_of(totals->gpu_nanoseconds);
  return use;
}

void warn_of_gpu_failure(const BatchTotals *totals, const WavefoldCallbacks *callbacks, Buffer *scratch) {
  if (!totals->gpu_has_failed) return;
  char message[sizeof totals->use.problem + 64];
  snprintf(message, sizeof message, "the CPU took over, because %s", totals->use.problem);
  send_diagnostic(callbacks, scratch, (WavefoldDiagnostic){WAVEFOLD_SEVERITY_WARNING, .message = message},
                  NULL);
}
