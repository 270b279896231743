#include "tests/exhaustive/generate.h"

#include "host/check/evaluate.h"

enum { MOST_EXHAUSTIVE_WIDTH = 8 };

static const int64_t edges[] = {0,         1,         -1,         2,
                                -7,        31,        32,         INT32_MAX,
                                INT32_MIN, 1LL << 31, 1LL << 32,  (1LL << 32) + 5,
                                INT64_MAX, INT64_MIN, UINT32_MAX, INT64_MIN + 1};

uint32_t sample_count(uint32_t width) {
  return width != INDEX_WIDTH && width <= MOST_EXHAUSTIVE_WIDTH ? 1U << width : COUNT_OF(edges);
}

uint64_t sample(uint32_t width, uint32_t index) {
  if (width == INDEX_WIDTH) return (uint64_t)edges[index];
  return width <= MOST_EXHAUSTIVE_WIDTH ? index : zero_extend(edges[index], width);
}

static const char argument_names[] = "xyp";

// An argument is named by its letter, and any other value by `v` and a letter.
typedef struct {
  char name[4];
  uint32_t width;
} Operand;

typedef struct {
  Generator *generator;
  Operand stack[MAX_DEPTH];
  uint32_t depth, value_count;
  bool uses_argument[sizeof argument_names];
} Function;

static uint32_t choose(Function *f, uint32_t limit) {
  Generator *generator = f->generator;
  REQUIRE(generator->choice_count < MAX_CHOICES);
  generator->limits[generator->choice_count] = limit;
  return generator->choices[generator->choice_count++];
}

// Like an odometer, whose later wheels depend on the earlier.
static void advance_choices(Generator *generator) {
  uint32_t count = generator->choice_count;
  while (count && ++generator->choices[count - 1] == generator->limits[count - 1])
    generator->choices[--count] = 0;
  generator->exhausted = !count;
  generator->choice_count = 0;
}

static Text choose_word(Function *f, Text alternatives) {
  uint32_t count = 1;
  for (uint32_t i = 0; i < alternatives.length; i++) count += alternatives.at[i] == '|';
  const char *at = alternatives.at;
  for (uint32_t skipped = choose(f, count); skipped; skipped--) at = strchr(at, '|') + 1;
  return text_span(at, strcspn(at, "| "));
}

static void append_word(Function *f, Text word) { buffer_append(&f->generator->body, word.at, word.length); }
static void append(Function *f, const char *text) { append_word(f, text_of(text)); }
static void append_choice(Function *f, const char *alternatives) {
  append_word(f, choose_word(f, text_of(alternatives)));
}

static void append_type(Buffer *out, const char *before, uint32_t width) {
  buffer_append_string(out, before);
  buffer_append_string(out, width == INDEX_WIDTH ? "index" : "i");
  if (width != INDEX_WIDTH) buffer_append_integer(out, width);
}

static void append_operands(Function *f, const Operand *operands, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    if (i) append(f, ", ");
    append(f, operands[i].name);
  }
}

static void push_result(Function *f, uint32_t width) {
  f->stack[f->depth] = (Operand){{'%', 'v', (char)('a' + f->value_count++)}, width};
  append(f, f->stack[f->depth++].name);
}

static uint32_t argument_width(const Function *f, char name) { return name < 'x' ? 1 : f->generator->width; }

static void push_constant(Function *f, uint32_t width) {
  Buffer *body = &f->generator->body;
  uint32_t index = choose(f, sample_count(width) + 1);
  push_result(f, width);
  if (index < sample_count(width)) {
    append(f, " = arith.constant ");
    buffer_append_integer(body, (int64_t)sample(width, index));
  } else {
    append(f, " = ub.poison");
  }
  append_type(body, " : ", width);
}

static bool is_one_of(Text word, const char *words) {
  for (const char *at = words; *at; at += strcspn(at, " "), at += *at == ' ')
    if (strcspn(at, " ") == word.length && !memcmp(at, word.at, word.length)) return true;
  return false;
}

static void append_op_name(Function *f, Text name) {
  append(f, memchr(name.at, '.', name.length) ? " = " : " = arith.");
  append_word(f, name);
  append(f, " ");
}

static void append_flags(Function *f, Text name) {
  if (is_one_of(name, "addi subi muli shli trunci")) {
    append(f, " overflow<");
    append_choice(f, "none|nsw|nuw|nsw,nuw");
    append(f, ">");
  }
  if (is_one_of(name, "divui divsi shrui shrsi") && choose(f, 2)) append(f, " exact");
}

