#include "ir/dialects/affine/memo_key.h"

#include "ir/terms/memo.h"

// An input takes at most two words, whether it is the op's own or that of an affine.apply which defines one.
enum { MAX_KEY_INPUTS = 32, MAX_ASKED_WORDS = 1 + 2 * MAX_KEY_INPUTS };

// Each input is one of these words. All but the first two kinds are followed by a term.
enum {
  INPUT_STAYS,
  INPUT_MOVES,
  INPUT_IS_CONSTANT,
  INPUT_IS_LOOP_VARIABLE,
  INPUT_IS_APPLY,
  INPUT_KIND_BITS = 3
};

typedef struct {
  uint32_t *end; // Of the words.
  Value *values;
  uint32_t value_count;
} QuestionDraft;

// INPUT_IS_APPLY stands for anything that might be composed.
IR_INLINE __attribute__((always_inline)) uint32_t kind_of_input(Unit *u, Value value, Opcode definer,
                                                                bool is_symbol) {
  if (constant_of(u, value)) return INPUT_IS_CONSTANT;
  if (definer == OP_AFFINE_APPLY || definer == OP_AFFINE_DELINEARIZE_INDEX) return INPUT_IS_APPLY;
  if (definer == OP_BLOCK && loop_of_variable(u, value)) return INPUT_IS_LOOP_VARIABLE;
  return is_misplaced_input(u, value, is_symbol) ? INPUT_MOVES : INPUT_STAYS;
}

IR_FUNCTION bool is_settled_affine_op(Unit *u, Node op) {
  const MapHeader *header = map_header(u->pool, affine_map_of(u, op));
  if (!header->is_simplest) return false;
  Span inputs = map_inputs_of(u, op);
  for (uint32_t i = 0; i < inputs.count; i++) {
    Value value = inputs.at[i];
    if (kind_of_input(u, value, opcode_of(u, owner_of(u, value)), i >= header->dimension_count) !=
        INPUT_STAYS)
      return false;
    for (uint32_t earlier = 0; earlier < i; earlier++)
      if (inputs.at[earlier] == value) return false;
  }
  return true;
}

// An input that is not composed. False if it might be after all.
IR_INLINE __attribute__((always_inline)) bool describe_plain_input(Unit *u, QuestionDraft *draft, Value value,
                                                                   Opcode definer, bool is_symbol) {
  uint32_t kind = kind_of_input(u, value, definer, is_symbol);
  if (kind == INPUT_IS_APPLY) return false;
  uint32_t number = 0;
  draft->values[draft->value_count] = value;
  while (draft->values[number] != value) number++;
  draft->value_count += number == draft->value_count;
  *draft->end++ = number << INPUT_KIND_BITS | kind;
  if (kind == INPUT_IS_CONSTANT) *draft->end++ = constant_of(u, value);
  if (kind == INPUT_IS_LOOP_VARIABLE) *draft->end++ = u->form[loop_of_variable(u, value)];
  return true;
}

IR_INLINE bool describe_applied_input(Unit *u, QuestionDraft *draft, Term map, Span inputs) {
  *draft->end++ = INPUT_IS_APPLY;
  *draft->end++ = map;
  for (uint32_t i = 0, dimensions = map_dimension_count(u->pool, map); i < inputs.count; i++)
    if (!describe_plain_input(u, draft, inputs.at[i], opcode_of(u, owner_of(u, inputs.at[i])),
                              i >= dimensions))
      return false;
  return true;
}

IR_FUNCTION AffineMemoKey affine_memo_key(Unit *u, Node op) {
  AffineMemoKey memo = ZEROED;
  Span inputs = map_inputs_of(u, op);
  uint32_t dimensions = map_dimension_count(u->pool, affine_map_of(u, op)), input_count = inputs.count;
  if (input_count > MAX_KEY_INPUTS) return memo;
  uint32_t *words = NEW_ARRAY(&u->scratch, uint32_t, MAX_ASKED_WORDS + MAX_KEY_INPUTS);
  QuestionDraft draft = {words + 1, words + MAX_ASKED_WORDS, 0};
  words[0] = u->form[op];
  for (uint32_t i = 0; i < inputs.count; i++) {
    Node owner = owner_of(u, inputs.at[i]);
    Opcode definer = opcode_of(u, owner);
    if (definer != OP_AFFINE_APPLY || !defining_op(u, inputs.at[i])) {
      if (!describe_plain_input(u, &draft, inputs.at[i], definer, i >= dimensions)) return memo;
    } else if ((input_count += operand_count(u, owner)) > MAX_KEY_INPUTS ||
               !describe_applied_input(u, &draft, affine_map_of(u, owner), operands_of(u, owner))) {
      return memo;
    }
  }
  memo.values = draft.values;
  memo.key = intern_memo_key(u->pool, MEMO_SIMPLER_AFFINE_OP, span(words, (uint32_t)(draft.end - words)));
  return memo;
}
