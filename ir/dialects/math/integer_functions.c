// The ops of the math dialect on integers.
#include "ir/match/primitives.h"
#include "ir/numbers/wide_integer.h"

IR_LOCAL uint32_t math_result_width(const Elements *e) { return bit_width(e->u->pool, e->result_type); }

IR_LOCAL bool give_small_integer(const Elements *e, int64_t value) {
  resize_integer(&value, 64, true, e->result, math_result_width(e));
  return true;
}

IR_LOCAL uint64_t unsigned_word_at(const int64_t *words, uint32_t width, uint32_t index) {
  return zero_extend(words[index], width - index * 64);
}

// Up to the highest bit that is set.
IR_LOCAL uint32_t count_active_bits(const int64_t *words, uint32_t width) {
  for (uint32_t i = words_for_width(width); i--;)
    if (words[i]) return i * 64 + 64 - (uint32_t)__builtin_clzll(unsigned_word_at(words, width, i));
  return 0;
}

EVALUATOR(absi, 1, INTEGERS, SAME_AS_OPERANDS) {
  uint32_t width = math_result_width(e);
  bool negative = wide_is_negative(e->operands[0], width), carry = negative;
  for (uint32_t i = 0; i < words_for_width(width); i++) {
    uint64_t word = (uint64_t)e->operands[0][i];
    e->result[i] = (int64_t)(negative ? ~word + carry : word);
    carry = carry && !word;
  }
  return true;
}

EVALUATOR(ctlz, 1, INTEGERS, SAME_AS_OPERANDS) {
  uint32_t width = math_result_width(e);
  return give_small_integer(e, width - count_active_bits(e->operands[0], width));
}

EVALUATOR(cttz, 1, INTEGERS, SAME_AS_OPERANDS) {
  uint32_t width = math_result_width(e);
  for (uint32_t i = 0; i < words_for_width(width); i++)
    if (e->operands[0][i])
      return give_small_integer(e, i * 64 + __builtin_ctzll((uint64_t)e->operands[0][i]));
  return give_small_integer(e, width);
}

EVALUATOR(ctpop, 1, INTEGERS, SAME_AS_OPERANDS) {
  uint32_t width = math_result_width(e);
  int64_t count = 0;
  for (uint32_t i = 0; i < words_for_width(width); i++)
    count += __builtin_popcountll(unsigned_word_at(e->operands[0], width, i));
  return give_small_integer(e, count);
}

// 1 / base^n, rounded toward zero
IR_LOCAL bool negative_power_element(const Elements *e, uint32_t width) {
  const int64_t *base = e->operands[0];
  if (integer_equals(width, base, 0)) return false;
  if (integer_equals(width, base, -1)) return give_small_integer(e, e->operands[1][0] & 1 ? -1 : 1);
  return give_small_integer(e, integer_equals(width, base, 1));
}

// The cost is cubic in the width, so an enormous power stays.
EVALUATOR(ipowi, 2, INTEGERS, SAME_AS_OPERANDS) {
  enum { MOST_WORD_PRODUCTS = 1 << 24 };
  const int64_t *power = e->operands[1];
  uint32_t width = math_result_width(e), words = words_for_width(width),
           bit = count_active_bits(power, width);
  if (wide_is_negative(power, width)) return negative_power_element(e, width);
  if ((uint64_t)words * words * bit > MOST_WORD_PRODUCTS) return false;
  Arena *scratch = &e->u->scratch;
  int64_t *square = NEW_ARRAY(scratch, int64_t, words);
  give_small_integer(e, 1);
  while (bit--) {
    if (!compute_integer(scratch, INTEGER_MULTIPLY, width, e->result, e->result, square)) return false;
    if (!(power[bit / 64] >> bit % 64 & 1))
      copy_bytes(e->result, square, words * sizeof *square);
    else if (!compute_integer(scratch, INTEGER_MULTIPLY, width, square, e->operands[0], e->result))
      return false;
  }
  return true;
}
