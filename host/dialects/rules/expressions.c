// Guards, and the expressions that they share with results.
#include "host/dialects/rules/program.h"
#include "ir/match/primitives.h"
#include "ir/numbers/wide_integer.h"

// The types are spelled as in C.
typedef struct {
  const char *name, *result, *parameters[3];
} PrimitiveRow;

#define SPELLINGS_1(A, a) #A
#define SPELLINGS_2(A, a, B, b) #A, #B
#define SPELLINGS_3(A, a, B, b, C, c) #A, #B, #C

static const PrimitiveRow primitives[] = {
    {""},
#define LISTED_PRIMITIVE(Result, name, ...) {#name, #Result, {BY_ARGUMENT_COUNT(SPELLINGS, __VA_ARGS__)}},
#include "primitives.def"
};

static const char *const evaluators[] = {
    "",
#define LISTED_EVALUATOR(name, ...) #name,
#include "evaluators.def"
};

// Those that take any number of arguments apply from left to right.
static const struct {
  const char *spelling, *primitive;
  bool repeats;
} operators[] = {
    {"+", "plus", true},   {"-", "minus", true},   {"*", "times", true},        {"/", "quotient"},
    {"%", "remainder"},    {"<", "less"},          {"<=", "at_most"},           {">", "greater"},
    {">=", "at_least"},    {"not", "negation"},    {"&", "bits_in_both", true}, {"|", "bits_in_either", true},
    {"and", "both", true}, {"or", "either", true},
};

static const char *const kind_names[] = {
    [KIND_NUMBER] = "an integer",
    [KIND_FLOAT] = "a float",
    [KIND_ATTRIBUTE] = "a constant or attribute",
    [KIND_TYPE] = "a type",
    [KIND_VALUE] = "a matched value",
    [KIND_NEW_VALUE] = "a new value",
    [KIND_OP] = "an op",
    [KIND_OPERANDS] = "some operands",
    [KIND_OP_NAME] = "the name of an op",
};

static Kind kind_spelled(const char *type) {
  return !strcmp(type, "TypeTerm")        ? KIND_TYPE
         : !strcmp(type, "AttributeTerm") ? KIND_ATTRIBUTE
         : !strcmp(type, "Value")         ? KIND_VALUE
         : !strcmp(type, "Node")          ? KIND_OP
                                          : KIND_NUMBER;
}

static uint32_t find_primitive(Text name) {
  for (uint32_t number = 1; number < COUNT_OF(primitives); number++)
    if (text_is(name, primitives[number].name)) return number;
  return 0;
}

bool takes_only_types(Text function) {
  const PrimitiveRow *row = &primitives[find_primitive(function)];
  for (uint32_t i = 0; i < 3 && row->parameters[i]; i++)
    if (kind_spelled(row->parameters[i]) != KIND_TYPE) return false;
  return row->parameters[0];
}

// An instruction whose words are a number and one more register.
static Instruction with_third(Program *p, RuleInstruction code, uint32_t number, const Register *arguments) {
  uint32_t words[] = {number, arguments[2]};
  return (Instruction){code,
                       .a = arguments[0],
                       .b = arguments[1],
                       .words = keep_words(p, words, sizeof words),
                       .reads = 1ULL << arguments[2],
                       .meaning = hash_step(p->meanings[arguments[2]], number)};
}

static Register emit_primitive(Program *p, uint32_t number, const Register *arguments) {
  const PrimitiveRow *row = &primitives[number];
  bool gives_number = kind_spelled(row->result) == KIND_NUMBER;
  Instruction call = with_third(p, RULE_CALL, number | (gives_number ? 0 : CALL_FAILS_ON_NONE), arguments);
  for (uint32_t i = 0; i < 3 && row->parameters[i]; i++)
    call.takes_graph |= kind_spelled(row->parameters[i]) >= KIND_VALUE;
  return emit(p, call);
}

Register emit_call(Program *p, const char *primitive, Register a, Register b) {
  uint32_t number = find_primitive(text_of(primitive));
  REQUIRE(number);
  return emit_primitive(p, number, (Register[]){a, b, 0});
}

static Compiled known_number(Program *p, int64_t number, const Enumeration *enumeration) {
  return (Compiled){KIND_NUMBER, emit_number(p, number), 0, enumeration, true, number};
}

