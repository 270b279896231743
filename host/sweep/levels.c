// The order in which an instance's parameters are bound. Those of assertions come first, to prune early. Then
// come those that fold most ops away, so that the many nodes further down are small.
#include "host/sweep/template.h"
#include "ir/analysis/op_kinds.h"

enum {
  MOST_ORDERED = 63, // The parameters past these are bound last.
  // A level costs a pass over each of its nodes, which a parameter that prunes nothing does not repay alone.
  PARAMETERS_OF_A_LATE_LEVEL = 3,
};

typedef struct {
  Instance *instance;
  const Space *space;
  Arena *storage;
  List names;         // Of the parameters, in the order in which the template has them.
  uint32_t *level_of; // As `names`.
  IntegerList assertions;
  uint64_t weights[MOST_ORDERED]; // The ops that each parameter helps to fold.
  Dependence bound;
} Plan;

static uint32_t place_of_name(Plan *plan, Term name) {
  for (uint32_t i = 0; i < plan->names.count; i++)
    if (plan->names.at[i] == name) return i;
  list_add(plan->storage, &plan->names, name);
  return plan->names.count - 1;
}

// Whether constant operands make it a constant.
static bool folds(const Unit *u, Node op) {
  Text name = name_of_op(u, op);
  return opcode_of(u, op) == OP_SCF_IF || has_prefix(name, "arith.") || has_prefix(name, "index.") ||
         (has_prefix(name, "affine.") && !u->first_child[op] && !has_trait(u, op, ANY_EFFECT));
}

// `control` has, for each node, what decides whether it is there at all.
static void trace_op(Plan *plan, Unit *u, Node op, Dependence *of_values, Dependence *control) {
  Dependence inputs = 0;
  for (uint32_t i = 0; i < operand_count(u, op); i++) inputs |= of_values[operand(u, op, i)];
  Dependence own = folds(u, op) ? inputs : RUN_TIME;
  for (uint32_t i = 0; i < result_count(u, op); i++) of_values[result(u, op, i)] = own;
  if (opcode_of(u, op) == OP_SCF_YIELD)
    for (uint32_t i = 0; opcode_of(u, enclosing_op(u, op)) == OP_SCF_IF && i < operand_count(u, op); i++)
      of_values[result(u, enclosing_op(u, op), i)] |= of_values[operand(u, op, i)];
  if (opcode_of(u, op) == OP_CF_ASSERT && !(inputs & RUN_TIME))
    integers_add(plan->storage, &plan->assertions, (int64_t)(inputs | control[op]));
  if (!(own & RUN_TIME)) control[op] |= own;
  for (Dependence rest = control[op]; rest; rest &= rest - 1) plan->weights[__builtin_ctzll(rest)]++;
}

static const Dependence *trace_unit(Plan *plan, Unit *u, const TemplateUnit *unit) {
  Dependence *of_values = NEW_ARRAY(&u->scratch, Dependence, u->value_count),
             *control = NEW_ZEROED(&u->scratch, Dependence, u->node_count);
  for (Value value = 0; value < u->value_count; value++) of_values[value] = RUN_TIME;
  for (uint32_t i = 0; unit->arguments && i < unit->argument_count; i++) {
    uint32_t place = unit->is_parameter[i] ? place_of_name(plan, unit->arguments[i]) : MOST_ORDERED;
    of_values[result(u, entry_block(u, ROOT, 0), i)] = (Dependence)1 << MINIMUM(place, MOST_ORDERED);
  }
  FOR_NESTED (u, node, ROOT) {
    control[node] = control[u->parent[node]];
    if (is_op(u, node)) trace_op(plan, u, node, of_values, control);
  }
  return of_values;
}

static void survey_unit(Plan *plan, uint32_t index) {
  enum { ROWS_OF_A_GUARD = 3, SPARE_ROWS = 32 };
  Instance *instance = plan->instance;
  PackedUnit *packed = &instance->module.units[index].packed;
  UnitSize size = packed->size;
  uint32_t growth =
      1 + ROWS_OF_A_GUARD * (1 + size.use_count / (MINIMUM(size.node_count, size.value_count) + SPARE_ROWS));
  Unit *u = unpack_into(&instance->context->workspace, &instance->context->pool, packed, growth);
  add_guards(u, trace_unit(plan, u, &instance->units[index]));
  if (u->node_count == size.node_count) return;
  *packed = allocate_packed(&instance->module.storage, measure_unit(u));
  pack_unit(u, packed);
}

