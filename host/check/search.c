#include "host/check/search.h"

// The budgets are in inputs, so that a verdict does not depend on the machine.
enum {
  SMALL_WIDTH = 4,
  SMALL_BUDGET = 1 << 25,       // For everything up to that width.
  EXHAUSTIVE_BUDGET = 1 << 17,  // For as many more bits as it pays for.
  SAMPLE_BUDGET = 1 << 16,      // For the rest,
  SOLE_SAMPLE_BUDGET = 1 << 19, // unless there is nothing else.
  LEAST_SHARE = 256,
  MOST_ATTEMPTS = 1 << 20,
};

typedef struct {
  Choices choices;
  uint32_t width, place;
  uint64_t cost;
} Candidate;

typedef struct {
  Program *p;
  Trial *trial;
  TypeChoices types;
  Candidate *candidates;
  uint32_t count, capacity;
} Search;

// `shape` is a type whose elements are replaced, or NONE.
static void add_type(Search *s, Term shape, Term element) {
  Term type = with_element(&s->p->context->pool, shape, element);
  for (uint32_t i = 0; i < s->types.count; i++)
    if (s->types.at[i] == type) return;
  if (s->types.count < MOST_TYPE_CHOICES) s->types.at[s->types.count++] = type;
}

static void add_width(Search *s, Term shape, int64_t width) {
  if (width > 0 && width <= 64) add_type(s, shape, integer_type(&s->p->context->pool, (uint32_t)width));
}

// A number in a rule may be a width, an amount to shift by, or a constant that only just fits.
static void choose_widths(Search *s, Term shape) {
  Pool *pool = &s->p->context->pool;
  const Variant *variant = s->trial->variant;
  s->types.count = 0;
  add_width(s, NONE, 1);
  for (int64_t width = 1; width <= 64; width += width < 8 ? 1 : width) add_width(s, shape, width);
  add_type(s, shape, pool->index_type);
  for (uint32_t i = 0; i < variant->type_count; i++) {
    Term element = element_type(pool, variant->types[i]);
    if (is_integer(pool, element)) add_width(s, shape, bit_width(pool, element));
  }
  for (uint32_t i = 0; i < variant->number_count; i++)
    for (int64_t more = 0, number = variant->numbers[i]; more < 2; more++) {
      add_width(s, shape, MINIMUM(number, 64) + more);
      add_width(s, shape, 63 - __builtin_clrsbll(number) + more);
    }
}

static bool sketch_again(Search *s, Choices *choices) {
  s->p->choices = choices;
  Trial *t = s->trial;
  return choose_sketch(s->p, &s->p->context->workspace.unit, t->variant, &s->types, &t->sketch);
}

// A counterexample is easiest to read at the small width, which is therefore tried first.
static int compare_candidates(const void *first, const void *second) {
  const Candidate *a = first, *b = second;
  if (a->width == b->width) return a->place < b->place ? -1 : 1;
  return a->width == SMALL_WIDTH || (b->width != SMALL_WIDTH && a->width < b->width) ? -1 : 1;
}

// False if there are too many to go through.
static bool list_candidates(Search *s) {
  Choices choices = {0};
  uint32_t attempts = 0;
  s->count = 0;
  do {
    if (!sketch_again(s, &choices)) continue;
    if (!s->capacity) s->candidates = NEW_ARRAY(s->p->arena, Candidate, s->capacity = FIRST_LIST_CAPACITY);
    if (s->count == s->capacity)
      s->candidates = arena_grow_array(s->p->arena, s->candidates, &s->capacity, sizeof *s->candidates);
    const Sketch *sketch = &s->trial->sketch;
    s->candidates[s->count] =
        (Candidate){choices, sketch->width, s->count, exhaustive_cost(&s->p->context->pool, sketch)};
    s->count++;
  } while (++attempts < MOST_ATTEMPTS && next_choices(&choices));
  if (s->count) qsort(s->candidates, s->count, sizeof *s->candidates, compare_candidates);
  return attempts < MOST_ATTEMPTS;
}

