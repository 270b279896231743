#include "ir/dialects/affine/application.h"

#include "ir/base/checked.h"
#include "ir/dialects/affine/memo_key.h"
#include "ir/terms/affine/flatten.h"

// A longer chain is composed over several rewrites.
enum { MAX_COMPOSITION_STEPS = 64 };

IR_LOCAL void substitute_in_map(Arena *scratch, AffineMap *map, const Expression *inputs,
                                uint32_t dimension_count, uint32_t symbol_count) {
  for (uint32_t i = 0; i < map->result_count; i++)
    map->results[i] = substitute_inputs(scratch, map->results[i], map->dimension_count, inputs);
  map->dimension_count = dimension_count;
  map->symbol_count = symbol_count;
}

// How often each input occurs.
IR_LOCAL uint32_t *count_input_uses(Arena *scratch, const AffineMap *map) {
  uint32_t count = map->dimension_count + map->symbol_count, *uses = NEW_ZEROED(scratch, uint32_t, count);
  for (uint32_t i = 0; i < map->result_count; i++) {
    if (is_too_large(map->results[i])) continue; // The map will be thrown away.
    const Expression *nodes = in_postfix_order(scratch, map->results[i]);
    for (uint32_t node = 0; node < map->results[i]->size; node++)
      if (is_affine_input(nodes[node])) uses[input_number(nodes[node], map->dimension_count)]++;
  }
  return uses;
}

// Gives the inputs new numbers, one at a time.
typedef struct {
  GrowingInputs inputs;
  Expression *replacements;
  bool has_changed;
} Renumbering;

IR_INLINE Renumbering begin_renumbering(Unit *u, uint32_t count) {
  Value *values = NEW_ARRAY(&u->scratch, Value, 2 * count);
  Renumbering renumbering = {
      {{values, 0, count}, {values + count, 0, count}}, NEW_ZEROED(&u->scratch, Expression, count), false};
  return renumbering;
}

IR_INLINE void renumber_input(Unit *u, Renumbering *renumbering, const AffineMap *map, uint32_t input,
                              bool to_symbol, uint32_t position) {
  bool was_symbol = input >= map->dimension_count;
  if (was_symbol == to_symbol && position == input - (was_symbol ? map->dimension_count : 0)) return;
  renumbering->replacements[input] =
      affine_leaf(&u->scratch, to_symbol ? AFFINE_SYMBOL : AFFINE_DIMENSION, position);
  renumbering->has_changed = true;
}

IR_INLINE void keep_input(Unit *u, Renumbering *renumbering, const AffineMap *map, uint32_t input,
                          Value value, bool as_symbol) {
  List *list = as_symbol ? &renumbering->inputs.symbols : &renumbering->inputs.dimensions;
  renumber_input(u, renumbering, map, input, as_symbol, list->count);
  list->at[list->count++] = value;
}

IR_LOCAL void finish_renumbering(Unit *u, Renumbering *renumbering, Application *application) {
  List dimensions = renumbering->inputs.dimensions, symbols = renumbering->inputs.symbols;
  if (renumbering->has_changed)
    substitute_in_map(&u->scratch, &application->map, renumbering->replacements, dimensions.count,
                      symbols.count);
  application->map.dimension_count = dimensions.count;
  application->map.symbol_count = symbols.count;
  for (uint32_t i = 0; i < symbols.count; i++) dimensions.at[dimensions.count + i] = symbols.at[i];
  application->inputs = dimensions.at;
}

// Moves each symbol that can only be a dimension, or each dimension that can be a symbol, behind the others.
IR_LOCAL void move_misplaced_inputs(Unit *u, Application *application, bool to_symbols) {
  const AffineMap *map = &application->map;
  Span inputs = inputs_of(application);
  Renumbering renumbering = ZEROED;
  uint32_t first = to_symbols ? 0 : map->dimension_count,
           end = to_symbols ? map->dimension_count : inputs.count;
  for (uint32_t i = first; i < end; i++) {
    Value value = inputs.at[i];
    bool moves = is_misplaced_input(u, value, !to_symbols);
    if (moves && !renumbering.replacements) {
      renumbering = begin_renumbering(u, inputs.count);
      for (uint32_t j = 0; j < inputs.count; j++)
        if (j < i || j >= end) keep_input(u, &renumbering, map, j, inputs.at[j], j >= map->dimension_count);
    }
    if (renumbering.replacements) keep_input(u, &renumbering, map, i, value, moves == to_symbols);
  }
  if (renumbering.replacements) finish_renumbering(u, &renumbering, application);
}

