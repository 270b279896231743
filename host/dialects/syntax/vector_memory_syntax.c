// The vector ops that read and write memrefs and tensors.
#include "host/dialects/syntax/vector.h"

static Term default_transfer_map(Reader *r, const OpState *op, Term base, Term vector) {
  uint32_t rank = rank_of(r->pool, base), count = transfer_rank(r->pool, base, vector);
  int64_t *results = NEW_ARRAY(&r->scratch, int64_t, count);
  if (count > rank) fail_op(r, op, "needs a 'permutation_map' for a vector of higher rank than its base");
  for (uint32_t i = 0; i < count; i++) results[i] = rank - count + i;
  return projection_map(r->pool, &r->scratch, rank, integers(results, count));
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
    {OP_VECTOR_TRANSFER_READ, .complete = complete_transfer},
    {OP_VECTOR_TRANSFER_WRITE, .complete = complete_transfer},
    {0},
};

static const Directive directives[] = {
    {"transfer_attributes", parse_transfer_attributes, print_transfer_attributes},
    {0},
};

const DialectSyntax vector_memory_syntax = {.hooks = hooks, .directives = directives};
