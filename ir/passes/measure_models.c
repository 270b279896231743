// The features that are models of a chipset. docs/models.md describes them.
#include "ir/analysis/lds/banks.h"
#include "ir/analysis/op_kinds.h"
#include "ir/analysis/registers.h"
#include "ir/graph/slots/vector.h"
#include "ir/passes/measure.h"

// As the weighted features are in their table.
enum { WORK_MATRIX_OPS, WORK_GLOBAL_BYTES, WORK_LDS_BYTES, WORK_CONFLICTS, WORK_KINDS };

// What one thread does in an op, a region or a block that the walk is in.
typedef struct {
  Node node;
  uint64_t amounts[WORK_KINDS];
} Work;

typedef struct {
  Unit *unit;
  Chipset chipset;
  Formulas formulas;
  LdsUses uses;
  uint32_t next_use;
  uint64_t conflicts; // Of each access once.
  Work *open;
  uint32_t open_count, open_capacity;
  uint32_t known_kinds[REMEMBERED_KINDS];
} WorkCount;

// Nothing, done any number of times, is nothing.
IR_LOCAL uint64_t multiply_counts(uint64_t a, uint64_t b) {
  if (!a || !b) return 0;
  if (a == UNKNOWN_COUNT || b == UNKNOWN_COUNT) return UNKNOWN_COUNT;
  return a > INT64_MAX / b ? (uint64_t)INT64_MAX : a * b;
}

// One op.

IR_LOCAL uint64_t bytes_of_type(const Pool *pool, Term type) {
  uint64_t bits = bit_width(pool, lane_type(pool, type));
  int64_t count = is_vector(pool, type) ? element_count(pool, type) : 1;
  if (!bits || count < 0 || count > INT32_MAX || scalable_dimensions(pool, type)) return UNKNOWN_COUNT;
  return ((uint64_t)count * bits + 7) / 8;
}

// For the operand that is a memref. A stored value comes first, or else last.
IR_LOCAL uint64_t moved_bytes(Unit *u, Node op, uint32_t memref, uint32_t memref_count) {
  enum { TRANSFER_TYPE_SLOT = SEGMENT_SIZES + 1 };
  if (opcode_of(u, op) == OP_AMDGPU_GATHER_TO_LDS)
    return bytes_of_type(u->pool, attribute(u, op, TRANSFER_TYPE_SLOT));
  uint64_t whole = opcode_of(u, op) == OP_MEMREF_COPY && !layout_of(u->pool, operand_type(u, op, 0))
                       ? static_memref_bytes(u->pool, operand_type(u, op, 0))
                       : 0;
  if (memref_count > 1) return whole ? whole : UNKNOWN_COUNT;
  return bytes_of_type(u->pool, type_of(u, result_count(u, op)
                                               ? result(u, op, 0)
                                               : operand(u, op, memref ? 0 : operand_count(u, op) - 1)));
}

IR_LOCAL bool is_private_memref(Unit *u, Value memref) {
  enum { PRIVATE_ADDRESS_SPACE = 5 };
  Term space = memory_space_of(u->pool, type_of(u, memref));
  int64_t number = 0;
  if (small_integer(u->pool, space, &number)) return number == PRIVATE_ADDRESS_SPACE;
  if (space)
    return kind_of(u->pool, space) == ATTRIBUTE_OPAQUE &&
           text_is(term_text(u->pool, space), "#gpu.address_space<private>");
  return defined_by(u, window_of(u, memref).base, OP_MEMREF_ALLOCA);
}

IR_LOCAL void count_moved_bytes(Unit *u, Node op, uint64_t *amounts) {
  uint32_t memref_count = 0;
  for (uint32_t i = 0; i < operand_count(u, op); i++)
    memref_count += is_memref(u->pool, type_of(u, operand(u, op, i)));
  if (!memref_count)
    amounts[WORK_GLOBAL_BYTES] = amounts[WORK_LDS_BYTES] = amounts[WORK_CONFLICTS] = UNKNOWN_COUNT;
  for (uint32_t i = 0; i < operand_count(u, op); i++) {
    Term type = type_of(u, operand(u, op, i));
    bool is_lds = is_workgroup_memref(u->pool, type);
    if (!is_lds && (!is_memref(u->pool, type) || is_private_memref(u, operand(u, op, i)))) continue;
    uint64_t *amount = &amounts[is_lds ? WORK_LDS_BYTES : WORK_GLOBAL_BYTES];
    *amount = add_counts(*amount, moved_bytes(u, op, i, memref_count));
  }
}

