// Candidates are made as the leaves of a tree. Each level binds a few parameters and simplifies, in batches
// on any device. A node whose assertion fails is pruned, and nodes that are the same word for word are
// merged, so what becomes of a candidate never depends on which others are made with it.
#pragma once

#include "host/engine/passes.h"
#include "host/engine/warnings.h"
#include "host/sweep/template.h"
#include "ir/analysis/chipsets.h"

typedef struct {
  PackedUnit packed;
  UnitReport report;
} UnitState;

// Places in the array of candidates that is being made, linked through Tree.next.
typedef struct {
  uint32_t first, last, count;
} Members;

typedef struct {
  Instance *instance;
  const UnitState **units; // As in the module. Nodes share those that a level leaves alone.
  uint32_t level;          // The next to bind.
  Members members;
} TreeNode;

// The candidates of a node that have the same values for its level.
typedef struct {
  const TreeNode *parent;
  Members members;
} Edge;

// What one depth of the tree holds while those below it are worked on.
typedef struct {
  Edge *edges;
  uint32_t edge_count, edge_capacity;
  uint32_t batch_edges; // How many to run at once, by the size that the last batch had.
  Arena storage;
} Tier;

// What some candidates came to. Unless they are rejected, they are the module of the instance.
typedef struct {
  WavefoldFate fate;
  Text reason;
  Instance *instance;
  Members members;
} Leaf;

// What is to be done with the candidates.
typedef struct {
  void (*visit)(void *argument, const Leaf *leaf);
  void (*after_batch)(void *argument);
  void *argument;
  bool prints; // It needs the bodies, also of candidates that would be pruned.
} Visitor;

// Starts zeroed, and is given the members up to `run`.
typedef struct {
  Template *source;
  Space *space;
  const WavefoldOptions *options;
  Chipset chipset;
  const char *passes;            // The user's, or NULL.
  const uint64_t *max_lds_bytes; // Only until the pipeline is made.
  BatchOptions run;
  double seconds; // In batches.

  Context *context;
  uint32_t fresh_pool_words, earlier_pool_words; // The second: before the last candidates.
  WavefoldPipeline pipeline;
  List spelled;  // The parameters that the placeholders name.
  Instance only; // Of a template without placeholders.
  TreeNode only_root;
  Instance *instances;
  uint32_t instance_count, instance_capacity;

  const Visitor *visitor;
  const uint32_t *candidates;
  uint32_t *next, next_capacity;
  Tier roots, tiers[MOST_LEVELS];
  IndexTable table;
  Buffer text, message;
  Warnings warnings;
  Arena scratch;
} Tree;

// tree.c

// Declares the parameters of the template in the space. A failure points into its text.
void plant_tree(Tree *tree);

// Once the space is complete.
void prepare_tree(Tree *tree);

// Visits each candidate once, in no particular order.
void make_candidates(Tree *tree, const uint32_t *candidates, uint32_t count, const Visitor *visitor);
void free_tree(Tree *tree);

// How many times as many candidates as the last the pool should take at once.
double room_in_pool(const Tree *tree);

// nodes.c

// The anchors of a unit's step.
enum { EVERY_STEP = 1 << 0, EARLY_STEP = 1 << 1, LAST_STEP = 1 << 2 };

void make_sweep_pipeline(Tree *tree);

// Those of its level whose values can make a difference to a node. Valid until the next call of these.
Span deciding_parameters(Tree *tree, const TreeNode *node);

// What PASS_BIND_PARAMETERS needs. Fails if a value does not fit the type that it has in this instance.
Term make_binding(Tree *tree, const UnitStep *step, uint32_t candidate);

// Gives WAVEFOLD_KEPT unless the node is known to be rejected. The module of a leaf's instance then is the
// leaf.
Leaf judge_node(Tree *tree, const TreeNode *node);
