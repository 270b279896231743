#include "ir/affine/question.h"

#include "ir/memo.h"

enum { MAX_ASKED_WORDS = 96 };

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
  uint32_t word_count, value_count;
  uint32_t words[MAX_ASKED_WORDS];
  Value values[MAX_ASKED_VALUES];
} QuestionDraft;

// An input that is not composed. False if there is no room for it, or if it might be composed after all.
IR_INLINE bool describe_plain_input(Unit *u, QuestionDraft *draft, Value value, bool is_symbol) {
  if (draft->word_count + 4 > MAX_ASKED_WORDS || draft->value_count == MAX_ASKED_VALUES) return false;
  uint32_t number = 0, kind = INPUT_IS_CONSTANT;
  draft->values[draft->value_count] = value;
  while (draft->values[number] != value) number++;
  draft->value_count += number == draft->value_count;
  Term detail = constant_of(u, value);
  if (!detail) {
    Opcode opcode = opcode_of(u, owner_of(u, value));
    if (opcode == OP_AFFINE_APPLY || opcode == OP_AFFINE_DELINEARIZE_INDEX) return false;
    Node loop = opcode == OP_BLOCK ? loop_of_variable(u, value) : NONE;
    if (loop) detail = u->form[loop];
    kind = loop                                      ? INPUT_IS_LOOP_VARIABLE
           : is_misplaced_input(u, value, is_symbol) ? INPUT_MOVES
                                                     : INPUT_STAYS;
  }
  draft->words[draft->word_count++] = number << INPUT_KIND_BITS | kind;
  if (detail) draft->words[draft->word_count++] = detail;
  return true;
}

IR_INLINE bool describe_applied_input(Unit *u, QuestionDraft *draft, Node apply) {
  Span inputs = operands_of(u, apply);
  Term map = attribute(u, apply, AFFINE_MAP_SLOT);
  if (draft->word_count + 2 > MAX_ASKED_WORDS) return false;
  uses_context(u);
  draft->words[draft->word_count++] = INPUT_IS_APPLY;
  draft->words[draft->word_count++] = map;
  for (uint32_t i = 0, dimensions = map_dimension_count(u->pool, map); i < inputs.count; i++)
    if (!describe_plain_input(u, draft, inputs.at[i], i >= dimensions)) return false;
  return true;
}

IR_FUNCTION AffineQuestion ask_about_affine_op(Unit *u, Node op) {
  AffineQuestion asked = ZEROED;
  QuestionDraft *draft = NEW_ARRAY(&u->scratch, QuestionDraft, 1);
  Span inputs = map_inputs_of(u, op);
  uint32_t dimensions = map_dimension_count(u->pool, attribute(u, op, AFFINE_MAP_SLOT));
  draft->words[0] = u->form[op];
  draft->word_count = 1;
  draft->value_count = 0;
  for (uint32_t i = 0; i < inputs.count; i++) {
    Node apply = defined_by(u, inputs.at[i], OP_AFFINE_APPLY);
    if (apply ? !describe_applied_input(u, draft, apply)
              : !describe_plain_input(u, draft, inputs.at[i], i >= dimensions))
      return asked;
  }
  asked.question = intern_question(u->pool, ASKS_SIMPLER_AFFINE_OP, span(draft->words, draft->word_count));
  asked.values = span(draft->values, draft->value_count);
  return asked;
}
