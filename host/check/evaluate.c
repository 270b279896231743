#include "host/check/evaluate.h"

#include "ir/terms/dense.h"

typedef __int128 Exact;

static uint64_t low_bits(Exact value, uint32_t width) { return (uint64_t)value & UINT64_MAX >> (64 - width); }
static Exact as_signed(uint64_t bits, uint32_t width) {
  return (Exact)bits - ((Exact)(bits >> (width - 1)) << width);
}
static bool fits_signed(Exact value, uint32_t width) {
  return as_signed(low_bits(value, width), width) == value;
}
static bool fits_unsigned(Exact value, uint32_t width) { return low_bits(value, width) == value; }

// Numbers the results of a node after those so far.
static bool load_results(Code *code, const Unit *u, Node node, Value *values) {
  for (uint32_t i = 0; i < result_count(u, node); i++) {
    Term type = result_type(u, node, i), element = element_type(u->pool, type);
    uint32_t width = bit_width(u->pool, element);
    bool is_index = element == u->pool->index_type;
    if (code->value_count == MOST_VALUES || !width || width > 64 || is_memref(u->pool, type)) return false;
    code->widths[code->value_count] = is_index ? INDEX_WIDTH : (uint8_t)width;
    values[code->value_count++] = result(u, node, i);
  }
  return true;
}

static bool load_operands(const Code *code, const Unit *u, Node op, const Value *values, Step *step) {
  if (operand_count(u, op) > MOST_OPERANDS) return false;
  step->operand_count = (uint8_t)operand_count(u, op);
  for (uint32_t i = 0; i < step->operand_count; i++) {
    uint8_t *place = &step->operands[i];
    while (*place < code->value_count && values[*place] != operand(u, op, i)) ++*place;
    if (*place == code->value_count) return false;
  }
  return true;
}

static bool load_attribute(const Meaning *meaning, Unit *u, AttributeRole role, Term attribute, Step *step) {
  int64_t number = 0;
  if (role == ROLE_EXACT) step->promises |= IS_EXACT;
  if (role == ROLE_EXACT || step->operation == DO_POISON) return true;
  if (!small_integer(u->pool, scalar_or_splat(u->pool, &u->scratch, attribute), &number)) return false;
  switch (role) {
  case ROLE_VALUE: step->immediate = number; return true;
  case ROLE_PREDICATE:
    while (step->immediate < PREDICATE_COUNT && meaning->predicates[step->immediate] != number)
      step->immediate++;
    return step->immediate < PREDICATE_COUNT;
  case ROLE_OVERFLOW:
    step->promises |= (number & meaning->no_signed_wrap ? NO_SIGNED_WRAP : 0) |
                      (number & meaning->no_unsigned_wrap ? NO_UNSIGNED_WRAP : 0);
    return true;
  default: return false;
  }
}

static bool load_step(Meanings *meanings, Unit *u, Node op, Code *code, Value *values) {
  const Meaning *meaning = meaning_of(meanings, opcode_of(u, op));
  if (!meaning || code->step_count == MOST_STEPS) return false;
  Step *step = &code->steps[code->step_count++];
  *step = (Step){meaning->operation, .result = (uint8_t)code->value_count};
  code->allows_narrow_index |= meaning->allows_narrow_index;
  for (uint32_t slot = 0; slot < form_of(u, op)->attribute_count; slot++) {
    Term given = attribute(u, op, slot);
    if (given && !load_attribute(meaning, u, meaning->roles[slot], given, step)) return false;
  }
  return load_operands(code, u, op, values, step) && load_results(code, u, op, values);
}

Node load_code(Meanings *meanings, Unit *u, Code *code) {
  Node block = u->first_child[u->first_child[ROOT]], op = u->first_child[block];
  Value values[MOST_VALUES];
  code->step_count = code->value_count = 0;
  code->argument_count = result_count(u, block);
  code->allows_narrow_index = false;
  code->end = (Step){0};
  if (!load_results(code, u, block, values)) return block;
  for (; u->next[op]; op = u->next[op])
    if (!load_step(meanings, u, op, code, values)) return op;
  return load_operands(code, u, op, values, &code->end) ? NONE : op;
}

