#include "ir/analysis/lds/reach.h"

enum { MOST_TRIALS = 1 << 14, MOST_TRIED_STEPS = 256, LARGEST_TRIED_COLUMN = 1 << 28 };
enum { IN_COLUMN = 1, IN_MASK };

IR_FUNCTION void begin_reach_search(ReachSearch *search, const Formulas *formulas) {
  Arena *scratch = &formulas->unit->scratch;
  clear_bytes(search, sizeof *search);
  search->trial = *formulas;
  search->steps = formulas->steps;
  search->trial.steps = NEW_ARRAY(scratch, Step, formulas->count);
  search->marks = NEW_ZEROED(scratch, uint8_t, formulas->count);
  search->greatest = NEW_ZEROED(scratch, uint32_t, formulas->count);
}

// The values of an id or an induction variable: from `first`, below `end`, by `step`.
typedef struct {
  int64_t first, end, step;
} ValueRange;

// Empty if they are not known.
IR_LOCAL ValueRange range_of_variable(const ReachSearch *s, Formula variable) {
  const Step *step = &s->steps[variable], *a = &s->steps[step->a], *b = &s->steps[step->b],
             *c = &s->steps[step->c];
  ValueRange range = {0, 0, 1};
  if (b->kind != STEP_CONSTANT || b->value < 0 || b->value > INT32_MAX) return range;
  if (step->kind == STEP_ID) range.end = b->value + 1;
  if (step->kind == STEP_INDUCTION && a->kind == STEP_CONSTANT && c->kind == STEP_CONSTANT && a->value >= 0 &&
      c->value > 0 && c->value <= INT32_MAX) {
    range.first = a->value;
    range.end = b->value;
    range.step = c->value;
  }
  return range;
}

// Lists the steps that a formula needs and that have no mark yet, operands first. False if they are too many.
IR_LOCAL bool list_steps(ReachSearch *s, Formula formula, uint8_t mark, List *list) {
  Arena *scratch = &s->trial.unit->scratch;
  if (s->marks[formula]) return true;
  s->marks[formula] = mark;
  list_add(scratch, list, formula);
  for (uint32_t i = 0; i < list->count && list->count <= MOST_TRIED_STEPS; i++) {
    Step *step = &s->trial.steps[list->at[i]];
    *step = s->steps[list->at[i]];
    step->is_modelled = step->kind == STEP_CONSTANT;
    const Formula operands[] = {step->a, step->b, step->c};
    for (uint32_t j = 0; step->kind >= STEP_BINARY && j < COUNT_OF(operands); j++) {
      if (!s->marks[operands[j]]) list_add(scratch, list, operands[j]);
      if (!s->marks[operands[j]]) s->marks[operands[j]] = mark;
    }
  }
  for (uint32_t i = 1; i < list->count; i++)
    for (uint32_t j = i; j && list->at[j - 1] > list->at[j]; j--) {
      Formula later = list->at[j - 1];
      list->at[j - 1] = list->at[j];
      list->at[j] = later;
    }
  return list->count <= MOST_TRIED_STEPS;
}

// Whether an index would have this value if it had 32 bits.
IR_LOCAL bool is_same_in_32_bits(const Step *steps, const Step *step) {
  if (step->value != (int32_t)step->value) return false;
  if (step->kind != STEP_BINARY || step->detail < INTEGER_SHIFT_LEFT) return true;
  bool is_signed = step->detail >= INTEGER_DIVIDE_SIGNED && step->detail <= INTEGER_REMAINDER_SIGNED;
  if (is_signed) return true;
  return (steps[step->a].value | steps[step->b].value) >= 0 &&
         (step->detail > INTEGER_SHIFT_RIGHT_UNSIGNED || steps[step->b].value < 32);
}

