#include "ir/terms/affine_map.h"

#include "ir/terms/affine/flatten.h"
#include "ir/terms/affine/simplest.h"

IR_INLINE uint32_t *write_map_node(uint32_t *to, Expression node) {
  uint32_t word = *to++ = map_word((AffineKind)node->kind, node->left ? 0 : node->value);
  if (LIKELY(!is_wide_word(word))) return to;
  copy_bytes(to, &node->value, sizeof node->value);
  return to + 2;
}

IR_FUNCTION bool is_constant_map(const Pool *pool, Term map, int64_t *value) {
  Span words = map_words(pool, map);
  const uint32_t *at = words.at;
  return words.count && read_map_node(&at, value) == AFFINE_CONSTANT && at == words.at + words.count;
}

IR_FUNCTION AffineMap open_map(const Pool *pool, Arena *scratch, Term map) {
  const MapHeader *header = map_header(pool, map);
  Span words = map_words(pool, map);
  Expression *stack = NEW_ARRAY(scratch, Expression, words.count), *top = stack;
  for (const uint32_t *at = words.at; at < words.at + words.count; top++) {
    int64_t value;
    AffineKind kind = read_map_node(&at, &value);
    if (kind >= AFFINE_ADD) top -= 2;
    *top =
        kind >= AFFINE_ADD ? affine_node(scratch, kind, top[0], top[1]) : affine_leaf(scratch, kind, value);
  }
  AffineMap opened = new_map(header->dimension_count, header->symbol_count, stack, header->result_count);
  if (kind_of(pool, map) == ATTRIBUTE_SET) opened.is_equality = set_equalities(pool, map);
  return opened;
}

IR_FUNCTION Term intern_map(Pool *pool, Arena *scratch, const AffineMap *map) {
  MapHeader header = {map->dimension_count, map->symbol_count, map->result_count, 0, false};
  size_t nodes = 0;
  for (uint32_t i = 0; i < map->result_count; i++) {
    if (is_too_large(map->results[i])) return NONE;
    nodes += map->results[i]->size;
    header.flags |= map->results[i]->flags;
  }
  uint32_t *words = NEW_ARRAY(scratch, uint32_t, MAP_HEADER_WORDS + 4 * nodes),
           *end = words + MAP_HEADER_WORDS;
  if (map->is_equality)
    for (uint32_t i = 0; i < map->result_count; i++) *end++ = map->is_equality[i];
  for (uint32_t i = 0; i < map->result_count; i++) {
    const Expression *postfix = in_postfix_order(scratch, map->results[i]);
    for (uint32_t node = 0; node < map->results[i]->size; node++) end = write_map_node(end, postfix[node]);
  }
  if (map->result_count == 1 && !map->is_equality) {
    Span result = span(words + MAP_HEADER_WORDS, (uint32_t)(end - words) - MAP_HEADER_WORDS);
    header.is_simplest = makes_simplest_map(&header, recognize_expression(scratch, &header, result));
  }
  return intern_map_words(pool, map->is_equality ? ATTRIBUTE_SET : ATTRIBUTE_MAP, header, words,
                          (size_t)(end - words));
}

IR_FUNCTION void digest_map(Digest *digest, const Pool *pool, Term map) {
  const MapHeader *header = map_header(pool, map);
  Span words = map_words(pool, map);
  digest_word(digest, term_size(pool, map));
  digest_word(digest, (uint64_t)header->symbol_count << 32 | header->dimension_count);
  digest_word(digest, (uint64_t)header->flags << 32 | header->result_count);
  for (uint32_t i = 0; i < words.count; i += 2)
    digest_word(digest, i + 1 < words.count ? load_word(words.at + i) : words.at[i]);
}

IR_FUNCTION Term constant_map(Pool *pool, Arena *scratch, int64_t value) {
  Expression constant = affine_constant(scratch, value);
  AffineMap map = new_map(0, 0, &constant, 1);
  return intern_map(pool, scratch, &map);
}

IR_FUNCTION Integers map_projection(const Pool *pool, Arena *scratch, Term map) {
  Span words = map_words(pool, map);
  int64_t *stack = NEW_ARRAY(scratch, int64_t, words.count), *top = stack;
  for (const uint32_t *at = words.at; at < words.at + words.count; top++) {
    int64_t value;
    AffineKind kind = read_map_node(&at, &value);
    if (kind >= AFFINE_ADD) top -= 2;
    *top = kind == AFFINE_CONSTANT && !value ? PROJECTS_ZERO : PROJECTS_OTHER;
    if (kind == AFFINE_DIMENSION) *top = value;
  }
  return integers(stack, map_result_count(pool, map));
}

IR_FUNCTION Term projection_map(Pool *pool, Arena *scratch, uint32_t dimension_count, Integers results) {
  AffineMap map = new_map(dimension_count, 0, NEW_ARRAY(scratch, Expression, results.count), results.count);
  for (uint32_t i = 0; i < results.count; i++)
    map.results[i] =
        results.at[i] < 0 ? affine_constant(scratch, 0) : affine_dimension(scratch, (uint32_t)results.at[i]);
  return intern_map(pool, scratch, &map);
}

IR_FUNCTION bool is_identity_map(const Pool *pool, Term map) {
  Span words = map_words(pool, map);
  for (uint32_t i = 0; i < words.count; i++)
    if (words.at[i] != (i << 3 | AFFINE_DIMENSION)) return false;
  return words.count == map_dimension_count(pool, map);
}

// Adds each term of a sum of products to the stride of its dimension, or to the offset, which comes last.
IR_LOCAL bool collect_strides(Arena *scratch, Expression e, uint32_t dimension_count, Expression *sums) {
  ExpressionList pending = ZEROED;
  for (Expression factor = affine_constant(scratch, 1);;) {
    if (e->kind == AFFINE_ADD) {
      expressions_add(scratch, &pending, factor);
      expressions_add(scratch, &pending, e->right);
      e = e->left;
    } else if (e->kind == AFFINE_MULTIPLY) {
      bool left_is_factor = is_symbolic(e->left);
      factor = affine_multiply(scratch, factor, left_is_factor ? e->left : e->right);
      e = left_is_factor ? e->right : e->left;
    } else if (e->left) {
      return false;
    } else {
      bool is_stride = e->kind == AFFINE_DIMENSION;
      Expression *sum = &sums[is_stride ? e->value : dimension_count];
      *sum = affine_add(scratch, *sum, is_stride ? factor : affine_multiply(scratch, e, factor));
      if (!pending.count) return true;
      e = pending.at[--pending.count];
      factor = pending.at[--pending.count];
    }
  }
}

IR_FUNCTION bool map_strides(const Pool *pool, Arena *scratch, Term map, int64_t *offset, int64_t *strides) {
  if (map_result_count(pool, map) != 1) return false;
  AffineMap layout = open_map(pool, scratch, map);
  uint32_t rank = layout.dimension_count;
  Expression *sums = NEW_ARRAY(scratch, Expression, rank + 1);
  for (uint32_t i = 0; i <= rank; i++) sums[i] = affine_constant(scratch, 0);
  Expression address = simplify_expression(scratch, layout.results[0], rank, layout.symbol_count);
  if (is_too_large(address) || !collect_strides(scratch, address, rank, sums)) return false;
  for (uint32_t i = 0; i <= rank; i++) {
    Expression sum = simplify_expression(scratch, sums[i], rank, layout.symbol_count);
    *(i < rank ? &strides[i] : offset) = is_affine_constant(sum) ? sum->value : DYNAMIC;
  }
  return true;
}
