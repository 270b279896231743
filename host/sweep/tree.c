#include "host/sweep/tree.h"

#include "host/engine/identity.h"
#include "host/support/clock.h"
#include "host/support/diagnostic.h"

enum {
  // A batch takes a fraction of a second, so that a signal is heeded, and its results stay small.
  BATCH_NODES_PER_THREAD = 1 << 19,
  MOST_BATCH_NODES = 1 << 22,
  BATCH_NODES_ON_GPU = 1 << 24,
  NODES_OF_A_TASK = 16, // What its report weighs.
  FIRST_BATCH_EDGES = 32,
  MOST_BATCH_GROWTH = 8,
  INSTANCES_PER_THREAD = 64,
  MOST_INSTANCES = 2048,
  MOST_INSTANCE_TEXT = 1 << 26,
  MOST_NEW_POOL_WORDS = 1 << 24,
};

// Members.

static void join_members(Tree *tree, Members *to, Members more) {
  if (to->count) tree->next[to->last] = more.first;
  *to = (Members){to->count ? to->first : more.first, more.last, to->count + more.count};
}

static bool have_same_values(const Space *space, Span parameters, uint32_t a, uint32_t b) {
  for (uint32_t i = 0; i < parameters.count; i++) {
    const Parameter *parameter = &space->parameters[parameters.at[i]];
    if (!same_scalar(value_of(parameter, a), value_of(parameter, b))) return false;
  }
  return true;
}

static Edge *find_edge(Tree *tree, Tier *tier, const TreeNode *node, Span parameters, uint32_t candidate) {
  uint64_t hash = 0;
  for (uint32_t i = 0; i < parameters.count; i++)
    hash =
        hash_step(hash + 1, (uint64_t)value_of(&tree->space->parameters[parameters.at[i]], candidate).bits);
  Probe probe = probe_table(&tree->table, hash);
  for (uint32_t index = 0; next_match(&probe, &index);)
    if (have_same_values(tree->space, parameters, candidate,
                         tree->candidates[tier->edges[index].members.first]))
      return &tier->edges[index];
  RESERVE(tier->edges, tier->edge_capacity, tier->edge_count + 1);
  add_to_table(&probe, tier->edge_count);
  tier->edges[tier->edge_count] = (Edge){node};
  return &tier->edges[tier->edge_count++];
}

// Appends an edge for each combination of values that the members have.
static void split_members(Tree *tree, Tier *tier, const TreeNode *node, Members members, Span parameters) {
  clear_table(&tree->table);
  if (!parameters.count) {
    find_edge(tree, tier, node, parameters, 0)->members = members;
    return;
  }
  for (uint32_t member = members.first, left = members.count, next = 0; left--; member = next) {
    next = tree->next[member];
    join_members(tree, &find_edge(tree, tier, node, parameters, tree->candidates[member])->members,
                 (Members){member, member, 1});
  }
}

// Levels.

static const Level *level_of(const TreeNode *node) { return &node->instance->levels[node->level]; }

static void reject_as_invalid(Tree *tree, Members members, const Failure *failure) {
  if (failure->kind != FAILURE_INPUT) fail_again(failure);
  const Buffer *text = &tree->source->text;
  const char *at = lies_in(&tree->text, failure->at)
                       ? place_in_template(tree->source, (size_t)(failure->at - tree->text.at))
                       : failure->at;
  tree->message.length = 0;
  if (lies_in(text, at))
    buffer_format(&tree->message, "%llu:%u: ", (unsigned long long)count_lines(text->at, at) + 1,
                  column_at(text, at));
  buffer_format(&tree->message, "%s", failure->message);
  tree->visitor->visit(tree->visitor->argument,
                       &(Leaf){WAVEFOLD_REJECTED_BY_INVALID, text_of(tree->message.at), .members = members});
}

// The tasks of some edges, in the order of the edges and of their steps.
typedef struct {
  Tree *tree;
  Edge edge; // That is being added.
  PackedUnit *units;
  uint32_t *anchors, *bindings;
  uint32_t count;
  bool needs_results;
} Tasks;

static void add_tasks(void *argument) {
  Tasks *tasks = argument;
  const TreeNode *parent = tasks->edge.parent;
  const Level *level = level_of(parent);
  for (uint32_t i = 0, task = tasks->count; i < level->step_count; i++, task++) {
    const UnitStep *step = &level->steps[i];
    tasks->units[task] = parent->units[step->unit]->packed;
    tasks->anchors[task] = EVERY_STEP | (step->is_last ? LAST_STEP : EARLY_STEP);
    tasks->bindings[task] =
        make_binding(tasks->tree, step, tasks->tree->candidates[tasks->edge.members.first]);
    tasks->needs_results |= tasks->units[task].size.flags & UNIT_HAS_STUBS;
  }
  tasks->count += level->step_count;
  tasks->needs_results |= parent->level + 1 < parent->instance->level_count;
}