IR_LOCAL void drop_needless_inputs(Unit *u, Application *application) {
  const AffineMap *map = &application->map;
  Span inputs = inputs_of(application);
  const uint32_t *uses = count_input_uses(&u->scratch, map);
  Renumbering renumbering = begin_renumbering(u, inputs.count);
  for (uint32_t i = 0; i < inputs.count; i++) {
    if (!uses[i]) continue;
    bool is_symbol = i >= map->dimension_count;
    int64_t constant;
    if (is_symbol && constant_integer(u, inputs.at[i], &constant)) {
      renumbering.replacements[i] = affine_constant(&u->scratch, constant);
      renumbering.has_changed = true;
      continue;
    }
    List *kept = is_symbol ? &renumbering.inputs.symbols : &renumbering.inputs.dimensions;
    uint32_t position = 0;
    while (position < kept->count && kept->at[position] != inputs.at[i]) position++;
    if (position == kept->count) kept->at[kept->count++] = inputs.at[i];
    renumber_input(u, &renumbering, map, i, is_symbol, position);
  }
  finish_renumbering(u, &renumbering, application);
}

IR_FUNCTION void canonicalize_inputs(Unit *u, Application *application) {
  if (!inputs_of(application).count) return;
  move_misplaced_inputs(u, application, true);
  move_misplaced_inputs(u, application, false);
  drop_needless_inputs(u, application);
}

IR_FUNCTION GrowingInputs growing_inputs(Unit *u, const Application *application) {
  Span all = inputs_of(application);
  uint32_t dimensions = application->map.dimension_count;
  GrowingInputs inputs = {list_copy(&u->scratch, subspan(all, 0, dimensions)),
                          list_copy(&u->scratch, span_from(all, dimensions))};
  return inputs;
}

IR_FUNCTION void append_inputs(Unit *u, GrowingInputs *inputs, Application *other) {
  Span added = inputs_of(other);
  Expression *shifted = NEW_ARRAY(&u->scratch, Expression, added.count);
  for (uint32_t i = 0; i < added.count; i++) {
    bool is_symbol = i >= other->map.dimension_count;
    List *list = is_symbol ? &inputs->symbols : &inputs->dimensions;
    shifted[i] = affine_leaf(&u->scratch, is_symbol ? AFFINE_SYMBOL : AFFINE_DIMENSION, list->count);
    list_add(&u->scratch, list, added.at[i]);
  }
  substitute_in_map(&u->scratch, &other->map, shifted, inputs->dimensions.count, inputs->symbols.count);
}

IR_INLINE Value *growing_input(const GrowingInputs *inputs, uint32_t input) {
  return input < inputs->dimensions.count ? &inputs->dimensions.at[input]
                                          : &inputs->symbols.at[input - inputs->dimensions.count];
}

IR_INLINE uint32_t fit_map_to_inputs(AffineMap *map, const GrowingInputs *inputs) {
  map->dimension_count = inputs->dimensions.count;
  map->symbol_count = inputs->symbols.count;
  return map->dimension_count + map->symbol_count;
}

IR_FUNCTION void settle_inputs(Unit *u, Application *application, GrowingInputs inputs) {
  uint32_t count = fit_map_to_inputs(&application->map, &inputs);
  Renumbering renumbering = begin_renumbering(u, count);
  for (uint32_t i = 0; i < count; i++)
    if (*growing_input(&inputs, i))
      keep_input(u, &renumbering, &application->map, i, *growing_input(&inputs, i),
                 i >= inputs.dimensions.count);
  finish_renumbering(u, &renumbering, application);
}

// Whether the map stays small enough if an input becomes an expression of this size.
IR_LOCAL bool has_room_for(Arena *scratch, const AffineMap *map, uint32_t input, uint32_t size) {
  uint64_t total = 0;
  for (uint32_t i = 0; i < map->result_count; i++) total += map->results[i]->size;
  return total * size <= MAX_COMPOSED_SIZE ||
         total + (uint64_t)count_input_uses(scratch, map)[input] * size <= MAX_COMPOSED_SIZE;
}

