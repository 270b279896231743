// What `region-simplify=aggressive` adds: blocks that do the same become one, and an argument that always
// gets one value is that value.
#include "ir/analysis/branches.h"
#include "ir/analysis/op_kinds.h"
#include "ir/base/duplicates.h"
#include "ir/graph/slots/llvm.h"
#include "ir/passes/simplify_regions.h"

// In `mark`, a block has its place in the region, and an op the number of its first result within its block.

IR_LOCAL Node defining_block_of(Unit *u, Value value) {
  return is_argument(u, value) ? owner_of(u, value) : parent_of(u, owner_of(u, value));
}

IR_LOCAL bool is_used_outside(Unit *u, Node node, Node block) {
  for (uint32_t i = 0; i < result_count(u, node); i++)
    FOR_USES (u, use, result(u, node, i))
      if (parent_of(u, user_of(u, use)) != block) return true;
  return false;
}

IR_TABLE char gpu_dialects[][8] = {"gpu",   "amdgpu", "rocdl", "nvgpu", "nvvm",
                                   "xegpu", "xevm",   "spirv", "tt",    "ttg"};

IR_LOCAL bool is_of_gpu_dialect(const Unit *u, Node op) {
  Text name = name_of_op(u, op);
  uint32_t length = 0;
  while (length < name.length && name.at[length] != '.') length++;
  for (uint32_t i = 0; i < COUNT_OF(gpu_dialects); i++)
    if (text_is(text_span(name.at, length), gpu_dialects[i])) return true;
  return false;
}

// Lowering hides the ops of a GPU in assembly, in intrinsics and in calls.
IR_LOCAL bool may_hide_gpu_op(const Unit *u, Node op) {
  Opcode opcode = opcode_of(u, op);
  Term marks = form_of(u, ROOT)->extra;
  if (opcode == OP_LLVM_INLINE_ASM || opcode == OP_LLVM_CALL_INTRINSIC) return true;
  return (opcode == OP_LLVM_CALL || opcode == OP_UNKNOWN) &&
         (dictionary_entry(u->pool, form_of(u, op)->extra, "convergent") ||
          dictionary_entry(u->pool, marks, "convergent") || dictionary_entry(u->pool, marks, "nvvm.kernel") ||
          dictionary_entry(u->pool, marks, "rocdl.kernel"));
}

// Only the rows that are written by hand are sure to say `convergent`, and they leave it out where an op has
// effects anyway, or is a matrix instruction, which takes its operands from all lanes.
IR_LOCAL bool may_lack_convergent_trait(const Unit *u, Node op) {
  return is_of_gpu_dialect(u, op) &&
         (has_trait(u, op, FOREIGN | WRITES) || kind_of_op_name(name_of_op(u, op)) == KIND_MATRIX);
}

// Lanes that took different branches meet in a merged block, which a shuffle, a reduction or a barrier would
// notice. In a kernel, a call or an unknown op may hide one.
IR_LOCAL bool may_see_other_lanes(Unit *u, Node op) {
  if (has_trait(u, op, TERMINATOR | CONSTANT)) return false;
  if (has_trait(u, op, CONVERGENT) || may_lack_convergent_trait(u, op) || may_hide_gpu_op(u, op)) return true;
  if ((form_of(u, op)->traits & ANY_EFFECT) != ANY_EFFECT) return false;
  do op = enclosing_op(u, op);
  while (op != ROOT && opcode_of(u, op) != OP_GPU_LAUNCH);
  return is_of_gpu_dialect(u, op);
}

IR_LOCAL bool is_self_contained(Unit *u, Node block) {
  FOR_CHILDREN (u, op, block) {
    if (is_used_outside(u, op, block) || may_see_other_lanes(u, op)) return false;
    FOR_CHILDREN (u, region, op)
      if (first_child_of(u, region)) return false;
  }
  return previous_of(u, block) && !is_used_outside(u, block, block);
}

enum { OPERAND_INSIDE, OPERAND_PASSABLE, OPERAND_FIXED };

// Equal for blocks that differ only in values from outside that their predecessors could pass.
IR_LOCAL Span describe_block(Unit *u, Node block) {
  List key = ZEROED;
  uint32_t defined = result_count(u, block);
  list_add(&u->scratch, &key, u->form[block]);
  FOR_CHILDREN (u, op, block) {
    u->mark[op] = defined;
    defined += result_count(u, op);
    list_add(&u->scratch, &key, u->form[op]);
    for (uint32_t i = 0; i < operand_count(u, op) + successor_count(u, op); i++) {
      Value value = operand(u, op, i);
      Node owner = owner_of(u, value);
      uint32_t words[] = {OPERAND_FIXED, value};
      if (i < operand_count(u, op) && defining_block_of(u, value) == block) {
        words[0] = OPERAND_INSIDE;
        words[1] = (owner == block ? 0 : u->mark[owner]) + result_index(u, value);
      } else if (type_of(u, value) && !successor_count(u, owner)) {
        words[0] = OPERAND_PASSABLE;
        words[1] = type_of(u, value);
      }
      list_extend(&u->scratch, &key, span(words, 2));
    }
  }
  return list_span(key);
}

