#include "host/check/trial.h"

#include "host/text/print/printer.h"
#include "ir/match/interpreter.h"

enum {
  FUNCTION_UNIT = 1,
  GROWTH = 8,
  FEWEST_INPUTS = 32,
  SAMPLES_OF_ARGUMENT = 1 << 13,
  MOST_COUNTED_WIDTH = 40
};

static uint64_t saturating_product(uint64_t a, uint64_t b) {
  const uint64_t most = 1ULL << MOST_COUNTED_WIDTH;
  return __builtin_mul_overflow(a, b, &a) ? most : MINIMUM(a, most);
}

static uint64_t count_numbers(uint32_t width) { return 1ULL << MINIMUM(width, MOST_COUNTED_WIDTH); }

static uint64_t count_fillings(const Pool *pool, const Hole *hole) {
  return hole->type ? count_numbers(element_width(pool, hole->type)) : hole->case_count;
}

static uint64_t count_functions(const Pool *pool, const Sketch *sketch) {
  uint64_t count = 1;
  for (uint32_t i = 0; i < sketch->hole_count; i++)
    count = saturating_product(count, count_fillings(pool, &sketch->holes[i]));
  return count;
}

// An argument may also be poison.
static uint64_t count_inputs(const Pool *pool, const Sketch *sketch) {
  uint64_t count = 1;
  for (uint32_t i = 0; i < sketch->argument_count; i++)
    count = saturating_product(count, count_numbers(element_width(pool, sketch->argument_types[i])) + 1);
  return count;
}

uint64_t exhaustive_cost(const Pool *pool, const Sketch *sketch) {
  return saturating_product(count_functions(pool, sketch), count_inputs(pool, sketch) + COST_OF_FUNCTION);
}

static void append_type(Trial *t, const char *before, Term type) {
  Context *context = t->meanings.context;
  const char *quoted = quote_term(context, &context->workspace.unit.scratch, type);
  buffer_format(&t->text, "%s%.*s", before, (int)strlen(quoted) - 2, quoted + 1);
}

// All functions of a sketch start as this one, which has no body yet.
static void read_empty_function(Trial *t) {
  const Sketch *sketch = &t->sketch;
  const SketchOp *root = &sketch->ops[sketch->op_count - 1];
  t->text.length = 0;
  buffer_format(&t->text, "func.func @f(");
  for (uint32_t i = 0; i < sketch->argument_count; i++) {
    buffer_format(&t->text, "%s%%%u", i ? ", " : "", i);
    append_type(t, ": ", sketch->argument_types[i]);
  }
  buffer_format(&t->text, ") -> (");
  for (uint32_t i = 0, count = 0; i < root->meaning->result_count; i++)
    if (t->variant->is_result_used[i])
      append_type(t, count++ ? ", " : "", root->types[root->meaning->operand_count + i]);
  buffer_format(&t->text, ") {\nub.unreachable\n}\n");
  clear_module(&t->module);
  read_module(t->meanings.context, text_span(t->text.at, t->text.length), &(ReadOptions){0}, &t->module);
}

Node build_function(Trial *t) {
  Context *context = t->meanings.context;
  Unit *u = unpack_into(&context->workspace, &context->pool, &t->module.units[FUNCTION_UNIT].packed, GROWTH);
  Node block = entry_block(u, ROOT, 0), placeholder = u->first_child[block], ops[MOST_PARTS], root = NONE;
  insert_before(u, placeholder);
  for (uint32_t i = 0; i < t->sketch.op_count; i++) {
    const SketchOp *op = &t->sketch.ops[i];
    Value operands[MOST_OPERANDS];
    for (uint32_t k = 0; k < op->meaning->operand_count; k++) {
      SketchValue value = op->operands[k];
      operands[k] =
          value.is_argument ? result(u, block, value.index) : result(u, ops[value.index], value.result);
    }
    Term form = form_of_sketch_op(u, op);
    root = ops[i] = is_plain_constant_form(form_at(u->pool, form))
                        ? owner_of(u, constant_from_form(u, form))
                        : create_from_form(u, form, span(operands, op->meaning->operand_count));
  }
  Draft end = new_draft(OP_FUNC_RETURN);
  for (uint32_t i = 0; i < result_count(u, root); i++)
    if (t->variant->is_result_used[i]) add_operand(u, &end, result(u, root, i));
  create_op(u, &end);
  erase_node(u, placeholder);
  return root;
}

bool apply_rule(Trial *t, Node root) {
  static const RuleSelection all_rules;
  Unit *u = &t->meanings.context->workspace.unit;
  insert_before(u, u->visited = root);
  Outcome outcome = match_rules(u, &all_rules, root).outcome;
  apply_outcome(u, root, outcome);
  return outcome.kind != NO_MATCH;
}

// The ops that a shipped rule builds are not checked when it runs.
static bool has_valid_ops(Trial *t, Node root, Node first_new) {
  Context *context = t->meanings.context;
  Unit *u = &context->workspace.unit;
  for (Node op = root; op < u->node_count; op = op == root ? first_new : op + 1)
    if (!is_erased(u, op) && is_op(u, op) && !is_valid_form(context, &u->scratch, u->form[op])) return false;
  return true;
}

