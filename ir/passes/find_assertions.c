#include "ir/passes/find_assertions.h"

#include "ir/analysis/op_kinds.h"
#include "ir/graph/constants.h"
#include "ir/graph/slots/affine.h"
#include "ir/graph/slots/control.h"
#include "ir/graph/slots/memref.h"
#include "ir/passes/remarks.h"
#include "ir/passes/unroll.h"

IR_LOCAL bool are_constants_in_order(Unit *u, Value lower, Value upper, bool is_unsigned) {
  int64_t first = 0, end = 0;
  return constant_integer(u, lower, &first) && constant_integer(u, upper, &end) &&
         (is_unsigned ? (uint64_t)first < (uint64_t)end : first < end);
}

IR_LOCAL bool has_parallel_trip(Unit *u, Node op) {
  Span lower = operand_group(u, op, LOOP_LOWER), upper = operand_group(u, op, LOOP_UPPER);
  for (uint32_t i = 0; i < lower.count; i++)
    if (!are_constants_in_order(u, lower.at[i], upper.at[i], false)) return false;
  return true;
}

IR_LOCAL bool has_forall_trip(Unit *u, Node op) {
  Integers lower = integers_slot(u, op, FORALL_LISTS + LOOP_LOWER),
           upper = integers_slot(u, op, FORALL_LISTS + LOOP_UPPER);
  for (uint32_t i = 0; i < lower.count; i++)
    if (lower.at[i] == DYNAMIC || lower.at[i] >= upper.at[i]) return false;
  return true;
}

IR_LOCAL bool has_affine_trip(Unit *u, Node op) {
  int64_t first = 0, end = 0;
  return is_constant_map(u->pool, attribute(u, op, AFFINE_FOR_MAPS + LOWER_BOUND), &first) &&
         is_constant_map(u->pool, attribute(u, op, AFFINE_FOR_MAPS + UPPER_BOUND), &end) && first < end;
}

IR_LOCAL bool always_enters_first_region(Unit *u, Node op) {
  switch (opcode_of(u, op)) {
  case OP_GPU_LAUNCH:
  case OP_MEMREF_ALLOCA_SCOPE:
  case OP_SCF_EXECUTE_REGION:
  case OP_SCF_WHILE: return true;
  case OP_SCF_FOR:
    return are_constants_in_order(u, operand(u, op, LOOP_LOWER), operand(u, op, LOOP_UPPER),
                                  attribute(u, op, FOR_IS_UNSIGNED));
  case OP_SCF_PARALLEL: return has_parallel_trip(u, op);
  case OP_SCF_FORALL: return has_forall_trip(u, op);
  case OP_AFFINE_FOR: return has_affine_trip(u, op);
  default: return false;
  }
}

IR_LOCAL uint32_t ways_out_of(Unit *u, Node block) { return successor_count(u, last_child_of(u, block)); }
IR_LOCAL Node way_out_of(Unit *u, Node block, uint32_t index) {
  return successor(u, last_child_of(u, block), index);
}

// Some path from the entry to a block that leaves the region; empty if there is none.
IR_LOCAL List find_path_to_exit(Unit *u, Node region) {
  List path = ZEROED;
  FOR_CHILDREN (u, block, region) u->mark[block] = 0; // 1 + the successors tried.
  list_add(&u->scratch, &path, u->first_child[region]);
  u->mark[path.at[0]] = 1;
  while (path.count && ways_out_of(u, path.at[path.count - 1])) {
    Node block = path.at[path.count - 1];
    Node next = u->mark[block] > ways_out_of(u, block) ? NONE : way_out_of(u, block, u->mark[block]++ - 1);
    if (!next) {
      path.count--;
    } else if (!u->mark[next]) {
      u->mark[next] = 1;
      list_add(&u->scratch, &path, next);
    }
  }
  return path;
}

// The blocks that lie on every path through a region are those of one path that no detour passes by. Chains
// them in `link`, from the entry block.
IR_LOCAL void chain_unavoidable_blocks(Unit *u, Node region) {
  enum { UNSEEN, OFF_PATH, FIRST_PLACE };
  Node last = u->first_child[region];
  u->link[last] = NONE;
  if (!u->next[last]) return;
  List path = find_path_to_exit(u, region), pending = ZEROED;
  FOR_CHILDREN (u, block, region) u->mark[block] = UNSEEN;
  for (uint32_t i = 0; i < path.count; i++) u->mark[path.at[i]] = FIRST_PLACE + i;
  for (uint32_t i = 0, furthest = 0; i < path.count; i++) {
    if (furthest == FIRST_PLACE + i) {
      u->link[last] = path.at[i];
      u->link[last = path.at[i]] = NONE;
    }
    for (list_add(&u->scratch, &pending, path.at[i]); pending.count;) {
      Node block = pending.at[--pending.count];
      if (!ways_out_of(u, block)) return;
      for (uint32_t way = 0; way < ways_out_of(u, block); way++) {
        Node next = way_out_of(u, block, way);
        furthest = MAXIMUM(furthest, u->mark[next]);
        if (u->mark[next] != UNSEEN) continue;
        u->mark[next] = OFF_PATH;
        list_add(&u->scratch, &pending, next);
      }
    }
  }
}

// The first op of an op's first region, or NONE.
IR_LOCAL Node enter_certain_region(Unit *u, Node op) {
  if (!entry_block(u, op, 0)) return NONE;
  chain_unavoidable_blocks(u, region_of(u, op, 0));
  return u->first_child[entry_block(u, op, 0)];
}