IR_LOCAL List outside_uses(Unit *u, Node block) {
  List uses = ZEROED;
  FOR_CHILDREN (u, op, block)
    for (uint32_t i = 0; i < operand_count(u, op); i++)
      if (defining_block_of(u, operand(u, op, i)) != block)
        list_add(&u->scratch, &uses, u->first_operand[op] + i);
  return uses;
}

IR_LOCAL Span outside_values(Unit *u, Node block) {
  List values = outside_uses(u, block);
  for (uint32_t i = 0; i < values.count; i++) values.at[i] = u->used_value[values.at[i]];
  return list_span(values);
}

IR_LOCAL bool has_only_known_branches(Unit *u, Span blocks) {
  for (uint32_t i = 0; i < blocks.count; i++)
    FOR_USES (u, use, label_of(u, blocks.at[i]))
      if (!is_known_branch(opcode_of(u, user_of(u, use)))) return false;
  return true;
}

// The branches of llvm pass only its own types, and no tokens.
IR_LOCAL bool can_be_passed(Unit *u, Span blocks, Span types) {
  bool suits_llvm = true;
  for (uint32_t i = 0; i < types.count; i++)
    suits_llvm &= may_be_llvm_type(u->pool, types.at[i]) &&
                  !is_spelled_from(u->pool, types.at[i], "!llvm.token") &&
                  (!has_opaque_part(u->pool, types.at[i]) ||
                   is_spelled_from(u->pool, element_type(u->pool, types.at[i]), "!llvm."));
  for (uint32_t i = 0; i < blocks.count && !suits_llvm; i++)
    FOR_USES (u, use, label_of(u, blocks.at[i]))
      if (has_trait(u, user_of(u, use), FOREIGN)) return false;
  return has_only_known_branches(u, blocks);
}

// The blocks that are merged at one time. In `link`, each has one more than the index of its edge.
typedef struct {
  List blocks;
  Edge *edges; // To the block that takes its place, with the values to pass besides the old ones.
} BlockMerges;

// Gives the first of some equal blocks an argument for each way in which they differ.
IR_LOCAL void plan_merge(Unit *u, Span blocks, BlockMerges *merges) {
  Span *rows = NEW_ARRAY(&u->scratch, Span, blocks.count);
  Node leader = blocks.at[0];
  for (uint32_t i = 0; i < blocks.count; i++) {
    rows[i] = outside_values(u, blocks.at[i]);
    if (u->mark[blocks.at[i]] < u->mark[leader]) leader = blocks.at[i];
  }
  const uint32_t *first = first_equal_columns(&u->scratch, rows, blocks.count);
  uint32_t *argument = NEW_ARRAY(&u->scratch, uint32_t, rows[0].count);
  bool *is_common = NEW_ARRAY(&u->scratch, bool, rows[0].count),
       *is_unpassed = NEW_ARRAY(&u->scratch, bool, rows[0].count);
  List types = list_copy(&u->scratch, result_types(u, leader));
  for (uint32_t column = 0; column < rows[0].count; column++) {
    is_common[column] = true;
    for (uint32_t i = 1; i < blocks.count; i++) is_common[column] &= rows[i].at[column] == rows[0].at[column];
    is_unpassed[column] = is_common[column] || first[column] != column;
    argument[column] = first[column] == column ? types.count : argument[first[column]];
    if (!is_unpassed[column]) list_add(&u->scratch, &types, type_of(u, rows[0].at[column]));
  }
  if (types.count > result_count(u, leader) && !can_be_passed(u, blocks, list_span(types))) return;

  Node merged = create_block(u, parent_of(u, leader), leader, list_span(types));
  u->mark[merged] = u->mark[leader];
  u->link[merged] = NONE;
  List uses = outside_uses(u, leader);
  for (uint32_t i = 0; i < uses.count; i++)
    if (!is_common[i])
      set_operand(u, user_of(u, uses.at[i]), operand_index(u, uses.at[i]), result(u, merged, argument[i]));
  for (uint32_t i = 0; i < result_count(u, leader); i++)
    replace_value(u, result(u, leader, i), result(u, merged, i));
  move_children(u, leader, merged, NONE);
  for (uint32_t i = 0; i < blocks.count; i++) {
    Edge edge = {merged, without_marked(u, rows[i], is_unpassed)};
    merges->edges[merges->blocks.count] = edge;
    list_add(&u->scratch, &merges->blocks, blocks.at[i]);
    u->link[blocks.at[i]] = merges->blocks.count;
  }
}

