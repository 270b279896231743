#include "ir/analysis/lds/formulas.h"

#include "ir/base/checked.h"
#include "ir/graph/slots/affine.h"
#include "ir/graph/slots/control.h"
#include "ir/graph/slots/vector.h"

enum { INDEX_STEP_WIDTH = 64, MOST_WORKGROUP_THREADS = 1024, MOST_WAVE_LANES = 64 };

// Steps.

IR_FUNCTION bool compute_step(Formulas *f, Step *step) {
  const Step *a = &f->steps[step->a], *b = &f->steps[step->b], *c = &f->steps[step->c];
  if (!a->is_modelled) return false;
  switch ((StepKind)step->kind) {
  case STEP_ID:
  case STEP_CARRIED:
  case STEP_TYPICAL:
  case STEP_INDUCTION: step->value = a->value; return true;
  case STEP_BINARY:
    return b->is_modelled && compute_integer(&f->unit->scratch, (IntegerOperation)step->detail, step->width,
                                             &a->value, &b->value, &step->value);
  case STEP_MODULO: return b->is_modelled && affine_arithmetic(AFFINE_MOD, a->value, b->value, &step->value);
  case STEP_COMPARE:
    step->value = compare_integers((IntegerPredicate)step->detail, a->width, &a->value, &b->value) ? -1 : 0;
    return b->is_modelled;
  case STEP_SELECT: step->value = a->value ? b->value : c->value; return b->is_modelled && c->is_modelled;
  case STEP_RESIZE: resize_integer(&a->value, a->width, step->detail, &step->value, step->width); return true;
  default: return step->kind != STEP_UNKNOWN;
  }
}

IR_FUNCTION void evaluate_lane(Formulas *formulas, uint32_t lane) {
  formulas->steps[FORMULA_LANE].value = lane;
  for (Step *step = formulas->steps; step < formulas->steps + formulas->count; step++)
    if (step->varies && step->is_modelled) step->is_modelled = compute_step(formulas, step);
}

IR_LOCAL Formula append_step(Formulas *f, StepKind kind, uint32_t width, int64_t value) {
  if (f->count == f->capacity)
    f->steps = (Step *)arena_grow_array(&f->unit->scratch, f->steps, &f->capacity, sizeof(Step));
  Step step = {value, FORMULA_ZERO,   FORMULA_ZERO,         FORMULA_ZERO,      (uint8_t)kind,
               0,     (uint8_t)width, kind != STEP_UNKNOWN, kind == STEP_LANE, false};
  f->steps[f->count] = step;
  return f->count++;
}

IR_FUNCTION Formula number_formula(Formulas *f, int64_t value) {
  return append_step(f, STEP_CONSTANT, INDEX_STEP_WIDTH, value);
}

IR_LOCAL Formula add_step(Formulas *f, StepKind kind, uint32_t detail, uint32_t width, Formula a, Formula b,
                          Formula c) {
  Formula formula = append_step(f, kind, width, 0);
  Step *steps = f->steps, *step = &steps[formula];
  step->detail = (uint8_t)detail;
  step->a = a;
  step->b = b;
  step->c = c;
  step->varies = steps[a].varies || steps[b].varies || steps[c].varies;
  step->iterates = kind == STEP_INDUCTION || kind == STEP_CARRIED || steps[a].iterates || steps[b].iterates ||
                   steps[c].iterates;
  step->is_modelled = compute_step(f, step);
  if (step->is_modelled && kind >= STEP_BINARY && steps[a].kind == STEP_CONSTANT &&
      steps[b].kind == STEP_CONSTANT && steps[c].kind == STEP_CONSTANT)
    step->kind = STEP_CONSTANT;
  return formula;
}

IR_LOCAL Formula index_step(Formulas *f, IntegerOperation operation, Formula a, Formula b) {
  return add_step(f, STEP_BINARY, operation, INDEX_STEP_WIDTH, a, b, FORMULA_ZERO);
}