static Register to_attribute(Program *p, Compiled from, Register type, const Syntax *where) {
  if (from.kind == KIND_ATTRIBUTE) return from.at;
  if (from.kind == KIND_VALUE) return emit_call(p, "constant_of", from.at, 0);
  if (!type) fail_at(where->at, "nothing tells the type of this number; add one, as in '0:i32' or '0:T'");
  p->may_fail |= !p->has_constant || !from.is_known || from.kind == KIND_FLOAT || llabs(from.known) > 1;
  return emit(
      p, (Instruction){from.kind == KIND_FLOAT ? RULE_SPLAT_FLOAT : RULE_SPLAT, .a = from.at, .b = type});
}

Compiled convert(Program *p, Compiled from, Kind to, Register type, const Syntax *where) {
  bool is_value = from.kind == KIND_VALUE, is_constant = from.kind <= KIND_ATTRIBUTE;
  if (from.kind == to || (to == KIND_NEW_VALUE && is_value) ||
      (to == KIND_ATTRIBUTE && from.kind == KIND_TYPE))
    return from;
  Compiled result = {to, 0, from.type};
  if (to == KIND_TYPE && (is_value || from.kind == KIND_NEW_VALUE)) {
    int place = operand_in_register(p, from.at);
    result.at = emit(p, place < 0 ? (Instruction){RULE_TYPE, .a = from.at}
                                  : (Instruction){RULE_OPERAND_TYPE, .b = (uint8_t)place});
  } else if (to == KIND_TYPE && from.kind == KIND_OP) {
    result.at = emit(p, (Instruction){RULE_RESULT_TYPE, .a = from.at});
  } else if (to == KIND_TYPE && from.kind == KIND_ATTRIBUTE) {
    result.at = emit_call(p, "type_of_attribute", from.at, 0);
  } else if (to == KIND_OP && is_value) {
    result.at = emit_call(p, "defining_op", from.at, 0);
  } else if (to == KIND_ATTRIBUTE && (is_value || is_constant)) {
    result.at = to_attribute(p, from, type, where);
  } else if (to == KIND_NUMBER && (is_value || from.kind == KIND_ATTRIBUTE)) {
    result = (Compiled){to, emit(p, (Instruction){RULE_TO_NUMBER, .a = to_attribute(p, from, 0, where)})};
  } else if (to == KIND_NEW_VALUE && is_constant) {
    Register constant = to_attribute(p, from, type, where);
    result.at = emit(p, (Instruction){RULE_NEW_CONSTANT, .a = constant,
                                      .b = type ? type : emit_call(p, "type_of_attribute", constant, 0)});
  } else {
    fail_at(where->at, "expected %s, but this is %s", to == KIND_NEW_VALUE ? "a value" : kind_names[to],
            kind_names[from.kind]);
  }
  return result;
}

// Compiles the arguments of a list. A case of an enumeration is looked up in that of any other argument.
static Compiled *compile_arguments(Program *p, const Syntax *first, Expected expected) {
  Compiled *arguments = NEW_ZEROED(p->arena, Compiled, count_syntax(first) + 1);
  for (int are_cases = 0; are_cases < 2; are_cases++) {
    Compiled *argument = arguments;
    for (const Syntax *item = first; item; item = item->next, argument++) {
      if (item->label.length) fail_at(item->label.at, "only the attributes of an op have names");
      if (are_cases != (item->kind == SYNTAX_WORD && !find_variable(p, item->text))) continue;
      *argument = compile_expression(p, item, expected);
      if (argument->enumeration) expected.enumeration = argument->enumeration;
    }
  }
  return arguments;
}

static void require_arguments(const Syntax *call, uint32_t given, uint32_t wanted) {
  if (given != wanted)
    fail_at(call->at, "'%.*s' takes %u argument%s, not %u", QUOTED(call->items->text), wanted,
            wanted == 1 ? "" : "s", given);
}

// Which results are surely cases of an enumeration: any subset of flags, a union or a choice of cases, and
// what is made of a predicate.
static const Enumeration *enumeration_of_call(const PrimitiveRow *row, const Compiled *arguments) {
  const Enumeration *a = arguments[0].enumeration, *b = row->parameters[1] ? arguments[1].enumeration : NULL;
  if (!strcmp(row->name, "bits_in_both")) return a && a->separator ? a : b && b->separator ? b : NULL;
  if (!strcmp(row->name, "bits_in_either")) return a && a == b && a->separator ? a : NULL;
  if (!strcmp(row->name, "choose")) return b == arguments[2].enumeration ? b : NULL;
  return !strcmp(row->result, "IntegerPredicate") ? a : NULL;
}

