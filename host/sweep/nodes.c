// What happens to one node of the tree: the values that it is given, the passes, and the verdict.
#include "host/engine/module_passes/module_passes.h"
#include "host/sweep/tree.h"
#include "ir/graph/constants.h"
#include "ir/graph/edit.h"
#include "ir/numbers/float_encoding.h"
#include "ir/passes/find_assertions.h"
#include "ir/passes/parameters.h"
#include "ir/passes/swizzle.h"

static Pass *add_pass_for(Tree *tree, PassKind kind, uint32_t anchors) {
  Pass *pass = add_pass(&tree->pipeline, kind);
  pass->anchor = (uint32_t)__builtin_ctz(anchors);
  return pass;
}

// The swizzle takes what it is not told from the sweep. Its remarks would be taken for faults.
static void adapt_swizzle(const Tree *tree, int32_t *options) {
  if (!options[SWIZZLE_CHIPSET]) options[SWIZZLE_CHIPSET] = (int32_t)tree->chipset;
  if (options[SWIZZLE_BUDGET] < 0 && tree->max_lds_bytes)
    options[SWIZZLE_BUDGET] = (int32_t)MINIMUM(*tree->max_lds_bytes, INT32_MAX);
  options[SWIZZLE_IS_SILENT] = true;
}

static void add_users_passes(Tree *tree) {
  enum { LATER_PASSES = 5 };
  Pipeline *pipeline = &tree->pipeline.pipeline;
  uint32_t first = pipeline->pass_count;
  parse_pipeline(&tree->pipeline, tree->passes);
  if (tree->pipeline.last_anchor)
    fail(FAILURE_INPUT, NULL, "the passes of a sweep run on all its functions, so they cannot be nested");
  if (pipeline->pass_count + LATER_PASSES > MAX_PASSES)
    fail(FAILURE_INPUT, NULL, "a sweep may have at most %u passes", MAX_PASSES - LATER_PASSES - first);
  for (Pass *pass = pipeline->passes + first; pass < pipeline->passes + pipeline->pass_count; pass++) {
    if (is_module_pass(pass->kind))
      fail(FAILURE_INPUT, NULL, "a sweep cannot run the passes that work on whole modules");
    pass->anchor = (uint32_t)__builtin_ctz(LAST_STEP);
    if (pass->kind == PASS_SWIZZLE) adapt_swizzle(tree, pass->options);
  }
  add_pass_for(tree, PASS_CANONICALIZE, LAST_STEP);
  add_pass_for(tree, PASS_CSE, LAST_STEP);
}

// A division by zero may be one that a later parameter makes dead, so only the last step looks for faults.
void make_sweep_pipeline(Tree *tree) {
  Pipeline *pipeline = &tree->pipeline.pipeline;
  tree->pipeline.dialects = tree->options->dialects;
  add_pass_for(tree, PASS_BIND_PARAMETERS, EVERY_STEP);
  pipeline->repeat_first = pipeline->pass_count;
  add_pass_for(tree, PASS_CANONICALIZE, EVERY_STEP);
  add_pass_for(tree, PASS_CSE, EVERY_STEP);
  add_pass_for(tree, PASS_UNROLL_LOOPS, EVERY_STEP);
  pipeline->repeat_count = pipeline->pass_count - pipeline->repeat_first;
  if (tree->passes) add_users_passes(tree);
  add_pass_for(tree, PASS_FIND_ASSERTIONS, EARLY_STEP);
  add_pass_for(tree, PASS_FIND_ASSERTIONS, LAST_STEP)->options[FINDS_FAULTS] = true;
  add_pass_for(tree, PASS_MEASURE, LAST_STEP)->options[MEASURED_CHIPSET] = tree->chipset;
  tree->run.pipeline = pipeline;
}

// Whether the values were parsed for this type.
static bool fits_already(const Tree *tree, const Binding *binding) {
  const Parameter *parameter = &tree->space->parameters[binding->parameter];
  Parameter narrowed = *parameter;
  return parameter->kind && narrow_parameter(&narrowed, &tree->context->pool, binding->type, NULL) &&
         narrowed.width == parameter->width && narrowed.is_index == parameter->is_index &&
         narrowed.float_formats == parameter->float_formats;
}

static bool uses_argument(Tree *tree, const PackedUnit *packed, uint32_t argument) {
  Unit u = {.pool = &tree->context->pool};
  view_packed(&u, packed);
  Value value = result(&u, entry_block(&u, ROOT, 0), argument);
  for (Use use = 1; use < u.use_count; use++)
    if (u.used_value[use] == value) return true;
  return false;
}

