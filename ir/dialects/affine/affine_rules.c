// affine.apply, min and max, and the ops that access memory through a map.
#include "ir/dialects/affine/memo_key.h"
#include "ir/dialects/affine/steps.h"
#include "ir/dialects/memref/casts.h"
#include "ir/terms/affine/flatten.h"
#include "ir/terms/memo.h"

// The form of an op with another map and as many inputs as that needs, without its discardable attributes.
IR_LOCAL Term form_with_map(Unit *u, Node op, Opcode opcode, Term map) {
  FormParts parts = parts_of_form(u->pool, u->form[op]);
  uint32_t leading = parts.operand_types.count - map_inputs_of(u, op).count;
  uint32_t count = leading + map_input_count(u->pool, map);
  Term *types = NEW_ARRAY(&u->scratch, Term, count);
  for (uint32_t i = 0; i < count; i++)
    types[i] = i < leading ? parts.operand_types.at[i] : u->pool->index_type;
  parts.opcode = opcode;
  parts.operand_types = span(types, count);
  parts.attributes[AFFINE_MAP_SLOT] = map;
  parts.extra = NONE;
  return intern_form(u->pool, &u->scratch, &parts);
}

// The words of a description of the op with another map, up to the room for its inputs.
IR_INLINE List words_before_inputs(Unit *u, Node op, Term form, uint32_t input_count) {
  uint32_t count = 1 + form_at(u->pool, form)->operand_count;
  List words = {NEW_ARRAY(&u->scratch, uint32_t, count), count - input_count, count};
  words.at[0] = form;
  for (uint32_t i = 1; i < words.count; i++) words.at[i] = operand(u, op, i - 1);
  return words;
}

// Given no form, it does not match.
IR_LOCAL Outcome to_form_and_inputs(Unit *u, Node op, Term form, Span inputs) {
  if (!form) return no_match();
  List words = words_before_inputs(u, op, form, inputs.count);
  for (uint32_t i = 0; i < inputs.count; i++) words.at[words.count++] = inputs.at[i];
  Outcome described = {TO_FORM, 0, words.at};
  return described;
}

// An answer is the unit attribute, or integers: a form, and the places of its inputs among the values.
IR_LOCAL Term answer_with_inputs(Unit *u, Term form, Span inputs, const Value *values) {
  if (!form) return u->pool->unit_attribute;
  int64_t *answer = NEW_ZEROED(&u->scratch, int64_t, 1 + inputs.count), *places = answer + 1;
  answer[0] = form;
  for (uint32_t i = 0; i < inputs.count; i++)
    while (values[places[i]] != inputs.at[i]) places[i]++;
  return integers_attribute(u->pool, u->pool->i64_type, integers(answer, 1 + inputs.count));
}

IR_LOCAL __attribute__((noinline)) Outcome simplify_unknown_affine_op(Unit *u, Node op, AffineMemoKey memo) {
  AppliedMap simpler =
      simplify_map_once(u, ROLE_INDICES, applied_map(affine_map_of(u, op), map_inputs_of(u, op)));
  Term form = simpler.map ? form_with_map(u, op, opcode_of(u, op), simpler.map) : NONE;
  // The key describes the operands of an affine.apply in place of its result.
  bool is_described = simpler.map ? !simpler.has_left_apply : !has_applied_input(u, map_inputs_of(u, op));
  if (memo.key && is_described)
    memoize(u->pool, memo.key, answer_with_inputs(u, form, simpler.inputs, memo.values));
  return to_form_and_inputs(u, op, form, simpler.inputs);
}

// op(map, apply(x), constants, repeats) -> op(simpler map, x)
IR_LOCAL __attribute__((noinline)) Outcome simplify_unsettled_affine_op(Unit *u, Node op) {
  AffineMemoKey memo = affine_memo_key(u, op);
  Term known = memo.key ? memoized(u->pool, memo.key) : NONE;
  if (known == u->pool->unit_attribute) return no_match();
  if (!known) return simplify_unknown_affine_op(u, op, memo);
  Integers answer = term_integers(u->pool, known);
  List words = words_before_inputs(u, op, (Term)answer.at[0], answer.count - 1);
  for (uint32_t i = 1; i < answer.count; i++) words.at[words.count++] = memo.values[answer.at[i]];
  Outcome described = {TO_FORM, 0, words.at};
  return described;
}

NATIVE(simplify_affine_op) {
  return is_settled_affine_op(u, op) ? no_match() : simplify_unsettled_affine_op(u, op);
}