// False if the operand does not suit the cast.
static bool push_cast(Function *f, Text name) {
  static const uint32_t from_index[] = {1, 3, 8, 32, 40, 64};
  Operand input = f->stack[--f->depth];
  uint32_t width = input.width;
  if (!is_one_of(name, "extui extsi trunci bitcast")) {
    width = width == INDEX_WIDTH ? from_index[choose(f, COUNT_OF(from_index))] : INDEX_WIDTH;
  } else if (width == INDEX_WIDTH || (width == 1 && text_is(name, "trunci"))) {
    return false;
  } else if (!text_is(name, "bitcast")) {
    width = text_is(name, "trunci") ? 1 + choose(f, width - 1) : width + 1 + choose(f, 2);
  }
  push_result(f, width);
  append_op_name(f, name);
  append(f, input.name);
  append_flags(f, name);
  append_type(&f->generator->body, " : ", input.width);
  append_type(&f->generator->body, " to ", width);
  return width <= 64;
}

// False unless the value has 8 bits.
static bool push_through_float(Function *f) {
  Operand input = f->stack[--f->depth];
  push_result(f, input.width);
  buffer_format(&f->generator->body, "_float = arith.bitcast %s : i8 to f8E5M2\n", input.name);
  const char *name = f->stack[f->depth - 1].name;
  buffer_format(&f->generator->body, "  %s = arith.bitcast %s_float : f8E5M2 to i8", name, name);
  return input.width == 8;
}

// A binary op or a select. False if the types of its operands do not go together.
static bool push_operation(Function *f, Text name) {
  uint32_t count = text_is(name, "select") ? 3 : 2;
  Operand operands[3];
  memcpy(operands, &f->stack[f->depth -= count], count * sizeof *operands);
  uint32_t width = operands[count - 1].width;
  if (operands[count - 2].width != width || (count == 3 && operands[0].width != 1)) return false;
  bool compares = is_one_of(name, "cmpi index.cmp"), is_arith = !memchr(name.at, '.', name.length),
       carries = text_is(name, "addui_extended");
  push_result(f, compares ? 1 : width);
  if (carries || is_one_of(name, "mulsi_extended mului_extended")) {
    append(f, ", ");
    push_result(f, carries ? 1 : width);
  }
  append_op_name(f, name);
  if (compares) {
    append_choice(f, "eq|ne|slt|sle|sgt|sge|ult|ule|ugt|uge");
    append(f, is_arith ? ", " : "(");
  }
  append_operands(f, operands, count);
  append_flags(f, name);
  if (is_arith) append_type(&f->generator->body, " : ", width);
  append(f, carries ? ", i1" : compares && !is_arith ? ")" : "");
  return true;
}

static bool push_word(Function *f, Text word) {
  const char *argument = word.length == 1 ? strchr(argument_names, *word.at) : NULL;
  if (argument) {
    f->uses_argument[argument - argument_names] = true;
    f->stack[f->depth++] = (Operand){{'%', *argument}, argument_width(f, *argument)};
    return true;
  }
  if (is_one_of(word, "drop keep")) {
    f->depth -= text_is(word, "drop");
    return true;
  }
  append(f, "\n  ");
  if (is_one_of(word, "extui extsi trunci bitcast index_cast index_castui")) return push_cast(f, word);
  if (text_is(word, "via_float")) return push_through_float(f);
  if (word.length > 1) return push_operation(f, word);
  push_constant(f, *word.at == 'C' ? f->generator->width : 1);
  return true;
}

static bool build_body(Function *f) {
  f->generator->body.length = 0;
  for (const char *at = f->generator->shape; *at; at += *at == ' ') {
    Text alternatives = text_span(at, strcspn(at, " "));
    if (!push_word(f, choose_word(f, alternatives))) return false;
    at += alternatives.length;
  }
  append(f, "\n  return ");
  append_operands(f, f->stack, f->depth);
  return true;
}

static void append_result_types(const Function *f, Buffer *out) {
  for (uint32_t i = 0; i < f->depth; i++) append_type(out, i ? ", " : "", f->stack[i].width);
}

static void append_function(const Function *f, uint32_t number, Buffer *out) {
  buffer_format(out, "func.func @f%u(", number);
  for (uint32_t i = 0, count = 0; argument_names[i]; i++)
    if (f->uses_argument[i]) {
      buffer_format(out, "%s%%%c", count++ ? ", " : "", argument_names[i]);
      append_type(out, ": ", argument_width(f, argument_names[i]));
    }
  buffer_append_string(out, ") -> (");
  append_result_types(f, out);
  buffer_append_string(out, ") {");
  buffer_append(out, f->generator->body.at, f->generator->body.length);
  buffer_append_string(out, " : ");
  append_result_types(f, out);
  buffer_format(out, "\n}\n");
}

bool generate_function(Generator *generator, uint32_t number, Buffer *out) {
  while (!generator->exhausted) {
    Function f = {.generator = generator};
    bool is_valid = build_body(&f);
    advance_choices(generator);
    if (!is_valid) continue;
    append_function(&f, number, out);
    return true;
  }
  buffer_free(&generator->body);
  return false;
}
