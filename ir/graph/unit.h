// A unit is a region tree that is isolated from above, usually one function: the grain of parallel work.
// Its ops, regions and blocks are all nodes, rows of the same columns. An op's children are its regions, a
// region's its blocks, and a block's its ops. A block also defines a label, and a successor is a use of
// that label, so the uses of a label are the block's predecessors.
#pragma once

#include "ir/base/lanes.h"
#include "ir/terms/attributes.h"
#include "ir/terms/form.h"

#define ROOT 1U

enum {
  NODE_ERASED = 1 << 0,
  NODE_REPLACED = 1 << 1,     // Erased by a phase, which has left what stands for each result in `new_value`.
  NODE_STRUCTURE = 1 << 2,    // A region or a block.
  NODE_CYCLIC = 1 << 3,       // May use its own result, so rules neither rewrite it nor look through it.
  NODE_OPEN = 1 << 4,         // A block that dominates the op which a dominance walk is at.
  NODE_PASSED = 1 << 5,       // An op which a dominance walk has been at.
  NODE_LISTED = 1 << 6,       // A constant that the table holds under its present block.
  NODE_HAS_ATTACHED = 1 << 7, // See attach_node.

  // See ir/passes/simplify.c.
  NODE_SETTLED = 1 << 8,     // Simplified, and not edited since.
  NODE_CHANGED = 1 << 9,     // It was not settled when the phase began, or depends on a node that was not.
  NODE_PENDING = 1 << 10,    // In the window, in the slot that the state gives.
  NODE_NEEDS_TURN = 1 << 11, // Its rules edit, or look at more than what defines its operands.

  // See ir/graph/queue.h.
  NODE_QUEUED = 1 << 12,
  NODE_QUEUED_LATE = 1 << 13,
  NODE_QUEUED_LAST = 1 << 14,
  NODE_HAD_TURN = 1 << 15, // And was rewritten in it.

  NODE_SLOT_SHIFT = 16,

  // These follow from its form.
  NODE_CONTROLS = 1 << 25, // It has regions or successors.
  NODE_KEY_SHIFT = 26,
};

// What rules first ask about an operand: the key in the state of its definer. Opcodes share the keys from
// KEY_OF_FIRST_OP on.
typedef enum {
  KEY_OF_OTHER_NODE,
  KEY_BLOCK,
  KEY_ZERO, // These four are integer scalars. In an i1, `true` is -1.
  KEY_ONE,
  KEY_MINUS_ONE,
  KEY_OTHER_INTEGER,
  KEY_OTHER_CONSTANT,
  KEY_POISON,
  KEY_OF_FIRST_OP,
  KEY_COUNT = 64
} OperandKey;

// For an op that is no constant.
IR_INLINE uint32_t key_of_opcode(uint32_t opcode) {
  return opcode >= OP_UNIT    ? KEY_OF_FIRST_OP + opcode % (KEY_COUNT - KEY_OF_FIRST_OP)
         : opcode == OP_BLOCK ? KEY_BLOCK
                              : KEY_OF_OTHER_NODE;
}

IR_INLINE bool is_key_of_constant(uint32_t key) { return key - KEY_ZERO <= KEY_POISON - KEY_ZERO; }

enum {
  UNIT_HAS_BRANCHES = 1,       // Some region has several blocks.
  UNIT_HAS_EARLY_USES = 2,     // Some use comes before its definition in the text.
  UNIT_HAS_UNTYPED_VALUES = 4, // Only their uses tell their types.
  UNIT_HAS_LOCATIONS = 8,
  UNIT_HAS_STUBS = 16, // It may have nested units.
  // The upper half is in releases.h.
};