// Some dialects have the same predicates in another order.
static bool is_of_integer_predicates(const Enumeration *enumeration) {
  int64_t at_most = 0, last = 0;
  return find_case(enumeration, text_of("sle"), &at_most) && at_most == PREDICATE_SLE &&
         find_case(enumeration, text_of("uge"), &last) && last == PREDICATE_UGE;
}

static Compiled apply_primitive(Program *p, uint32_t number, const Compiled *arguments, const Syntax *where) {
  const PrimitiveRow *row = &primitives[number];
  Register registers[3] = {0};
  int64_t known[3] = {0};
  bool is_known = true;
  for (uint32_t i = 0; i < 3 && row->parameters[i]; i++, where = where->next ? where->next : where) {
    Compiled argument = convert(p, arguments[i], kind_spelled(row->parameters[i]), 0, where);
    if (!strcmp(row->parameters[i], "IntegerPredicate") && !is_of_integer_predicates(argument.enumeration))
      fail_at(where->at, "expected the predicate of an integer comparison");
    registers[i] = argument.at;
    known[i] = argument.known;
    is_known &= argument.is_known;
  }
  p->may_fail = true;
  Compiled result = {kind_spelled(row->result), .enumeration = enumeration_of_call(row, arguments)};
  Unit unit = {.pool = &p->context->pool};
  if (is_known && result.kind == KIND_NUMBER) {
    int64_t value = call_primitive(number, &unit, known[0], known[1], known[2]);
    if (value == DYNAMIC) fail_at(where->at, "the rule can never fire: the function has no value for this");
    return known_number(p, value, result.enumeration);
  }
  result.at = emit_primitive(p, number, registers);
  return result;
}

static Compiled compile_call(Program *p, const Syntax *call, Expected expected) {
  Text name = call->items->text;
  bool repeats = false;
  for (size_t i = 0; i < COUNT_OF(operators); i++)
    if (text_is(call->items->text, operators[i].spelling)) {
      name = text_of(operators[i].primitive);
      repeats = operators[i].repeats;
    }
  uint32_t number = find_primitive(name), count = count_syntax(call->items->next), arity = 1;
  if (!number) fail_at(call->items->at, "unknown function '%.*s'", QUOTED(name));
  while (arity < 3 && primitives[number].parameters[arity]) arity++;
  require_arguments(call, repeats ? MINIMUM(count, arity) : count, arity);
  Compiled *arguments =
      compile_arguments(p, call->items->next, (Expected){.enumeration = expected.enumeration});
  const Syntax *where = call->items->next;
  for (; count > arity; count--, arguments++, where = where->next)
    arguments[1] = apply_primitive(p, number, arguments, where);
  return apply_primitive(p, number, arguments, where);
}

// Things of one kind are equal if they are the same. Otherwise a type compares with a type, and the rest as
// numbers.
static Compiled compile_equality(Program *p, const Syntax *call) {
  require_arguments(call, count_syntax(call->items->next), 2);
  Compiled *sides = compile_arguments(p, call->items->next, (Expected){0});
  Kind kind = sides[0].kind == sides[1].kind && sides[0].kind != KIND_FLOAT && sides[0].kind <= KIND_VALUE
                  ? sides[0].kind
              : sides[0].kind == KIND_TYPE || sides[1].kind == KIND_TYPE ? KIND_TYPE
                                                                         : KIND_NUMBER;
  Compiled a = convert(p, sides[0], kind, 0, call->items->next),
           b = convert(p, sides[1], kind, 0, call->items->next->next);
  bool negates = is_word(call->items, "!=");
  if (a.at == b.at || (a.is_known && b.is_known)) return known_number(p, (a.at == b.at) != negates, NULL);
  Register equal = emit(p, (Instruction){RULE_EQUAL, .a = a.at, .b = b.at});
  return (Compiled){KIND_NUMBER, negates ? emit_call(p, "negation", equal, 0) : equal};
}