IR_LOCAL Node next_certain_op(Unit *u, Node op) {
  Node next = u->first_child[op] && always_enters_first_region(u, op) ? enter_certain_region(u, op) : NONE;
  for (; !next && op != ROOT; op = enclosing_op(u, op)) {
    Node block = u->link[u->parent[op]];
    next = u->next[op] ? u->next[op] : u->first_child[block];
  }
  return next;
}

IR_LOCAL bool is_failed_assertion(const Unit *u, Node op) {
  int64_t condition = 0;
  if (result_count(u, op)) return false;
  bool asserts = opcode_of(u, op) == OP_CF_ASSERT ||
                 (kind_of(u->pool, attribute(u, op, 0)) == ATTRIBUTE_STRING && operand_count(u, op) == 1 &&
                  text_is(name_of_op(u, op), "tt.assert"));
  return asserts && constant_integer(u, operand(u, op, 0), &condition) && !condition;
}

IR_FUNCTION bool has_failed_assertion(Unit *u) {
  Node op = enter_certain_region(u, ROOT);
  while (op && !is_failed_assertion(u, op)) op = next_certain_op(u, op);
  return op;
}

IR_TABLE uint16_t division_opcodes[] = {
    OP_ARITH_DIVSI,    OP_ARITH_DIVUI,     OP_ARITH_CEILDIVSI, OP_ARITH_CEILDIVUI, OP_ARITH_FLOORDIVSI,
    OP_ARITH_REMSI,    OP_ARITH_REMUI,     OP_INDEX_DIVS,      OP_INDEX_DIVU,      OP_INDEX_CEILDIVS,
    OP_INDEX_CEILDIVU, OP_INDEX_FLOORDIVS, OP_INDEX_REMS,      OP_INDEX_REMU};

IR_LOCAL bool divides_by_zero(Unit *u, Node op) {
  int64_t divisor = 0;
  if (operand_count(u, op) != 2 || !constant_of(u, operand(u, op, 1)) ||
      !constant_integer_or_splat(u, operand(u, op, 1), &divisor) || divisor)
    return false;
  for (uint32_t i = 0; i < COUNT_OF(division_opcodes); i++)
    if (opcode_of(u, op) == division_opcodes[i]) return true;
  return false;
}

// No rule makes a negative size static, so it stays an operand.
IR_LOCAL Span size_operands(Unit *u, Node op) {
  switch (opcode_of(u, op)) {
  case OP_MEMREF_ALLOC:
  case OP_MEMREF_ALLOCA: return operand_group(u, op, ALLOCATION_SIZES);
  case OP_GPU_ALLOC: return operand_group(u, op, GPU_ALLOCATION_SIZES);
  case OP_MEMREF_VIEW: return span_from(operands_of(u, op), VIEW_SIZES);
  case OP_MEMREF_SUBVIEW:
  case OP_MEMREF_REINTERPRET_CAST: return operand_group(u, op, WINDOW_SIZES);
  case OP_GPU_LAUNCH:
  case OP_GPU_LAUNCH_FUNC: return span(operand_group(u, op, LAUNCH_GRID).at, 2 * GRID_AXES);
  default:
    return form_of(u, op)->name && text_is(name_of_op(u, op), "tensor.empty") ? operands_of(u, op)
                                                                              : span(NULL, 0);
  }
}

IR_LOCAL const char *certain_fault(Unit *u, Node op) {
  Span sizes = size_operands(u, op);
  for (uint32_t i = 0; i < sizes.count; i++) {
    int64_t size = 0;
    if (constant_integer(u, sizes.at[i], &size) && size < 0) return "has a negative size";
  }
  return divides_by_zero(u, op) ? "divides by zero" : NULL;
}

IR_LOCAL Term fault_remark(Unit *u, Node op, const char *problem, bool is_anywhere) {
  Term parts[] = {string_attribute(u->pool, name_of_op(u, op)), string_attribute(u->pool, text_of(problem)),
                  u->pool->unit_attribute};
  return array_attribute(u->pool, span(parts, FAULT_IS_ANYWHERE + is_anywhere));
}

IR_LOCAL Term find_rolled_loop(Unit *u) {
  FOR_NESTED (u, node, ROOT) {
    const char *obstacle = form_of(u, node)->extra ? unrolling_obstacle(u, node) : NULL;
    if (obstacle) return fault_remark(u, node, obstacle, true);
  }
  return NONE;
}

// An assertion goes before a fault, also an earlier one, since its message says more.
IR_FUNCTION void find_assertions(Run *run) {
  Unit *u = run->unit;
  List remarks = ZEROED;
  bool finds_faults = run->pass->options[FINDS_FAULTS];
  Term failure = NONE;
  for (Node op = enter_certain_region(u, ROOT); op; op = next_certain_op(u, op)) {
    if (callee_of(u, op)) list_add(&u->scratch, &remarks, callee_of(u, op));
    if (is_failed_assertion(u, op)) {
      failure = attribute(u, op, 0);
      break;
    }
    const char *problem = finds_faults && !failure ? certain_fault(u, op) : NULL;
    if (problem) failure = fault_remark(u, op, problem, false);
  }
  if (finds_faults && !failure) failure = find_rolled_loop(u);
  if (failure) list_add(&u->scratch, &remarks, failure);
  add_remarks(run, list_span(remarks));
}