typedef struct Unit {
  Pool *pool;
  uint32_t flags;
  uint32_t node_count, value_count, use_count;

  // The columns that a packed unit has too. These are all that printing needs.
  Term *form;
  Use *first_operand;  // The operands, then the successors.
  Value *first_result; // A block's label is the value just before its first argument.
  Node *next, *first_child;
  Term *location; // Only with UNIT_HAS_LOCATIONS.
  Value *used_value;

  // The columns that unpacking derives.
  Node *parent;
  Node *previous; // A first child's is the last child.
  uint32_t *state;
  // For one phase or analysis at a time, which must initialize what it reads. While ops take turns the marks
  // of blocks are taken: see ir/analysis/branches.h.
  uint32_t *mark, *link;
  Node *definer;
  Term *value_type;
  Term *value_constant;
  Value *new_value; // What stands for a value of a replaced node, and otherwise the value itself.

  // The use lists, which phases do not keep up.
  Use *first_use;
  Node *user;
  Use *next_use, *previous_use;

  // The nodes in pre-order, from place ROOT on, and the place of each: see ir/graph/order.h.
  Node *order, *spare_order;
  uint32_t *position;
  uint32_t order_count;

  uint32_t node_capacity, value_capacity, use_capacity;
  Node *table; // A hash table of nodes: the constants during canonicalization, the known ops during CSE.
  uint32_t table_mask, table_capacity;
  Node *queue; // The ops that wait for their turn; or the constants, while they are gathered.
  uint32_t queue_count;

  Arena scratch;              // Released after each rule.
  Node visited;               // The op being rewritten.
  Node insertion_block;       // New ops go into this block,
  Node insertion_before;      // before this op, or at the end if it is NONE.
  Node first_node_of_round;   // Nodes from here on were made by the turns of this round.
  Node last_branching_region; // No later region has several blocks.

  bool is_edited;               // Since `order` was made.
  bool is_in_dominance_order;   // The blocks in `order` are; otherwise they are as in the text.
  bool has_use_lists;           // Without them every value seems unused.
  bool has_constant_table;      // `table` holds the constants.
  bool constants_need_hoisting; // Some constant may not be at the start of its scope.
  bool has_dead_ops;            // Unless canonicalization has just removed them.
  bool is_taking_turns;         // Edits queue the ops that they make worth a visit.
  bool probing;                 // Lanes are matching rules at once, so none may edit.
  bool used_context[IR_ON_DEVICE ? MAX_LANES : 1]; // By the rules of one op.
} Unit;

IR_INLINE bool *context_flag(Unit *u) {
#if IR_ON_DEVICE
  return &u->used_context[current_lane()];
#else
  return u->used_context; // Emulated lanes match one after another.
#endif
}

// Marks a read of uses, siblings or bodies. What an op's operands lead to, and what encloses it, is final
// when the op is simplified. Nothing else is, so a rule that reads more is heard only in the op's turn.
IR_INLINE void uses_context(Unit *u) { *context_flag(u) = true; }

// Forms.

IR_INLINE const Form *form_of(const Unit *u, Node node) { return form_at(u->pool, u->form[node]); }
IR_INLINE Opcode opcode_of(const Unit *u, Node node) { return (Opcode)form_of(u, node)->opcode; }
IR_INLINE uint32_t key_of(const Unit *u, Node node) { return u->state[node] >> NODE_KEY_SHIFT; }
IR_INLINE bool has_trait(const Unit *u, Node op, Traits any) { return form_of(u, op)->traits & any; }
IR_INLINE Term attribute(const Unit *u, Node op, uint32_t slot) {
  return form_attribute(form_of(u, op), slot);
}

// The integer, enumeration or flags in a slot, and the array of integers in one. Absence is 0, or empty.
IR_INLINE int64_t integer_slot(const Unit *u, Node op, uint32_t slot) {
  return integer_value(u->pool, attribute(u, op, slot));
}
IR_INLINE Integers integers_slot(const Unit *u, Node op, uint32_t slot) {
  return term_integers(u->pool, attribute(u, op, slot));
}

// Operands and results. A span of operands is a view: edits to the op change it.

IR_INLINE uint32_t operand_count(const Unit *u, Node op) { return form_of(u, op)->operand_count; }
IR_INLINE Value operand(const Unit *u, Node op, uint32_t index) {
  return u->used_value[u->first_operand[op] + index];
}
IR_INLINE Span operands_of(const Unit *u, Node op) {
  return span(u->used_value + u->first_operand[op], operand_count(u, op));
}
IR_INLINE Span operand_group(const Unit *u, Node op, uint32_t group) {
  Segment segment = form_segment(u->pool, form_of(u, op), group);
  return subspan(operands_of(u, op), segment.first, segment.count);
}
IR_INLINE Term operand_type(const Unit *u, Node op, uint32_t index) {
  return form_operand_types(form_of(u, op)).at[index];
}

// The results of a block are its arguments.
IR_INLINE uint32_t result_count(const Unit *u, Node node) { return form_of(u, node)->result_count; }
IR_INLINE Value result(const Unit *u, Node node, uint32_t index) { return u->first_result[node] + index; }
IR_INLINE Span result_types(const Unit *u, Node node) { return form_result_types(form_of(u, node)); }
IR_INLINE Term result_type(const Unit *u, Node node, uint32_t index) {
  return result_types(u, node).at[index];
}

// Values.

IR_INLINE Term type_of(const Unit *u, Value value) { return u->value_type[value]; }

// The op or block that defines a value, and the value's place among its results.
IR_INLINE Node owner_of(const Unit *u, Value value) { return u->definer[value]; }
IR_INLINE uint32_t result_index(const Unit *u, Value value) {
  return value - u->first_result[u->definer[value]];
}
IR_INLINE bool is_argument(const Unit *u, Value value) { return opcode_of(u, u->definer[value]) == OP_BLOCK; }