static uint32_t parameter_at(const Plan *plan, uint32_t place) {
  Text name = term_text(&plan->instance->context->pool, plan->names.at[place]);
  const Parameter *parameter = find_parameter(plan->space, name);
  if (!parameter) fail(FAILURE_INPUT, NULL, "the parameter '%.*s' has no values", (int)name.length, name.at);
  return (uint32_t)(parameter - plan->space->parameters);
}

static void bind_in_last_level(Plan *plan, uint32_t place) {
  plan->level_of[place] = plan->instance->level_count - 1;
  if (place < MOST_ORDERED) plan->bound |= (Dependence)1 << place;
}

static void begin_level(Instance *instance) { instance->level_count += instance->level_count < MOST_LEVELS; }

// Each level completes the assertion that lacks the fewest parameters.
static void order_for_assertions(Plan *plan) {
  for (;;) {
    Dependence best = 0;
    for (uint32_t i = 0; i < plan->assertions.count; i++) {
      Dependence lacking = (Dependence)plan->assertions.at[i] & ~plan->bound;
      if (lacking && (!best || __builtin_popcountll(lacking) < __builtin_popcountll(best))) best = lacking;
    }
    if (!best) return;
    begin_level(plan->instance);
    for (; best; best &= best - 1) bind_in_last_level(plan, (uint32_t)__builtin_ctzll(best));
  }
}

static void order_the_rest(Plan *plan) {
  uint32_t ordered = MINIMUM(plan->names.count, MOST_ORDERED),
           all = ordered - (uint32_t)__builtin_popcountll(plan->bound);
  for (uint32_t left = all; left; left--) {
    uint32_t best = ordered;
    for (uint32_t i = 0; i < ordered; i++)
      if (!(plan->bound >> i & 1) && (best == ordered || plan->weights[i] > plan->weights[best])) best = i;
    if (left == all || left % PARAMETERS_OF_A_LATE_LEVEL == 0) begin_level(plan->instance);
    bind_in_last_level(plan, best);
  }
  if (plan->names.count > ordered) begin_level(plan->instance);
  for (uint32_t place = ordered; place < plan->names.count; place++) bind_in_last_level(plan, place);
}

static UnitStep plan_step(Plan *plan, uint32_t index, uint32_t level) {
  const TemplateUnit *unit = &plan->instance->units[index];
  UnitStep step = {index, .is_last = true};
  if (!unit->arguments) return step;
  bool *is_bound = NEW_ZEROED(plan->storage, bool, unit->argument_count);
  step.bindings = NEW_ARRAY(plan->storage, Binding, unit->argument_count);
  for (uint32_t i = 0, gone = 0; i < unit->argument_count; i++) {
    if (!unit->is_parameter[i]) continue;
    uint32_t place = place_of_name(plan, unit->arguments[i]), own = plan->level_of[place];
    if (own == level)
      step.bindings[step.binding_count++] =
          (Binding){i - gone, parameter_at(plan, place), argument_types(plan->instance, index).at[i]};
    gone += own < level;
    is_bound[i] = own <= level;
    step.is_last &= is_bound[i];
  }
  step.bound_form = form_without_arguments(plan->instance, index, is_bound);
  return step;
}

void plan_levels(Instance *instance, const Space *space) {
  Plan plan = {instance, space, &instance->storage};
  for (uint32_t i = 0; i < instance->module.unit_count; i++)
    if (instance->units[i].form) survey_unit(&plan, i);
  plan.level_of = NEW_ZEROED(plan.storage, uint32_t, plan.names.count);
  begin_level(instance);
  for (uint32_t place = 0; place < MINIMUM(plan.names.count, MOST_ORDERED); place++)
    if (space->parameters[parameter_at(&plan, place)].is_spelled) bind_in_last_level(&plan, place);
  order_for_assertions(&plan);
  order_the_rest(&plan);
  for (uint32_t number = 0; number < instance->level_count; number++) {
    Level *level = &instance->levels[number];
    level->steps =
        NEW_ARRAY(plan.storage, UnitStep, number ? instance->varying.count : instance->module.unit_count);
    for (uint32_t i = 0; i < instance->module.unit_count; i++) {
      UnitStep step = plan_step(&plan, i, number);
      if (number ? step.binding_count : instance->units[i].form) level->steps[level->step_count++] = step;
    }
  }
}
