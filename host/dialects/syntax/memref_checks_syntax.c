// What the rules and the printer rely on in the ops of the memref dialect.
#include "host/dialects/syntax/shapes.h"
#include "host/dialects/syntax/syntax.h"
#include "ir/dialects/memref/casts.h"
#include "ir/graph/slots/memref.h"
#include "ir/terms/affine_map.h"
#include "ir/terms/reassociation.h"

// The indices follow the memref, and `others` operands are neither.
static const char *check_indices(const Pool *pool, const Form *form, uint32_t memref, uint32_t others) {
  return rank_of(pool, form_operand_types(form).at[memref]) == form->operand_count - 1 - others
             ? NULL
             : "needs an index for each dimension of its memref";
}

static const char *check_read(Pool *pool, Arena *scratch, const Form *form) {
  return check_indices(pool, form, 0, 0);
}
static const char *check_write(Pool *pool, Arena *scratch, const Form *form) {
  return check_indices(pool, form, 1, 1);
}
static const char *check_dma_wait(Pool *pool, Arena *scratch, const Form *form) {
  return check_indices(pool, form, 0, 1);
}

static const char *check_allocation(Pool *pool, Arena *scratch, const Form *form) {
  return check_dynamic_sizes(pool, form, form_segment(pool, form, ALLOCATION_SIZES).count);
}
static const char *check_reallocation(Pool *pool, Arena *scratch, const Form *form) {
  return check_dynamic_sizes(pool, form, form->operand_count - 1);
}

// An attribute that is kept as text can have several spellings.
static bool may_be_same_attribute(const Pool *pool, Term a, Term b) {
  return a == b || (has_opaque_part(pool, a) && has_opaque_part(pool, b));
}

// For an op whose first result shows the memory of its first operand.
static const char *check_same_memory(const Pool *pool, const Form *form) {
  Term from = operand_type_at(form, 0), to = first_result_type(form);
  if (!are_memrefs_of_same_element(pool, from, to))
    return "needs a source and a result with the same element type";
  return may_be_same_attribute(pool, memory_space_of(pool, from), memory_space_of(pool, to))
             ? NULL
             : "needs a source and a result in the same memory space";
}

static const char *check_cast(Pool *pool, Arena *scratch, const Form *form) {
  Term from = operand_type_at(form, 0), to = first_result_type(form);
  bool has_foreign_layout =
      has_opaque_part(pool, layout_of(pool, from)) || has_opaque_part(pool, layout_of(pool, to));
  if (has_foreign_layout ? !shapes_may_match(pool, from, to) : !can_cast_memref(pool, scratch, from, to))
    return "has types that are cast incompatible";
  return check_same_memory(pool, form);
}

static const char *check_space_cast(Pool *pool, Arena *scratch, const Form *form) {
  Term from = operand_type_at(form, 0), to = first_result_type(form);
  return are_memrefs_of_same_element(pool, from, to) && is_ranked(pool, from) == is_ranked(pool, to) &&
                 same_integers(shape_of(pool, from), shape_of(pool, to)) &&
                 may_be_same_attribute(pool, layout_of(pool, from), layout_of(pool, to))
             ? NULL
             : "has types that differ in more than their memory space";
}

static const char *check_window(const Pool *pool, const Form *form, uint32_t offsets, uint32_t rank) {
  for (uint32_t part = WINDOW_OFFSETS; part <= WINDOW_STRIDES; part++) {
    Integers numbers = term_integers(pool, form_attribute(form, part));
    if (numbers.count != (part == WINDOW_OFFSETS ? offsets : rank) ||
        dynamic_count(numbers) != form_segment(pool, form, part).count)
      return "has the wrong number of offsets, sizes or strides";
    for (uint32_t i = 0; i < numbers.count && part != WINDOW_STRIDES; i++)
      if (numbers.at[i] < 0 && numbers.at[i] != DYNAMIC) return "has a negative offset or size";
  }
  return check_same_memory(pool, form);
}

