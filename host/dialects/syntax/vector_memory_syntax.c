// The vector ops that read and write memrefs and tensors.
#include "host/dialects/syntax/vector.h"

// The groups of a transfer that differ between reading and writing.
enum { READ_BASE = 0, WRITTEN_VECTOR = 0, WRITE_BASE = 1, TRANSFER_RESULT = 4 };

static const char *check_base(const Pool *pool, Term base, uint32_t indices) {
  if (is_vector(pool, base) || !is_ranked(pool, base)) return "needs a ranked memref or tensor";
  return rank_of(pool, base) == indices ? NULL : "needs one index for each dimension of its base";
}

static const char *check_access(const Pool *pool, const Form *form, Term base, uint32_t other_operands,
                                Term vector) {
  int64_t alignment = integer_value(pool, form_attribute(form, 0));
  if (form_attribute(form, 0) && (alignment <= 0 || alignment & (alignment - 1)))
    return "needs a power of two as its alignment";
  if (!same_lane_type(pool, element_type(pool, base), vector))
    return "has a vector and a base of different element types";
  return check_base(pool, base, form->operand_count - other_operands);
}

static const char *check_load(Pool *pool, Arena *scratch, const Form *form) {
  return check_access(pool, form, operand_type_at(form, 0), 1, first_result_type(form));
}

static const char *check_store(Pool *pool, Arena *scratch, const Form *form) {
  return check_access(pool, form, operand_type_at(form, 1), 2, operand_type_at(form, 0));
}

static const char *check_masked_access(const Pool *pool, const Form *form, uint32_t other_operands) {
  Term mask = operand_type_at(form, form->operand_count - 2),
       vector = operand_type_at(form, form->operand_count - 1);
  Integers lanes = shape_of(pool, mask), shape = shape_of(pool, vector);
  bool is_packed = form->opcode == OP_VECTOR_EXPANDLOAD || form->opcode == OP_VECTOR_COMPRESSSTORE;
  if (element_type(pool, mask) != pool->i1_type || !lanes.count || !shape.count ||
      (is_packed ? lanes.at[0] != shape.at[0] : !same_integers(lanes, shape)))
    return "needs a mask of i1 in the shape of its vector";
  return check_access(pool, form, operand_type_at(form, 0), other_operands, vector);
}

static const char *check_masked(Pool *pool, Arena *scratch, const Form *form) {
  return check_masked_access(pool, form, 3);
}

static const char *check_gather(Pool *pool, Arena *scratch, const Form *form) {
  Term lanes = operand_type_at(form, form->operand_count - 3), element = element_type(pool, lanes);
  if ((!is_integer(pool, element) && element != pool->index_type) ||
      !same_integers(shape_of(pool, lanes), shape_of(pool, operand_type_at(form, form->operand_count - 1))))
    return "needs an integer offset for each element of its vector";
  return check_masked_access(pool, form, 4);
}

// The dimensions of the vector that the map covers: all but those of the base's elements.
static uint32_t transfer_rank(const Pool *pool, Term base, Term vector) {
  uint32_t inner = vector_rank(pool, element_type(pool, base));
  return rank_of(pool, vector) - MINIMUM(inner, rank_of(pool, vector));
}

static Term default_transfer_map(Reader *r, const OpState *op, Term base, Term vector) {
  uint32_t rank = rank_of(r->pool, base), count = transfer_rank(r->pool, base, vector);
  int64_t *results = NEW_ARRAY(&r->scratch, int64_t, count);
  if (count > rank) fail_op(r, op, "needs a 'permutation_map' for a vector of higher rank than its base");
  for (uint32_t i = 0; i < count; i++) results[i] = rank - count + i;
  return projection_map(r->pool, &r->scratch, rank, integers(results, count));
}

static const char *check_transfer_map(const Pool *pool, Arena *scratch, Term map, Term base, Term vector,
                                      bool writes) {
  if (kind_of(pool, map) != ATTRIBUTE_MAP || map_symbol_count(pool, map) ||
      map_dimension_count(pool, map) != rank_of(pool, base) ||
      map_result_count(pool, map) != transfer_rank(pool, base, vector))
    return "needs a 'permutation_map' from the dimensions of its base to those of its vector";
  Integers results = map_projection(pool, scratch, map);
  IntegerList dimensions = {0};
  for (uint32_t i = 0; i < results.count; i++)
    if (writes || results.at[i] != PROJECTS_ZERO) integers_add(scratch, &dimensions, results.at[i]);
  if (are_distinct_dimensions(scratch, integers_of(dimensions), rank_of(pool, base))) return NULL;
  return writes ? "needs distinct dimensions as the results of its 'permutation_map'"
                : "needs distinct dimensions, or 0, as the results of its 'permutation_map'";
}

