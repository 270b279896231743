#include "host/dialects/syntax/shapes.h"
#include "host/dialects/syntax/syntax.h"

static const char *check_conversion(Pool *pool, Arena *scratch, const Form *form) {
  Span operands = form_operand_types(form);
  Term from = operands.at[0], to = form_result_types(form).at[0], scale = operands.at[operands.count - 1];
  bool same_sizes =
      is_ranked(pool, from) == is_ranked(pool, to) && same_integers(shape_of(pool, from), shape_of(pool, to));
  if (!same_sizes || !may_have_same_shape(pool, from, to))
    return "requires the same shape for its operand and result";
  return is_shaped(pool, scale) && !may_have_same_shape(pool, scale, to)
             ? "requires a scalar scale, or one of the shape of its result"
             : NULL;
}

static int added_width(const Pool *pool, const Form *form) {
  return (int)bit_width(pool, element_type(pool, form_result_types(form).at[0])) -
         (int)bit_width(pool, element_type(pool, form_operand_types(form).at[0]));
}

static const char *check_extension(Pool *pool, Arena *scratch, const Form *form) {
  return added_width(pool, form) <= 0 ? "result type must be wider than operand type"
                                      : check_conversion(pool, scratch, form);
}

static const char *check_truncation(Pool *pool, Arena *scratch, const Form *form) {
  return added_width(pool, form) >= 0 ? "result type must be shorter than operand type"
                                      : check_conversion(pool, scratch, form);
}

static const OpHooks hooks[] = {
    {OP_ARITH_UITOFP, .check = check_conversion},
    {OP_ARITH_SITOFP, .check = check_conversion},
    {OP_ARITH_FPTOUI, .check = check_conversion},
    {OP_ARITH_FPTOSI, .check = check_conversion},
    {OP_ARITH_EXTF, .check = check_extension},
    {OP_ARITH_SCALING_EXTF, .check = check_extension},
    {OP_ARITH_TRUNCF, .check = check_truncation},
    {OP_ARITH_SCALING_TRUNCF, .check = check_truncation},
    {0},
};

static const Enumeration enumerations[] = {
    {"float_predicate", "false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true", NULL, "i64"},
    {"rounding_mode", "to_nearest_even downward upward toward_zero to_nearest_away", NULL, "i32"},
    {0},
};

const DialectSyntax arith_float_syntax = {.hooks = hooks, .enumerations = enumerations};
