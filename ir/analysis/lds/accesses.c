#include "ir/analysis/lds/accesses.h"

#include "ir/graph/slots/affine.h"
#include "ir/graph/slots/vector.h"
#include "ir/terms/memref_types.h"

enum { LARGEST_ACCESS = 1 << 16, LARGEST_ELEMENT_BITS = 1 << 12 };

typedef struct {
  uint16_t opcode;
  uint8_t memref, style, alignment_slot;
} AccessRow;

IR_TABLE AccessRow access_rows[] = {
    {OP_VECTOR_LOAD, 0, VECTOR_ACCESS, 0},
    {OP_VECTOR_STORE, 1, VECTOR_ACCESS, 0},
    {OP_MEMREF_LOAD, 0, SCALAR_ACCESS, 1},
    {OP_MEMREF_STORE, 1, SCALAR_ACCESS, 1},
    {OP_VECTOR_TRANSFER_READ, 0, TRANSFER_ACCESS, NO_ALIGNMENT_SLOT},
    {OP_VECTOR_TRANSFER_WRITE, 1, TRANSFER_ACCESS, NO_ALIGNMENT_SLOT},
    {OP_VECTOR_MASKEDLOAD, 0, MASKED_ACCESS, 0},
    {OP_VECTOR_MASKEDSTORE, 0, MASKED_ACCESS, 0},
    {OP_AFFINE_LOAD, 0, SCALAR_ACCESS, NO_ALIGNMENT_SLOT},
    {OP_AFFINE_STORE, 1, SCALAR_ACCESS, NO_ALIGNMENT_SLOT},
    {OP_AFFINE_VECTOR_LOAD, 0, VECTOR_ACCESS, NO_ALIGNMENT_SLOT},
    {OP_AFFINE_VECTOR_STORE, 1, VECTOR_ACCESS, NO_ALIGNMENT_SLOT},
};

IR_LOCAL const AccessRow *access_row(const Unit *u, const LdsUse *use) {
  for (const AccessRow *row = access_rows; row < access_rows + COUNT_OF(access_rows); row++)
    if (row->opcode == opcode_of(u, use->op) && row->memref == use->memref) return row;
  return NULL;
}

// They are the first of the arguments that follow a kernel's own, or a launch's coordinates.
IR_FUNCTION Segment workgroup_attributions(Unit *u, Node op) {
  bool is_launch = opcode_of(u, op) == OP_GPU_LAUNCH;
  Segment arguments = {
      is_launch ? 0 : function_inputs(u->pool, attribute(u, op, KERNEL_TYPE)).count,
      (uint32_t)integer_slot(u, op, is_launch ? LAUNCH_WORKGROUP_COUNT : KERNEL_WORKGROUP_COUNT)};
  Span types = result_types(u, entry_block(u, op, 0));
  while (arguments.first < types.count && !is_memref(u->pool, types.at[arguments.first])) arguments.first++;
  return arguments;
}

// The bytes of eight elements are the bits of one.
IR_FUNCTION uint32_t memref_element_bits(Pool *pool, Term memref) {
  int64_t eight = 8;
  uint64_t bits = static_memref_bytes(
      pool, memref_type(pool, integers(&eight, 1), element_type(pool, memref), NONE, NONE));
  return bits <= LARGEST_ELEMENT_BITS ? (uint32_t)bits : 0;
}

IR_LOCAL Term accessed_type(const Unit *u, const LdsUse *use) {
  if (!use->writes) return result_type(u, use->op, 0);
  return operand_type(u, use->op, use->memref ? 0 : operand_count(u, use->op) - 1);
}

IR_LOCAL void measure_access(Unit *u, LdsUse *use) {
  Pool *pool = u->pool;
  Term memref = operand_type(u, use->op, use->memref), type = accessed_type(u, use);
  Integers extents = shape_of(pool, type == element_type(pool, memref) ? NONE : type);
  int64_t count = element_count(pool, type), last = (int64_t)rank_of(pool, memref) - 1;
  if (!is_ranked(pool, memref) || scalable_dimensions(pool, type)) return;
  if (extents.count && (is_vector(pool, element_type(pool, memref)) || count <= 0 || count > LARGEST_ACCESS))
    return;
  if (use->style == TRANSFER_ACCESS) {
    use->dimensions = map_projection(pool, &u->scratch, attribute(u, use->op, TRANSFER_MAP));
  } else {
    int64_t *dimensions = NEW_ARRAY(&u->scratch, int64_t, extents.count);
    for (uint32_t i = 0; i < extents.count; i++)
      dimensions[i] = MAXIMUM(last + 1 + i - extents.count, (int64_t)0);
    use->dimensions = integers(dimensions, extents.count);
  }
  if (use->dimensions.count != extents.count) return;
  use->extents = extents;
  use->width = use->pieces = 1;
  for (uint32_t i = 0; i < extents.count; i++)
    if (use->dimensions.at[i] != PROJECTS_ZERO)
      *(use->dimensions.at[i] >= last ? &use->width : &use->pieces) *= (uint32_t)extents.at[i];
}