// A mask has the dimensions that are not broadcast, in the order of the base.
static Term transfer_mask_type(Pool *pool, Arena *scratch, Term map, Term vector) {
  Integers results = map_projection(pool, scratch, map), extents = vector_extents(pool, scratch, vector);
  uint32_t rank = map_dimension_count(pool, map), count = 0;
  int64_t *lanes = NEW_ZEROED(scratch, int64_t, rank + 1);
  for (uint32_t i = 0; i < results.count; i++)
    if (results.at[i] >= 0) lanes[results.at[i]] = extents.at[i];
  for (uint32_t i = 0; i < rank; i++)
    if (lanes[i]) lanes[count++] = lanes[i];
  if (!count) lanes[count++] = 1;
  return vector_with_extents(pool, scratch, integers(lanes, count), pool->i1_type);
}

static void complete_transfer(Reader *r, OpState *op) {
  Pool *pool = r->pool;
  bool writes = op->parts.opcode == OP_VECTOR_TRANSFER_WRITE;
  Term base = parsed_type(op, writes ? WRITE_BASE : READ_BASE),
       vector = parsed_type(op, writes ? WRITTEN_VECTOR : TRANSFER_RESULT);
  Term *map = &op->parts.attributes[TRANSFER_MAP], *in_bounds = &op->parts.attributes[TRANSFER_IN_BOUNDS];
  if (!is_vector(pool, vector) || !is_ranked(pool, base))
    fail_op(r, op, "needs a vector and a ranked memref or tensor");
  if (!*map) *map = default_transfer_map(r, op, base, vector);
  const char *problem = check_transfer_map(pool, &r->scratch, *map, base, vector, writes);
  if (problem) fail_op(r, op, problem);
  if (!*in_bounds) {
    List flags = {0};
    while (flags.count < map_result_count(pool, *map))
      list_add(&r->scratch, &flags, bool_attribute(pool, false));
    *in_bounds = array_attribute(pool, list_span(flags));
  }
  if (op->groups[TRANSFER_MASK_GROUP].names.count) {
    Term mask = transfer_mask_type(pool, &r->scratch, *map, vector);
    if (!op->is_generic) add_type(r, op, TRANSFER_MASK_GROUP, mask);
    if (parsed_type(op, TRANSFER_MASK_GROUP) != mask) fail_op(r, op, "has a mask of the wrong type");
  }
  if (writes && is_tensor(pool, base) && !op->is_generic) add_type(r, op, TRANSFER_RESULT, base);
}

static const char *check_transfer(Pool *pool, Arena *scratch, const Form *form) {
  bool writes = form->opcode == OP_VECTOR_TRANSFER_WRITE;
  Term base = operand_type_at(form, writes ? WRITE_BASE : READ_BASE),
       in_bounds = form_attribute(form, TRANSFER_IN_BOUNDS);
  if (!is_array_of_integers(pool, in_bounds, pool->i1_type) ||
      term_children(pool, in_bounds).count != map_result_count(pool, form_attribute(form, TRANSFER_MAP)))
    return "needs a flag in 'in_bounds' for each result of its 'permutation_map'";
  if (writes && form->result_count && is_memref(pool, base))
    return "has a result though it writes to a memref";
  return check_base(pool, base, form_segment(pool, form, (writes ? WRITE_BASE : READ_BASE) + 1).count);
}

static void parse_transfer_attributes(Reader *r, OpState *op, const uint8_t *arguments) {
  parse_optional_attributes(r, op);
}

static void print_transfer_attributes(Printer *p, const uint8_t *arguments) {
  Span in_bounds = term_children(p->pool, slot_value(p, TRANSFER_IN_BOUNDS));
  uint32_t implied = 1U << SEGMENT_SIZES | 1U << TRANSFER_IN_BOUNDS;
  for (uint32_t i = 0; i < in_bounds.count; i++)
    if (integer_value(p->pool, in_bounds.at[i])) implied = 1U << SEGMENT_SIZES;
  if (is_minor_identity_map(p->pool, &p->scratch, slot_value(p, TRANSFER_MAP))) implied |= 1U << TRANSFER_MAP;
  print_attributes_except(p, implied, false);
}

static const OpHooks hooks[] = {
    {OP_VECTOR_LOAD, .check = check_load},
    {OP_VECTOR_STORE, .check = check_store},
    {OP_VECTOR_MASKEDLOAD, .check = check_masked},
    {OP_VECTOR_MASKEDSTORE, .check = check_masked},
    {OP_VECTOR_EXPANDLOAD, .check = check_masked},
    {OP_VECTOR_COMPRESSSTORE, .check = check_masked},
    {OP_VECTOR_GATHER, .check = check_gather},
    {OP_VECTOR_SCATTER, .check = check_gather},
    {OP_VECTOR_TRANSFER_READ, .complete = complete_transfer, .check = check_transfer},
    {OP_VECTOR_TRANSFER_WRITE, .complete = complete_transfer, .check = check_transfer},
    {0},
};

static const Directive directives[] = {
    {"transfer_attributes", parse_transfer_attributes, print_transfer_attributes},
    {0},
};

const DialectSyntax vector_memory_syntax = {.hooks = hooks, .directives = directives};
