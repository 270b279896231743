// The expressions that are recognized. The terms of a sum are in the order of their columns in a flat row.
//
//   atom    = input | operand (floordiv | ceildiv) constant | operand (floordiv | ceildiv | mod) symbol
//   summand = atom | atom * constant | summand mod constant
//   sum     = summand | sum + summand | sum mod constant
//   operand = sum | sum + constant
#include "ir/terms/affine/simplest.h"

typedef enum { SHAPE_ATOM, SHAPE_SUMMAND, SHAPE_SUM, SHAPE_OPERAND } SimpleShape;

typedef struct {
  uint32_t shape;
  uint32_t left_divisor, right_divisor; // Of the operands of an addition, and otherwise 1.
  uint32_t divisor;                     // Of the coefficients, without the constant.
  uint32_t limit;                       // It is at least 0 and can be as much as `limit - 1`; or 0.
  uint32_t first_column, last_column;
  uint32_t inputs;
  const uint32_t *start;
} SimplePart;

// A local of the flat form. Its column comes after those of all possible inputs.
typedef struct {
  uint64_t key; // The word of the divisor, the length of the dividend, and the kind.
  const uint32_t *dividend;
} SimpleLocal;

typedef struct {
  SimpleLocal *at;
  uint32_t count;
} SimpleLocals;

IR_INLINE uint32_t common_divisor(uint32_t a, uint32_t b) {
  return a == 1 ? 1 : (uint32_t)greatest_common_divisor(a, b);
}

IR_INLINE void make_simple_atom(SimplePart *part, uint32_t column) {
  part->shape = SHAPE_ATOM;
  part->left_divisor = part->right_divisor = part->divisor = 1;
  part->limit = 0;
  part->first_column = part->last_column = column;
}

// `divisor` is the word that follows the dividend.
IR_INLINE uint32_t column_of_quotient(SimpleLocals *locals, const SimplePart *dividend,
                                      const uint32_t *divisor, AffineKind kind) {
  Span words = span(dividend->start, (uint32_t)(divisor - dividend->start));
  SimpleLocal local = {(uint64_t)(words.count << 3 | kind) << 32 | *divisor, words.at};
  uint32_t i = 0;
  while (i < locals->count &&
         (locals->at[i].key != local.key || !same_span(span(locals->at[i].dividend, words.count), words)))
    i++;
  if (i == locals->count) locals->at[locals->count++] = local;
  return MAX_RECOGNIZED_INPUTS + i;
}

// A summand with a dimension would move ahead of those without.
IR_INLINE bool add_simple_parts(SimplePart *left, const SimplePart *right, uint32_t dimensions) {
  if (left->shape > SHAPE_SUM || right->shape > SHAPE_SUMMAND || right->first_column <= left->last_column ||
      (right->inputs & dimensions && left->inputs & ~dimensions))
    return false;
  left->shape = SHAPE_SUM;
  left->left_divisor = left->divisor;
  left->right_divisor = right->divisor;
  left->divisor = common_divisor(left->divisor, right->divisor);
  left->limit = 0;
  left->last_column = right->last_column;
  left->inputs |= right->inputs;
  return true;
}

IR_INLINE bool add_simple_constant(SimplePart *part, int32_t constant) {
  if (part->shape > SHAPE_SUM || !constant) return false;
  part->shape = SHAPE_OPERAND;
  part->right_divisor = (uint32_t)absolute_value(constant);
  part->left_divisor = 1;
  part->limit = 0;
  return true;
}

// Whether the expression before a quotient is its dividend, or a sum that ends with that.
IR_LOCAL bool follows_its_dividend(const uint32_t *first_word, Span quotient) {
  Span dividend = subspan(quotient, 0, quotient.count - 2);
  uint32_t before = (uint32_t)(quotient.at - first_word);
  if (before < dividend.count) return false;
  return same_span(span(quotient.at - dividend.count, dividend.count), dividend) ||
         (before > dividend.count &&
          same_span(span(quotient.at - 1 - dividend.count, dividend.count), dividend));
}

// x - (x floordiv c) * c would become a remainder.
IR_INLINE bool scale_simple_part(SimplePart *part, const uint32_t *first_word, const uint32_t *factor_word) {
  int32_t factor = (int32_t)*factor_word >> 3;
  if (part->shape != SHAPE_ATOM || factor == 0 || factor == 1) return false;
  if (factor < 0 && factor_word[-1] == AFFINE_FLOOR_DIVIDE && factor_word[-2] == 0 - *factor_word &&
      follows_its_dividend(first_word, span(part->start, (uint32_t)(factor_word - part->start))))
    return false;
  part->shape = SHAPE_SUMMAND;
  part->divisor = (uint32_t)absolute_value(factor);
  part->limit = 0;
  return true;
}

