// Finds the most registers that are live at once, in one walk forwards and one backwards. It allows for what
// a back end is sure to do: it keeps uniform values in scalar registers, folds constant offsets into
// instructions, hoists index arithmetic out of loops, and takes vectors apart.
#include "ir/analysis/registers.h"

#include "ir/analysis/op_kinds.h"
#include "ir/graph/slots/memref.h"
#include "ir/graph/slots/vector.h"

enum {
  REGISTER_BITS = 32,
  POINTER_REGISTERS = 2,
  MOST_VALUE_REGISTERS = 1 << 16,
  LONGEST_SEARCHED_CHAIN = 256,
};

typedef struct {
  Value holder;          // The value in whose registers it is, if that is another.
  Node next_insert;      // The vector.insert that takes it as its destination.
  uint32_t size;         // 0 if it is uniform, or a mask.
  uint32_t live;         // Of those, at the point that the backward walk has reached.
  uint32_t accumulators; // Of a block's label: the registers of the sums that start in it.
  uint16_t depth;        // Of the loops that it is computed in, after hoisting.
  bool diverges;
} RegisterValue;

typedef struct {
  Unit *unit;
  RegisterValue *values;
  uint32_t known_kinds[REMEMBERED_KINDS];
  List hoisted; // Ops that the backward walk has passed inside a loop, and must visit before it.
  uint64_t live, most, accumulators;
  uint32_t depth;
  bool is_unknown;
} RegisterCount;

IR_LOCAL bool is_register_loop(const Unit *u, Node op) {
  Opcode opcode = opcode_of(u, op);
  return opcode == OP_SCF_FOR || opcode == OP_AFFINE_FOR || opcode == OP_SCF_WHILE;
}

IR_LOCAL bool is_scalar_integer(const Unit *u, Term type) {
  return type == u->pool->index_type || is_integer(u->pool, type);
}

// An index is as wide as an address in LDS, unless it goes into a pointer.
IR_LOCAL uint32_t registers_of_type(RegisterCount *c, Term type) {
  Pool *pool = c->unit->pool;
  Term element = lane_type(pool, type);
  c->is_unknown |= !type || is_tensor(pool, type) || scalable_dimensions(pool, type);
  if (is_memref(pool, type) || element == pool->i1_type) return 0;
  int64_t bits = element == pool->index_type ? (uint32_t)REGISTER_BITS : bit_width(pool, element);
  if (!bits) return POINTER_REGISTERS;
  int64_t count = is_vector(pool, type) ? element_count(pool, type) : 1;
  if (count < 0 || count > MOST_VALUE_REGISTERS) return MOST_VALUE_REGISTERS;
  return (uint32_t)MINIMUM((count * bits + REGISTER_BITS - 1) / REGISTER_BITS, (int64_t)MOST_VALUE_REGISTERS);
}

// Forwards.

// The indices of an access to global memory make a pointer, which a constant offset cannot always share.
IR_LOCAL void mark_addresses(RegisterCount *c, Node op) {
  Unit *u = c->unit;
  Term memref = NONE;
  for (uint32_t i = 0; i < operand_count(u, op); i++) {
    Term type = type_of(u, operand(u, op, i));
    if (is_memref(u->pool, type)) memref = is_workgroup_memref(u->pool, type) ? NONE : type;
    RegisterValue *index = &c->values[operand(u, op, i)];
    if (!memref || type != u->pool->index_type || !index->diverges) continue;
    index->size = POINTER_REGISTERS;
    bool is_last = i + 1 == operand_count(u, op) || type_of(u, operand(u, op, i + 1)) != type;
    if (!is_last) index->holder = NONE;
    if (index->holder) c->values[index->holder].size = POINTER_REGISTERS;
  }
}

IR_LOCAL bool starts_divergence(const Unit *u, Node op) {
  Opcode opcode = opcode_of(u, op);
  if (opcode == OP_GPU_THREAD_ID || opcode == OP_GPU_LANE_ID || opcode == OP_GPU_GLOBAL_ID ||
      has_trait(u, op, CONVERGENT))
    return true;
  Text name = term_text(u->pool, form_of(u, op)->name);
  if (has_prefix(name, "rocdl.workitem.id") || has_prefix(name, "rocdl.mbcnt")) return true;
  for (uint32_t i = 0; has_trait(u, op, READS) && i < operand_count(u, op); i++)
    if (is_workgroup_memref(u->pool, type_of(u, operand(u, op, i)))) return true;
  return false;
}

// The operand whose registers hold an op's result too, or NONE.
IR_LOCAL Value shared_operand(const Unit *u, Node op) {
  switch (opcode_of(u, op)) {
  case OP_ARITH_ADDI:
    return is_scalar_integer(u, result_type(u, op, 0)) && constant_of(u, operand(u, op, 1))
               ? operand(u, op, 0)
               : NONE;
  case OP_VECTOR_BROADCAST: return operand(u, op, 0);
  default: return NONE;
  }
}

