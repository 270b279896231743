#include "host/engine/contexts.h"

#include "host/dialects/rules/compiler.h"
#include "host/engine/gpu/session.h"
#include "host/text/print/printer.h"
#include "host/text/read/reader.h"

static void start_context(void *argument) {
  Context *context = argument;
  start_terms(context);
  context->pool.rules = shipped_rules();
  create_reader(context, quote_term);
  create_printer(context);
}

Context *create_context(void) {
  Context *context = calloc(1, sizeof *context);
  Failure failure;
  if (!context || attempt(start_context, context, &failure)) return context;
  destroy_context(context);
  return NULL;
}

void destroy_context(Context *context) {
  if (!context) return;
  destroy_reader(context->reader);
  destroy_printer(context->printer);
  end_session(context);
  free_workspace(&context->workspace);
  arena_free(&context->permanent);
  arena_free(&context->batch_scratch);
  free_terms(context);
  free(context);
}

size_t context_bytes(const Context *context) {
  // The lines that spell the forms take about as much as their form texts.
  return (size_t)context->pool.used * 4 + (size_t)context->pool.slot_mask * 8 +
         (size_t)context->memo_count * sizeof *context->memos + context->printer->form_texts.length * 2;
}