// Leaves an edge whose values do not fit without members.
static Batch run_tasks(Tree *tree, Arena *storage, Edge *edges, uint32_t count) {
  size_t most = 0;
  for (uint32_t i = 0; i < count; i++) most += level_of(edges[i].parent)->step_count;
  Tasks tasks = {tree, .units = NEW_ARRAY(storage, PackedUnit, most), NEW_ARRAY(storage, uint32_t, most),
                 NEW_ARRAY(storage, uint32_t, most),
                 .needs_results = tree->visitor->prints || compares_units(tree->options)};
  for (uint32_t i = 0; i < count; i++) {
    Failure failure;
    tasks.edge = edges[i];
    if (attempt(add_tasks, &tasks, &failure)) continue;
    reject_as_invalid(tree, edges[i].members, &failure);
    edges[i].members.count = 0;
  }
  Batch batch = {.units = tasks.units,
                 .anchors = tasks.anchors,
                 .unit_count = tasks.count,
                 .unit_candidates = tasks.bindings,
                 .reports = NEW_ARRAY(storage, UnitReport, tasks.count),
                 .results = tasks.needs_results ? NEW_ZEROED(storage, PackedUnit, tasks.count) : NULL,
                 .storage = storage};
  double start = seconds_now();
  settle_pool(&tree->context->pool);
  run_batch(tree->context, &batch, &tree->run);
  tree->seconds += seconds_now() - start;
  return batch;
}

static bool is_on_gpu(const Tree *tree) { return choose_device(&tree->run, 0) == DEVICE_GPU; }

// Unrolling may make results far larger than their inputs, so batches start small and follow both.
static void size_next_batch(const Tree *tree, Tier *tier, const Batch *batch, uint32_t edges) {
  uint64_t nodes = 1, wanted = is_on_gpu(tree) ? BATCH_NODES_ON_GPU
                                               : MINIMUM((uint64_t)BATCH_NODES_PER_THREAD * tree->run.threads,
                                                         MOST_BATCH_NODES);
  for (uint32_t i = 0; i < batch->unit_count; i++)
    nodes += NODES_OF_A_TASK + MAXIMUM(batch->units[i].size.node_count,
                                       batch->results ? batch->results[i].size.node_count
                                                      : batch->reports[i].features.values[FEATURE_OPS]);
  uint64_t most = MAXIMUM(tier->batch_edges, (uint64_t)edges * MOST_BATCH_GROWTH);
  tier->batch_edges = (uint32_t)MAXIMUM(MINIMUM(wanted * edges / nodes, most), tree->run.threads);
}

static TreeNode make_child(Arena *storage, const Edge *edge, const Batch *batch, uint32_t task) {
  const TreeNode *parent = edge->parent;
  const Level *level = level_of(parent);
  uint32_t unit_count = parent->instance->module.unit_count;
  TreeNode child = {parent->instance, NEW_ARRAY(storage, const UnitState *, unit_count), parent->level + 1,
                    edge->members};
  UnitState *states = NEW_ARRAY(storage, UnitState, level->step_count);
  for (uint32_t i = 0; i < unit_count; i++) child.units[i] = parent->units[i];
  for (uint32_t i = 0; i < level->step_count; i++, task++) {
    bool has_result = batch->results && batch->reports[task].status == UNIT_DONE;
    states[i] = (UnitState){has_result ? batch->results[task] : batch->units[task], batch->reports[task]};
    child.units[level->steps[i].unit] = &states[i];
  }
  return child;
}

static size_t packed_bytes(const UnitState *state) {
  return packed_words(state->packed.size) * sizeof(uint32_t);
}

static bool are_same_nodes(const TreeNode *a, const TreeNode *b) {
  if (a->instance != b->instance) return false;
  for (uint32_t i = 0; i < a->instance->module.unit_count; i++) {
    const UnitState *x = a->units[i], *y = b->units[i];
    if (x != y && (memcmp(&x->packed.size, &y->packed.size, sizeof x->packed.size) != 0 ||
                   memcmp(x->packed.words, y->packed.words, packed_bytes(x)) != 0))
      return false;
  }
  return true;
}