// There is no scalar arithmetic on floats or vectors.
IR_LOCAL void describe_registers(RegisterCount *c, Node node, bool diverges, uint32_t depth) {
  Unit *u = c->unit;
  bool computes =
      is_op(u, node) ? !has_trait(u, node, CONSTANT | READS) && !shared_operand(u, node) : c->depth > 0;
  for (uint32_t i = 0; i < result_count(u, node); i++) {
    RegisterValue *value = &c->values[result(u, node, i)];
    Term type = type_of(u, result(u, node, i));
    uint32_t size = registers_of_type(c, type);
    value->diverges = diverges || (computes && size && !is_scalar_integer(u, type));
    value->size = value->diverges ? size : 0;
    value->depth = (uint16_t)depth;
  }
}

IR_LOCAL void describe_block_registers(RegisterCount *c, Node block) {
  Unit *u = c->unit;
  Node op = u->parent[u->parent[block]];
  c->is_unknown |= u->next[block] != NONE;
  describe_registers(c, block, false, c->depth);
  bool has_own_bounds = false;
  uint32_t count = result_count(u, block),
           bounds = operand_count(u, op) - MINIMUM(operand_count(u, op), result_count(u, op));
  for (uint32_t i = 0; i < bounds; i++) has_own_bounds |= c->values[operand(u, op, i)].diverges;
  for (uint32_t i = 0; i < count && op != ROOT; i++) {
    RegisterValue *argument = &c->values[result(u, block, i)];
    bool is_carried = count - i <= result_count(u, op) && count - i <= operand_count(u, op);
    if (opcode_of(u, op) == OP_GPU_LAUNCH)
      argument->diverges = i >= BODY_THREAD_IDS && i < BODY_GRID_SIZES;
    else
      argument->diverges |= is_carried
                                ? c->values[operand(u, op, operand_count(u, op) - (count - i))].diverges
                                : has_own_bounds;
    if (argument->diverges) argument->size = registers_of_type(c, type_of(u, result(u, block, i)));
  }
}

// A matrix instruction that adds to the result of another one takes over its registers.
IR_LOCAL void count_accumulator(RegisterCount *c, Node op) {
  Unit *u = c->unit;
  for (uint32_t i = 0; i < operand_count(u, op); i++) {
    Node earlier = defining_op(u, operand(u, op, i));
    if (earlier && u->parent[earlier] == u->parent[op] &&
        kind_of_op(c->known_kinds, u, earlier) == KIND_MATRIX)
      return;
  }
  uint32_t *sum = &c->values[label_of(u, u->parent[op])].accumulators;
  *sum += registers_of_type(c, type_of(u, result(u, op, 0)));
  c->accumulators = MAXIMUM(c->accumulators, (uint64_t)*sum);
}

IR_LOCAL void describe_op_registers(RegisterCount *c, Node op) {
  Unit *u = c->unit;
  OpKind kind = kind_of_op(c->known_kinds, u, op);
  c->is_unknown |= kind == KIND_UNKNOWN || opcode_of(u, op) == OP_FUNC_CALL;
  if (kind == KIND_MEMORY) mark_addresses(c, op);
  if (kind == KIND_MATRIX && result_count(u, op)) count_accumulator(c, op);
  bool diverges = starts_divergence(u, op);
  bool is_hoisted = result_count(u, op) == 1 && !u->first_child[op] && !has_trait(u, op, ANY_EFFECT);
  uint32_t depth = is_hoisted ? 0 : c->depth;
  for (uint32_t i = 0; i < operand_count(u, op); i++) {
    diverges |= c->values[operand(u, op, i)].diverges;
    depth = MAXIMUM(depth, (uint32_t)c->values[operand(u, op, i)].depth);
  }
  describe_registers(c, op, diverges, depth);
  Value shared = shared_operand(u, op);
  if (shared)
    c->values[result(u, op, 0)].holder = c->values[shared].holder ? c->values[shared].holder : shared;
}

IR_LOCAL void describe_all_registers(RegisterCount *c) {
  Unit *u = c->unit;
  List loops = ZEROED; // For each that the walk is in, the node after it.
  FOR_NESTED (u, node, ROOT) {
    while (loops.count && loops.at[loops.count - 1] == node) loops.count--;
    c->depth = loops.count;
    if (opcode_of(u, node) == OP_BLOCK) describe_block_registers(c, node);
    if (is_op(u, node)) describe_op_registers(c, node);
    if (is_register_loop(u, node)) list_add(&u->scratch, &loops, walk_past(u, node, ROOT));
  }
  c->depth = 0;
}

// Backwards.

IR_LOCAL void need_registers(RegisterCount *c, Value value, uint32_t count) {
  RegisterValue *needed = &c->values[c->values[value].holder ? c->values[value].holder : value];
  uint32_t more = MINIMUM(count, needed->size - needed->live);
  needed->live += more;
  c->live += more;
}

