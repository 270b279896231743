// Shows how a rule goes wrong.
#include <inttypes.h>

#include "host/check/trial.h"
#include "host/text/print/printer.h"
#include "ir/analysis/effects.h"

// Prints the function in the workspace, without its dead ops and its module.
static void append_function(Trial *t, const char *heading, bool is_valid) {
  Context *context = t->meanings.context;
  Unit *u = &context->workspace.unit;
  for (Node op = last_child_of(u, entry_block(u, ROOT, 0)), previous = NONE; op; op = previous) {
    previous = previous_of(u, op);
    if (is_dead(u, op)) erase_node(u, op);
  }
  PackedUnit *packed = &t->module.units[1].packed, empty = *packed;
  *packed = allocate_packed(&t->module.storage, measure_unit(u));
  pack_unit(u, packed);
  t->text.length = 0;
  print_module(context, &t->module, &(PrintOptions){.generic = !is_valid}, &t->text);
  *packed = empty;
  const char *start = memchr(t->text.at, '\n', t->text.length), *end = t->text.at + t->text.length;
  while (end[-1] != '}' && end[-1] != ')') end--;
  while (end[-1] != '\n') end--;
  buffer_format(&t->findings.counterexample, "%s:%.*s", heading, (int)(end - start), start);
}

static void append_number(Buffer *out, Number number) {
  int64_t as_signed = sign_extend(number.bits, number.width);
  if (number.is_poison || number.width == 1)
    buffer_format(out, number.is_poison ? "poison" : number.bits ? "true" : "false");
  else
    buffer_format(out, as_signed < 0 ? "%" PRId64 " (%" PRIu64 " unsigned)" : "%" PRId64, as_signed,
                  number.bits);
}

static void append_results(Buffer *out, const char *heading, const Evaluation *e) {
  buffer_format(out, "%s%s", heading, e->is_undefined ? "undefined behaviour" : "");
  for (uint32_t i = 0; !e->is_undefined && i < e->code->end.operand_count; i++) {
    buffer_format(out, "%s", i ? ", " : "");
    append_number(out, returned_number(e, i));
  }
  buffer_format(out, "\n");
}

static void append_input(Trial *t, uint32_t index_width) {
  Buffer *out = &t->findings.counterexample;
  if (index_width != 64) buffer_format(out, "An index has %u bits.\n", index_width);
  for (uint32_t i = 0; i < t->sketch.argument_count; i++) {
    Text name = t->sketch.argument_names[i];
    buffer_format(out, "%s%%arg%u = ", i ? ", " : "Inputs: ", i);
    if (name.length) buffer_format(out, "%.*s = ", QUOTED(name));
    append_number(out, t->old_run.values[i]);
  }
  if (t->sketch.argument_count) buffer_format(out, "\n");
  append_results(out, "Result before: ", &t->old_run);
  append_results(out, "Result after:  ", &t->new_run);
}

void record_counterexample(Trial *t, Comparison comparison, uint32_t index_width) {
  t->findings.is_wrong = true;
  t->findings.reason.length = t->findings.counterexample.length = 0;
  buffer_format(&t->findings.reason, "%s",
                comparison == OTHER_VALUE               ? "it changes the result"
                : comparison == NEW_POISON              ? "it makes poison of a value"
                : comparison == NEW_UNDEFINED_BEHAVIOUR ? "it brings in undefined behaviour"
                                                        : "it builds an op that is not valid");
  build_function(t);
  append_function(t, "Before", true);
  apply_rule(t, build_function(t));
  append_function(t, "After", !is_refinement(comparison));
  if (!is_refinement(comparison)) append_input(t, index_width);
}
