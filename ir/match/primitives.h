// The C functions that rules can name. To add one, define it with one of these macros at the start of a line,
// anywhere in ir/: the build gathers them into lists.
#pragma once

#include "ir/match/rule.h"

// A whole rule, for what the language cannot say. It must check all that it relies on, as its pattern only
// saves it calls.
#define NATIVE(name) IR_FUNCTION __attribute__((noinline)) Outcome name(Unit *u, Node op)

// A function of one to three arguments for guards and results, as in
// `PRIMITIVE(bool, is_vector, TypeTerm, type)`. The types are those below, bool, int64_t, Value, Node and
// IntegerPredicate. Users' rules may give it anything of those types, and it may edit nothing. Unless it
// takes a Value or a Node, it may read nothing of the unit but its pool. It stops the rule by giving DYNAMIC
// for a number, or NONE for anything else.
typedef Term TypeTerm, AttributeTerm;
#define PRIMITIVE(Result, name, ...) \
  IR_FUNCTION Result primitive_##name(Unit *u, BY_ARGUMENT_COUNT(PARAMETERS, __VA_ARGS__))

#define SEVENTH(a, b, c, d, e, f, seventh, ...) seventh
#define BY_ARGUMENT_COUNT(MACRO, ...) SEVENTH(__VA_ARGS__, MACRO##_3, , MACRO##_2, , MACRO##_1, )(__VA_ARGS__)
#define PARAMETERS_1(A, a) A a
#define PARAMETERS_2(A, a, B, b) A a, B b
#define PARAMETERS_3(A, a, B, b, C, c) A a, B b, C c

// One element of each operand and of the result, as the words of an integer or float attribute
// (ir/terms/pool.h). They are words, not terms, so that a large constant does not fill the pool.
typedef struct {
  Unit *u;
  const int64_t *operands[2];
  Term operand_type, result_type;
  int64_t *result; // The evaluator fills every word. Bits past the width are then put right.
} Elements;

// What an evaluator's operands and result are made of. The last two are only for results.
typedef enum { INTEGERS, FLOATS, NUMBERS, SAME_AS_OPERANDS, BOOLEANS } ElementClass;

// What `eval` does to each element of one or two constants of one type. Gives false if there is no result.
#define EVALUATOR(name, arity, operand_class, result_class) \
  IR_FUNCTION bool evaluate_##name(const Elements *e)

// Each kind is numbered from 1, in the order of the list.
IR_FUNCTION Outcome call_native(uint32_t number, Unit *u, Node op);
IR_FUNCTION int64_t call_primitive(uint32_t number, Unit *u, int64_t a, int64_t b, int64_t c);
IR_FUNCTION bool call_evaluator(uint32_t number, const Elements *e);

typedef struct {
  uint8_t arity, operand_class, result_class;
} EvaluatorShape;

IR_FUNCTION EvaluatorShape evaluator_shape(uint32_t number);