// Gives the new count of the nodes.
static uint32_t merge_or_add(Tree *tree, TreeNode *nodes, uint32_t count, const TreeNode *node) {
  uint64_t hash = (uintptr_t)node->instance;
  for (uint32_t i = 0; i < node->instance->varying.count; i++) {
    const UnitState *state = node->units[node->instance->varying.at[i]];
    hash = hash_bytes(hash, state->packed.words, packed_bytes(state));
  }
  Probe probe = probe_table(&tree->table, hash);
  for (uint32_t index = 0; next_match(&probe, &index);)
    if (are_same_nodes(&nodes[index], node)) {
      join_members(tree, &nodes[index].members, node->members);
      return count;
    }
  add_to_table(&probe, count);
  nodes[count] = *node;
  return count + 1;
}

static void descend(Tree *tree, Tier *tier, const TreeNode *nodes, uint32_t count);

static void run_edges(Tree *tree, Tier *tier, Edge *edges, uint32_t count) {
  arena_clear(&tier->storage);
  Batch batch = run_tasks(tree, &tier->storage, edges, count);
  size_next_batch(tree, tier, &batch, count);
  TreeNode *children = NEW_ARRAY(&tier->storage, TreeNode, count);
  uint32_t child_count = 0;
  clear_table(&tree->table);
  for (uint32_t i = 0, task = 0; i < count; i++) {
    if (!edges[i].members.count) continue;
    TreeNode child = make_child(&tier->storage, &edges[i], &batch, task);
    task += level_of(edges[i].parent)->step_count;
    Leaf leaf = judge_node(tree, &child);
    if (leaf.fate == WAVEFOLD_KEPT && child.level < child.instance->level_count)
      child_count = merge_or_add(tree, children, child_count, &child);
    else
      tree->visitor->visit(tree->visitor->argument, &leaf);
  }
  tree->visitor->after_batch(tree->visitor->argument);
  if (child_count) descend(tree, tier + 1, children, child_count);
}

// Depth first, so that each tier holds only one batch. Equal nodes mostly have one parent, so a batch takes
// all the edges of its last one if it can.
static void descend(Tree *tree, Tier *tier, const TreeNode *nodes, uint32_t count) {
  if (!tier->batch_edges) tier->batch_edges = FIRST_BATCH_EDGES;
  tier->edge_count = 0;
  for (uint32_t i = 0; i < count; i++) {
    split_members(tree, tier, &nodes[i], nodes[i].members, deciding_parameters(tree, &nodes[i]));
    if (tier->edge_count < tier->batch_edges && i + 1 < count) continue;
    for (uint32_t done = 0, taken = 0; done < tier->edge_count; done += taken) {
      taken = tier->edge_count - done < 2 * tier->batch_edges ? tier->edge_count - done : tier->batch_edges;
      run_edges(tree, tier, tier->edges + done, taken);
    }
    tier->edge_count = 0;
  }
}

// Instances.

static void read_from(Tree *tree, Instance *instance, const Buffer *text) {
  ReadOptions options = read_options(tree->options);
  options.file_name = tree->source->path;
  instance->context = tree->context;
  read_instance(instance, text, &options);
  add_warnings(&tree->warnings, tree->context, &instance->module, (ModulePlace){text, text->at, 1});
}

// The module of an instance is overwritten by its leaves, so the units as they were read are kept apart.
static TreeNode make_root(Instance *instance, const Space *space) {
  plan_levels(instance, space);
  uint32_t count = instance->module.unit_count;
  TreeNode root = {instance, NEW_ARRAY(&instance->storage, const UnitState *, count)};
  UnitState *states = NEW_ZEROED(&instance->storage, UnitState, count);
  for (uint32_t i = 0; i < count; i++) {
    states[i].packed = instance->module.units[i].packed;
    root.units[i] = &states[i];
  }
  return root;
}

typedef struct {
  Tree *tree;
  Members members;
  TreeNode *root;
} Instantiation;

static void instantiate(void *argument) {
  const Instantiation *wanted = argument;
  Tree *tree = wanted->tree;
  Instance *instance = &tree->instances[tree->instance_count++];
  *instance = (Instance){0};
  substitute_placeholders(tree->source, tree->space, tree->candidates[wanted->members.first], &tree->text);
  read_from(tree, instance, &tree->text);
  *wanted->root = make_root(instance, tree->space);
  wanted->root->members = wanted->members;
}

static void free_instances(Tree *tree) {
  while (tree->instance_count) free_instance(&tree->instances[--tree->instance_count]);
}

static void renew_context(Tree *tree) {
  free_instances(tree);
  free_instance(&tree->only);
  tree->only_root.instance = NULL;
  destroy_context(tree->context);
  tree->context = NULL;
  tree->context = require_context(tree->options->dialects);
  tree->fresh_pool_words = 0;
}