// apply((d0, d1) -> (d1))(x, y) -> y
NATIVE(fold_selected_input) {
  uint32_t input;
  return is_input_map(u->pool, affine_map_of(u, op), &input) ? to_value(operand(u, op, input))
                                                             : no_match_for_form();
}

// Such an affine.apply does not fold, and most are such.
IR_INLINE bool starts_with_variable(const Unit *u, Node op) {
  const MapHeader *header = map_header(u->pool, affine_map_of(u, op));
  uint32_t word = *(const uint32_t *)(header + 1);
  return kind_of_word(word) != AFFINE_CONSTANT &&
         !constant_of(u, operand(u, op, input_of_word(word, header->dimension_count)));
}

// apply(constants) -> a constant, or poison if it divides by zero
IR_LOCAL __attribute__((noinline)) Outcome fold_constant_apply(Unit *u, Node op) {
  const FoldedResult *folded = fold_map_results(u, affine_map_of(u, op), operands_of(u, op));
  if (!folded || folded->state == RESULT_VARIES) return no_match();
  if (folded->state == RESULT_IS_UNDEFINED) return to_poison(u, op);
  return to_constant(u, op, index_attribute(u->pool, folded->value));
}

// min(constants) -> the least; otherwise the results that are constant become so in the map
NATIVE(fold_constant_extreme) {
  Term map = affine_map_of(u, op);
  const FoldedResult *folded = fold_map_results(u, map, operands_of(u, op));
  int64_t extreme;
  if (extreme_result(folded, map_result_count(u->pool, map), opcode_of(u, op) == OP_AFFINE_MAX, &extreme))
    return to_integer(u, op, extreme);
  if (!folded) return no_match();
  AffineMap opened = open_map(u->pool, &u->scratch, map);
  for (uint32_t i = 0; i < opened.result_count; i++)
    if (folded[i].state == RESULT_IS_CONSTANT)
      opened.results[i] = affine_constant(&u->scratch, folded[i].value);
  Term simpler = intern_map(u->pool, &u->scratch, &opened);
  if (simpler == map) return no_match();
  FormParts parts = parts_of_form(u->pool, u->form[op]);
  parts.attributes[AFFINE_MAP_SLOT] = simpler;
  return to_form_and_inputs(u, op, intern_form(u->pool, &u->scratch, &parts), operands_of(u, op));
}

// min(x) -> apply(x)
NATIVE(extreme_of_one) {
  if (map_result_count(u->pool, affine_map_of(u, op)) != 1) return no_match_for_form();
  return to_form_and_inputs(u, op, form_with_map(u, op, OP_AFFINE_APPLY, affine_map_of(u, op)),
                            operands_of(u, op));
}

// min(x, min(y, z)) -> min(x, y, z)
NATIVE(merge_nested_extremes) {
  bool has_nested = false;
  for (uint32_t i = 0; i < operand_count(u, op); i++)
    has_nested |= defined_by(u, operand(u, op, i), opcode_of(u, op)) != NONE;
  if (!has_nested || !is_rewritable_map(u->pool, affine_map_of(u, op))) return no_match();
  Application application = open_application(u, affine_map_of(u, op), operands_of(u, op));
  AffineMap *map = &application.map;
  ExpressionList results = ZEROED;
  List nested = ZEROED;
  uint64_t size = map_words(u->pool, affine_map_of(u, op)).count;
  for (uint32_t i = 0; i < map->result_count; i++) {
    Expression e = map->results[i];
    Node inner = is_affine_input(e)
                     ? defined_by(u, operand(u, op, input_number(e, map->dimension_count)), opcode_of(u, op))
                     : NONE;
    if (inner && operand_count(u, inner) < MAX_COMPOSED_INPUTS &&
        (size += map_words(u->pool, affine_map_of(u, inner)).count) <= MAX_COMPOSED_SIZE)
      list_add(&u->scratch, &nested, inner);
    else
      expressions_add(&u->scratch, &results, e);
  }
  if (!nested.count) return no_match();
  GrowingInputs inputs = growing_inputs(u, &application);
  for (uint32_t i = 0; i < nested.count; i++) {
    Application inner = open_application(u, affine_map_of(u, nested.at[i]), operands_of(u, nested.at[i]));
    append_inputs(u, &inputs, &inner);
    for (uint32_t j = 0; j < inner.map.result_count; j++)
      expressions_add(&u->scratch, &results, inner.map.results[j]);
  }
  map->results = results.at;
  map->result_count = results.count;
  settle_inputs(u, &application, inputs);
  Term merged = intern_map(u->pool, &u->scratch, map);
  if (!merged || !is_rewritable_map(u->pool, merged)) return no_match();
  return to_form_and_inputs(u, op, form_with_map(u, op, opcode_of(u, op), merged), inputs_of(&application));
}