IR_LOCAL bool absorb_apply(Unit *u, AffineMap *map, GrowingInputs *inputs, uint32_t input, Node apply) {
  Term inner_map = attribute(u, apply, AFFINE_MAP_SLOT);
  if (operand_count(u, apply) >= MAX_COMPOSED_INPUTS ||
      !has_room_for(&u->scratch, map, input, map_words(u->pool, inner_map).count))
    return false;
  Application inner = open_application(u, inner_map, operands_of(u, apply));
  if (!is_settled_affine_op(u, apply)) canonicalize_inputs(u, &inner);
  Expression *replacements = NEW_ZEROED(&u->scratch, Expression, map->dimension_count + map->symbol_count);
  *growing_input(inputs, input) = NONE;
  append_inputs(u, inputs, &inner);
  replacements[input] = inner.map.results[0];
  substitute_in_map(&u->scratch, map, replacements, inputs->dimensions.count, inputs->symbols.count);
  return true;
}

// `whole` plus the other summands, if a chain of additions has all the parts; otherwise NULL.
IR_LOCAL Expression shorten_chain(Arena *scratch, Expression chain, ExpressionList parts, Expression whole) {
  bool *found = NEW_ZEROED(scratch, bool, parts.count);
  uint32_t missing = parts.count;
  ExpressionList others = ZEROED;
  for (; chain; chain = chain->kind == AFFINE_ADD ? chain->left : NULL) {
    Expression summand = chain->kind == AFFINE_ADD ? chain->right : chain;
    uint32_t i = 0;
    while (i < parts.count && (found[i] || !same_expression(scratch, parts.at[i], summand))) i++;
    if (i == parts.count) {
      expressions_add(scratch, &others, summand);
    } else {
      found[i] = true;
      missing--;
    }
  }
  if (missing) return NULL;
  while (others.count) whole = affine_add(scratch, whole, others.at[--others.count]);
  return whole;
}

IR_LOCAL Expression shorten_chains(Arena *scratch, Expression e, ExpressionList parts, Expression whole) {
  if (is_too_large(e)) return e;
  Expression *nodes = in_postfix_order(scratch, e);
  bool *is_inner_link = NEW_ZEROED(scratch, bool, e->size);
  for (uint32_t i = 0; i < e->size; i++)
    if (nodes[i]->kind == AFFINE_ADD) is_inner_link[left_index(nodes[i], i)] = true;
  for (uint32_t i = 0; i < e->size; i++) {
    Expression node = nodes[i];
    if (!node->left) continue;
    Expression shorter =
        node->kind == AFFINE_ADD && !is_inner_link[i] ? shorten_chain(scratch, node, parts, whole) : NULL;
    nodes[i] = shorter ? shorter : with_operands(scratch, node, nodes[left_index(node, i)], nodes[i - 1]);
  }
  return nodes[e->size - 1];
}

// The results of a delinearization, each times its stride, add up to its operand.
IR_LOCAL bool absorb_delinearize(Unit *u, AffineMap *map, GrowingInputs *inputs, Node delinearize) {
  uint32_t count = result_count(u, delinearize), input_count = map->dimension_count + map->symbol_count;
  if (operand_count(u, delinearize) > 1 || count > input_count) return false;
  Integers basis = integers_slot(u, delinearize, DELINEARIZE_BASIS);
  ExpressionList leaves = ZEROED, parts = ZEROED;
  bool are_dimensions = true;
  int64_t stride = 1;
  for (uint32_t i = 0; i < count; i++) {
    uint32_t input = input_count;
    while (input && *growing_input(inputs, input - 1) != result(u, delinearize, count - 1 - i)) input--;
    if (!input || (i && !checked_multiply(stride, basis.at[basis.count - i], &stride))) return false;
    are_dimensions &= input <= map->dimension_count;
    expressions_add(&u->scratch, &leaves, affine_input(&u->scratch, map->dimension_count, input - 1));
    expressions_add(&u->scratch, &parts, affine_scale(&u->scratch, leaves.at[i], stride));
  }
  List *list = are_dimensions ? &inputs->dimensions : &inputs->symbols;
  Expression whole = affine_leaf(&u->scratch, are_dimensions ? AFFINE_DIMENSION : AFFINE_SYMBOL, list->count);
  bool has_changed = false;
  for (uint32_t i = 0; i < map->result_count; i++) {
    Expression shorter = shorten_chains(&u->scratch, map->results[i], parts, whole);
    has_changed |= shorter != map->results[i];
    map->results[i] = shorter;
  }
  if (!has_changed) return false;
  list_add(&u->scratch, list, operand(u, delinearize, 0));
  fit_map_to_inputs(map, inputs);
  const uint32_t *uses = count_input_uses(&u->scratch, map);
  for (uint32_t i = 0; i < count; i++) {
    uint32_t input = input_number(leaves.at[i], map->dimension_count);
    if (!uses[input]) *growing_input(inputs, input) = NONE;
  }
  return true;
}

