#include "host/dialects/syntax/syntax.h"
#include "ir/graph/slots/memref.h"

static void parse_async(Reader *r, OpState *op, const uint8_t *groups) {
  if (accept_keyword(r, "async")) {
    if (!op->named_results) fail_op(r, op, "needs to be named when marked 'async'");
    add_type(r, op, groups[1], op->signature->groups[groups[1]].source);
  }
  if (*r->at == '[') parse_bracketed_operands(r, op, groups[0], '[', ']');
}

static void print_async(Printer *p, const uint8_t *groups) {
  bool has_token = segment_of(p, groups[1]).count;
  if (has_token) print(p, "async");
  if (!segment_of(p, groups[0]).count) return;
  print(p, has_token ? " [" : "[");
  print_group(p, groups[0]);
  print(p, "]");
}

// `keyword(%name : type {attributes}, ...)` adds arguments. Gives their dictionaries if any has an entry.
static Term parse_attributions(Reader *r, const char *keyword, Arguments *arguments) {
  List dictionaries = {0};
  bool has_entries = false;
  for (bool more = accept_keyword(r, keyword) && begin_list(r, '(', ')'); more;
       more = continue_list(r, ')')) {
    uint32_t name = parse_value_name(r);
    expect(r, ':');
    add_argument(r, arguments, name, parse_type(r));
    Term dictionary = *r->at == '{' ? parse_dictionary(r) : intern_leaf(r->pool, ATTRIBUTE_DICTIONARY, 0);
    list_add(&r->scratch, &dictionaries, dictionary);
    has_entries |= term_children(r->pool, dictionary).count > 0;
    parse_optional_location(r);
  }
  return has_entries ? array_attribute(r->pool, list_span(dictionaries)) : NONE;
}

static Span body_types(Printer *p) { return result_types(p->unit, entry_block(p->unit, p->node, 0)); }

static void print_attributions(Printer *p, const char *opening, uint32_t first, uint32_t end,
                               Term dictionaries) {
  for (uint32_t i = first; i < end; i++) {
    print(p, i == first ? opening : ", ");
    print_argument(p, i);
    print(p, " : ");
    print_type(p, body_types(p).at[i]);
    Term dictionary = term_child(p->pool, dictionaries, i - first);
    if (!term_children(p->pool, dictionary).count) continue;
    print(p, " ");
    print_attribute(p, dictionary);
  }
  if (first < end) print(p, ")");
}

// The arguments of the body from `first` on are in workgroup memory, as many as `count` says, then private.
static void print_buffers(Printer *p, uint32_t first, Term count, Term of_workgroup, Term of_private) {
  uint32_t first_private = first + (uint32_t)integer_value(p->pool, count);
  print_attributions(p, " workgroup(", first, first_private, of_workgroup);
  print_attributions(p, " private(", first_private, body_types(p).count, of_private);
}

static const char *check_buffers(Unit *u, Node op, uint32_t first, uint32_t count_slot) {
  Span types = result_types(u, entry_block(u, op, 0));
  if (types.count < first || (uint64_t)integer_slot(u, op, count_slot) > types.count - first)
    return "has a body with too few arguments";
  for (uint32_t i = first; i < types.count; i++) {
    if (!is_memref(u->pool, types.at[i])) return "has a workgroup or private buffer that is not a memref";
    bool is_shared = i - first < integer_slot(u, op, count_slot);
    if (!may_be_gpu_space(u->pool, memory_space_of(u->pool, types.at[i]),
                          is_shared ? "#gpu.address_space<workgroup>" : "#gpu.address_space<private>"))
      return "has a workgroup or private buffer in another memory space";
  }
  return NULL;
}

static void parse_function(Reader *r, OpState *op, const uint8_t *slots) {
  Arguments arguments = {0};
  Term *attributes = op->parts.attributes;
  parse_function_signature(r, op, &arguments);
  uint32_t inputs = function_inputs(r->pool, attributes[FUNCTION_TYPE]).count;
  if (arguments.names.count != inputs) fail_op(r, op, "requires named arguments");
  attributes[KERNEL_WORKGROUP_ATTRIBUTES] = parse_attributions(r, "workgroup", &arguments);
  attributes[KERNEL_WORKGROUP_COUNT] = i64_attribute(r->pool, arguments.names.count - inputs);
  attributes[KERNEL_PRIVATE_ATTRIBUTES] = parse_attributions(r, "private", &arguments);
  if (accept_keyword(r, "kernel")) parse_slot(r, op, IS_KERNEL);
  parse_keyword_attributes(r, op);
  parse_region(r, op, &arguments);
}

