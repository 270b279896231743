#include "host/syntax/syntax.h"

// The operands and the result of a conversion are all scalars, or all vectors or all tensors of one shape.
static const char *check_conversion(Pool *pool, Arena *scratch, const Form *form) {
  Term result = form_result_types(form).at[0];
  for (uint32_t i = 0; i < form->operand_count; i++) {
    Term type = form_operand_types(form).at[i];
    bool same_kind =
        is_vector(pool, type) == is_vector(pool, result) && is_tensor(pool, type) == is_tensor(pool, result);
    bool both_ranked = is_ranked(pool, type) && is_ranked(pool, result);
    if (!same_kind || scalable_dimensions(pool, type) != scalable_dimensions(pool, result) ||
        (both_ranked && !same_integers(shape_of(pool, type), shape_of(pool, result))))
      return "requires the same shape for all operands and results";
  }
  return NULL;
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