// The pool keeps the constants and types of every candidate, so a long sweep starts it afresh now and then.
static bool is_pool_stale(const Tree *tree) {
  return !tree->context || tree->context->pool.used - tree->fresh_pool_words >
                               MAXIMUM(tree->fresh_pool_words, MOST_NEW_POOL_WORDS);
}

// Instances renew the pool as they go.
double room_in_pool(const Tree *tree) {
  uint32_t taken = tree->context->pool.used - tree->earlier_pool_words;
  return (double)MOST_NEW_POOL_WORDS / (tree->source->placeholder_count ? 1 : MAXIMUM(taken, 1));
}

// Several instances go down together, since each may have only a few candidates.
static void descend_from_instances(Tree *tree, Members all) {
  Tier *tier = &tree->roots;
  uint32_t most =
      is_on_gpu(tree) ? MOST_INSTANCES : MINIMUM(INSTANCES_PER_THREAD * tree->run.threads, MOST_INSTANCES);
  tier->edge_count = 0;
  split_members(tree, tier, NULL, all, list_span(tree->spelled));
  free_instances(tree);
  RESERVE(tree->instances, tree->instance_capacity, MINIMUM(most, tier->edge_count));
  for (uint32_t done = 0; done < tier->edge_count;) {
    if (is_pool_stale(tree)) renew_context(tree);
    arena_clear(&tier->storage);
    TreeNode *roots = NEW_ARRAY(&tier->storage, TreeNode, most);
    uint32_t count = 0;
    for (size_t bytes = 0;
         done < tier->edge_count && tree->instance_count < most && bytes < MOST_INSTANCE_TEXT; done++) {
      Failure failure;
      if (attempt(instantiate, &(Instantiation){tree, tier->edges[done].members, &roots[count]}, &failure))
        count++;
      else
        reject_as_invalid(tree, tier->edges[done].members, &failure);
      bytes += tree->text.length;
    }
    tree->visitor->after_batch(tree->visitor->argument);
    descend(tree, tree->tiers, roots, count);
    free_instances(tree);
  }
}

void plant_tree(Tree *tree) {
  renew_context(tree);
  find_placeholders(tree->source, tree->context, tree->space);
  if (tree->source->placeholder_count) return;
  read_from(tree, &tree->only, &tree->source->text);
  declare_arguments(&tree->only, tree->space);
}

void prepare_tree(Tree *tree) {
  resolve_placeholders(tree->source, tree->space);
  for (uint32_t i = 0; i < tree->space->count; i++)
    if (tree->space->parameters[i].is_spelled) list_add(&tree->space->names, &tree->spelled, i);
  make_sweep_pipeline(tree);
  if (!tree->source->placeholder_count && !tree->only.context)
    read_from(tree, &tree->only, &tree->source->text);
  tree->fresh_pool_words = tree->context->pool.used;
}

void make_candidates(Tree *tree, const uint32_t *candidates, uint32_t count, const Visitor *visitor) {
  if (!count) return;
  tree->candidates = candidates;
  tree->visitor = visitor;
  RESERVE(tree->next, tree->next_capacity, count);
  for (uint32_t i = 0; i < count; i++) tree->next[i] = i + 1;
  Members all = {0, count - 1, count};
  if (tree->source->placeholder_count) {
    descend_from_instances(tree, all);
    return;
  }
  if (is_pool_stale(tree)) {
    renew_context(tree);
    read_from(tree, &tree->only, &tree->source->text);
    tree->fresh_pool_words = tree->context->pool.used;
  }
  if (!tree->only_root.instance) tree->only_root = make_root(&tree->only, tree->space);
  tree->only_root.members = all;
  tree->earlier_pool_words = tree->context->pool.used;
  descend(tree, tree->tiers, &tree->only_root, 1);
}

static void free_tier(Tier *tier) {
  free(tier->edges);
  arena_free(&tier->storage);
}

void free_tree(Tree *tree) {
  free_instances(tree);
  free_instance(&tree->only);
  destroy_context(tree->context);
  free_pipeline(&tree->pipeline);
  free_tier(&tree->roots);
  free_warnings(&tree->warnings);
  for (uint32_t i = 0; i < MOST_LEVELS; i++) free_tier(&tree->tiers[i]);
  arena_free(&tree->scratch);
  void *arrays[] = {tree->instances, tree->next, tree->table.slots, tree->text.at, tree->message.at};
  for (size_t i = 0; i < COUNT_OF(arrays); i++) free(arrays[i]);
}