IR_LOCAL LdsUse describe_lds_use(Unit *u, Node op, uint32_t index) {
  LdsUse use = ZEROED;
  use.op = op;
  use.memref = index;
  const AccessRow *row = access_row(u, &use);
  if (!row) return use;
  use.writes = has_trait(u, op, WRITES);
  use.element_bits = memref_element_bits(u->pool, operand_type(u, op, index));
  use.alignment_slot = row->alignment_slot;
  use.style = row->style;
  measure_access(u, &use);
  return use;
}

// An unknown op may not tell the types of its operands, so this asks the values too.
IR_FUNCTION LdsUses find_lds_uses(Unit *u) {
  LdsUses uses = ZEROED;
  FOR_NESTED (u, node, ROOT)
    for (uint32_t i = 0, count = operand_count(u, node); i < count; i++) {
      Term type = type_of(u, operand(u, node, i));
      if (!type) type = operand_type(u, node, i);
      if (!is_memref(u->pool, type) || !is_workgroup_memref(u->pool, type)) continue;
      if (uses.count == uses.capacity)
        uses.at = (LdsUse *)arena_grow_array(&u->scratch, uses.at, &uses.capacity, sizeof(LdsUse));
      uses.at[uses.count++] = describe_lds_use(u, node, i);
    }
  return uses;
}

IR_FUNCTION MemrefWindow accessed_window(Unit *u, const LdsUse *use) {
  MemrefWindow window = ZEROED;
  Integers strides = ZEROED;
  if (!static_strides(u, operand_type(u, use->op, use->memref), &strides) ||
      (use->width > 1 && (!strides.count || strides.at[strides.count - 1] != 1)))
    return window;
  window = window_of(u, operand(u, use->op, use->memref));
  bool is_affine = is_affine_access(u, use->op);
  for (uint32_t i = 0; i < strides.count; i++) {
    Summand index = {is_affine ? NONE : operand(u, use->op, use->memref + 1 + i), is_affine ? i + 1 : 0,
                     strides.at[i]};
    add_summand(u, &window.offset, index);
  }
  return window;
}

IR_FUNCTION Formula sum_formula(Formulas *formulas, const LdsUse *use, Sum sum) {
  Unit *u = formulas->unit;
  Span results = ZEROED;
  if (is_affine_access(u, use->op))
    results = map_formulas(formulas, attribute(u, use->op, AFFINE_MAP_SLOT),
                           span_from(operands_of(u, use->op), use->memref + 1));
  Formula *terms = NEW_ARRAY(&u->scratch, Formula, sum.count);
  int64_t *factors = NEW_ARRAY(&u->scratch, int64_t, sum.count);
  for (uint32_t i = 0; i < sum.count; i++) {
    Summand summand = sum.at[i];
    terms[i] = summand.value        ? formula_of(formulas, summand.value)
               : summand.map_result ? results.at[summand.map_result - 1]
                                    : number_formula(formulas, 1);
    factors[i] = summand.factor;
  }
  return offset_formula(formulas, span(terms, sum.count), integers(factors, sum.count));
}

typedef struct {
  LdsUse *use;
  Formula position, reach;
  uint32_t limit; // A lane from here on would be outside the buffer, so something must keep it idle.
} LaneProbe;

IR_LOCAL uint32_t position_limit(Unit *u, const LdsUse *use, Term type) {
  uint64_t bytes = is_static_memref(u->pool, &u->scratch, type) ? static_memref_bytes(u->pool, type) : 0;
  return bytes && bytes < INT32_MAX / 8 ? (uint32_t)bytes * 8 / use->element_bits : (uint32_t)INT32_MAX;
}

// Where the buffer itself starts moves all lanes alike, so it is left out.
IR_FUNCTION void locate_lanes(Formulas *formulas, LdsUses uses) {
  Unit *u = formulas->unit;
  LaneProbe *probes = NEW_ARRAY(&u->scratch, LaneProbe, uses.count), *end = probes;
  for (LdsUse *use = uses.at; use < uses.at + uses.count; use++) {
    if (!use->width || !use->element_bits) continue;
    MemrefWindow window = accessed_window(u, use);
    if (!window.base) continue;
    follow_first_inputs(u, &window);
    Formula position = sum_formula(formulas, use, window.offset);
    if (!formulas->steps[position].is_modelled) continue;
    LaneProbe probe = {use, position, reach_formula(formulas, use->op),
                       position_limit(u, use, type_of(u, window.base))};
    use->positions = NEW_ARRAY(&u->scratch, uint32_t, formulas->wave_size);
    if (use->column) use->columns = NEW_ARRAY(&u->scratch, uint32_t, formulas->wave_size);
    *end++ = probe;
  }
  const Step *steps = formulas->steps;
  for (uint32_t lane = 0; end > probes && lane < formulas->wave_size; lane++) {
    evaluate_lane(formulas, lane);
    for (const LaneProbe *probe = probes; probe < end; probe++) {
      uint64_t position = (uint64_t)steps[probe->position].value;
      probe->use->positions[lane] =
          steps[probe->reach].value && position < probe->limit ? (uint32_t)position : IDLE_LANE;
      if (probe->use->columns) probe->use->columns[lane] = (uint32_t)steps[probe->use->column].value;
    }
  }
  for (const LaneProbe *probe = probes; probe < end; probe++)
    if (!steps[probe->position].is_modelled || !steps[probe->reach].is_modelled) probe->use->positions = NULL;
}
