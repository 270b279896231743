#include "ir/numbers/wide_integer.h"

// The most pairs of significant words that one product or quotient may take.
enum { MOST_WORD_PAIRS = 1 << 20 };

// An unsigned number, with zeros from word `length` on.
typedef struct {
  uint64_t *words;
  uint32_t length;
} WideMagnitude;

IR_INLINE uint32_t top_word_width(uint32_t width) { return width - (words_for_width(width) - 1) * 64; }

IR_INLINE void wide_wrap(int64_t *words, uint32_t width) {
  int64_t *top = &words[words_for_width(width) - 1];
  *top = sign_extend((uint64_t)*top, top_word_width(width));
}

// Any word of the number, extended for ever.
IR_INLINE uint64_t wide_word(const int64_t *words, uint32_t width, bool is_signed, uint32_t index) {
  uint32_t top = words_for_width(width) - 1;
  if (index > top) return is_signed && words[top] < 0 ? UINT64_MAX : 0;
  return index < top || is_signed ? (uint64_t)words[index] : zero_extend(words[top], top_word_width(width));
}

// `sum` may be an operand.
IR_LOCAL void wide_add(const uint64_t *a, const uint64_t *b, bool subtract, uint64_t *sum, uint32_t count) {
  uint64_t carry = subtract;
  for (uint32_t i = 0; i < count; i++) {
    uint64_t addend = subtract ? ~b[i] : b[i], partial = a[i] + addend;
    sum[i] = partial + carry;
    carry = partial < addend || sum[i] < partial;
  }
}

IR_LOCAL void wide_increment(uint64_t *words, uint32_t count) {
  for (uint32_t i = 0; i < count && !++words[i];) i++;
}

IR_LOCAL void wide_negate(uint64_t *words, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) words[i] = ~words[i];
  wide_increment(words, count);
}

// -1, 0 or 1. Sign extension keeps the unsigned order.
IR_LOCAL int wide_order(const uint64_t *a, const uint64_t *b, uint32_t count) {
  while (count--)
    if (a[count] != b[count]) return a[count] < b[count] ? -1 : 1;
  return 0;
}

IR_LOCAL uint32_t significant_words(const uint64_t *words, uint32_t count) {
  while (count && !words[count - 1]) count--;
  return count;
}

// It has a spare word on top, for which `room` must have room.
IR_LOCAL WideMagnitude wide_magnitude(uint64_t *room, const int64_t *words, uint32_t width, bool is_signed) {
  uint32_t count = words_for_width(width) + 1;
  WideMagnitude magnitude = {room, 0};
  for (uint32_t i = 0; i < count; i++) magnitude.words[i] = wide_word(words, width, is_signed, i);
  if (magnitude.words[count - 1]) wide_negate(magnitude.words, count);
  magnitude.length = significant_words(magnitude.words, count);
  return magnitude;
}

// Bits `first` and up of a number, as many as `result` has words for.
IR_LOCAL void wide_bits_from(const int64_t *words, uint32_t width, bool is_signed, uint32_t first,
                             int64_t *result, uint32_t count) {
  for (uint32_t i = 0, bits = first % 64; i < count; i++) {
    uint64_t low = wide_word(words, width, is_signed, first / 64 + i),
             high = wide_word(words, width, is_signed, first / 64 + i + 1);
    result[i] = (int64_t)(low >> bits | high << 1 << (63 - bits));
  }
}

IR_LOCAL bool wide_shift(IntegerOperation operation, uint32_t width, const int64_t *a, const int64_t *b,
                         int64_t *result) {
  uint32_t count = words_for_width(width);
  uint64_t amount = wide_word(b, width, false, 0);
  if (amount >= width || significant_words((const uint64_t *)b, count) > 1) return false;
  if (operation != INTEGER_SHIFT_LEFT) {
    wide_bits_from(a, width, operation == INTEGER_SHIFT_RIGHT_SIGNED, (uint32_t)amount, result, count);
    return true;
  }
  for (uint32_t i = 0, skipped = (uint32_t)amount / 64, bits = amount % 64; i < count; i++) {
    uint64_t high = i >= skipped ? (uint64_t)a[i - skipped] : 0,
             low = i > skipped ? (uint64_t)a[i - skipped - 1] : 0;
    result[i] = (int64_t)(high << bits | low >> 1 >> (63 - bits));
  }
  return true;
}

