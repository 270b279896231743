// Parses expressions, with Python's precedence, and resolves their names.
#include <errno.h>

#include "host/engine/features.h"
#include "host/sweep/instructions.h"

enum { CHOICE = 1, OR, AND, NOT, COMPARISON, BIT_OR, BIT_XOR, BIT_AND, SHIFT, SUM, PRODUCT, SIGN, POWER };

typedef struct {
  const char *spelling;
  Action action;
  int precedence;
} Operator;

// Of two that start alike, the longer comes first.
static const Operator operators[] = {
    {"||", DO_OR, OR},
    {"or", DO_OR, OR},
    {"&&", DO_AND, AND},
    {"and", DO_AND, AND},
    {"<<", DO_SHIFT_LEFT, SHIFT},
    {">>", DO_SHIFT_RIGHT, SHIFT},
    {"==", DO_EQUAL, COMPARISON},
    {"!=", DO_UNEQUAL, COMPARISON},
    {"<=", DO_AT_MOST, COMPARISON},
    {">=", DO_AT_LEAST, COMPARISON},
    {"<", DO_LESS, COMPARISON},
    {">", DO_GREATER, COMPARISON},
    {"|", DO_BIT_OR, BIT_OR},
    {"^", DO_BIT_XOR, BIT_XOR},
    {"&", DO_BIT_AND, BIT_AND},
    {"+", DO_ADD, SUM},
    {"-", DO_SUBTRACT, SUM},
    {"**", DO_POWER, POWER},
    {"*", DO_MULTIPLY, PRODUCT},
    {"//", DO_FLOOR_DIVIDE, PRODUCT},
    {"floordiv", DO_FLOOR_DIVIDE, PRODUCT},
    {"ceildiv", DO_CEIL_DIVIDE, PRODUCT},
    {"/", DO_DIVIDE, PRODUCT},
    {"%", DO_MODULO, PRODUCT},
    {"mod", DO_MODULO, PRODUCT},
    {"?", DO_CHOOSE, CHOICE},
};

static const Operator functions[] = {{"min", DO_MINIMUM},
                                     {"max", DO_MAXIMUM},
                                     {"ceildiv", DO_CEIL_DIVIDE},
                                     {"abs", DO_ABSOLUTE},
                                     {"log2", DO_LOG2}};

typedef struct {
  Space *space;
  const char *at;
  uint32_t count, depth;
  Instruction instructions[MOST_INSTRUCTIONS];
} Parser;

static bool is_name_character(char character) {
  return isalnum((unsigned char)character) || character == '_' || character == '.';
}

static bool comes_next(Parser *p, const char *spelling) {
  p->at += strspn(p->at, " \t");
  size_t length = strlen(spelling);
  return !strncmp(p->at, spelling, length) &&
         !(is_name_character(*spelling) && is_name_character(p->at[length]));
}

static bool take(Parser *p, const char *spelling) {
  if (!comes_next(p, spelling)) return false;
  p->at += strlen(spelling);
  return true;
}

static void require(Parser *p, const char *spelling) {
  if (!take(p, spelling)) fail(FAILURE_INPUT, p->at, "expected '%s'", spelling);
}

static void emit(Parser *p, Instruction instruction) {
  if (p->count == MOST_INSTRUCTIONS) fail(FAILURE_INPUT, p->at, "the expression is too long");
  p->instructions[p->count++] = instruction;
}

static void parse_from(Parser *p, int precedence);

static void parse_number(Parser *p) {
  char *end = NULL;
  double real = 0;
  errno = 0;
  Scalar value = {VALUE_INTEGER, strtoll(p->at, &end, strncasecmp(p->at, "0x", 2) ? 10 : 16)};
  const char *after = end;
  if (*end && strchr(".eE", *end)) {
    after = scan_real(p->at, &real);
    value = real_scalar(real);
  }
  if (errno || after == p->at || is_name_character(*after))
    fail(FAILURE_INPUT, p->at, "this is not a number in range; a word such as '16x16' needs quotes");
  p->at = after;
  emit(p, (Instruction){DO_CONSTANT, value});
}

static void parse_quoted_word(Parser *p) {
  const char stops[] = {*p->at, '\n', 0}, *start = p->at + 1, *end = start + strcspn(start, stops);
  if (*end != *p->at) fail(FAILURE_INPUT, p->at, "the quote is not closed");
  p->at = end + 1;
  emit(p, (Instruction){DO_CONSTANT, word_of(p->space, text_span(start, (size_t)(end - start)))});
}

static void parse_call(Parser *p, Text name) {
  const Operator *function = functions;
  while (!text_is(name, function->spelling))
    if (++function == functions + COUNT_OF(functions))
      fail(FAILURE_INPUT, name.at, "unknown function '%.*s'; there are min, max, ceildiv, abs and log2",
           (int)name.length, name.at);
  parse_from(p, CHOICE);
  if (function->action >= DO_OR) {
    require(p, ",");
    parse_from(p, CHOICE);
  }
  emit(p, (Instruction){function->action});
  while (function->action >= DO_MINIMUM && take(p, ",")) {
    parse_from(p, CHOICE);
    emit(p, (Instruction){function->action});
  }
  require(p, ")");
}

