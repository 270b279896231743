#include "ir/analysis/lds/facts.h"

enum { FACT_BITS = 32 };

IR_LOCAL uint32_t low_fact_bits(uint32_t count) { return count < FACT_BITS ? (1U << count) - 1 : ~0U; }
IR_LOCAL uint32_t low_run_of(uint32_t bits) { return ~bits ? (uint32_t)__builtin_ctz(~bits) : FACT_BITS; }
IR_LOCAL uint32_t known_run(Facts facts) { return low_run_of(facts.zeros | facts.ones); }

IR_LOCAL Facts facts_of_bits(uint32_t zeros, uint32_t ones) {
  Facts facts = {zeros, ones, UNBOUNDED};
  return facts;
}

// A number that is `value` modulo 2^count.
IR_LOCAL Facts congruent_facts(uint32_t value, uint32_t count) {
  return facts_of_bits(~value & low_fact_bits(count), value & low_fact_bits(count));
}

// a + n * b for any n
IR_LOCAL Facts facts_modulo(Facts a, Facts b) {
  return congruent_facts(a.ones, MINIMUM(known_run(a), low_run_of(b.zeros)));
}

IR_LOCAL Facts facts_of_either(Facts a, Facts b) { return facts_of_bits(a.zeros & b.zeros, a.ones & b.ones); }

// (r + 2^j x)(s + 2^k y) = rs + 2^j x (s + 2^k y) + 2^k y r
IR_LOCAL Facts facts_of_product(Facts a, Facts b) {
  return congruent_facts(a.ones * b.ones,
                         MINIMUM(known_run(a) + low_run_of(b.zeros), known_run(b) + low_run_of(a.zeros)));
}

IR_LOCAL Facts facts_shifted_right(Facts a, uint32_t count) {
  return count < FACT_BITS ? facts_of_bits(a.zeros >> count, a.ones >> count) : facts_of_bits(0, 0);
}

// A division by 2^k is a shift if it rounds down, or has nothing to round.
IR_LOCAL Facts bits_of_quotient(IntegerOperation operation, Facts a, int64_t divisor) {
  if (divisor <= 0 || divisor > INT32_MAX || divisor & (divisor - 1)) return facts_of_bits(0, 0);
  uint32_t count = (uint32_t)__builtin_ctz((uint32_t)divisor);
  bool rounds_down = operation == INTEGER_DIVIDE_UNSIGNED || operation == INTEGER_FLOOR_DIVIDE_SIGNED ||
                     (operation == INTEGER_DIVIDE_SIGNED && a.most != UNBOUNDED);
  return facts_shifted_right(a, rounds_down || low_run_of(a.zeros) >= count ? count : FACT_BITS);
}

// `constant` is b, or negative if that is not a constant.
IR_LOCAL Facts bits_of_binary(IntegerOperation operation, Facts a, Facts b, int64_t constant) {
  uint32_t run = MINIMUM(known_run(a), known_run(b));
  uint32_t count = constant >= 0 && constant < FACT_BITS ? (uint32_t)constant : FACT_BITS;
  switch (operation) {
  case INTEGER_ADD: return congruent_facts(a.ones + b.ones, run);
  case INTEGER_SUBTRACT: return congruent_facts(a.ones - b.ones, run);
  case INTEGER_MULTIPLY: return facts_of_product(a, b);
  case INTEGER_AND: return facts_of_bits(a.zeros | b.zeros, a.ones & b.ones);
  case INTEGER_OR: return facts_of_bits(a.zeros & b.zeros, a.ones | b.ones);
  case INTEGER_XOR:
    return facts_of_bits((a.zeros & b.zeros) | (a.ones & b.ones), (a.zeros & b.ones) | (a.ones & b.zeros));
  case INTEGER_SHIFT_LEFT:
    return count < FACT_BITS ? facts_of_bits(a.zeros << count | low_fact_bits(count), a.ones << count)
                             : congruent_facts(0, low_run_of(a.zeros));
  case INTEGER_SHIFT_RIGHT_SIGNED:
  case INTEGER_SHIFT_RIGHT_UNSIGNED: return facts_shifted_right(a, count);
  case INTEGER_REMAINDER_SIGNED:
  case INTEGER_REMAINDER_UNSIGNED: return facts_modulo(a, b);
  case INTEGER_MAXIMUM_SIGNED:
  case INTEGER_MAXIMUM_UNSIGNED:
  case INTEGER_MINIMUM_SIGNED:
  case INTEGER_MINIMUM_UNSIGNED: return facts_of_either(a, b);
  default: return bits_of_quotient(operation, a, constant);
  }
}