IR_LOCAL void release_registers(RegisterCount *c, Node node) {
  c->most = MAXIMUM(c->most, c->live);
  for (uint32_t i = 0; i < result_count(c->unit, node); i++) {
    c->live -= c->values[result(c->unit, node, i)].live;
    c->values[result(c->unit, node, i)].live = 0;
  }
}

IR_LOCAL bool is_overwritten_insert(const RegisterCount *c, Node insert) {
  Unit *u = c->unit;
  Node later = insert;
  for (uint32_t i = 0; i < LONGEST_SEARCHED_CHAIN && (later = c->values[result(u, later, 0)].next_insert);
       i++)
    if (attribute(u, later, VECTOR_POSITION) == attribute(u, insert, VECTOR_POSITION))
      return operand_count(u, insert) == 2;
  return false;
}

// Of a vector, only the parts that are still to be extracted are live, and none that is still to be inserted.
IR_LOCAL void step_back_over(RegisterCount *c, Node op) {
  Unit *u = c->unit;
  Opcode opcode = opcode_of(u, op);
  const RegisterValue *first = &c->values[result_count(u, op) ? result(u, op, 0) : NONE];
  uint32_t wanted = first->live;
  release_registers(c, op);
  if (first->holder) return;
  if (opcode == OP_VECTOR_INSERT || opcode == OP_VECTOR_INSERT_STRIDED_SLICE) {
    uint32_t part =
        is_overwritten_insert(c, op) ? 0 : registers_of_type(c, operand_type(u, op, INSERTED_VALUE));
    c->values[operand(u, op, INSERT_DESTINATION)].next_insert = op;
    need_registers(c, operand(u, op, INSERTED_VALUE), part);
    need_registers(c, operand(u, op, INSERT_DESTINATION), wanted - MINIMUM(wanted, part));
    return;
  }
  bool takes_part =
      (opcode == OP_VECTOR_EXTRACT || opcode == OP_VECTOR_EXTRACT_STRIDED_SLICE) && operand_count(u, op) == 1;
  for (uint32_t i = 0; i < operand_count(u, op); i++)
    need_registers(c, operand(u, op, i), takes_part ? wanted : UINT32_MAX);
}

IR_LOCAL bool is_hoisted_op(const RegisterCount *c, Node op) {
  return result_count(c->unit, op) == 1 && c->values[result(c->unit, op, 0)].depth < c->depth;
}

// What a loop takes from outside is live throughout.
IR_LOCAL void enter_from_end(RegisterCount *c, Node op) {
  Unit *u = c->unit;
  release_registers(c, op);
  if (!is_register_loop(u, op)) return;
  c->depth++;
  list_add(&u->scratch, &c->hoisted, NONE);
  FOR_NESTED (u, node, op)
    for (uint32_t i = 0; i < operand_count(u, node) && !is_hoisted_op(c, node); i++)
      if (c->values[operand(u, node, i)].depth < c->depth) need_registers(c, operand(u, node, i), UINT32_MAX);
}

// The ops that were hoisted out of a loop now stand before it, unless they leave the next loop too.
IR_LOCAL void leave_at_start(RegisterCount *c, Node op) {
  step_back_over(c, op);
  if (!is_register_loop(c->unit, op)) return;
  c->depth--;
  uint32_t end = c->hoisted.count, first = end;
  while (c->hoisted.at[first - 1]) first--;
  c->hoisted.count = first - 1;
  for (uint32_t i = first; i < end; i++)
    if (is_hoisted_op(c, c->hoisted.at[i]))
      c->hoisted.at[c->hoisted.count++] = c->hoisted.at[i];
    else
      step_back_over(c, c->hoisted.at[i]);
}

// A block's ops are walked from the last, but an op's regions from the first. So what only an `else` needs is
// not live in the `then`, which usually does the work.
IR_LOCAL void walk_backwards(RegisterCount *c) {
  Unit *u = c->unit;
  for (Node node = ROOT; node;) {
    for (; u->first_child[node];
         node = opcode_of(u, node) == OP_BLOCK ? last_child_of(u, node) : u->first_child[node])
      if (is_op(u, node)) enter_from_end(c, node);
    for (;; node = u->parent[node]) {
      if (node == ROOT) return;
      if (!is_op(u, node))
        release_registers(c, node);
      else if (u->first_child[node])
        leave_at_start(c, node);
      else if (is_hoisted_op(c, node))
        list_add(&u->scratch, &c->hoisted, node);
      else
        step_back_over(c, node);
      Node next = is_op(u, node) ? previous_of(u, node) : u->next[node];
      if (!next) continue;
      node = next;
      break;
    }
  }
}

IR_FUNCTION RegisterPressure register_pressure(Unit *u) {
  RegisterCount *count = NEW_ZEROED(&u->scratch, RegisterCount, 1);
  count->unit = u;
  count->values = NEW_ZEROED(&u->scratch, RegisterValue, u->value_count);
  describe_all_registers(count);
  if (!count->is_unknown) walk_backwards(count);
  RegisterPressure pressure = {count->most, MINIMUM(count->accumulators, count->most), count->is_unknown};
  return pressure;
}
