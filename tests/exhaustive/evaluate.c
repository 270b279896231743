#include "tests/exhaustive/evaluate.h"

#include <stdio.h>

typedef __int128 Exact;

typedef struct {
  uint64_t bits;
  uint32_t width;
  bool poison;
} Number;

enum { NSW = 1, NUW = 2, MOST_EXHAUSTIVE_WIDTH = 8 };

static const int64_t edges[] = {0,         1,         -1,         2,
                                -7,        31,        32,         INT32_MAX,
                                INT32_MIN, 1LL << 31, 1LL << 32,  (1LL << 32) + 5,
                                INT64_MAX, INT64_MIN, UINT32_MAX, INT64_MIN + 1};

static uint64_t low_bits(Exact value, uint32_t width) {
  return (uint64_t)(value & (((Exact)1 << width) - 1));
}
static Exact as_signed(uint64_t bits, uint32_t width) {
  return (Exact)bits - ((Exact)(bits >> (width - 1)) << width);
}
static bool fits_signed(Exact value, uint32_t width) {
  return as_signed(low_bits(value, width), width) == value;
}
static bool fits_unsigned(Exact value, uint32_t width) { return low_bits(value, width) == value; }

uint32_t sample_count(uint32_t width) {
  return width != INDEX_WIDTH && width <= MOST_EXHAUSTIVE_WIDTH ? 1U << width : COUNT_OF(edges);
}

uint64_t sample(uint32_t width, uint32_t index) {
  if (width == INDEX_WIDTH) return (uint64_t)edges[index];
  return width <= MOST_EXHAUSTIVE_WIDTH ? index : low_bits(edges[index], width);
}

// The arith op that computes the same.
static Opcode meaning_of(Opcode opcode) {
  static const Opcode meanings[OPCODE_COUNT] = {
#define SAME(index, arith) [OP_INDEX_##index] = OP_ARITH_##arith
      SAME(CONSTANT, CONSTANT),
      SAME(BOOL_CONSTANT, CONSTANT),
      SAME(ADD, ADDI),
      SAME(SUB, SUBI),
      SAME(MUL, MULI),
      SAME(DIVS, DIVSI),
      SAME(DIVU, DIVUI),
      SAME(CEILDIVS, CEILDIVSI),
      SAME(CEILDIVU, CEILDIVUI),
      SAME(FLOORDIVS, FLOORDIVSI),
      SAME(REMS, REMSI),
      SAME(REMU, REMUI),
      SAME(MAXS, MAXSI),
      SAME(MAXU, MAXUI),
      SAME(MINS, MINSI),
      SAME(MINU, MINUI),
      SAME(SHL, SHLI),
      SAME(SHRS, SHRSI),
      SAME(SHRU, SHRUI),
      SAME(AND, ANDI),
      SAME(OR, ORI),
      SAME(XOR, XORI),
      SAME(CASTS, INDEX_CAST),
      SAME(CASTU, INDEX_CASTUI),
      SAME(CMP, CMPI),
#undef SAME
  };
  return meanings[opcode] ? meanings[opcode] : opcode;
}

// Numbers the results of a node after those so far.
static void load_results(Program *program, const Unit *u, Node node, Value *values, uint32_t *count) {
  for (uint32_t i = 0; i < result_count(u, node); i++) {
    REQUIRE(*count < MAX_VALUES);
    Term type = result_type(u, node, i);
    program->widths[*count] = type == u->pool->index_type ? INDEX_WIDTH : (uint8_t)bit_width(u->pool, type);
    values[(*count)++] = result(u, node, i);
  }
}

Program load_program(const Unit *u) {
  Node block = u->first_child[u->first_child[ROOT]];
  Program program = {.argument_count = result_count(u, block)};
  Value values[MAX_VALUES];
  uint32_t count = 0;
  load_results(&program, u, block, values, &count);
  for (Node op = u->first_child[block]; op; op = u->next[op]) {
    REQUIRE(program.step_count < MAX_STEPS && operand_count(u, op) <= MAX_OPERANDS);
    Step *step = &program.steps[program.step_count++];
    Term first = attribute(u, op, 0);
    *step = (Step){.opcode = meaning_of(opcode_of(u, op)),
                   .attribute = kind_of(u->pool, first) == ATTRIBUTE_INTEGER ? integer_value(u->pool, first)
                                                                             : first != NONE,
                   .operand_count = (uint8_t)operand_count(u, op),
                   .result = (uint8_t)count};
    for (uint32_t i = 0; i < step->operand_count; i++) {
      while (step->operands[i] < count && values[step->operands[i]] != operand(u, op, i)) step->operands[i]++;
      REQUIRE(step->operands[i] < count);
    }
    load_results(&program, u, op, values, &count);
  }
  return program;
}