// An earlier parameter often leaves a later one without uses, as a flag does with its options.
Span deciding_parameters(Tree *tree, const TreeNode *node) {
  const Level *level = &node->instance->levels[node->level];
  List deciding = {0};
  arena_clear(&tree->scratch);
  for (const UnitStep *step = level->steps; step < level->steps + level->step_count; step++)
    for (uint32_t i = 0; i < step->binding_count; i++) {
      const Binding *binding = &step->bindings[i];
      uint32_t place = 0;
      while (place < deciding.count && deciding.at[place] != binding->parameter) place++;
      if (place == deciding.count && tree->space->parameters[binding->parameter].count > 1 &&
          (!fits_already(tree, binding) ||
           uses_argument(tree, &node->units[step->unit]->packed, binding->argument)))
        list_add(&tree->scratch, &deciding, binding->parameter);
    }
  return list_span(deciding);
}

// Where the type may depend on placeholders, the value is parsed again for it.
static Scalar fitted_value(Tree *tree, const Binding *binding, uint32_t candidate) {
  const Parameter *parameter = &tree->space->parameters[binding->parameter];
  Scalar value = value_of(parameter, candidate);
  if (fits_already(tree, binding)) return value;
  Parameter typed = {parameter->name, .width = UINT32_MAX};
  narrow_parameter(&typed, &tree->context->pool, binding->type, "the type of its argument");
  tree->message.length = 0;
  append_token(&tree->message, tree->space, value);
  return parse_value(tree->space, &typed, text_span(tree->message.at, tree->message.length));
}

static Term constant_for(Tree *tree, Term type, Scalar value) {
  Pool *pool = &tree->context->pool;
  int64_t words[2];
  if (!is_float(pool, type)) return integer_attribute(pool, &tree->scratch, type, value.bits);
  store_float_words(pool, type, encode_parameter(float_format_of(pool, type), value.bits).bits, words);
  return scalar_attribute(pool, type, words);
}

Term make_binding(Tree *tree, const UnitStep *step, uint32_t candidate) {
  if (!step->binding_count) return NONE;
  Pool *pool = &tree->context->pool;
  List parts = {0};
  arena_clear(&tree->scratch);
  list_add(&tree->scratch, &parts, step->bound_form);
  for (const Binding *binding = step->bindings; binding < step->bindings + step->binding_count; binding++) {
    Term value = constant_for(tree, binding->type, fitted_value(tree, binding, candidate));
    list_add(&tree->scratch, &parts, i64_attribute(pool, binding->argument));
    list_add(&tree->scratch, &parts, constant_form(pool, value, binding->type));
  }
  return array_attribute(pool, list_span(parts));
}

// Verdicts.

static bool is_first_visit(Instance *instance, uint32_t unit) {
  if (unit == NO_UNIT || instance->units[unit].visit == instance->visit) return false;
  instance->units[unit].visit = instance->visit;
  return true;
}

// The remark of an assertion or a fault that is met whenever some entry runs; or NONE.
static Term find_certain_failure(Tree *tree, const TreeNode *node) {
  Instance *instance = node->instance;
  const Pool *pool = &tree->context->pool;
  List reached = list_copy(&tree->scratch, list_span(instance->entries));
  instance->visit++;
  for (uint32_t i = 0; i < reached.count; i++) {
    uint32_t unit = reached.at[i];
    if (!is_first_visit(instance, unit)) continue;
    Span remarks = term_children(pool, node->units[unit]->report.remarks);
    for (const Term *remark = remarks.at; remark < remarks.at + remarks.count; remark++)
      if (kind_of(pool, *remark) == ATTRIBUTE_SYMBOL)
        list_add(&tree->scratch, &reached, resolve_callee(&instance->graph, unit, *remark));
      else if (kind_of(pool, *remark) != ATTRIBUTE_ARRAY || !term_child(pool, *remark, FAULT_IS_ANYWHERE))
        return *remark;
  }
  return NONE;
}

static Term find_fault_anywhere(const Instance *instance) {
  const Pool *pool = &instance->context->pool;
  for (const ModuleUnit *unit = instance->module.units;
       unit < instance->module.units + instance->module.unit_count; unit++) {
    Term last = term_child(pool, unit->report.remarks, term_children(pool, unit->report.remarks).count - 1);
    if (unit->packed.words && kind_of(pool, last) == ATTRIBUTE_ARRAY &&
        term_child(pool, last, FAULT_IS_ANYWHERE))
      return last;
  }
  return NONE;
}