IR_LOCAL bool wide_multiply(Arena *scratch, IntegerOperation operation, uint32_t width, const int64_t *a,
                            const int64_t *b, int64_t *result) {
  uint32_t count = words_for_width(width);
  if (count == 1 && operation == INTEGER_MULTIPLY) {
    *result = (int64_t)((uint64_t)*a * (uint64_t)*b);
    return true;
  }
  bool is_signed = operation != INTEGER_MULTIPLY_HIGH_UNSIGNED;
  uint64_t *room = NEW_ARRAY(scratch, uint64_t, 2 * (count + 1));
  WideMagnitude x = wide_magnitude(room, a, width, is_signed),
                y = wide_magnitude(room + count + 1, b, width, is_signed);
  if ((uint64_t)x.length * y.length > MOST_WORD_PAIRS) return false;
  uint64_t *product = NEW_ZEROED(scratch, uint64_t, 2 * count);
  for (uint32_t i = 0; i < x.length; i++) {
    unsigned __int128 carry = 0;
    for (uint32_t j = 0; j < y.length; j++, carry >>= 64)
      product[i + j] = (uint64_t)(carry += (unsigned __int128)x.words[i] * y.words[j] + product[i + j]);
    product[i + y.length] = (uint64_t)carry;
  }
  if (is_signed && wide_is_negative(a, width) != wide_is_negative(b, width)) wide_negate(product, 2 * count);
  wide_bits_from((const int64_t *)product, 2 * count * 64, false, operation == INTEGER_MULTIPLY ? 0 : width,
                 result, count);
  return true;
}

// Both results start as zero, and the remainder has a spare word.
IR_LOCAL void divide_magnitudes(WideMagnitude dividend, WideMagnitude divisor, uint64_t *quotient,
                                uint64_t *remainder) {
  if (dividend.length <= 1 && divisor.length == 1) {
    *quotient = *dividend.words / *divisor.words;
    *remainder = *dividend.words % *divisor.words;
    return;
  }
  uint32_t count = divisor.length + 1;
  for (uint32_t bit = dividend.length * 64; bit--;) {
    wide_add(remainder, remainder, false, remainder, count);
    *remainder |= dividend.words[bit / 64] >> bit % 64 & 1;
    if (wide_order(remainder, divisor.words, count) < 0) continue;
    wide_add(remainder, divisor.words, true, remainder, count);
    quotient[bit / 64] |= 1ULL << bit % 64;
  }
}

IR_LOCAL bool wide_divide(Arena *scratch, IntegerOperation operation, uint32_t width, const int64_t *a,
                          const int64_t *b, int64_t *result) {
  uint32_t count = words_for_width(width);
  bool is_signed = operation < INTEGER_DIVIDE_UNSIGNED;
  // The bank model divides for every lane, which would fill the scratch, so one word's division takes none.
  uint64_t narrow_room[7] = {0},
           *room = count == 1 ? narrow_room : NEW_ZEROED(scratch, uint64_t, 4 * count + 3);
  WideMagnitude dividend = wide_magnitude(room, a, width, is_signed),
                divisor = wide_magnitude(room + count + 1, b, width, is_signed);
  if (!divisor.length || (uint64_t)dividend.length * divisor.length > MOST_WORD_PAIRS) return false;
  uint64_t *quotient = divisor.words + count + 1, *remainder = quotient + count;
  divide_magnitudes(dividend, divisor, quotient, remainder);

  bool wants_remainder = operation == INTEGER_REMAINDER_SIGNED || operation == INTEGER_REMAINDER_UNSIGNED,
       negative = is_signed && wide_is_negative(a, width) != (!wants_remainder && wide_is_negative(b, width)),
       rounds_outward =
           negative ? operation == INTEGER_FLOOR_DIVIDE_SIGNED
                    : operation == INTEGER_CEIL_DIVIDE_SIGNED || operation == INTEGER_CEIL_DIVIDE_UNSIGNED;
  if (rounds_outward && significant_words(remainder, count)) wide_increment(quotient, count);
  const uint64_t *wanted = wants_remainder ? remainder : quotient;
  for (uint32_t i = 0; i < count; i++) result[i] = (int64_t)wanted[i];
  if (negative) wide_negate((uint64_t *)result, count);
  return true;
}

IR_LOCAL void wide_bitwise(IntegerOperation operation, uint32_t count, const int64_t *a, const int64_t *b,
                           int64_t *result) {
  for (uint32_t i = 0; i < count; i++)
    result[i] = operation == INTEGER_AND ? a[i] & b[i] : operation == INTEGER_OR ? a[i] | b[i] : a[i] ^ b[i];
}

IR_LOCAL void wide_choose(IntegerPredicate predicate, uint32_t width, const int64_t *a, const int64_t *b,
                          int64_t *result) {
  resize_integer(compare_integers(predicate, width, a, b) ? a : b, width, true, result, width);
}

IR_FUNCTION bool compute_integer(Arena *scratch, IntegerOperation operation, uint32_t width, const int64_t *a,
                                 const int64_t *b, int64_t *result) {
  uint32_t count = words_for_width(width);
  bool defined = true;
  switch (operation) {
  case INTEGER_ADD:
  case INTEGER_SUBTRACT:
    wide_add((const uint64_t *)a, (const uint64_t *)b, operation == INTEGER_SUBTRACT, (uint64_t *)result,
             count);
    break;
  case INTEGER_MULTIPLY:
  case INTEGER_MULTIPLY_HIGH_SIGNED:
  case INTEGER_MULTIPLY_HIGH_UNSIGNED:
    defined = wide_multiply(scratch, operation, width, a, b, result);
    break;
  case INTEGER_AND:
  case INTEGER_OR:
  case INTEGER_XOR: wide_bitwise(operation, count, a, b, result); break;
  case INTEGER_MAXIMUM_SIGNED: wide_choose(PREDICATE_SGT, width, a, b, result); break;
  case INTEGER_MAXIMUM_UNSIGNED: wide_choose(PREDICATE_UGT, width, a, b, result); break;
  case INTEGER_MINIMUM_SIGNED: wide_choose(PREDICATE_SLT, width, a, b, result); break;
  case INTEGER_MINIMUM_UNSIGNED: wide_choose(PREDICATE_ULT, width, a, b, result); break;
  case INTEGER_SHIFT_LEFT:
  case INTEGER_SHIFT_RIGHT_SIGNED:
  case INTEGER_SHIFT_RIGHT_UNSIGNED: defined = wide_shift(operation, width, a, b, result); break;
  default: defined = wide_divide(scratch, operation, width, a, b, result);
  }
  if (defined) wide_wrap(result, width);
  return defined;
}