// By the coefficients of the inputs, and then by the constant.
IR_LOCAL bool row_precedes(const int64_t *a, const int64_t *b, uint32_t input_count) {
  for (uint32_t i = FLAT_FIRST_INPUT; i < FLAT_FIRST_INPUT + input_count; i++)
    if (a[i] != b[i]) return a[i] < b[i];
  return a[FLAT_CONSTANT] < b[FLAT_CONSTANT];
}

// min(d0 + d1, d1 + 16, 32) -> min(32, d1 + 16, d0 + d1), if all the results are linear
IR_LOCAL void sort_map_results(Arena *scratch, AffineMap *map) {
  const int64_t **rows = NEW_ARRAY(scratch, const int64_t *, map->result_count);
  Expression *sorted = NEW_ARRAY(scratch, Expression, map->result_count);
  for (uint32_t i = 0; i < map->result_count; i++) {
    const int64_t *row = linear_row(scratch, map->results[i], map->dimension_count, map->symbol_count);
    if (!row) return;
    uint32_t place = i;
    for (; place && row_precedes(row, rows[place - 1], map->dimension_count + map->symbol_count); place--) {
      rows[place] = rows[place - 1];
      sorted[place] = sorted[place - 1];
    }
    rows[place] = row;
    sorted[place] = map->results[i];
  }
  map->results = sorted;
}

// min(x, y, x) -> min(x, y)
IR_LOCAL void drop_repeated_results(Arena *scratch, AffineMap *map) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < map->result_count; i++) {
    uint32_t twin = 0;
    while (twin < kept && !same_expression(scratch, map->results[twin], map->results[i])) twin++;
    if (twin == kept) map->results[kept++] = map->results[i];
  }
  map->result_count = kept;
}

IR_LOCAL Outcome rearrange_results(Unit *u, Node op, MemoKind kind) {
  Term map = affine_map_of(u, op);
  if (!is_rewritable_map(u->pool, map)) return no_match();
  Term key = intern_memo_key(u->pool, kind, span(&map, 1)), answer = memoized(u->pool, key);
  if (!answer) {
    AffineMap opened = open_map(u->pool, &u->scratch, map);
    kind == MEMO_SORTED_RESULTS ? sort_map_results(&u->scratch, &opened)
                                : drop_repeated_results(&u->scratch, &opened);
    answer = memoize(u->pool, key, intern_map(u->pool, &u->scratch, &opened));
  }
  if (answer == map) return no_match_for_form();
  return to_form_and_inputs(u, op, form_with_map(u, op, opcode_of(u, op), answer), operands_of(u, op));
}

// load(a constant global) -> its element, if that is known and exists
NATIVE(fold_load_of_constant) {
  Term contents = constant_global_of(u, operand(u, op, 0)), element = result_type(u, op, 0);
  if (!contents || signedness_of(u->pool, element) != SIGNLESS) return no_match();
  Term type = attribute_type(u->pool, contents);
  Integers shape = shape_of(u->pool, type);
  if (element_type(u->pool, type) != element ||
      shape.count != map_result_count(u->pool, affine_map_of(u, op)))
    return no_match();
  size_t position = 0;
  if (!is_splat(u->pool, contents)) {
    const FoldedResult *indices = fold_map_results(u, affine_map_of(u, op), map_inputs_of(u, op));
    for (uint32_t i = 0; i < shape.count; i++) {
      if (!indices || indices[i].state != RESULT_IS_CONSTANT || indices[i].value < 0 ||
          indices[i].value >= shape.at[i])
        return no_match();
      position = position * (size_t)shape.at[i] + (size_t)indices[i].value;
    }
  }
  return to_constant(u, op, dense_element(u->pool, &u->scratch, contents, position));
}

NATIVE(fold_constant_application) {
  return starts_with_variable(u, op) ? no_match() : fold_constant_apply(u, op);
}
NATIVE(drop_repeated_extremes) { return rearrange_results(u, op, MEMO_DISTINCT_RESULTS); }
NATIVE(sort_extremes) { return rearrange_results(u, op, MEMO_SORTED_RESULTS); }

PRIMITIVE(bool, is_identity_map, AttributeTerm, map) {
  return kind_of(u->pool, map) == ATTRIBUTE_MAP && is_identity_map(u->pool, map);
}