IR_LOCAL bool absorb_first_input(Unit *u, AffineMap *map, GrowingInputs *inputs) {
  for (uint32_t input = 0; input < map->dimension_count + map->symbol_count; input++) {
    Value value = *growing_input(inputs, input);
    Node op = value ? defining_op(u, value) : NONE;
    if (opcode_of(u, op) == OP_AFFINE_APPLY && absorb_apply(u, map, inputs, input, op)) return true;
    if (opcode_of(u, op) == OP_AFFINE_DELINEARIZE_INDEX &&
        result_index(u, value) + 1 == result_count(u, op) && absorb_delinearize(u, map, inputs, op))
      return true;
  }
  return false;
}

IR_FUNCTION bool compose_application(Unit *u, Application *application) {
  AffineMap *map = &application->map;
  GrowingInputs inputs = growing_inputs(u, application);
  uint32_t steps = 0;
  while (steps < MAX_COMPOSITION_STEPS && absorb_first_input(u, map, &inputs)) steps++;
  if (steps) settle_inputs(u, application, inputs);
  application->has_left_apply = has_applied_input(u, inputs_of(application));
  canonicalize_inputs(u, application);
  bool has_simplified = false;
  for (uint32_t i = 0; i < map->result_count; i++) {
    Expression e = map->results[i];
    map->results[i] = simplify_expression(&u->scratch, e, map->dimension_count, map->symbol_count);
    has_simplified |= map->results[i] != e;
  }
  return has_simplified;
}

// Sums and products wrap, as they do when the program runs.
IR_INLINE FoldedResult fold_affine_operation(AffineKind kind, FoldedResult left, FoldedResult right) {
  if (left.state != RESULT_IS_CONSTANT) return left;
  if (right.state != RESULT_IS_CONSTANT) return right;
  FoldedResult folded = {RESULT_IS_CONSTANT, 0};
  if (!affine_arithmetic(kind, left.value, right.value, &folded.value) && kind >= AFFINE_MOD)
    folded.state = kind == AFFINE_MOD || !right.value ? RESULT_IS_UNDEFINED : RESULT_VARIES;
  return folded;
}

IR_FUNCTION const FoldedResult *fold_map_results(Unit *u, Term map, Span inputs) {
  const MapHeader *header = map_header(u->pool, map);
  bool may_fold = !inputs.count || header->flags & AFFINE_HAS_UNFOLDED_CONSTANTS;
  for (uint32_t i = 0; i < inputs.count && !may_fold; i++) may_fold = constant_of(u, inputs.at[i]);
  if (!may_fold) return NULL;
  Span words = map_words(u->pool, map);
  FoldedResult *stack = NEW_ARRAY(&u->scratch, FoldedResult, words.count), *top = stack;
  for (const uint32_t *at = words.at, *end = at + words.count; at < end; top++) {
    FoldedResult node = {RESULT_IS_CONSTANT, 0};
    AffineKind kind = read_map_node(&at, &node.value);
    if (kind >= AFFINE_ADD) {
      top -= 2;
      node = fold_affine_operation(kind, top[0], top[1]);
    } else if (kind != AFFINE_CONSTANT &&
               !constant_integer(u, inputs.at[input_of_word(at[-1], header->dimension_count)], &node.value)) {
      node.state = RESULT_VARIES;
    }
    *top = node;
    // The first node that is not constant decides the state of its result.
    if (node.state != RESULT_IS_CONSTANT && header->result_count == 1) {
      *stack = node;
      break;
    }
  }
  return stack;
}

IR_FUNCTION bool extreme_result(const FoldedResult *results, uint32_t count, bool greatest,
                                int64_t *extreme) {
  for (uint32_t i = 0; results && i < count; i++) {
    if (results[i].state != RESULT_IS_CONSTANT) return false;
    if (!i || (results[i].value > *extreme) == greatest) *extreme = results[i].value;
  }
  return results;
}