static const char *check_subview(Pool *pool, Arena *scratch, const Form *form) {
  uint32_t rank = rank_of(pool, operand_type_at(form, 0)), kept = 0;
  const char *problem = check_window(pool, form, rank, rank);
  if (problem) return problem;
  Integers sizes = term_integers(pool, form_attribute(form, WINDOW_SIZES)),
           shape = shape_of(pool, first_result_type(form));
  bool fits = true;
  for (uint32_t i = 0; i < rank; i++)
    if (kept < shape.count && shape.at[kept] == sizes.at[i])
      kept++;
    else
      fits &= sizes.at[i] == 1;
  return fits && kept == shape.count ? NULL : "needs a result with its sizes, except for some that are 1";
}

static const char *check_reinterpretation(Pool *pool, Arena *scratch, const Form *form) {
  const char *problem = check_window(pool, form, 1, rank_of(pool, first_result_type(form)));
  if (problem) return problem;
  Integers stated = metadata_numbers(pool, scratch, first_result_type(form));
  for (uint32_t part = WINDOW_OFFSETS, place = 0; stated.count && part <= WINDOW_STRIDES; part++) {
    Integers numbers = term_integers(pool, form_attribute(form, part));
    for (uint32_t i = 0; i < numbers.count; i++, place++)
      if (stated.at[place] != DYNAMIC && stated.at[place] != numbers.at[i])
        return "has a result type that contradicts its offset, sizes or strides";
  }
  return NULL;
}

static const char *check_view(Pool *pool, Arena *scratch, const Form *form) {
  Term source = operand_type_at(form, 0);
  if (rank_of(pool, source) != 1 || !has_identity_layout(pool, source) ||
      !has_identity_layout(pool, first_result_type(form)))
    return "needs a source of rank 1, and identity layouts";
  return check_dynamic_sizes(pool, form, form->operand_count - VIEW_SIZES);
}

static const char *check_metadata(Pool *pool, Arena *scratch, const Form *form) {
  if (form->result_count != METADATA_SIZES + 2 * rank_of(pool, operand_type_at(form, 0)) ||
      rank_of(pool, first_result_type(form)))
    return "must give a base of rank 0, an offset, and a size and a stride for each dimension";
  return check_same_memory(pool, form);
}

static const char *check_reshape(Pool *pool, Arena *scratch, const Form *form) {
  Term shape = form_operand_types(form).at[1], size = element_type(pool, shape);
  bool has_integers = size == pool->index_type || (is_integer(pool, size) && !signedness_of(pool, size));
  return rank_of(pool, shape) == 1 && has_integers ? NULL : "needs a shape that is a row of integers";
}

static const char *check_transpose(Pool *pool, Arena *scratch, const Form *form) {
  Term map = form_attribute(form, 0);
  Integers from = shape_of(pool, operand_type_at(form, 0)), to = shape_of(pool, first_result_type(form));
  if (kind_of(pool, map) != ATTRIBUTE_MAP || map_dimension_count(pool, map) != from.count ||
      map_result_count(pool, map) != from.count || to.count != from.count)
    return "needs a permutation map of the same rank as its types";
  Integers order = map_projection(pool, scratch, map);
  bool *taken = NEW_ZEROED(scratch, bool, order.count);
  for (uint32_t i = 0; i < order.count; i++) {
    if (order.at[i] < 0 || taken[order.at[i]] || to.at[i] != from.at[order.at[i]])
      return "needs a map that permutes its source's shape into its result's";
    taken[order.at[i]] = true;
  }
  return check_same_memory(pool, form);
}