// What is unknown stays so, unless it is and-ed with zero.
IR_LOCAL void try_steps(ReachSearch *s, List list) {
  Step *steps = s->trial.steps;
  for (uint32_t i = 0; i < list.count; i++) {
    Step *step = &steps[list.at[i]];
    if (step->kind < STEP_BINARY) continue;
    const Step *a = &steps[step->a], *b = &steps[step->b];
    step->value = 0;
    step->is_modelled = (step->kind == STEP_BINARY && step->detail == INTEGER_AND &&
                         ((a->is_modelled && !a->value) || (b->is_modelled && !b->value))) ||
                        (compute_step(&s->trial, step) && is_same_in_32_bits(steps, step));
  }
}

// Sets the variables of the column to their first values. False if they cannot all be tried.
IR_LOCAL bool start_trials(ReachSearch *s) {
  int64_t trials = 1;
  s->variables.count = 0;
  for (uint32_t i = 0; i < s->column_steps.count; i++) {
    Formula formula = s->column_steps.at[i];
    Step *step = &s->trial.steps[formula];
    if (step->kind == STEP_CONSTANT || step->kind >= STEP_BINARY) continue;
    ValueRange range = range_of_variable(s, formula);
    if (range.first >= range.end || (trials *= (range.end - range.first - 1) / range.step + 1) > MOST_TRIALS)
      return false;
    step->value = range.first;
    step->is_modelled = true;
    list_add(&s->trial.unit->scratch, &s->variables, formula);
  }
  return true;
}

IR_LOCAL bool next_trial(ReachSearch *s) {
  for (uint32_t i = 0; i < s->variables.count; i++) {
    ValueRange range = range_of_variable(s, s->variables.at[i]);
    int64_t *value = &s->trial.steps[s->variables.at[i]].value;
    if ((*value += range.step) < range.end) return true;
    *value = range.first;
  }
  return false;
}

IR_LOCAL bool is_masked_off(ReachSearch *s, Formula mask, uint32_t element) {
  Step *steps = s->trial.steps;
  steps[FORMULA_ELEMENT].value = element;
  steps[FORMULA_ELEMENT].is_modelled = true;
  try_steps(s, s->mask_steps);
  return steps[mask].is_modelled && !steps[mask].value;
}

IR_LOCAL uint32_t run_trials(ReachSearch *s, Formula column, Formula mask, uint32_t width, uint32_t reach) {
  if (!list_steps(s, column, IN_COLUMN, &s->column_steps) || !start_trials(s)) return UNBOUNDED;
  if (mask && !list_steps(s, mask, IN_MASK, &s->mask_steps)) return UNBOUNDED;
  const Step *step = &s->trial.steps[column];
  do {
    try_steps(s, s->column_steps);
    if (!step->is_modelled || step->value < 0 || step->value > LARGEST_TRIED_COLUMN) return UNBOUNDED;
    uint32_t start = (uint32_t)step->value, count = width;
    while (mask && count && start + count > reach && is_masked_off(s, mask, count - 1)) count--;
    if (count) reach = MAXIMUM(reach, start + count);
  } while (next_trial(s));
  return reach;
}

IR_LOCAL uint32_t tried_reach(ReachSearch *s, Formula column, Formula mask, uint32_t width, uint32_t least) {
  uint32_t reach = run_trials(s, column, mask, width, least);
  while (s->column_steps.count) s->marks[s->column_steps.at[--s->column_steps.count]] = 0;
  while (s->mask_steps.count) s->marks[s->mask_steps.at[--s->mask_steps.count]] = 0;
  return reach;
}

// Many accesses share a column, and few have a mask that matters.
IR_FUNCTION uint32_t reach_of_access(ReachSearch *search, Formula column, Formula mask, uint32_t width,
                                     uint32_t least) {
  uint32_t *greatest = &search->greatest[column];
  if (!*greatest) *greatest = tried_reach(search, column, FORMULA_UNKNOWN, 1, 0);
  if (*greatest == UNBOUNDED) return UNBOUNDED;
  uint32_t reach = MAXIMUM(*greatest - 1 + width, least);
  if (!mask || reach == least) return reach;
  uint32_t masked = tried_reach(search, column, mask, width, least);
  return MINIMUM(reach, masked);
}