IR_FUNCTION bool integer_overflows(Arena *scratch, IntegerOperation operation, bool is_signed, uint32_t width,
                                   const int64_t *a, const int64_t *b) {
  uint32_t exact_width = 2 * width + 1, count = words_for_width(exact_width);
  int64_t *x = NEW_ARRAY(scratch, int64_t, 3 * count), *y = x + count, *exact = y + count;
  resize_integer(a, width, is_signed, x, exact_width);
  resize_integer(b, width, is_signed, y, exact_width);
  if (!compute_integer(scratch, operation, exact_width, x, y, exact)) return true;
  resize_integer(exact, exact_width, is_signed, x, width);
  resize_integer(x, width, is_signed, y, exact_width);
  return compare_integers(PREDICATE_NE, exact_width, exact, y);
}

IR_FUNCTION void resize_integer(const int64_t *from, uint32_t from_width, bool is_signed, int64_t *to,
                                uint32_t to_width) {
  for (uint32_t i = 0; i < words_for_width(to_width); i++)
    to[i] = (int64_t)wide_word(from, from_width, is_signed, i);
  wide_wrap(to, to_width);
}

IR_FUNCTION bool integer_equals(uint32_t width, const int64_t *words, int64_t value) {
  for (uint32_t i = 1; i < words_for_width(width); i++)
    if (words[i] != value >> 63) return false;
  return *words == sign_extend((uint64_t)value, width);
}

IR_FUNCTION bool is_signed_limit(uint32_t width, const int64_t *words, bool greatest) {
  uint32_t top = words_for_width(width) - 1;
  uint64_t flip = greatest ? UINT64_MAX : 0;
  for (uint32_t i = 0; i < top; i++)
    if ((uint64_t)words[i] != flip) return false;
  return width && ((uint64_t)words[top] ^ flip) == UINT64_MAX << (top_word_width(width) - 1);
}

enum { WHEN_LESS = 1, WHEN_EQUAL = 2, WHEN_GREATER = 4 };

typedef struct {
  uint8_t holds, inverted, mirrored;
} IntegerPredicateRow;

IR_TABLE IntegerPredicateRow integer_predicate_rows[] = {
    {WHEN_EQUAL, PREDICATE_NE, PREDICATE_EQ},                  // eq
    {WHEN_LESS | WHEN_GREATER, PREDICATE_EQ, PREDICATE_NE},    // ne
    {WHEN_LESS, PREDICATE_SGE, PREDICATE_SGT},                 // slt
    {WHEN_LESS | WHEN_EQUAL, PREDICATE_SGT, PREDICATE_SGE},    // sle
    {WHEN_GREATER, PREDICATE_SLE, PREDICATE_SLT},              // sgt
    {WHEN_GREATER | WHEN_EQUAL, PREDICATE_SLT, PREDICATE_SLE}, // sge
    {WHEN_LESS, PREDICATE_UGE, PREDICATE_UGT},                 // ult
    {WHEN_LESS | WHEN_EQUAL, PREDICATE_UGT, PREDICATE_UGE},    // ule
    {WHEN_GREATER, PREDICATE_ULE, PREDICATE_ULT},              // ugt
    {WHEN_GREATER | WHEN_EQUAL, PREDICATE_ULT, PREDICATE_ULE}, // uge
};

IR_FUNCTION bool compare_integers(IntegerPredicate predicate, uint32_t width, const int64_t *a,
                                  const int64_t *b) {
  int order = wide_order((const uint64_t *)a, (const uint64_t *)b, words_for_width(width));
  if (predicate < PREDICATE_ULT && wide_is_negative(a, width) != wide_is_negative(b, width)) order = -order;
  return integer_predicate_rows[predicate].holds >> (order + 1) & 1;
}

IR_FUNCTION IntegerPredicate inverted_predicate(IntegerPredicate predicate) {
  return (IntegerPredicate)integer_predicate_rows[predicate].inverted;
}

IR_FUNCTION IntegerPredicate mirrored_predicate(IntegerPredicate predicate) {
  return (IntegerPredicate)integer_predicate_rows[predicate].mirrored;
}

IR_FUNCTION bool holds_for_equals(IntegerPredicate predicate) {
  return integer_predicate_rows[predicate].holds & WHEN_EQUAL;
}