IR_LOCAL Formula modulo_step(Formulas *f, Formula a, Formula b) {
  return add_step(f, STEP_MODULO, 0, INDEX_STEP_WIDTH, a, b, FORMULA_ZERO);
}

IR_LOCAL Formula id_step(Formulas *f, Formula model, int64_t limit) {
  return add_step(f, STEP_ID, 0, INDEX_STEP_WIDTH, model, number_formula(f, limit - 1), FORMULA_ZERO);
}

IR_FUNCTION Formula offset_formula(Formulas *formulas, Span indices, Integers strides) {
  Formula sum = FORMULA_ZERO;
  for (uint32_t i = 0; i < indices.count; i++) {
    Formula term = indices.at[i];
    if (strides.at[i] != 1)
      term = index_step(formulas, INTEGER_MULTIPLY, term, number_formula(formulas, strides.at[i]));
    sum = i ? index_step(formulas, INTEGER_ADD, sum, term) : term;
  }
  return sum;
}

// Thread ids.

typedef struct {
  int64_t sizes[GRID_AXES]; // For the model. Where nothing tells, an axis is as long as a wavefront.
  bool is_exact[GRID_AXES];
} WorkgroupShape;

IR_LOCAL WorkgroupShape workgroup_shape(Formulas *f, Node node) {
  Unit *u = f->unit;
  while (node && opcode_of(u, node) != OP_GPU_LAUNCH) node = u->parent[node];
  Term known = opcode_of(u, ROOT) == OP_GPU_FUNC
                   ? attribute(u, ROOT, KERNEL_BLOCK_SIZE)
                   : dictionary_entry(u->pool, form_of(u, ROOT)->extra, "gpu.known_block_size");
  Integers declared = term_integers(u->pool, kind_of(u->pool, known) == ATTRIBUTE_INTEGERS ? known : NONE);
  WorkgroupShape shape = ZEROED;
  for (uint32_t axis = 0; axis < GRID_AXES; axis++) {
    int64_t size = !node && axis < declared.count ? declared.at[axis] : 0;
    if (node) constant_integer(u, operand_group(u, node, LAUNCH_BLOCK + axis).at[0], &size);
    shape.is_exact[axis] = size > 0 && size <= MOST_WORKGROUP_THREADS;
    if (!shape.is_exact[axis]) size = f->thread_bounds[axis];
    shape.sizes[axis] = size > 0 && size <= MOST_WORKGROUP_THREADS ? size : f->wave_size;
  }
  return shape;
}

IR_FUNCTION uint32_t workgroup_threads(Formulas *formulas, Node op) {
  WorkgroupShape shape = workgroup_shape(formulas, op);
  int64_t threads = shape.is_exact[0] || formulas->thread_bounds[0];
  for (uint32_t axis = 0; axis < GRID_AXES; axis++)
    if (shape.is_exact[axis] || formulas->thread_bounds[axis]) threads *= shape.sizes[axis];
  return (uint32_t)MINIMUM(threads, (int64_t)MOST_WORKGROUP_THREADS);
}

// An `upper_bound` of 0 is an absent one.
IR_LOCAL int64_t id_limit(int64_t upper_bound, int64_t otherwise) {
  return upper_bound > 0 ? MINIMUM(upper_bound, otherwise) : otherwise;
}

IR_LOCAL Formula thread_id_step(Formulas *f, Node place, uint32_t axis, int64_t upper_bound) {
  WorkgroupShape shape = workgroup_shape(f, place);
  Formula id = FORMULA_LANE;
  for (uint32_t i = 0; i < axis; i++)
    id = index_step(f, INTEGER_DIVIDE_UNSIGNED, id, number_formula(f, shape.sizes[i]));
  f->guesses_shape |= axis && !shape.is_exact[0] && !f->thread_bounds[0];
  if (shape.sizes[axis] < f->wave_size) id = modulo_step(f, id, number_formula(f, shape.sizes[axis]));
  return id_step(f, id,
                 id_limit(upper_bound, shape.is_exact[axis] ? shape.sizes[axis] : MOST_WORKGROUP_THREADS));
}