static bool compare(int64_t predicate, Number a, Number b) {
  Exact x = as_signed(a.bits, a.width), y = as_signed(b.bits, b.width);
  bool answers[] = {
      x == y,          x != y, x<y, x <= y, x> y, x >= y, a.bits<b.bits, a.bits <= b.bits, a.bits> b.bits,
      a.bits >= b.bits};
  return answers[predicate];
}

static Exact floor_quotient(Exact x, Exact y) { return x / y - (x % y != 0 && (x < 0) != (y < 0)); }

// False if the division is undefined.
static bool divide(const Step *step, Number a, Number b, Number *out) {
  if (b.poison || !b.bits) return false;
  Opcode opcode = step->opcode;
  bool is_signed = opcode != OP_ARITH_DIVUI && opcode != OP_ARITH_CEILDIVUI && opcode != OP_ARITH_REMUI;
  Exact x = is_signed ? as_signed(a.bits, a.width) : a.bits,
        y = is_signed ? as_signed(b.bits, b.width) : b.bits;
  // Poison may stand for the least number, which -1 does not divide.
  if (a.poison) return y != -1 || opcode == OP_ARITH_REMSI;
  Exact value = opcode == OP_ARITH_REMUI || opcode == OP_ARITH_REMSI           ? x % y
                : opcode == OP_ARITH_CEILDIVUI || opcode == OP_ARITH_CEILDIVSI ? -floor_quotient(-x, y)
                : opcode == OP_ARITH_FLOORDIVSI                                ? floor_quotient(x, y)
                                                                               : x / y;
  out->bits = low_bits(value, out->width);
  out->poison = step->attribute && x % y;
  return !is_signed || fits_signed(value, out->width);
}

// From the exact result on signed operands, and that on unsigned ones.
static void wrap(const Step *step, Exact if_signed, Exact if_unsigned, Number *out) {
  out->bits = low_bits(if_signed, out->width);
  out->poison |= (step->attribute & NSW && !fits_signed(if_signed, out->width)) ||
                 (step->attribute & NUW && !fits_unsigned(if_unsigned, out->width));
}

static void shift(const Step *step, Number a, Number b, Number *out) {
  if (b.bits >= a.width) {
    out->poison = true;
    return;
  }
  Exact x = as_signed(a.bits, a.width), factor = (Exact)1 << b.bits;
  if (step->opcode == OP_ARITH_SHLI) {
    wrap(step, x * factor, a.bits * factor, out);
  } else {
    out->bits = low_bits(floor_quotient(step->opcode == OP_ARITH_SHRSI ? x : a.bits, factor), a.width);
    out->poison |= step->attribute && a.bits % factor;
  }
}