// The greatest width up to which everything can be tried.
static uint32_t affordable_width(const Search *s) {
  enum { LAST_CONSECUTIVE_WIDTH = 8 };
  uint64_t total = 0;
  for (uint32_t width = 1; width <= LAST_CONSECUTIVE_WIDTH; width++) {
    for (uint32_t i = 0; i < s->count; i++)
      total += s->candidates[i].width == width ? s->candidates[i].cost : 0;
    if (total > (width <= SMALL_WIDTH ? SMALL_BUDGET : EXHAUSTIVE_BUDGET)) return width - 1;
  }
  return LAST_CONSECUTIVE_WIDTH;
}

// A rule that fires only where the result is poison anyway has shown nothing, unless that is its purpose.
static uint32_t least_telling_width(const Trial *t) {
  return t->variant->has_poison ? t->findings.least_firing_width : t->findings.least_defined_width;
}

static bool is_shown_up_to(const Trial *t, uint32_t width) {
  return least_telling_width(t) && least_telling_width(t) <= MINIMUM(width, SMALL_WIDTH);
}

// Tries everything up to a width, and samples the rest.
static void try_candidates(Search *s, uint32_t width) {
  Trial *t = s->trial;
  uint64_t left = 0;
  for (Candidate *c = s->candidates; c < s->candidates + s->count && !t->findings.is_wrong; c++) {
    left += c->width > width;
    if (c->width <= width && sketch_again(s, &c->choices)) try_sketch(t, c->cost);
  }
  uint64_t budget = is_shown_up_to(t, width) ? SAMPLE_BUDGET : SOLE_SAMPLE_BUDGET;
  for (Candidate *c = s->candidates; c < s->candidates + s->count && !t->findings.is_wrong; c++)
    if (c->width > width && random_below(&t->sampler, left) < SOLE_SAMPLE_BUDGET / LEAST_SHARE &&
        sketch_again(s, &c->choices))
      try_sketch(t, MAXIMUM(budget / left, LEAST_SHARE));
}

// For a rule that asks for vectors or tensors.
static void try_splats(Search *s) {
  Pool *pool = &s->p->context->pool;
  const Variant *variant = s->trial->variant;
  const Findings *findings = &s->trial->findings;
  enum { MOST_RANK = 8 };
  const int64_t two = 2;
  Term shapes[] = {NONE, vector_type(pool, integers(&two, 1), 0, pool->i1_type),
                   tensor_type(pool, integers(&two, 1), pool->i1_type, NONE)};
  for (uint32_t i = 0; i < variant->type_count; i++)
    if (is_ranked(pool, variant->types[i]) && !is_memref(pool, variant->types[i]) &&
        rank_of(pool, variant->types[i]) <= MOST_RANK)
      shapes[0] = variant->types[i];
  for (size_t i = !shapes[0]; i < COUNT_OF(shapes) && !findings->least_firing_width && !findings->is_wrong;
       i++) {
    choose_widths(s, shapes[i]);
    list_candidates(s);
    try_candidates(s, 0);
  }
}

void check_variant(Program *p, Trial *t, WavefoldRuleCheck *check) {
  Search s = {p, t};
  Findings *findings = &t->findings;
  t->sampler = (Sampler){integers(t->variant->numbers, t->variant->number_count)};
  choose_widths(&s, NONE);
  uint32_t width = list_candidates(&s) ? affordable_width(&s) : 0;
  try_candidates(&s, width);
  bool is_exhaustive = is_shown_up_to(t, width);
  if (!findings->reason.length) try_splats(&s);
  if (!findings->reason.length && !least_telling_width(t))
    buffer_format(&findings->reason, findings->least_firing_width
                                         ? "it fired only where the result was poison or undefined anyway"
                                         : "it never fired on integers of up to 64 bits");
  check->verdict = findings->is_wrong        ? WAVEFOLD_RULE_WRONG
                   : findings->reason.length ? WAVEFOLD_RULE_UNCHECKED
                   : is_exhaustive           ? WAVEFOLD_RULE_HOLDS
                                             : WAVEFOLD_RULE_SAMPLED;
  check->width = check->verdict == WAVEFOLD_RULE_HOLDS ? width : 0;
  check->inputs = findings->inputs;
}