static void explain_remark(Tree *tree, Term remark, Leaf *leaf) {
  const Pool *pool = &tree->context->pool;
  leaf->reason = term_text(pool, remark);
  leaf->fate = WAVEFOLD_REJECTED_BY_INVALID;
  if (kind_of(pool, remark) == ATTRIBUTE_STRING) {
    if (!is_guard_message(leaf->reason)) leaf->fate = WAVEFOLD_REJECTED_BY_ASSERT;
    return;
  }
  Text op = term_text(pool, term_child(pool, remark, FAULT_OP)),
       problem = term_text(pool, term_child(pool, remark, FAULT_PROBLEM));
  tree->message.length = 0;
  buffer_format(&tree->message, "'%.*s' %.*s", (int)op.length, op.at, (int)problem.length, problem.at);
  leaf->reason = text_of(tree->message.at);
}

// Dead helpers.

static void erase_empty_stubs(Tree *tree, Instance *instance, ModuleUnit *parent) {
  Unit *u = unpack_into(&tree->context->workspace, &tree->context->pool, &parent->packed, 1);
  for (Node node = ROOT; node < u->node_count; node++)
    if (opcode_of(u, node) == OP_UNIT && !instance->module.units[nested_unit(u, node)].packed.words)
      erase_node(u, node);
  PackedUnit smaller = allocate_packed(&tree->scratch, measure_unit(u));
  pack_unit(u, &smaller);
  parent->packed = smaller;
  run_batch(
      tree->context,
      &(Batch){
          .units = &smaller, .anchors = &(uint32_t){LAST_STEP}, .unit_count = 1, .reports = &parent->report},
      &(BatchOptions){.pipeline = tree->run.pipeline, .device = DEVICE_CPU, .threads = 1});
}

// What is left of a helper that is no longer called would tell equal candidates apart.
static void remove_dead_helpers(Tree *tree, Instance *instance) {
  Module *module = &instance->module;
  List reached = {0};
  bool *has_lost = NEW_ZEROED(&tree->scratch, bool, module->unit_count);
  instance->visit++;
  for (uint32_t i = 0; i < module->unit_count; i++)
    if (!instance->units[i].is_helper) list_add(&tree->scratch, &reached, i);
  for (uint32_t i = 0; i < reached.count; i++)
    if (is_first_visit(instance, reached.at[i]))
      list_measured_callees(&instance->graph, reached.at[i], &tree->scratch, &reached);
  for (uint32_t i = 0; i < module->unit_count; i++) {
    if (!is_first_visit(instance, i)) continue;
    module->units[i].packed.words = NULL;
    has_lost[module->units[i].parent] = true;
  }
  for (uint32_t i = 0; i < module->unit_count; i++)
    if (has_lost[i] && module->units[i].packed.words) erase_empty_stubs(tree, instance, &module->units[i]);
}

static void load_leaf(Tree *tree, const TreeNode *node) {
  Instance *instance = node->instance;
  for (uint32_t i = 0; i < instance->module.unit_count; i++) {
    instance->module.units[i].packed = node->units[i]->packed;
    instance->module.units[i].report = node->units[i]->report;
  }
  for (uint32_t i = 0; i < instance->entries.count; i++)
    instance->module.units[instance->entries.at[i]].report.features.is_entry = true;
  if (instance->has_helpers) remove_dead_helpers(tree, instance);
}

Leaf judge_node(Tree *tree, const TreeNode *node) {
  Instance *instance = node->instance;
  Leaf leaf = {WAVEFOLD_KEPT, .instance = instance, .members = node->members};
  arena_clear(&tree->scratch);
  tree->message.length = 0;
  for (uint32_t i = 0; i < instance->module.unit_count; i++)
    if (describe_unit_failure(&tree->context->pool, &node->units[i]->report, &tree->message))
      return (Leaf){WAVEFOLD_REJECTED_BY_ERROR, text_span(tree->message.at, tree->message.length), instance,
                    node->members};
  Term remark = tree->visitor->prints ? NONE : find_certain_failure(tree, node);
  if (!remark && node->level == instance->level_count) {
    load_leaf(tree, node);
    remark = tree->visitor->prints ? NONE : find_fault_anywhere(instance);
  }
  if (remark) explain_remark(tree, remark, &leaf);
  return leaf;
}