// The accesses of a callee count in its own unit, but nothing tells that how often it is called.
IR_LOCAL void count_work_of_op(WorkCount *c, Node op, uint64_t *amounts) {
  Unit *u = c->unit;
  bool is_call = opcode_of(u, op) == OP_FUNC_CALL;
  for (; c->next_use < c->uses.count && c->uses.at[c->next_use].op == op; c->next_use++) {
    const LdsUse *use = &c->uses.at[c->next_use];
    TileLayout unchanged = ZEROED;
    uint64_t cycles = use->positions ? access_conflicts(c->chipset, use, unchanged)
                      : has_trait(u, op, READS | WRITES) && !is_call ? UNKNOWN_COUNT
                                                                     : 0;
    amounts[WORK_CONFLICTS] = add_counts(amounts[WORK_CONFLICTS], cycles);
    c->conflicts = add_counts(c->conflicts, cycles);
  }
  OpKind kind = is_call ? KIND_UNKNOWN : kind_of_op(c->known_kinds, u, op);
  if (kind == KIND_MATRIX) amounts[WORK_MATRIX_OPS] = 1;
  if (kind == KIND_MEMORY) count_moved_bytes(u, op, amounts);
  for (uint32_t i = 0; kind == KIND_UNKNOWN && i < WORK_KINDS; i++) amounts[i] = UNKNOWN_COUNT;
}

// Control flow.

IR_LOCAL bool runs_one_region(Opcode opcode) {
  return opcode == OP_SCF_IF || opcode == OP_AFFINE_IF || opcode == OP_SCF_INDEX_SWITCH;
}

IR_LOCAL uint64_t runs_of_region(WorkCount *c, Node region) {
  Unit *u = c->unit;
  Node op = u->parent[region];
  Opcode opcode = opcode_of(u, op);
  if (u->next[u->first_child[region]]) return UNKNOWN_COUNT;
  if (opcode == OP_SCF_FOR || opcode == OP_AFFINE_FOR) {
    int64_t trips = modelled_trips(&c->formulas, op);
    return trips < 0 ? UNKNOWN_COUNT : (uint64_t)trips;
  }
  return op == ROOT || runs_one_region(opcode) || opcode == OP_GPU_LAUNCH ||
                 opcode == OP_SCF_EXECUTE_REGION || opcode == OP_VECTOR_MASK ||
                 opcode == OP_MEMREF_ALLOCA_SCOPE
             ? 1
             : UNKNOWN_COUNT;
}

IR_LOCAL Work *open_work(WorkCount *c, Node node) {
  if (c->open_count == c->open_capacity)
    c->open = (Work *)arena_grow_array(&c->unit->scratch, c->open, &c->open_capacity, sizeof(Work));
  Work *work = &c->open[c->open_count++];
  clear_bytes(work, sizeof *work);
  work->node = node;
  return work;
}

// Adds the work of each node inside this one to its parent's. Of branches, the heavier counts.
IR_LOCAL void close_work_inside(WorkCount *c, Node node) {
  for (; c->open[c->open_count - 1].node != node; c->open_count--) {
    Work *inner = &c->open[c->open_count - 1], *outer = inner - 1;
    bool is_region = opcode_of(c->unit, inner->node) == OP_REGION && c->unit->first_child[inner->node];
    uint64_t runs = is_region ? runs_of_region(c, inner->node) : 1;
    for (uint32_t i = 0; i < WORK_KINDS; i++) {
      if (!inner->amounts[i]) continue;
      uint64_t amount = multiply_counts(inner->amounts[i], runs);
      outer->amounts[i] = runs_one_region(opcode_of(c->unit, outer->node))
                              ? MAXIMUM(outer->amounts[i], amount)
                              : add_counts(outer->amounts[i], amount);
    }
  }
}

IR_FUNCTION void measure_models(Unit *u, Chipset chipset, bool hides_lds, Features *features) {
  WorkCount *c = NEW_ZEROED(&u->scratch, WorkCount, 1);
  c->unit = u;
  c->chipset = chipset;
  c->uses = find_lds_uses(u);
  begin_formulas(&c->formulas, u, chipset_wave_size(chipset));
  locate_lanes(&c->formulas, c->uses);
  bool knows_lanes = !hides_lds && !c->formulas.guesses_shape;
  evaluate_lane(&c->formulas, 0);
  Node kernel = ROOT;
  open_work(c, ROOT);
  FOR_NESTED (u, node, ROOT) {
    close_work_inside(c, u->parent[node]);
    Work *work = open_work(c, node);
    if (is_op(u, node)) count_work_of_op(c, node, work->amounts);
    if (opcode_of(u, node) == OP_GPU_LAUNCH) kernel = node;
  }
  close_work_inside(c, ROOT);
  uint64_t *values = features->values;
  for (uint32_t i = 0; i < WORK_KINDS; i++) values[FEATURE_WEIGHTED_MATRIX_OPS + i] = c->open[0].amounts[i];
  values[FEATURE_BANK_CONFLICTS] = c->conflicts;
  if (!knows_lanes) values[FEATURE_BANK_CONFLICTS] = values[FEATURE_WEIGHTED_BANK_CONFLICTS] = UNKNOWN_COUNT;
  if (hides_lds) values[FEATURE_WEIGHTED_LDS_BYTES] = UNKNOWN_COUNT;

  features->chipset = (uint8_t)chipset;
  features->threads = (uint16_t)workgroup_threads(&c->formulas, kernel);
  RegisterPressure pressure = register_pressure(u);
  RegisterUse registers = modelled_registers(chipset, features->threads, pressure);
  values[FEATURE_VGPRS] = pressure.is_unknown ? UNKNOWN_COUNT : registers.used;
  values[FEATURE_SPILLED_VGPRS] = pressure.is_unknown ? UNKNOWN_COUNT : registers.spilled;
}