static void parse_name(Parser *p) {
  const char *start = p->at;
  while (is_name_character(*p->at)) p->at++;
  Text name = text_span(start, (size_t)(p->at - start));
  bool is_true = text_is(name, "true") || text_is(name, "True");
  if (!name.length) fail(FAILURE_INPUT, start, "expected a number, a name or '('");
  if (is_true || text_is(name, "false") || text_is(name, "False"))
    emit(p, (Instruction){DO_CONSTANT, {VALUE_BOOL, is_true}});
  else if (take(p, "("))
    parse_call(p, name);
  else
    emit(p, (Instruction){DO_NAME, .name = name});
}

static void parse_operand(Parser *p) {
  bool is_word = comes_next(p, "not"), negates = comes_next(p, "-");
  if (take(p, "not") || take(p, "!") || take(p, "-")) {
    parse_from(p, is_word ? NOT : SIGN);
    emit(p, (Instruction){negates ? DO_NEGATE : DO_NOT});
  } else if (take(p, "(")) {
    parse_from(p, CHOICE);
    require(p, ")");
  } else if (isdigit((unsigned char)*p->at) || *p->at == '.') {
    parse_number(p);
  } else {
    *p->at == '\'' || *p->at == '"' ? parse_quoted_word(p) : parse_name(p);
  }
}

// Takes the operators of at least this precedence.
static void parse_from(Parser *p, int precedence) {
  enum { MOST_DEPTH = 64 };
  if (++p->depth > MOST_DEPTH) fail(FAILURE_INPUT, p->at, "the expression is nested too deeply");
  parse_operand(p);
  for (int last = 0;;) {
    const Operator *found = operators;
    while (found < operators + COUNT_OF(operators) && !comes_next(p, found->spelling)) found++;
    if (found == operators + COUNT_OF(operators) || found->precedence < precedence) break;
    // C and Python disagree on what a < b < c means.
    if (last == COMPARISON && found->precedence == COMPARISON)
      fail(FAILURE_INPUT, p->at, "comparisons do not chain; join them with 'and'");
    take(p, found->spelling);
    last = found->precedence;
    if (last == CHOICE) {
      parse_from(p, CHOICE);
      require(p, ":");
    }
    parse_from(p, last + (last != CHOICE && last != POWER));
    emit(p, (Instruction){found->action});
  }
  p->depth--;
}

SweepExpression parse_sweep_expression(Space *space, const char **at) {
  Parser p = {space, *at};
  parse_from(&p, CHOICE);
  SweepExpression expression = {NEW_ARRAY(&space->names, Instruction, p.count), p.count,
                                trim(text_span(*at, (size_t)(p.at - *at)))};
  memcpy(expression.instructions, p.instructions, p.count * sizeof *p.instructions);
  *at = p.at;
  return expression;
}

Text next_name(const SweepExpression *expression, uint32_t *cursor) {
  while (*cursor < expression->count)
    if (expression->instructions[(*cursor)++].name.at) return expression->instructions[*cursor - 1].name;
  return (Text){0};
}

// A name that is a value of some parameter needs no quotes.
static bool resolve_word(Instruction *instruction, const Space *space) {
  for (const Parameter *parameter = space->parameters; parameter < space->parameters + space->count;
       parameter++)
    for (uint32_t i = 0; !parameter->kind && i < parameter->count; i++)
      if (parameter->kinds[i] == VALUE_WORD &&
          text_is(instruction->name, space->words[parameter->values[i]].text)) {
        *instruction = (Instruction){DO_CONSTANT, value_at(parameter, i)};
        return true;
      }
  return false;
}

static bool resolve_name(Instruction *instruction, const Space *space, const bool *has_feature) {
  const Parameter *parameter = find_parameter(space, instruction->name);
  for (Feature feature = 0; has_feature && feature < FEATURE_COUNT; feature++)
    if (text_is(instruction->name, feature_rows[feature].name)) {
      *instruction = (Instruction){DO_FEATURE, {.bits = feature}, instruction->name};
      return has_feature[feature];
    }
  if (parameter)
    *instruction = (Instruction){DO_PARAMETER, {.bits = parameter - space->parameters}, instruction->name};
  else if (has_feature && text_is(instruction->name, "known"))
    instruction->action = DO_KNOWN;
  else
    return has_feature && resolve_word(instruction, space);
  return true;
}

Text resolve_names(SweepExpression *expression, const Space *space, const bool *has_feature) {
  for (Instruction *at = expression->instructions; at < expression->instructions + expression->count; at++) {
    if (at->action == DO_NAME && !resolve_name(at, space, has_feature)) return at->name;
    expression->uses_parameters |= at->action == DO_PARAMETER;
  }
  return (Text){0};
}

Feature find_unknown_feature(const SweepExpression *expression, const uint64_t *features) {
  for (const Instruction *at = expression->instructions; at < expression->instructions + expression->count;
       at++)
    if (at->action == DO_FEATURE && features[at->value.bits] == UNKNOWN_COUNT) return (Feature)at->value.bits;
  return FEATURE_COUNT;
}