static void print_function(Printer *p, const uint8_t *slots) {
  print_function_signature(p);
  print_buffers(p, function_inputs(p->pool, slot_value(p, FUNCTION_TYPE)).count,
                slot_value(p, KERNEL_WORKGROUP_COUNT), slot_value(p, KERNEL_WORKGROUP_ATTRIBUTES),
                slot_value(p, KERNEL_PRIVATE_ATTRIBUTES));
  if (slot_value(p, IS_KERNEL)) print(p, " kernel");
  print_attributes_except(p, p->signature->spelled_slots, true);
  print(p, " ");
  print_region(p, 0, 0);
}

static const char *check_function(Unit *u, Node op) {
  const char *problem = check_function_body(u, op, OP_GPU_RETURN);
  if (problem) return problem;
  Term type = attribute(u, op, FUNCTION_TYPE);
  if (attribute(u, op, IS_KERNEL) && function_results(u->pool, type).count)
    return "is a kernel, so it cannot have results";
  return check_buffers(u, op, function_inputs(u->pool, type).count, KERNEL_WORKGROUP_COUNT);
}

// One level of a launch: its operand groups, and the arguments of the body that stand for it.
typedef struct {
  const char *keyword;
  uint32_t groups, ids, sizes;
} Level;

static const Level levels[] = {
    {"clusters", LAUNCH_CLUSTER, BODY_CLUSTER_IDS, BODY_CLUSTER_SIZES},
    {"blocks", LAUNCH_GRID, BODY_BLOCK_IDS, BODY_GRID_SIZES},
    {"threads", LAUNCH_BLOCK, BODY_THREAD_IDS, BODY_BLOCK_SIZES},
};

static uint32_t coordinate_count(bool has_clusters) {
  return has_clusters ? BODY_CLUSTER_SIZES + GRID_AXES : BODY_CLUSTER_IDS;
}

// `blocks(%x, %y, %z) in (%size_x = %a, %size_y = %b, %size_z = %c)`
static void parse_level(Reader *r, OpState *op, const Level *level, uint32_t *names) {
  expect_keyword(r, level->keyword);
  for (uint32_t axis = 0; axis < GRID_AXES; axis++) {
    expect(r, axis ? ',' : '(');
    names[level->ids + axis] = parse_value_name(r);
  }
  expect(r, ')');
  expect_keyword(r, "in");
  for (uint32_t axis = 0; axis < GRID_AXES; axis++) {
    expect(r, axis ? ',' : '(');
    names[level->sizes + axis] = parse_value_name(r);
    expect(r, '=');
    parse_operand(r, op, level->groups + axis);
  }
  expect(r, ')');
}

static void print_level(Printer *p, const Level *level) {
  print(p, " ");
  print(p, level->keyword);
  for (uint32_t axis = 0; axis < GRID_AXES; axis++) {
    print(p, axis ? ", " : "(");
    print_argument(p, level->ids + axis);
  }
  print(p, ") in ");
  print_assignments(p, level->sizes, (Segment){segment_of(p, level->groups).first, GRID_AXES});
}

static void parse_named_symbol(Reader *r, OpState *op, const char *keyword, uint32_t slot) {
  if (!accept_keyword(r, keyword)) return;
  expect(r, '(');
  parse_slot(r, op, slot);
  expect(r, ')');
}

static void print_named_symbol(Printer *p, const char *opening, uint32_t slot) {
  if (!slot_value(p, slot)) return;
  print(p, opening);
  print_slot(p, slot);
  print(p, ")");
}

// Only the second row of gpu.launch has this group.
enum { LAUNCH_STREAM = LAUNCH_SHARED_MEMORY + 1 };

static void parse_launch(Reader *r, OpState *op, const uint8_t *groups) {
  parse_async(r, op, groups);
  if (op->signature->operand_groups > LAUNCH_STREAM) {
    expect(r, '<');
    parse_operand(r, op, LAUNCH_STREAM);
    expect(r, ':');
    parse_group_types(r, op, LAUNCH_STREAM);
    expect(r, '>');
  }
  uint32_t names[BODY_CLUSTER_SIZES + GRID_AXES] = {0};
  bool has_clusters = text_is(peek_word(r), levels[0].keyword);
  for (size_t i = !has_clusters; i < COUNT_OF(levels); i++) parse_level(r, op, &levels[i], names);
  if (accept_keyword(r, "dynamic_shared_memory_size")) parse_operand(r, op, LAUNCH_SHARED_MEMORY);
  parse_named_symbol(r, op, "module", LAUNCH_MODULE);
  parse_named_symbol(r, op, "function", LAUNCH_FUNCTION);
  if (accept_keyword(r, "cooperative")) parse_slot(r, op, LAUNCH_IS_COOPERATIVE);
  Arguments arguments = {0};
  uint32_t coordinates = coordinate_count(has_clusters);
  for (uint32_t i = 0; i < coordinates; i++) add_argument(r, &arguments, names[i], r->pool->index_type);
  parse_attributions(r, "workgroup", &arguments);
  op->parts.attributes[LAUNCH_WORKGROUP_COUNT] = i64_attribute(r->pool, arguments.names.count - coordinates);
  parse_attributions(r, "private", &arguments);
  parse_region(r, op, &arguments);
}

