#include "host/dialects/syntax/shapes.h"
#include "host/dialects/syntax/syntax.h"

static const char *check_integer_power(Pool *pool, Arena *scratch, const Form *form) {
  Span types = form_operand_types(form);
  return may_have_same_shape(pool, types.at[0], types.at[1]) ? NULL
                                                             : "requires the same shape for both operands";
}

static const OpHooks hooks[] = {
    {OP_MATH_FPOWI, .check = check_integer_power},
    {0},
};

const DialectSyntax math_syntax = {.hooks = hooks};