static bool compare(int64_t predicate, Number a, Number b) {
  Exact x = as_signed(a.bits, a.width), y = as_signed(b.bits, b.width);
  bool less = x < y, below = a.bits < b.bits, equal = x == y;
  bool answers[PREDICATE_COUNT] = {equal, !equal, less,           less || equal,    !less && !equal,
                                   !less, below,  below || equal, !below && !equal, !below};
  return answers[predicate];
}

static Exact floor_quotient(Exact x, Exact y) { return x / y - (x % y != 0 && (x < 0) != (y < 0)); }

// False if the division is undefined.
static bool divide(const Step *step, Number a, Number b, Number *out) {
  if (b.is_poison || !b.bits) return false;
  Operation operation = step->operation;
  bool is_signed = operation != DO_DIVIDE_UNSIGNED && operation != DO_CEILING_UNSIGNED &&
                   operation != DO_REMAINDER_UNSIGNED;
  Exact x = is_signed ? as_signed(a.bits, a.width) : a.bits,
        y = is_signed ? as_signed(b.bits, b.width) : b.bits;
  // Poison may stand for the least number, which -1 does not divide.
  if (a.is_poison) return y != -1 || operation == DO_REMAINDER_SIGNED;
  if (operation == DO_STRICT_REMAINDER && !fits_signed(x / y, a.width)) return false;
  Exact value = operation >= DO_REMAINDER_SIGNED                                     ? x % y
                : operation == DO_CEILING_UNSIGNED || operation == DO_CEILING_SIGNED ? -floor_quotient(-x, y)
                : operation == DO_FLOOR_SIGNED                                       ? floor_quotient(x, y)
                                                                                     : x / y;
  out->bits = low_bits(value, out->width);
  out->is_poison = step->promises & IS_EXACT && x % y;
  return !is_signed || fits_signed(value, out->width);
}

// From the exact result on signed operands, and that on unsigned ones.
static void wrap(const Step *step, Exact if_signed, Exact if_unsigned, Number *out) {
  out->bits = low_bits(if_signed, out->width);
  out->is_poison |= (step->promises & NO_SIGNED_WRAP && !fits_signed(if_signed, out->width)) ||
                    (step->promises & NO_UNSIGNED_WRAP && !fits_unsigned(if_unsigned, out->width));
}

static void shift(const Step *step, Number a, Number b, Number *out) {
  if (b.bits >= a.width) {
    out->is_poison = true;
    return;
  }
  Exact x = as_signed(a.bits, a.width), factor = (Exact)1 << b.bits;
  if (step->operation == DO_SHIFT_LEFT) {
    wrap(step, x * factor, a.bits * factor, out);
  } else {
    out->bits = low_bits(floor_quotient(step->operation == DO_SHIFT_SIGNED ? x : a.bits, factor), a.width);
    out->is_poison |= step->promises & IS_EXACT && a.bits % factor;
  }
}

// A negative power is a quotient, which is rounded toward zero. False if that divides by zero.
static bool raise(Number a, Number b, Number *out) {
  Exact x = as_signed(a.bits, a.width);
  bool is_quotient = as_signed(b.bits, b.width) < 0;
  uint64_t power = !is_quotient || x == 1 || x == -1;
  for (uint64_t square = a.bits, rest = b.bits; rest; rest /= 2, square *= square)
    if (rest % 2) power *= square;
  out->bits = low_bits(power, out->width);
  return !is_quotient || x || out->is_poison;
}

static uint64_t count_bits(Operation operation, Number a) {
  if (operation == DO_COUNT_ONES) return (uint64_t)__builtin_popcountll(a.bits);
  if (!a.bits) return a.width;
  return (uint64_t)(operation == DO_TRAILING_ZEROS ? __builtin_ctzll(a.bits)
                                                   : __builtin_clzll(a.bits << (64 - a.width)));
}

static void split(Exact whole, Number *out) {
  out[0].bits = low_bits(whole, out[0].width);
  out[1].bits = low_bits(whole >> out[0].width, out[1].width);
  out[1].is_poison = out[0].is_poison;
}