static Compiled compile_evaluation(Program *p, const Syntax *call, Register type) {
  const Syntax *name = call->items->next;
  uint32_t number = 1;
  if (!name || name->kind != SYNTAX_WORD)
    fail_at(call->at, "expected the name of an evaluator, such as 'add'");
  while (number < COUNT_OF(evaluators) && !text_is(name->text, evaluators[number])) number++;
  if (number == COUNT_OF(evaluators)) fail_at(name->at, "unknown evaluator '%.*s'", QUOTED(name->text));
  EvaluatorShape shape = evaluator_shape(number);
  require_arguments(&(Syntax){.at = call->at, .items = (Syntax *)name}, count_syntax(name->next),
                    shape.arity);
  bool keeps_type = shape.result_class == SAME_AS_OPERANDS, converts = shape.result_class < SAME_AS_OPERANDS;
  if (converts && !type) fail_at(call->at, "nothing tells the type to convert to; add one after a colon");
  const Compiled *operands = compile_arguments(p, name->next, (Expected){keeps_type ? type : 0});
  Register registers[3] = {0, 0, converts ? type : 0}, operand_type = keeps_type ? type : 0;
  for (uint32_t i = 0; i < shape.arity; i++)
    if (operands[i].kind > KIND_FLOAT) operand_type = convert(p, operands[i], KIND_TYPE, 0, call).at;
  for (uint32_t i = 0; i < shape.arity; i++)
    registers[i] =
        convert(p, operands[i], KIND_ATTRIBUTE, operand_type, i ? name->next->next : name->next).at;
  p->may_fail = true;
  RuleInstruction code = is_word(call->items, "eval") ? RULE_EVALUATE : RULE_EVALUATE_INDEX;
  return (Compiled){KIND_ATTRIBUTE, emit(p, with_third(p, code, number, registers)),
                    keeps_type ? operands[0].type : 0};
}

static Compiled compile_word(Program *p, const Syntax *word, Expected expected) {
  int64_t number = 0;
  const Variable *variable = find_variable(p, word->text);
  if (variable) return variable->value;
  if (find_case(expected.enumeration, word->text, &number))
    return known_number(p, number, expected.enumeration);
  if (is_word(word, "poison"))
    return (Compiled){KIND_ATTRIBUTE, emit_term(p, p->context->pool.poison_attribute)};
  fail_at(word->at, "unknown name '%.*s': the pattern does not bind it", QUOTED(word->text));
}

static Compiled compile_untyped(Program *p, const Syntax *syntax, Expected expected) {
  switch (syntax->kind) {
  case SYNTAX_WORD: return compile_word(p, syntax, expected);
  case SYNTAX_INTEGER: return known_number(p, syntax->number, NULL);
  case SYNTAX_FLOAT: return (Compiled){KIND_FLOAT, emit_number(p, syntax->number)};
  case SYNTAX_REST: fail_at(syntax->at, "'...' can only stand among the operands of an op");
  case SYNTAX_TERM: {
    Term term = parse_term(p, syntax);
    bool is_a_type = is_type(&p->context->pool, term);
    return (Compiled){is_a_type ? KIND_TYPE : KIND_ATTRIBUTE, emit_term(p, term),
                      is_a_type ? type_variable(p, term) : 0};
  }
  default: break;
  }
  if (names_op(syntax->items)) return compile_new_op(p, syntax, expected.type);
  if (is_list_of(syntax, "==") || is_list_of(syntax, "!=")) return compile_equality(p, syntax);
  if (is_list_of(syntax, "eval") || is_list_of(syntax, "eval_index"))
    return compile_evaluation(p, syntax, expected.type);
  if (!is_list_of(syntax, "const")) return compile_call(p, syntax, expected);
  require_arguments(syntax, count_syntax(syntax->items->next), 1);
  return compile_expression(p, syntax->items->next, expected);
}

Compiled compile_expression(Program *p, const Syntax *syntax, Expected expected) {
  if (syntax->binder.length) fail_at(syntax->binder.at, "'@' belongs in a pattern; use 'let' here");
  if (!syntax->type) return compile_untyped(p, syntax, expected);
  Compiled type = convert(p, compile_expression(p, syntax->type, (Expected){0}), KIND_TYPE, 0, syntax->type),
           result = compile_untyped(p, syntax, (Expected){type.at});
  if (result.kind <= KIND_FLOAT) result = convert(p, result, KIND_ATTRIBUTE, type.at, syntax);
  if (is_word(syntax, "poison")) result = convert(p, result, KIND_NEW_VALUE, type.at, syntax);
  unify_types(p, type.type, result.type, syntax);
  if (!result.type) result.type = type.type;
  return result;
}

void compile_clauses(Program *p) {
  for (const Syntax *clause = p->rule->clauses; clause; clause = clause->next) {
    bool may_fail = p->may_fail;
    Compiled value = compile_expression(p, clause, (Expected){0});
    if (clause->label.length) {
      add_variable(p, clause->label, value);
      continue;
    }
    value = convert(p, value, KIND_NUMBER, 0, clause);
    if (value.is_known && !value.known)
      fail_at(clause->at, "the rule can never fire: this guard never holds");
    if (!value.is_known) emit_test(p, (Instruction){RULE_REQUIRE, .a = value.at});
    p->may_fail = may_fail; // What the guard needs is part of its test.
  }
}