IR_LOCAL Formula workgroup_size_step(Formulas *f, Node place, uint32_t axis) {
  WorkgroupShape shape = workgroup_shape(f, place);
  return shape.is_exact[axis] ? number_formula(f, shape.sizes[axis]) : (Formula)FORMULA_UNKNOWN;
}

IR_LOCAL Formula gpu_id_formula(Formulas *f, Node op) {
  enum { AXIS_SLOT, BOUND_SLOT };
  Unit *u = f->unit;
  int64_t first_slot = 0;
  small_integer(u->pool, attribute(u, op, 0), &first_slot);
  uint32_t axis = (uint32_t)((uint64_t)first_slot % GRID_AXES);
  switch (opcode_of(u, op)) {
  case OP_GPU_THREAD_ID: return thread_id_step(f, op, axis, integer_slot(u, op, BOUND_SLOT));
  case OP_GPU_GLOBAL_ID: return id_step(f, thread_id_step(f, op, axis, 0), INT64_MAX);
  case OP_GPU_BLOCK_ID: return id_step(f, FORMULA_ZERO, id_limit(integer_slot(u, op, BOUND_SLOT), INT32_MAX));
  case OP_GPU_BLOCK_DIM: return workgroup_size_step(f, op, axis);
  case OP_GPU_LANE_ID: return id_step(f, FORMULA_LANE, id_limit(first_slot, MOST_WAVE_LANES));
  case OP_GPU_SUBGROUP_ID: return id_step(f, FORMULA_ZERO, id_limit(first_slot, MOST_WORKGROUP_THREADS));
  case OP_GPU_SUBGROUP_SIZE: return id_step(f, number_formula(f, f->wave_size), MOST_WAVE_LANES + 1);
  default: return FORMULA_UNKNOWN;
  }
}

IR_LOCAL Formula launch_argument_formula(Formulas *f, Node launch, uint32_t index) {
  if (index < BODY_THREAD_IDS) return id_step(f, FORMULA_ZERO, INT32_MAX);
  if (index < BODY_GRID_SIZES) return thread_id_step(f, launch, index - BODY_THREAD_IDS, 0);
  if (index < BODY_BLOCK_SIZES || index >= BODY_CLUSTER_IDS) return FORMULA_UNKNOWN;
  return workgroup_size_step(f, launch, index - BODY_BLOCK_SIZES);
}

// The affine dialect. From here on, the operands of an op have their formulas before it is translated.

IR_LOCAL Formula affine_step(Formulas *f, AffineKind kind, Formula a, Formula b) {
  switch (kind) {
  case AFFINE_ADD: return index_step(f, INTEGER_ADD, a, b);
  case AFFINE_MULTIPLY: return index_step(f, INTEGER_MULTIPLY, a, b);
  case AFFINE_MOD: return modulo_step(f, a, b);
  case AFFINE_FLOOR_DIVIDE: return index_step(f, INTEGER_FLOOR_DIVIDE_SIGNED, a, b);
  default: return index_step(f, INTEGER_CEIL_DIVIDE_SIGNED, a, b);
  }
}

IR_LOCAL Span translate_map(Formulas *f, Term map, Span inputs) {
  const Pool *pool = f->unit->pool;
  Span words = map_words(pool, map);
  List stack = ZEROED;
  for (const uint32_t *at = words.at; at < words.at + words.count;) {
    int64_t value = 0;
    AffineKind kind = read_map_node(&at, &value);
    if (kind >= AFFINE_ADD) {
      stack.count--;
      stack.at[stack.count - 1] = affine_step(f, kind, stack.at[stack.count - 1], stack.at[stack.count]);
      continue;
    }
    if (kind == AFFINE_SYMBOL) value += map_dimension_count(pool, map);
    list_add(&f->unit->scratch, &stack,
             kind == AFFINE_CONSTANT ? number_formula(f, value) : f->of_value[inputs.at[value]]);
  }
  return list_span(stack);
}