static void print_launch(Printer *p, const uint8_t *groups) {
  if (p->form->result_count || segment_of(p, groups[0]).count) print(p, " ");
  print_async(p, groups);
  if (p->signature->operand_groups > LAUNCH_STREAM) {
    print(p, " <");
    print_group(p, LAUNCH_STREAM);
    print(p, " : ");
    print_types(p, types_of_group(p, LAUNCH_STREAM));
    print(p, ">");
  }
  bool has_clusters = segment_of(p, LAUNCH_CLUSTER).count;
  for (size_t i = !has_clusters; i < COUNT_OF(levels); i++) print_level(p, &levels[i]);
  if (segment_of(p, LAUNCH_SHARED_MEMORY).count) print(p, " dynamic_shared_memory_size ");
  print_group(p, LAUNCH_SHARED_MEMORY);
  print_named_symbol(p, " module(", LAUNCH_MODULE);
  print_named_symbol(p, " function(", LAUNCH_FUNCTION);
  if (slot_value(p, LAUNCH_IS_COOPERATIVE)) print(p, " cooperative");
  print_buffers(p, coordinate_count(has_clusters), slot_value(p, LAUNCH_WORKGROUP_COUNT), NONE, NONE);
  print(p, " ");
  print_region(p, 0, 0);
}

static const char *check_launch(Unit *u, Node op) {
  uint32_t coordinates = coordinate_count(operand_group(u, op, LAUNCH_CLUSTER).count);
  const char *problem = check_buffers(u, op, coordinates, LAUNCH_WORKGROUP_COUNT);
  for (uint32_t i = 0; !problem && i < coordinates; i++)
    if (result_type(u, entry_block(u, op, 0), i) != u->pool->index_type)
      problem = "has a body whose ids and sizes are not all of type index";
  FOR_CHILDREN (u, block, region_of(u, op, 0)) {
    Node last = last_op_of(u, block);
    if (is_built_in(opcode_of(u, last)) && opcode_of(u, last) != OP_GPU_TERMINATOR &&
        !successor_count(u, last))
      return "needs 'gpu.terminator' or a branch at the end of each block";
  }
  return problem;
}

static void parse_size_type(Reader *r, OpState *op, const uint8_t *arguments) {
  Term type = accept(r, ':') ? parse_type(r) : r->pool->index_type;
  for (uint32_t group = LAUNCH_GRID; group < LAUNCH_SHARED_MEMORY; group++)
    if (op->groups[group].names.count) add_type(r, op, group, type);
}

static void print_size_type(Printer *p, const uint8_t *arguments) {
  Term type = types_of_group(p, LAUNCH_GRID).at[0];
  if (type == p->pool->index_type) return;
  print(p, ": ");
  print_type(p, type);
}

static void parse_arguments(Reader *r, OpState *op, const uint8_t *groups) {
  for (bool more = accept_keyword(r, "args") && begin_list(r, '(', ')'); more; more = continue_list(r, ')')) {
    parse_operand(r, op, groups[0]);
    expect(r, ':');
    add_type(r, op, groups[0], parse_type(r));
  }
}

static void print_arguments(Printer *p, const uint8_t *groups) {
  Span types = types_of_group(p, groups[0]);
  uint32_t first = segment_of(p, groups[0]).first;
  for (uint32_t i = 0; i < types.count; i++) {
    print(p, i ? ", " : "args(");
    print_operand(p, first + i);
    print(p, " : ");
    print_type(p, types.at[i]);
  }
  if (types.count) print(p, ")");
}

static void parse_cluster(Reader *r, OpState *op, const uint8_t *slots) {
  if (!accept_keyword(r, "cluster")) return;
  expect(r, '(');
  for (int i = 0; i < 2 && (!i || accept(r, ',')); i++) {
    expect_keyword(r, i ? "stride" : "size");
    expect(r, '=');
    parse_slot(r, op, slots[i]);
  }
  expect(r, ')');
}

static void print_cluster(Printer *p, const uint8_t *slots) {
  if (!slot_value(p, slots[0])) return;
  for (int i = 0; i < 2 && slot_value(p, slots[i]); i++) {
    print(p, i ? ", stride = " : " cluster(size = ");
    print_slot(p, slots[i]);
  }
  print(p, ")");
}

static void name_coordinate(Printer *p) {
  print(p, strchr(opcode_name(p->form->opcode), '.') + 1);
  print(p, "_");
  print_slot(p, 0);
}