IR_LOCAL void branch_to_merged_blocks(Unit *u, Node branch, const BlockMerges *merges) {
  Edge *edges = is_known_branch(opcode_of(u, branch)) ? edges_of(u, branch) : NULL;
  for (uint32_t i = 0; i < successor_count(u, branch); i++) {
    uint32_t index = u->link[successor(u, branch, i)];
    if (!index) continue;
    Edge merged = merges->edges[index - 1];
    set_successor(u, branch, i, merged.block);
    if (!edges) continue;
    List values = list_copy(&u->scratch, edges[i].values);
    list_extend(&u->scratch, &values, merged.values);
    edges[i].block = merged.block;
    edges[i].values = list_span(values);
  }
  if (edges) set_edges(u, branch, edges);
}

// Merges those of the blocks that are equal. Gives their predecessors, which may have become equal.
IR_LOCAL List merge_among(Unit *u, List blocks) {
  Span *keys = NEW_ARRAY(&u->scratch, Span, blocks.count);
  uint32_t count = 0;
  for (uint32_t i = 0; i < blocks.count; i++)
    if (is_self_contained(u, blocks.at[i])) {
      keys[count] = describe_block(u, blocks.at[i]);
      blocks.at[count++] = blocks.at[i];
    }
  const uint32_t *first = first_equal_keys(&u->scratch, keys, count);
  List *classes = NEW_ZEROED(&u->scratch, List, count), predecessors = ZEROED;
  for (uint32_t i = 0; i < count; i++) list_add(&u->scratch, &classes[first[i]], blocks.at[i]);
  BlockMerges merges = {ZEROED, NEW_ARRAY(&u->scratch, Edge, count)};
  for (uint32_t i = 0; i < count; i++)
    if (classes[i].count > 1) plan_merge(u, list_span(classes[i]), &merges);
  for (uint32_t i = 0; i < merges.blocks.count; i++) erase_node(u, merges.blocks.at[i]);
  for (uint32_t i = 0; i < merges.blocks.count; i++)
    for (Value label = label_of(u, merges.blocks.at[i]); is_used(u, label);) {
      Node branch = user_of(u, first_use_of(u, label));
      branch_to_merged_blocks(u, branch, &merges);
      list_add(&u->scratch, &predecessors, parent_of(u, branch));
    }
  return predecessors;
}

IR_FUNCTION bool merge_identical_blocks(Unit *u, Node region) {
  List blocks = ZEROED;
  FOR_CHILDREN (u, block, region) {
    u->mark[block] = blocks.count;
    u->link[block] = NONE;
    list_add(&u->scratch, &blocks, block);
  }
  blocks = merge_among(u, blocks);
  bool changed = blocks.count;
  while (blocks.count) blocks = merge_among(u, blocks);
  return changed;
}

// Replaces the uses of each argument that gets one value from every edge. The next round finds it dead.
IR_LOCAL bool forward_common_values(Unit *u, Node block, Span uses) {
  uint32_t count = result_count(u, block);
  if (!has_only_known_branches(u, span(&block, 1))) return false;
  bool changed = false;
  for (uint32_t i = 0; i < count; i++) {
    Value common = u->used_value[uses.at[0] + i];
    for (uint32_t edge = 1; edge < uses.count && common; edge++)
      if (u->used_value[uses.at[edge] + i] != common) common = NONE;
    if (!common || !is_used(u, result(u, block, i))) continue;
    replace_value(u, result(u, block, i), common);
    changed = true;
  }
  return changed;
}

IR_FUNCTION bool forward_redundant_arguments(Unit *u, Node region) {
  rank_reachable_blocks(u, region);
  uint32_t count = 0;
  FOR_CHILDREN (u, block, region) count++;
  // By rank, so that a value goes all the way down in one sweep: each block, and the first use of each edge
  // to it.
  Node *blocks = NEW_ZEROED(&u->scratch, Node, count + 1);
  List *incoming = NEW_ZEROED(&u->scratch, List, count + 1);
  FOR_CHILDREN (u, block, region) {
    blocks[u->mark[block]] = block;
    Node branch = last_child_of(u, block);
    if (!is_known_branch(opcode_of(u, branch))) continue;
    Segment passed = ZEROED;
    for (uint32_t i = 0; i < successor_count(u, branch); i++) {
      passed = passed_segment(u->pool, form_of(u, branch), i, passed);
      list_add(&u->scratch, &incoming[u->mark[successor(u, branch, i)]],
               u->first_operand[branch] + passed.first);
    }
  }
  bool changed = false;
  for (uint32_t rank = 1; rank <= count; rank++)
    if (incoming[rank].count) changed |= forward_common_values(u, blocks[rank], list_span(incoming[rank]));
  return changed;
}