// The least or the greatest of a map's results.
IR_LOCAL Formula extreme_of_map(Formulas *f, Term map, Span inputs, bool greatest) {
  Span results = translate_map(f, map, inputs);
  Formula extreme = results.count ? results.at[0] : (Formula)FORMULA_UNKNOWN;
  for (uint32_t i = 1; i < results.count; i++)
    extreme =
        index_step(f, greatest ? INTEGER_MAXIMUM_SIGNED : INTEGER_MINIMUM_SIGNED, extreme, results.at[i]);
  return extreme;
}

// The last `count` sizes of a basis, whose dynamic ones are the op's last operands.
IR_LOCAL Formula *inner_basis(Formulas *f, Node op, uint32_t slot, uint32_t count) {
  Unit *u = f->unit;
  Integers basis = integers_slot(u, op, slot);
  Formula *sizes = NEW_ARRAY(&u->scratch, Formula, count);
  for (uint32_t i = 1, dynamic = operand_count(u, op); i <= count; i++) {
    int64_t size = basis.at[basis.count - i];
    sizes[count - i] = size == DYNAMIC ? f->of_value[operand(u, op, --dynamic)] : number_formula(f, size);
  }
  return sizes;
}

IR_LOCAL Formula linearized_formula(Formulas *f, Node op) {
  Span indices = operand_group(f->unit, op, 0);
  if (!indices.count) return FORMULA_ZERO;
  const Formula *sizes = inner_basis(f, op, LINEARIZE_BASIS, indices.count - 1);
  Formula sum = f->of_value[indices.at[0]];
  for (uint32_t i = 1; i < indices.count; i++)
    sum = index_step(f, INTEGER_ADD, index_step(f, INTEGER_MULTIPLY, sum, sizes[i - 1]),
                     f->of_value[indices.at[i]]);
  return sum;
}

// Translates all the results at once.
IR_LOCAL Formula delinearized_formula(Formulas *f, Node op, Value wanted) {
  Unit *u = f->unit;
  const Formula *sizes = inner_basis(f, op, DELINEARIZE_BASIS, result_count(u, op) - 1);
  Formula rest = f->of_value[operand(u, op, 0)];
  for (uint32_t i = result_count(u, op); i--;) {
    f->is_opened[result(u, op, i)] = true;
    f->of_value[result(u, op, i)] = i ? modulo_step(f, rest, sizes[i - 1]) : rest;
    if (i) rest = index_step(f, INTEGER_FLOOR_DIVIDE_SIGNED, rest, sizes[i - 1]);
  }
  return f->of_value[wanted];
}

IR_LOCAL Formula affine_induction_formula(Formulas *f, Node loop) {
  Unit *u = f->unit;
  Formula bounds[2];
  for (uint32_t bound = LOWER_BOUND; bound <= UPPER_BOUND; bound++)
    bounds[bound] = extreme_of_map(f, attribute(u, loop, AFFINE_FOR_MAPS + bound),
                                   operand_group(u, loop, bound), bound == LOWER_BOUND);
  return add_step(f, STEP_INDUCTION, 0, INDEX_STEP_WIDTH, bounds[LOWER_BOUND], bounds[UPPER_BOUND],
                  number_formula(f, integer_slot(u, loop, AFFINE_FOR_STEP)));
}

// The ops that are one step.

typedef struct {
  uint16_t arith, index;
  uint8_t kind, detail;
} StepRow;