// Which lane is the first active one depends on where the op stands. As a read, it merges only in its block.
static void complete_broadcast(Reader *r, OpState *op) {
  if (!op->groups[1].names.count) op->parts.traits |= READS;
}

// Each lane has the whole value, or an equal share of a vector.
static bool are_distributed(const Pool *pool, Span wholes, Span shares, int64_t lanes) {
  for (uint32_t i = 0; i < wholes.count; i++) {
    Term whole = wholes.at[i], share = shares.at[i];
    if (may_be_same_type(pool, whole, share)) continue;
    if (!is_vector(pool, whole) || !is_vector(pool, share) || rank_of(pool, whole) != rank_of(pool, share) ||
        !may_be_same_type(pool, element_type(pool, whole), element_type(pool, share)))
      return false;
    int64_t parts = 1;
    for (uint32_t j = 0; j < rank_of(pool, whole); j++) {
      if (shape_of(pool, whole).at[j] % shape_of(pool, share).at[j]) return false;
      parts = static_product(parts, shape_of(pool, whole).at[j] / shape_of(pool, share).at[j]);
    }
    if (parts != lanes) return false;
  }
  return true;
}

static const char *check_warp_region(Unit *u, Node op) {
  Node body = entry_block(u, op, 0);
  Span inputs = span_from(form_operand_types(form_of(u, op)), 1),
       yielded = form_operand_types(form_of(u, last_op_of(u, body)));
  if (result_count(u, body) != inputs.count) return "needs an argument of its body for each operand";
  if (yielded.count != result_count(u, op)) return "must yield a value for each result";
  return are_distributed(u->pool, result_types(u, body), inputs, integer_slot(u, op, 0)) &&
                 are_distributed(u->pool, yielded, result_types(u, op), integer_slot(u, op, 0))
             ? NULL
             : "has a type that is not one lane's share of the type in its body";
}

static const char *check_reduction_body(Unit *u, Node op) {
  Node entry = entry_block(u, op, 0);
  if (!entry == !attribute(u, op, REDUCE_KIND)) return "needs either a kind of reduction or a body";
  Term types[] = {result_type(u, op, 0), result_type(u, op, 0)};
  bool fits = may_be_same_types(u->pool, result_types(u, entry), span(types, 2)), yields = false;
  for (Node block = entry; block; block = u->next[block]) {
    if (opcode_of(u, last_op_of(u, block)) != OP_GPU_YIELD) continue;
    yields = true;
    fits &= ends_with_types(u, block, 0, span(types, 1));
  }
  return !entry || (fits && yields) ? NULL : "needs a body that takes two values of its type and yields one";
}

static const Opcode in_function[] = {OP_GPU_FUNC, OP_ABSENT}, in_launch[] = {OP_GPU_LAUNCH, OP_ABSENT};

static const OpHooks hooks[] = {
    {OP_GPU_RETURN, .parents = in_function},
    {OP_GPU_TERMINATOR, .parents = in_launch},
    {OP_GPU_WARP_EXECUTE, .check_regions = check_warp_region},
    {OP_GPU_ALL_REDUCE, .check_regions = check_reduction_body},
    {OP_GPU_MODULE, .check_regions = check_module_body},
    {OP_GPU_FUNC, .check_regions = check_function},
    {OP_GPU_LAUNCH, .check_regions = check_launch},
    {OP_GPU_SUBGROUP_BROADCAST, .complete = complete_broadcast},
    {OP_GPU_THREAD_ID, .name_result = name_coordinate},
    {OP_GPU_BLOCK_ID, .name_result = name_coordinate},
    {OP_GPU_BLOCK_DIM, .name_result = name_coordinate},
    {OP_GPU_GRID_DIM, .name_result = name_coordinate},
    {OP_GPU_GLOBAL_ID, .name_result = name_coordinate},
    {OP_GPU_CLUSTER_ID, .name_result = name_coordinate},
    {OP_GPU_CLUSTER_DIM, .name_result = name_coordinate},
    {OP_GPU_CLUSTER_BLOCK_ID, .name_result = name_coordinate},
    {OP_GPU_CLUSTER_DIM_BLOCKS, .name_result = name_coordinate},
    {0},
};

static const Directive directives[] = {
    {"gpu_async", parse_async, print_async, "vt"}, // async [%a, %b]
    {"gpu_function", parse_function, print_function},
    {"gpu_launch", parse_launch, print_launch},
    {"gpu_size_type", parse_size_type, print_size_type}, // : i32
    {"gpu_arguments", parse_arguments, print_arguments}, // args(%a : f32, %b : i1)
    {"gpu_cluster", parse_cluster, print_cluster},       // cluster(size = 4, stride = 2)
    {0},
};

const DialectSyntax gpu_syntax = {.hooks = hooks, .directives = directives};