// No factor may cancel, no operand of a sum may be a multiple, and the range must not decide the result.
IR_INLINE bool divide_simple_part(SimplePart *part, SimpleLocals *locals, const uint32_t *divisor_word,
                                  AffineKind kind) {
  uint32_t divisor = *divisor_word >> 3, limit = part->limit;
  if ((int32_t)*divisor_word >> 3 < 2 || common_divisor(part->divisor, divisor) != 1 ||
      part->left_divisor % divisor == 0 || part->right_divisor % divisor == 0 || limit - 1 < divisor)
    return false;
  if (kind != AFFINE_MOD) {
    make_simple_atom(part, column_of_quotient(locals, part, divisor_word, kind));
    part->limit = limit ? (limit - 1) / divisor + 1 : 0;
    return true;
  }
  if (part->shape > SHAPE_SUM ||
      (kind_of_word(divisor_word[-1]) == AFFINE_MOD && limit && limit % divisor == 0))
    return false;
  part->last_column = column_of_quotient(locals, part, divisor_word, AFFINE_FLOOR_DIVIDE);
  part->shape = MAXIMUM(part->shape, (uint32_t)SHAPE_SUMMAND);
  part->left_divisor = part->right_divisor = part->divisor = 1;
  part->limit = divisor;
  return true;
}

// `at` is the word of a constant, and the next is that of the operation.
IR_INLINE bool apply_simple_constant(SimplePart *part, SimpleLocals *locals, const uint32_t *first_word,
                                     const uint32_t *at) {
  AffineKind kind = kind_of_word(at[1]);
  if (kind < AFFINE_ADD || is_wide_word(at[0])) return false;
  return kind == AFFINE_MULTIPLY ? scale_simple_part(part, first_word, at)
         : kind == AFFINE_ADD    ? add_simple_constant(part, (int32_t)*at >> 3)
                                 : divide_simple_part(part, locals, at, kind);
}

IR_FUNCTION Recognition recognize_expression(Arena *scratch, const MapHeader *header, Span words) {
  Recognition found = {false, 0, 0};
  uint32_t dimension_count = header->dimension_count;
  if (words.count > MAX_RECOGNIZED_WORDS || dimension_count + header->symbol_count >= MAX_RECOGNIZED_INPUTS)
    return found;
  if (kind_of_word(words.at[0]) == AFFINE_CONSTANT) {
    found.is_simplest = words.count == 1 && !is_wide_word(words.at[0]);
    return found;
  }
  uint32_t dimensions = (1U << dimension_count) - 1, flags = 0;
  SimpleLocals locals = {NEW_ARRAY(scratch, SimpleLocal, words.count / 2), 0};
  SimplePart *top = NEW_ARRAY(scratch, SimplePart, words.count / 2 + 2); // The first is unused.
  for (const uint32_t *at = words.at, *end = at + words.count; at < end; at++) {
    AffineKind kind = kind_of_word(*at);
    if (kind == AFFINE_CONSTANT) {
      if (!apply_simple_constant(top, &locals, words.at, at++)) return found;
    } else if (kind == AFFINE_ADD) {
      top--;
      if (!add_simple_parts(top, top + 1, dimensions)) return found;
    } else if (kind < AFFINE_ADD) {
      uint32_t input = input_of_word(*at, dimension_count);
      make_simple_atom(++top, input);
      top->inputs = 1U << input;
      top->start = at;
    } else {
      // The symbol might cancel if it were in the dividend too.
      top--;
      if (kind == AFFINE_MULTIPLY || kind_of_word(at[-1]) != AFFINE_SYMBOL || top->inputs & top[1].inputs)
        return found;
      make_simple_atom(top, column_of_quotient(&locals, top, at - 1, kind));
      top->inputs |= top[1].inputs;
      flags = AFFINE_IS_SEMI;
    }
  }
  found.is_simplest = true;
  found.inputs = top->inputs;
  found.flags = (uint8_t)(flags | (top->inputs & dimensions ? AFFINE_HAS_DIMENSION : 0) |
                          (locals.count ? AFFINE_HAS_DIVISION : 0));
  return found;
}