static bool load_or_explain(Trial *t, Code *code) {
  Context *context = t->meanings.context;
  Unit *u = &context->workspace.unit;
  Node obstacle = load_code(&t->meanings, u, code);
  if (!obstacle || t->findings.reason.length) return !obstacle;
  bool is_unknown = is_op(u, obstacle) && !meaning_of(&t->meanings, opcode_of(u, obstacle));
  if (is_unknown)
    buffer_format(&t->findings.reason, "the evaluator does not know '%s'",
                  signature_of(context, opcode_of(u, obstacle))->name);
  else
    buffer_format(&t->findings.reason,
                  "the evaluator knows only integers of up to 64 bits, and splats of them");
  return false;
}

static void note_width(uint32_t *least, uint32_t width) { *least = *least ? MINIMUM(*least, width) : width; }

// `number` counts through all inputs, unless they are sampled.
static void choose_input(Trial *t, uint64_t number, bool is_sampled) {
  enum { POISON_ODDS = 16 };
  for (Number *argument = t->old_run.values; argument < t->old_run.values + t->before.argument_count;
       argument++) {
    uint64_t count = count_numbers(argument->width), digit = number % (count + 1);
    number /= count + 1;
    argument->is_poison = is_sampled ? !random_below(&t->sampler, POISON_ODDS) : digit == count;
    argument->bits = is_sampled ? sample_number(&t->sampler, argument->width) : digit % count;
  }
}

static void try_inputs(Trial *t, uint64_t most, uint32_t index_width) {
  uint64_t all = count_inputs(&t->meanings.context->pool, &t->sketch);
  begin_evaluation(&t->old_run, &t->before, index_width);
  begin_evaluation(&t->new_run, &t->after, index_width);
  for (uint64_t number = 0; number < MINIMUM(all, most) && !t->findings.is_wrong; number++) {
    choose_input(t, number, all > most);
    Comparison comparison = compare_evaluations(&t->old_run, &t->new_run);
    t->findings.inputs++;
    if (comparison == SAME_VALUES) note_width(&t->findings.least_defined_width, t->sketch.width);
    if (!is_refinement(comparison)) record_counterexample(t, comparison, index_width);
  }
}

static void try_function(Trial *t, uint64_t most_inputs) {
  Node root = build_function(t), first_new = t->meanings.context->workspace.unit.node_count;
  if (!load_or_explain(t, &t->before) || !apply_rule(t, root)) return;
  if (!has_valid_ops(t, root, first_new)) {
    record_counterexample(t, SAME_VALUES, 64);
    return;
  }
  if (!load_or_explain(t, &t->after)) return;
  note_width(&t->findings.least_firing_width, t->sketch.width);
  try_inputs(t, most_inputs, 64);
  if (t->before.allows_narrow_index) try_inputs(t, most_inputs, 32);
}

// `number` counts through all functions, unless they are sampled.
static void fill_holes(Trial *t, uint64_t number, bool is_sampled) {
  Unit *u = &t->meanings.context->workspace.unit;
  t->sampler.only_amounts = number % 4 == 3;
  for (const Hole *hole = t->sketch.holes; hole < t->sketch.holes + t->sketch.hole_count; hole++) {
    uint64_t count = count_fillings(u->pool, hole), digit = number % count;
    number /= count;
    if (is_sampled)
      digit = hole->type ? sample_number(&t->sampler, element_width(u->pool, hole->type))
                         : random_below(&t->sampler, count);
    t->sketch.ops[hole->op].attributes[hole->slot] =
        hole->type ? integer_or_splat(u, hole->type, (int64_t)digit) : hole->cases[digit];
  }
  t->sampler.only_amounts = false;
}

void try_sketch(Trial *t, uint64_t budget) {
  const Pool *pool = &t->meanings.context->pool;
  uint64_t all = count_functions(pool, &t->sketch), inputs = count_inputs(pool, &t->sketch);
  uint64_t functions = MINIMUM(all, budget / (COST_OF_FUNCTION + MINIMUM(inputs, FEWEST_INPUTS)) + 1);
  uint64_t most_inputs = MAXIMUM(budget / functions, FEWEST_INPUTS), arguments = t->sketch.argument_count;
  // Further samples of so few arguments would mostly repeat earlier ones.
  if (most_inputs < inputs) most_inputs = MINIMUM(most_inputs, SAMPLES_OF_ARGUMENT * arguments * arguments);
  read_empty_function(t);
  for (uint64_t number = 0; number < functions && !t->findings.is_wrong; number++) {
    fill_holes(t, number, functions < all);
    try_function(t, most_inputs);
  }
}

void free_trial(Trial *t) {
  buffer_free(&t->findings.reason);
  buffer_free(&t->findings.counterexample);
  buffer_free(&t->text);
  free_module(&t->module);
}