// The op that defines a value, if it has this opcode; otherwise NONE. A chain of these calls always ends.
IR_INLINE Node defined_by(const Unit *u, Value value, Opcode opcode) {
  Node op = u->definer[value];
  return opcode_of(u, op) == opcode && !(u->state[op] & NODE_CYCLIC) ? op : NONE;
}

// The same for any opcode.
IR_INLINE Node defining_op(const Unit *u, Value value) {
  Node op = u->definer[value];
  return opcode_of(u, op) != OP_BLOCK && !(u->state[op] & NODE_CYCLIC) ? op : NONE;
}

// The attribute of the constant op that defines a value, or NONE. It may be poison, or of any other kind.
IR_INLINE Term constant_of(const Unit *u, Value value) { return u->value_constant[value]; }
IR_INLINE bool is_poison(const Unit *u, Value value) {
  return constant_of(u, value) == u->pool->poison_attribute;
}

// Whether a value is a scalar integer constant that fits 64 bits. `true` is -1.
IR_INLINE bool constant_integer(const Unit *u, Value value, int64_t *integer) {
  return constant_of(u, value) && small_integer(u->pool, constant_of(u, value), integer);
}

// Uses.

IR_INLINE Use first_use_of(Unit *u, Value value) {
  uses_context(u);
  return u->has_use_lists ? u->first_use[value] : NONE;
}
IR_INLINE bool is_used(Unit *u, Value value) { return first_use_of(u, value); }
IR_INLINE bool has_one_use(Unit *u, Value value) {
  return is_used(u, value) && !u->next_use[u->first_use[value]];
}
IR_INLINE Node user_of(const Unit *u, Use use) { return u->user[use]; }
IR_INLINE uint32_t operand_index(const Unit *u, Use use) { return use - u->first_operand[u->user[use]]; }

// In an order that differs from device to device. The body may redirect the current use, and no other.
#define FOR_USES(u, use, value) \
  for (Use use = first_use_of(u, value), use##_next; use && (use##_next = (u)->next_use[use], true); \
       use = use##_next)

// The tree. Each of these gives NONE where there is no such node.

IR_INLINE bool is_erased(const Unit *u, Node node) { return u->state[node] & NODE_ERASED; }

IR_INLINE Node parent_of(const Unit *u, Node node) { return u->parent[node]; }
IR_INLINE Node next_of(Unit *u, Node node) {
  uses_context(u);
  return u->next[node];
}
IR_INLINE Node first_child_of(Unit *u, Node node) {
  uses_context(u);
  return u->first_child[node];
}
IR_INLINE Node last_child_of(Unit *u, Node node) { return u->previous[first_child_of(u, node)]; }
IR_INLINE Node previous_of(Unit *u, Node node) {
  return first_child_of(u, u->parent[node]) == node ? NONE : u->previous[node];
}

// The op whose region holds this op.
IR_INLINE Node enclosing_op(const Unit *u, Node op) { return u->parent[u->parent[parent_of(u, op)]]; }

IR_INLINE Node region_of(const Unit *u, Node op, uint32_t index) {
  Node region = u->first_child[op];
  while (index--) region = u->next[region];
  return region;
}
IR_INLINE Node entry_block(const Unit *u, Node op, uint32_t region) {
  return u->first_child[region_of(u, op, region)];
}

IR_INLINE Value label_of(const Unit *u, Node block) { return u->first_result[block] - 1; }
IR_INLINE uint32_t successor_count(const Unit *u, Node op) { return form_of(u, op)->successor_count; }
IR_INLINE Node successor(Unit *u, Node op, uint32_t index) {
  uses_context(u);
  return u->definer[operand(u, op, operand_count(u, op) + index)];
}

// Whether `node` is `ancestor` or lies anywhere inside it.
IR_INLINE bool is_inside(const Unit *u, Node node, Node ancestor) {
  while (node && node != ancestor) node = parent_of(u, node);
  return node;
}

// The node after `node` and all inside it, in a pre-order walk of `root`.
IR_INLINE Node walk_past(const Unit *u, Node node, Node root) {
  while (node != root && !u->next[node] && node) node = u->parent[node];
  return node == root ? NONE : u->next[node];
}
IR_INLINE Node walk_next(const Unit *u, Node node, Node root) {
  return u->first_child[node] ? u->first_child[node] : walk_past(u, node, root);
}

// The body may erase or move the current child, and no other.
#define FOR_CHILDREN(u, child, node) \
  for (Node child = first_child_of(u, node), child##_next; child && (child##_next = (u)->next[child], true); \
       child = child##_next)

// Every region, block and op inside `root`, in pre-order. The body must not change the tree.
#define FOR_NESTED(u, node, root) \
  for (Node node = first_child_of(u, root); node; node = walk_next(u, node, root))

IR_INLINE bool is_op(const Unit *u, Node node) { return opcode_of(u, node) >= OP_UNIT; }