#define BINARY_STEP(arith, index, operation) \
  {OP_ARITH_##arith, OP_INDEX_##index, STEP_BINARY, INTEGER_##operation}
IR_TABLE StepRow step_rows[] = {
    BINARY_STEP(ADDI, ADD, ADD),
    BINARY_STEP(MULI, MUL, MULTIPLY),
    BINARY_STEP(SUBI, SUB, SUBTRACT),
    BINARY_STEP(ANDI, AND, AND),
    BINARY_STEP(ORI, OR, OR),
    BINARY_STEP(XORI, XOR, XOR),
    BINARY_STEP(SHLI, SHL, SHIFT_LEFT),
    BINARY_STEP(SHRSI, SHRS, SHIFT_RIGHT_SIGNED),
    BINARY_STEP(SHRUI, SHRU, SHIFT_RIGHT_UNSIGNED),
    BINARY_STEP(DIVSI, DIVS, DIVIDE_SIGNED),
    BINARY_STEP(DIVUI, DIVU, DIVIDE_UNSIGNED),
    BINARY_STEP(CEILDIVSI, CEILDIVS, CEIL_DIVIDE_SIGNED),
    BINARY_STEP(CEILDIVUI, CEILDIVU, CEIL_DIVIDE_UNSIGNED),
    BINARY_STEP(FLOORDIVSI, FLOORDIVS, FLOOR_DIVIDE_SIGNED),
    BINARY_STEP(REMSI, REMS, REMAINDER_SIGNED),
    BINARY_STEP(REMUI, REMU, REMAINDER_UNSIGNED),
    BINARY_STEP(MAXSI, MAXS, MAXIMUM_SIGNED),
    BINARY_STEP(MAXUI, MAXU, MAXIMUM_UNSIGNED),
    BINARY_STEP(MINSI, MINS, MINIMUM_SIGNED),
    BINARY_STEP(MINUI, MINU, MINIMUM_UNSIGNED),
    {OP_ARITH_CMPI, OP_INDEX_CMP, STEP_COMPARE, 0},
    {OP_ARITH_SELECT, OP_ABSENT, STEP_SELECT, 0},
    {OP_ARITH_INDEX_CAST, OP_INDEX_CASTS, STEP_RESIZE, true},
    {OP_ARITH_INDEX_CASTUI, OP_INDEX_CASTU, STEP_RESIZE, false},
    {OP_ARITH_EXTSI, OP_ABSENT, STEP_RESIZE, true},
    {OP_ARITH_EXTUI, OP_ABSENT, STEP_RESIZE, false},
    {OP_ARITH_TRUNCI, OP_ABSENT, STEP_RESIZE, false},
};
#undef BINARY_STEP

IR_LOCAL Formula single_step_formula(Formulas *f, Node op, uint32_t width) {
  Unit *u = f->unit;
  Opcode opcode = opcode_of(u, op);
  for (const StepRow *row = step_rows; row < step_rows + COUNT_OF(step_rows); row++) {
    if (row->arith != opcode && row->index != opcode) continue;
    Formula inputs[] = {FORMULA_ZERO, FORMULA_ZERO, FORMULA_ZERO};
    for (uint32_t i = 0; i < operand_count(u, op); i++) inputs[i] = f->of_value[operand(u, op, i)];
    uint32_t detail = row->kind == STEP_COMPARE ? (uint32_t)integer_slot(u, op, 0) : row->detail;
    return add_step(f, (StepKind)row->kind, detail, width, inputs[0], inputs[1], inputs[2]);
  }
  return gpu_id_formula(f, op);
}

// Vectors, which matter as masks.

// A splat, or an arithmetic progression.
IR_LOCAL Formula dense_formula(Formulas *f, Term dense, uint32_t width) {
  enum { LONGEST_PROGRESSION = 64, LARGEST_TERM = 1 << 20 };
  Pool *pool = f->unit->pool;
  if (kind_of(pool, dense) != ATTRIBUTE_DENSE) return FORMULA_UNKNOWN;
  int64_t count = element_count(pool, attribute_type(pool, dense)), step = 0,
          first = integer_value(pool, dense_element(pool, &f->unit->scratch, dense, 0));
  Formula start = append_step(f, STEP_CONSTANT, width, first);
  if (is_splat(pool, dense)) return start;
  if (count > LONGEST_PROGRESSION || width < 32 || first < 0 || first > LARGEST_TERM) return FORMULA_UNKNOWN;
  for (int64_t i = 1; i < count; i++) {
    int64_t term = integer_value(pool, dense_element(pool, &f->unit->scratch, dense, (size_t)i));
    if (term < 0 || term > LARGEST_TERM) return FORMULA_UNKNOWN;
    if (i == 1) step = term - first;
    if (term != first + i * step) return FORMULA_UNKNOWN;
  }
  return add_step(f, STEP_BINARY, INTEGER_ADD, width, start,
                  index_step(f, INTEGER_MULTIPLY, FORMULA_ELEMENT, number_formula(f, step)), FORMULA_ZERO);
}

IR_LOCAL Formula prefix_mask_formula(Formulas *f, Formula length) {
  return add_step(f, STEP_COMPARE, PREDICATE_SLT, 1, FORMULA_ELEMENT, length, FORMULA_ZERO);
}

// Typical values.

IR_LOCAL Term typical_attribute(Unit *u, Value value) {
  enum { ARGUMENT_ATTRIBUTES = 2 };
  if ((opcode_of(u, ROOT) != OP_FUNC_FUNC && opcode_of(u, ROOT) != OP_GPU_FUNC) ||
      owner_of(u, value) != entry_block(u, ROOT, 0))
    return NONE;
  return dictionary_entry(
      u->pool, term_child(u->pool, attribute(u, ROOT, ARGUMENT_ATTRIBUTES), result_index(u, value)),
      TYPICAL_ATTRIBUTE);
}

IR_LOCAL Formula typical_step(Formulas *f, uint32_t width, int64_t value) {
  Formula model = append_step(f, STEP_CONSTANT, width, sign_extend((uint64_t)value, width));
  return add_step(f, STEP_TYPICAL, 0, width, model, FORMULA_ZERO, FORMULA_ZERO);
}

IR_LOCAL Formula dimension_formula(Formulas *f, Node op) {
  Unit *u = f->unit;
  Term shape = typical_attribute(u, operand(u, op, 0));
  Integers sizes = term_integers(u->pool, kind_of(u->pool, shape) == ATTRIBUTE_INTEGERS ? shape : NONE);
  int64_t dimension = -1;
  constant_integer(u, operand(u, op, 1), &dimension);
  return dimension >= 0 && dimension < sizes.count ? typical_step(f, INDEX_STEP_WIDTH, sizes.at[dimension])
                                                   : (Formula)FORMULA_UNKNOWN;
}

// Values.

// 0 unless it is an index or an integer that a step can hold, or a row of those.
IR_LOCAL uint32_t step_width(const Unit *u, Value value) {
  Term type = type_of(u, value);
  if (vector_rank(u->pool, type) == 1 && !scalable_dimensions(u->pool, type))
    type = element_type(u->pool, type);
  uint32_t width = type == u->pool->index_type || is_integer(u->pool, type) ? bit_width(u->pool, type) : 0;
  return width <= INDEX_STEP_WIDTH ? width : 0;
}

// The op whose operands and attributes decide a value, or NONE.
IR_LOCAL Node deciding_op(Unit *u, Value value) {
  Node owner = owner_of(u, value);
  if (!step_width(u, value)) return NONE;
  if (!is_argument(u, value)) return has_trait(u, owner, ANY_EFFECT | EFFECTS_OF_BODY) ? NONE : owner;
  Node op = u->parent[u->parent[owner]];
  switch (previous_of(u, owner) ? OP_ABSENT : opcode_of(u, op)) {
  case OP_SCF_FOR:
  case OP_AFFINE_FOR:
  case OP_SCF_PARALLEL:
  case OP_FUNC_FUNC:
  case OP_GPU_FUNC:
  case OP_GPU_LAUNCH: return op;
  default: return NONE;
  }
}

// The operands start with the lower bounds, the upper bounds and the steps of all the dimensions.
IR_LOCAL Formula induction_formula(Formulas *f, Node loop, Value variable, uint32_t dimensions) {
  Formula parts[LOOP_INITS];
  for (uint32_t group = 0; group < LOOP_INITS; group++)
    parts[group] = f->of_value[operand(f->unit, loop, group * dimensions + result_index(f->unit, variable))];
  return add_step(f, STEP_INDUCTION, 0, step_width(f->unit, variable), parts[LOOP_LOWER], parts[LOOP_UPPER],
                  parts[LOOP_STEP]);
}

// The initial values are a loop's last operands.
IR_LOCAL Formula carried_formula(Formulas *f, Node loop, Value argument) {
  Unit *u = f->unit;
  Value initial =
      operand(u, loop, operand_count(u, loop) - result_count(u, loop) + result_index(u, argument) - 1);
  return add_step(f, STEP_CARRIED, 0, step_width(u, argument), f->of_value[initial], FORMULA_ZERO,
                  FORMULA_ZERO);
}

IR_LOCAL Formula translate_value(Formulas *f, Value value, Node op) {
  Unit *u = f->unit;
  int64_t constant = 0;
  if (constant_integer(u, value, &constant))
    return append_step(f, STEP_CONSTANT, step_width(u, value), constant);
  if (constant_of(u, value)) return dense_formula(f, constant_of(u, value), step_width(u, value));
  switch (opcode_of(u, op)) {
  case OP_FUNC_FUNC:
  case OP_GPU_FUNC:
    return small_integer(u->pool, typical_attribute(u, value), &constant)
               ? typical_step(f, step_width(u, value), constant)
               : (Formula)FORMULA_UNKNOWN;
  case OP_MEMREF_DIM: return dimension_formula(f, op);
  case OP_VECTOR_STEP: return FORMULA_ELEMENT;
  case OP_VECTOR_BROADCAST:
    return is_vector(u->pool, operand_type(u, op, 0)) ? (Formula)FORMULA_UNKNOWN
                                                      : f->of_value[operand(u, op, 0)];
  case OP_VECTOR_CREATE_MASK: return prefix_mask_formula(f, f->of_value[operand(u, op, 0)]);
  case OP_VECTOR_CONSTANT_MASK:
    return prefix_mask_formula(f, number_formula(f, integers_slot(u, op, MASK_SIZES).at[0]));
  case OP_AFFINE_APPLY:
  case OP_AFFINE_MIN:
  case OP_AFFINE_MAX:
    return extreme_of_map(f, attribute(u, op, AFFINE_MAP_SLOT), operands_of(u, op),
                          opcode_of(u, op) == OP_AFFINE_MAX);
  case OP_AFFINE_LINEARIZE_INDEX: return linearized_formula(f, op);
  case OP_AFFINE_DELINEARIZE_INDEX: return delinearized_formula(f, op, value);
  case OP_AFFINE_FOR:
    return result_index(u, value) ? carried_formula(f, op, value) : affine_induction_formula(f, op);
  case OP_SCF_FOR:
    return result_index(u, value) ? carried_formula(f, op, value) : induction_formula(f, op, value, 1);
  case OP_SCF_PARALLEL: return induction_formula(f, op, value, operand_group(u, op, LOOP_LOWER).count);
  case OP_GPU_LAUNCH: return launch_argument_formula(f, op, result_index(u, value));
  default: return single_step_formula(f, op, step_width(u, value));
  }
}

IR_FUNCTION void add_free_variable(Formulas *formulas, Value value) {
  formulas->of_value[value] = append_step(formulas, STEP_UNKNOWN, INDEX_STEP_WIDTH, 0);
  formulas->is_opened[value] = true;
}

// A value is unknown until it is translated, which is what a cycle through it sees.
IR_FUNCTION Formula formula_of(Formulas *formulas, Value value) {
  Unit *u = formulas->unit;
  List *pending = &formulas->pending;
  list_add(&u->scratch, pending, value << 1);
  while (pending->count) {
    uint32_t entry = pending->at[--pending->count];
    Value next = entry >> 1;
    Node op = entry & 1 || !formulas->is_opened[next] ? deciding_op(u, next) : NONE;
    formulas->is_opened[next] = true;
    if (!op) continue;
    if (entry & 1) {
      formulas->of_value[next] = translate_value(formulas, next, op);
      continue;
    }
    list_add(&u->scratch, pending, entry | 1);
    for (uint32_t i = 0; i < operand_count(u, op); i++)
      list_add(&u->scratch, pending, operand(u, op, i) << 1);
  }
  return formulas->of_value[value];
}

IR_FUNCTION Span map_formulas(Formulas *formulas, Term map, Span inputs) {
  for (uint32_t i = 0; i < inputs.count; i++) formula_of(formulas, inputs.at[i]);
  return translate_map(formulas, map, inputs);
}

// The distance between the bounds of a tile's loop is the same in every tile.
IR_FUNCTION int64_t modelled_trips(Formulas *formulas, Node loop) {
  Unit *u = formulas->unit;
  Formula counter = formula_of(formulas, result(u, entry_block(u, loop, 0), 0));
  const Step *steps = formulas->steps, *induction = &steps[counter], *lower = &steps[induction->a],
             *upper = &steps[induction->b], *step = &steps[induction->c];
  if (induction->kind != STEP_INDUCTION) return -1;
  if (upper->kind == STEP_BINARY && upper->detail == INTEGER_ADD &&
      (upper->a == induction->a || upper->b == induction->a)) {
    upper = &steps[upper->a == induction->a ? upper->b : upper->a];
    lower = &steps[FORMULA_ZERO];
  }
  int64_t distance = 0;
  if (!lower->is_modelled || !upper->is_modelled || !step->is_modelled || lower->iterates ||
      upper->iterates || step->iterates || step->value <= 0 ||
      (opcode_of(u, loop) == OP_SCF_FOR && attribute(u, loop, FOR_IS_UNSIGNED) &&
       (lower->value | upper->value) < 0) ||
      !checked_subtract(upper->value, lower->value, &distance))
    return -1;
  return distance > 0 ? (distance - 1) / step->value + 1 : 0;
}

IR_LOCAL Formula lane_exists_formula(Formulas *f, Node op) {
  WorkgroupShape shape = workgroup_shape(f, op);
  int64_t threads = shape.sizes[0] * shape.sizes[1] * shape.sizes[2];
  return threads >= f->wave_size ? number_formula(f, 1)
                                 : add_step(f, STEP_COMPARE, PREDICATE_ULT, 1, FORMULA_LANE,
                                            number_formula(f, threads), FORMULA_ZERO);
}

IR_FUNCTION Formula reach_formula(Formulas *formulas, Node op) {
  enum { MOST_LEVELS = 8 };
  Unit *u = formulas->unit;
  Formula reach = lane_exists_formula(formulas, op);
  for (uint32_t level = 0; level < MOST_LEVELS && op != ROOT; level++) {
    bool is_else = previous_of(u, u->parent[u->parent[op]]);
    op = enclosing_op(u, op);
    if (opcode_of(u, op) != OP_SCF_IF) continue;
    Formula condition = formula_of(formulas, operand(u, op, 0)), zero = FORMULA_ZERO;
    // A condition that all lanes share tells when the op runs, not who runs it.
    if (formulas->steps[condition].is_modelled && formulas->steps[condition].varies)
      reach =
          add_step(formulas, STEP_SELECT, 0, 1, condition, is_else ? zero : reach, is_else ? reach : zero);
  }
  return reach;
}

IR_FUNCTION void begin_formulas(Formulas *formulas, Unit *u, uint32_t wave_size) {
  clear_bytes(formulas, sizeof *formulas);
  formulas->unit = u;
  formulas->wave_size = wave_size;
  formulas->of_value = NEW_ZEROED(&u->scratch, Formula, u->value_count);
  formulas->is_opened = NEW_ZEROED(&u->scratch, bool, u->value_count);
  append_step(formulas, STEP_UNKNOWN, INDEX_STEP_WIDTH, 0);
  number_formula(formulas, 0);
  append_step(formulas, STEP_LANE, INDEX_STEP_WIDTH, 0);
  append_step(formulas, STEP_UNKNOWN, INDEX_STEP_WIDTH, 0);
  FOR_NESTED (u, node, ROOT)
    if (opcode_of(u, node) == OP_GPU_THREAD_ID && attribute(u, node, 1))
      formulas->thread_bounds[(uint64_t)integer_slot(u, node, 0) % GRID_AXES] = integer_slot(u, node, 1);
}