static const char *check_grouping(Pool *pool, Arena *scratch, const Form *form, Term expanded,
                                  Term collapsed) {
  Integers ends;
  if (!read_grouping(pool, scratch, form_attribute(form, RESHAPE_GROUPS), &ends))
    return "needs groups of consecutive dimensions, in order";
  if (ends.count > rank_of(pool, expanded) ||
      !grouping_fits(ends, shape_of(pool, expanded), shape_of(pool, collapsed)))
    return "has groups that do not take one of its shapes to the other";
  return check_same_memory(pool, form);
}

static const char *check_collapse(Pool *pool, Arena *scratch, const Form *form) {
  return check_grouping(pool, scratch, form, operand_type_at(form, 0), first_result_type(form));
}

static const char *check_expand(Pool *pool, Arena *scratch, const Form *form) {
  Integers sizes = term_integers(pool, form_attribute(form, RESHAPE_SIZES)),
           shape = shape_of(pool, first_result_type(form));
  bool fits = sizes.count == shape.count && dynamic_count(sizes) == form->operand_count - 1;
  for (uint32_t i = 0; fits && i < shape.count; i++)
    fits = shape.at[i] == DYNAMIC || shape.at[i] == sizes.at[i];
  if (!fits) return "has an output shape that does not match its result";
  return check_grouping(pool, scratch, form, first_result_type(form), operand_type_at(form, 0));
}

static const char *check_yielding_body(Unit *u, Node op, Span arguments) {
  Node body = entry_block(u, op, 0);
  if (!may_be_same_types(u->pool, result_types(u, body), arguments))
    return "has a body with the wrong arguments";
  return ends_with_types(u, body, 0, result_types(u, op)) ? NULL
                                                          : "yields values that do not match its results";
}

static const char *check_scope(Unit *u, Node op) { return check_yielding_body(u, op, span(NULL, 0)); }
static const char *check_atomic_body(Unit *u, Node op) {
  return check_yielding_body(u, op, result_types(u, op));
}

static const Opcode in_scope[] = {OP_MEMREF_ALLOCA_SCOPE, OP_ABSENT},
                    in_atomic[] = {OP_MEMREF_GENERIC_ATOMIC_RMW, OP_ABSENT};

static const OpHooks hooks[] = {
    {OP_MEMREF_LOAD, .check = check_read},
    {OP_MEMREF_STORE, .check = check_write},
    {OP_MEMREF_PREFETCH, .check = check_read},
    {OP_MEMREF_ATOMIC_RMW, .check = check_write},
    {OP_MEMREF_GENERIC_ATOMIC_RMW, .check_regions = check_atomic_body},
    {OP_MEMREF_ATOMIC_YIELD, .parents = in_atomic},
    {OP_MEMREF_COPY, .check = check_memref_copy},
    {OP_MEMREF_DMA_WAIT, .check = check_dma_wait},
    {OP_MEMREF_ALLOC, .check = check_allocation},
    {OP_MEMREF_ALLOCA, .check = check_allocation},
    {OP_MEMREF_REALLOC, .check = check_reallocation},
    {OP_MEMREF_ALLOCA_SCOPE, .check_regions = check_scope},
    {OP_MEMREF_ALLOCA_SCOPE_RETURN, .parents = in_scope},
    {OP_MEMREF_EXTRACT_STRIDED_METADATA, .check = check_metadata},
    {OP_MEMREF_CAST, .check = check_cast},
    {OP_MEMREF_MEMORY_SPACE_CAST, .check = check_space_cast},
    {OP_MEMREF_SUBVIEW, .check = check_subview},
    {OP_MEMREF_REINTERPRET_CAST, .check = check_reinterpretation},
    {OP_MEMREF_VIEW, .check = check_view},
    {OP_MEMREF_RESHAPE, .check = check_reshape},
    {OP_MEMREF_TRANSPOSE, .check = check_transpose},
    {OP_MEMREF_EXPAND_SHAPE, .check = check_expand},
    {OP_MEMREF_COLLAPSE_SHAPE, .check = check_collapse},
    {0},
};

const DialectSyntax memref_checks_syntax = {.hooks = hooks};