// The results have their widths, and are poison if an operand is. False if the step is undefined.
static bool run_step(const Step *step, const Number *in, Number *out) {
  Number a = in[0], b = in[1];
  Exact x = as_signed(a.bits, a.width), y = as_signed(b.bits, b.width);
  Exact product = (Exact)((unsigned __int128)a.bits * b.bits);
  switch (step->opcode) {
  case OP_UB_POISON: out->poison = true; break;
  case OP_ARITH_CONSTANT: out->bits = low_bits(step->attribute, out->width); break;
  case OP_ARITH_ADDI: wrap(step, x + y, (Exact)a.bits + b.bits, out); break;
  case OP_ARITH_SUBI: wrap(step, x - y, (Exact)a.bits - b.bits, out); break;
  case OP_ARITH_MULI: wrap(step, x * y, product, out); break;
  case OP_ARITH_TRUNCI: wrap(step, x, a.bits, out); break;
  case OP_ARITH_ANDI: out->bits = a.bits & b.bits; break;
  case OP_ARITH_ORI: out->bits = a.bits | b.bits; break;
  case OP_ARITH_XORI: out->bits = a.bits ^ b.bits; break;
  case OP_ARITH_MAXSI: out->bits = x > y ? a.bits : b.bits; break;
  case OP_ARITH_MINSI: out->bits = x < y ? a.bits : b.bits; break;
  case OP_ARITH_MAXUI: out->bits = MAXIMUM(a.bits, b.bits); break;
  case OP_ARITH_MINUI: out->bits = MINIMUM(a.bits, b.bits); break;
  case OP_ARITH_SHLI:
  case OP_ARITH_SHRSI:
  case OP_ARITH_SHRUI: shift(step, a, b, out); break;
  case OP_ARITH_DIVUI:
  case OP_ARITH_DIVSI:
  case OP_ARITH_CEILDIVUI:
  case OP_ARITH_CEILDIVSI:
  case OP_ARITH_FLOORDIVSI:
  case OP_ARITH_REMUI:
  case OP_ARITH_REMSI: return divide(step, a, b, out);
  case OP_ARITH_EXTSI:
  case OP_ARITH_INDEX_CAST: out->bits = low_bits(x, out->width); break;
  case OP_ARITH_EXTUI:
  case OP_ARITH_BITCAST:
  case OP_ARITH_INDEX_CASTUI: out->bits = low_bits(a.bits, out->width); break;
  case OP_ARITH_CMPI: out->bits = compare(step->attribute, a, b); break;
  case OP_ARITH_SELECT:
    *out = in[a.bits ? 1 : 2];
    out->poison |= a.poison;
    break;
  case OP_ARITH_ADDUI_EXTENDED:
  case OP_ARITH_MULSI_EXTENDED:
  case OP_ARITH_MULUI_EXTENDED: {
    Exact whole = step->opcode == OP_ARITH_ADDUI_EXTENDED   ? (Exact)a.bits + b.bits
                  : step->opcode == OP_ARITH_MULSI_EXTENDED ? x * y
                                                            : product;
    out[0].bits = low_bits(whole, a.width);
    out[1].bits = low_bits(whole >> a.width, out[1].width);
    out[1].poison = out[0].poison;
    break;
  }
  default: engine_fault("the evaluator knows every op");
  }
  return true;
}

// The values have their widths, and the arguments are set.
static bool run_program(const Program *program, Number *values, Number *returned) {
  for (const Step *step = program->steps;; step++) {
    bool poison = false;
    for (uint32_t i = 0; i < MAX_OPERANDS; i++) {
      returned[i] = values[step->operands[i]];
      poison |= i < step->operand_count && returned[i].poison;
    }
    if (step->opcode == OP_FUNC_RETURN) return true;
    values[step->result].poison = poison;
    if (!run_step(step, returned, &values[step->result])) return false;
  }
}

static bool refines_on(const Program *before, const Program *after, Number *old_values, Number *new_values) {
  Number expected[MAX_OPERANDS], actual[MAX_OPERANDS];
  if (!run_program(before, old_values, expected)) return true;
  if (!run_program(after, new_values, actual)) return false;
  for (uint32_t i = 0; i < before->steps[before->step_count - 1].operand_count; i++)
    if (!expected[i].poison &&
        (actual[i].poison || actual[i].bits != expected[i].bits || actual[i].width != expected[i].width))
      return false;
  return true;
}

static void set_widths(const Program *program, uint32_t index_width, Number *values) {
  for (uint32_t i = 0; i < MAX_VALUES; i++)
    values[i] = (Number){.width = program->widths[i] == INDEX_WIDTH ? index_width : program->widths[i]};
}

bool refines(const Program *before, const Program *after, uint32_t index_width, bool explain,
             uint64_t *inputs) {
  Number old_values[MAX_VALUES], new_values[MAX_VALUES];
  set_widths(before, index_width, old_values);
  set_widths(after, index_width, new_values);
  for (uint32_t input = 0;; input++, ++*inputs) {
    uint32_t rest = input;
    for (uint32_t i = 0; i < before->argument_count; i++) {
      uint32_t count = sample_count(before->widths[i]), index = rest % (count + 1);
      rest /= count + 1;
      old_values[i].poison = index == count;
      old_values[i].bits = low_bits(sample(before->widths[i], index % count), old_values[i].width);
      new_values[i] = old_values[i];
    }
    if (rest) return true;
    if (refines_on(before, after, old_values, new_values)) continue;
    for (uint32_t i = 0; explain && i < before->argument_count; i++)
      printf("argument %u is %llu%s\n", i, (unsigned long long)old_values[i].bits,
             old_values[i].poison ? " (poison)" : "");
    return false;
  }
}
