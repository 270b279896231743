#include "ir/analysis/lds/accesses.h"

#include "ir/graph/slots/affine.h"
#include "ir/graph/slots/vector.h"
#include "ir/terms/memref_types.h"

enum { LARGEST_ACCESS = 1 << 16, LARGEST_ELEMENT_BITS = 1 << 12 };

typedef enum { INDEXED_ACCESS, TRANSFER_ACCESS, AFFINE_ACCESS } AccessStyle;

typedef struct {
  uint16_t opcode;
  uint8_t memref, style, alignment_slot;
  bool can_be_swizzled;
} AccessRow;

IR_TABLE AccessRow access_rows[] = {
    {OP_VECTOR_LOAD, 0, INDEXED_ACCESS, 0, true},
    {OP_VECTOR_STORE, 1, INDEXED_ACCESS, 0, true},
    {OP_MEMREF_LOAD, 0, INDEXED_ACCESS, 1, true},
    {OP_MEMREF_STORE, 1, INDEXED_ACCESS, 1, true},
    {OP_VECTOR_TRANSFER_READ, 0, TRANSFER_ACCESS, NO_ALIGNMENT_SLOT, true},
    {OP_VECTOR_TRANSFER_WRITE, 1, TRANSFER_ACCESS, NO_ALIGNMENT_SLOT, true},
    {OP_VECTOR_MASKEDLOAD, 0, INDEXED_ACCESS, 0, false},
    {OP_VECTOR_MASKEDSTORE, 0, INDEXED_ACCESS, 0, false},
    {OP_AFFINE_LOAD, 0, AFFINE_ACCESS, NO_ALIGNMENT_SLOT, false},
    {OP_AFFINE_STORE, 1, AFFINE_ACCESS, NO_ALIGNMENT_SLOT, false},
    {OP_AFFINE_VECTOR_LOAD, 0, AFFINE_ACCESS, NO_ALIGNMENT_SLOT, false},
    {OP_AFFINE_VECTOR_STORE, 1, AFFINE_ACCESS, NO_ALIGNMENT_SLOT, false},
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

IR_LOCAL void measure_access(Unit *u, LdsUse *use, AccessStyle style) {
  Pool *pool = u->pool;
  Term memref = operand_type(u, use->op, use->memref), type = accessed_type(u, use);
  Integers extents = shape_of(pool, type == element_type(pool, memref) ? NONE : type);
  int64_t count = element_count(pool, type), last = (int64_t)rank_of(pool, memref) - 1;
  if (!is_ranked(pool, memref) || scalable_dimensions(pool, type)) return;
  if (extents.count && (is_vector(pool, element_type(pool, memref)) || count <= 0 || count > LARGEST_ACCESS))
    return;
  Integers targets = integers(NULL, 0);
  if (style == TRANSFER_ACCESS)
    targets = map_projection(pool, &u->scratch, attribute(u, use->op, TRANSFER_MAP));
  if (style == TRANSFER_ACCESS && targets.count != extents.count) return;
  use->width = use->pieces = 1;
  for (uint32_t i = 0; i < extents.count; i++) {
    if (targets.count && targets.at[i] == PROJECTS_ZERO) continue;
    bool is_along_row = targets.count ? targets.at[i] == last : i + 1 == extents.count;
    *(is_along_row ? &use->width : &use->pieces) *= (uint32_t)extents.at[i];
  }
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
  use.can_be_swizzled = row->can_be_swizzled;
  measure_access(u, &use, (AccessStyle)row->style);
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

// The layout's offset moves all lanes alike, so it is left out.
IR_LOCAL Formula position_formula(Formulas *f, const LdsUse *use) {
  Unit *u = f->unit;
  StridedLayout layout = ZEROED;
  if (!use->width || !use->element_bits ||
      !strided_layout(u->pool, &u->scratch, operand_type(u, use->op, use->memref), &layout) ||
      dynamic_count(layout.strides))
    return FORMULA_UNKNOWN;
  uint32_t rank = layout.strides.count;
  if (use->width > 1 && (!rank || layout.strides.at[rank - 1] != 1)) return FORMULA_UNKNOWN;
  Span inputs = span_from(operands_of(u, use->op), use->memref + 1);
  if (access_row(u, use)->style == AFFINE_ACCESS)
    return offset_formula(f, map_formulas(f, attribute(u, use->op, AFFINE_MAP_SLOT), inputs), layout.strides);
  Formula *indices = NEW_ARRAY(&u->scratch, Formula, rank);
  for (uint32_t i = 0; i < rank; i++) indices[i] = formula_of(f, inputs.at[i]);
  return offset_formula(f, span(indices, rank), layout.strides);
}

typedef struct {
  LdsUse *use;
  Formula position, reach;
  uint32_t limit; // A lane from here on would be outside the buffer, so something must keep it idle.
} LaneProbe;

IR_LOCAL uint32_t position_limit(const Unit *u, const LdsUse *use) {
  uint64_t bytes = static_memref_bytes(u->pool, operand_type(u, use->op, use->memref));
  return bytes && bytes < INT32_MAX / 8 ? (uint32_t)bytes * 8 / use->element_bits : (uint32_t)INT32_MAX;
}

IR_FUNCTION void locate_lanes(Formulas *formulas, LdsUses uses) {
  Unit *u = formulas->unit;
  LaneProbe *probes = NEW_ARRAY(&u->scratch, LaneProbe, uses.count), *end = probes;
  for (LdsUse *use = uses.at; use < uses.at + uses.count; use++) {
    Formula position = position_formula(formulas, use);
    if (!formulas->steps[position].is_modelled) continue;
    LaneProbe probe = {use, position, reach_formula(formulas, use->op), position_limit(u, use)};
    use->positions = NEW_ARRAY(&u->scratch, uint32_t, formulas->wave_size);
    *end++ = probe;
  }
  const Step *steps = formulas->steps;
  for (uint32_t lane = 0; end > probes && lane < formulas->wave_size; lane++) {
    evaluate_lane(formulas, lane);
    for (const LaneProbe *probe = probes; probe < end; probe++) {
      uint64_t position = (uint64_t)steps[probe->position].value;
      probe->use->positions[lane] =
          steps[probe->reach].value && position < probe->limit ? (uint32_t)position : IDLE_LANE;
    }
  }
  for (const LaneProbe *probe = probes; probe < end; probe++)
    if (!steps[probe->position].is_modelled || !steps[probe->reach].is_modelled) probe->use->positions = NULL;
}