// False if the step is undefined.
static bool run_step(const Step *step, Number *values) {
  Number *out = &values[step->result], a = values[step->operands[0]], b = values[step->operands[1]];
  Exact x = as_signed(a.bits, a.width), y = as_signed(b.bits, b.width);
  Exact product = (Exact)((unsigned __int128)a.bits * b.bits);
  out->is_poison = a.is_poison || (step->operand_count > 1 && b.is_poison);
  switch (step->operation) {
  case DO_RESIZE_SIGNED: wrap(step, x, a.bits, out); break;
  case DO_RESIZE_UNSIGNED:
    out->bits = low_bits(a.bits, out->width);
    out->is_poison |= step->promises & IS_EXACT && x < 0;
    break;
  case DO_ABSOLUTE: out->bits = low_bits(x < 0 ? -x : x, out->width); break;
  case DO_LEADING_ZEROS:
  case DO_TRAILING_ZEROS:
  case DO_COUNT_ONES: out->bits = count_bits(step->operation, a); break;
  case DO_ADD: wrap(step, x + y, (Exact)a.bits + b.bits, out); break;
  case DO_SUBTRACT: wrap(step, x - y, (Exact)a.bits - b.bits, out); break;
  case DO_MULTIPLY: wrap(step, x * y, product, out); break;
  case DO_AND: out->bits = a.bits & b.bits; break;
  case DO_OR:
    out->bits = a.bits | b.bits;
    out->is_poison |= step->promises & IS_EXACT && a.bits & b.bits;
    break;
  case DO_XOR: out->bits = a.bits ^ b.bits; break;
  case DO_SHIFT_LEFT:
  case DO_SHIFT_SIGNED:
  case DO_SHIFT_UNSIGNED: shift(step, a, b, out); break;
  case DO_MAXIMUM_SIGNED: out->bits = x > y ? a.bits : b.bits; break;
  case DO_MINIMUM_SIGNED: out->bits = x < y ? a.bits : b.bits; break;
  case DO_MAXIMUM_UNSIGNED: out->bits = MAXIMUM(a.bits, b.bits); break;
  case DO_MINIMUM_UNSIGNED: out->bits = MINIMUM(a.bits, b.bits); break;
  case DO_POWER: return raise(a, b, out);
  case DO_COMPARE: out->bits = compare(step->immediate, a, b); break;
  case DO_WIDE_ADD: split((Exact)a.bits + b.bits, out); break;
  case DO_WIDE_MULTIPLY_SIGNED: split(x * y, out); break;
  case DO_WIDE_MULTIPLY_UNSIGNED: split(product, out); break;
  case DO_SELECT:
    *out = a.bits ? b : values[step->operands[2]];
    out->is_poison |= a.is_poison;
    break;
  default: return divide(step, a, b, out);
  }
  return true;
}

// The steps without operands give the same for every input, so they are run here.
void begin_evaluation(Evaluation *e, const Code *code, uint32_t index_width) {
  e->code = code;
  for (uint32_t i = 0; i < code->value_count; i++)
    e->values[i] = (Number){.width = code->widths[i] == INDEX_WIDTH ? index_width : code->widths[i]};
  for (const Step *step = code->steps; step < code->steps + code->step_count; step++) {
    Number *out = &e->values[step->result];
    out->bits = low_bits(step->operation == DO_INDEX_WIDTH ? index_width : step->immediate, out->width);
    out->is_poison = step->operation == DO_POISON;
  }
}

static void evaluate(Evaluation *e) {
  const Step *step = e->code->steps, *end = step + e->code->step_count;
  while (step < end && (!step->operand_count || run_step(step, e->values))) step++;
  e->is_undefined = step < end;
}

Comparison compare_evaluations(Evaluation *before, Evaluation *after) {
  evaluate(before);
  if (before->is_undefined) return WAS_UNDEFINED;
  copy_bytes(after->values, before->values, before->code->argument_count * sizeof *after->values);
  evaluate(after);
  if (after->is_undefined) return NEW_UNDEFINED_BEHAVIOUR;
  Comparison found = WAS_POISON;
  for (uint32_t i = 0; i < before->code->end.operand_count; i++) {
    Number old = returned_number(before, i), new = returned_number(after, i);
    if (old.is_poison) continue;
    if (new.is_poison) return NEW_POISON;
    if (new.bits != old.bits || new.width != old.width) return OTHER_VALUE;
    found = SAME_VALUES;
  }
  return found;
}