// The bound of what is less than a number with this bound.
IR_LOCAL uint64_t bound_below(uint64_t most) { return most == UNBOUNDED || !most ? most : most - 1; }

// All the bits up to the highest that is set.
IR_LOCAL uint64_t filled_bound(uint64_t most) { return most ? ~0ULL >> __builtin_clzll(most) : 0; }

// It may be too large for the width, and then it means nothing.
IR_LOCAL uint64_t bound_of_binary(IntegerOperation operation, uint64_t a, uint64_t b, int64_t constant) {
  if (operation == INTEGER_AND || operation == INTEGER_MINIMUM_UNSIGNED) return MINIMUM(a, b);
  if (operation == INTEGER_REMAINDER_UNSIGNED) return MINIMUM(a, bound_below(b));
  if (a == UNBOUNDED || b == UNBOUNDED) return UNBOUNDED;
  uint64_t least = constant > 0 ? (uint64_t)constant : 0;
  switch (operation) {
  case INTEGER_ADD: return a + b;
  case INTEGER_SUBTRACT: return UNBOUNDED;
  case INTEGER_MULTIPLY: return a * b;
  case INTEGER_OR:
  case INTEGER_XOR: return filled_bound(a | b);
  case INTEGER_SHIFT_LEFT: return b < FACT_BITS ? a << b : UNBOUNDED;
  case INTEGER_SHIFT_RIGHT_SIGNED:
  case INTEGER_SHIFT_RIGHT_UNSIGNED: return a >> MINIMUM(least, (uint64_t)FACT_BITS);
  case INTEGER_REMAINDER_SIGNED: return MINIMUM(a, bound_below(b));
  case INTEGER_MINIMUM_SIGNED: return MINIMUM(a, b);
  case INTEGER_MAXIMUM_SIGNED:
  case INTEGER_MAXIMUM_UNSIGNED: return MAXIMUM(a, b);
  case INTEGER_CEIL_DIVIDE_SIGNED:
  case INTEGER_CEIL_DIVIDE_UNSIGNED: return least ? (a + least - 1) / least : a;
  default: return least ? a / least : a;
  }
}

// Drops what the width cannot hold, and lowers the bound to the bits that may be set.
IR_LOCAL Facts bounded_facts(Facts bits, uint64_t most, uint32_t width) {
  Facts facts = facts_of_bits(bits.zeros & low_fact_bits(width), bits.ones & low_fact_bits(width));
  if (most > low_fact_bits(MINIMUM(width, (uint32_t)FACT_BITS) - 1)) return facts;
  uint32_t free_bits = (uint32_t)filled_bound(most) & ~facts.zeros;
  facts.most = MINIMUM((uint32_t)most & ~low_fact_bits(low_run_of(facts.zeros)), free_bits);
  facts.zeros |= ~free_bits & ~facts.ones & low_fact_bits(width);
  return facts;
}

IR_LOCAL Facts facts_of_step(const Formulas *formulas, const Facts *facts, const Step *step) {
  Facts a = facts[step->a], b = facts[step->b], c = facts[step->c], nothing = facts_of_bits(0, 0);
  const Step *right = &formulas->steps[step->b];
  int64_t constant = right->kind == STEP_CONSTANT ? right->value : -1;
  IntegerOperation operation = (IntegerOperation)step->detail;
  switch ((StepKind)step->kind) {
  case STEP_CONSTANT:
    return bounded_facts(congruent_facts((uint32_t)step->value, FACT_BITS), (uint64_t)step->value,
                         step->width);
  case STEP_ID: return bounded_facts(nothing, b.most, step->width);
  case STEP_INDUCTION:
    return bounded_facts(facts_modulo(a, c), a.most == UNBOUNDED ? UNBOUNDED : bound_below(b.most),
                         step->width);
  case STEP_BINARY:
    return bounded_facts(bits_of_binary(operation, a, b, constant),
                         bound_of_binary(operation, a.most, b.most, constant), step->width);
  case STEP_MODULO:
    return bounded_facts(facts_modulo(a, b), MINIMUM(a.most, bound_below(b.most)), step->width);
  case STEP_SELECT: return bounded_facts(facts_of_either(b, c), MAXIMUM(b.most, c.most), step->width);
  case STEP_RESIZE: return bounded_facts(a, a.most, step->width);
  default: return nothing;
  }
}

IR_FUNCTION const Facts *prove_facts(const Formulas *formulas) {
  Facts *facts = NEW_ZEROED(&formulas->unit->scratch, Facts, formulas->count);
  for (uint32_t i = 0; i < formulas->count; i++)
    facts[i] = facts_of_step(formulas, facts, &formulas->steps[i]);
  return facts;
}
