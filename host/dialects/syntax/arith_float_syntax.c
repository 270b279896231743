#include "host/dialects/syntax/syntax.h"

static const Enumeration enumerations[] = {
    {"float_predicate", "false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true", NULL, "i64"},
    {"rounding_mode", "to_nearest_even downward upward toward_zero to_nearest_away", NULL, "i32"},
    {0},
};

const DialectSyntax arith_float_syntax = {.enumerations = enumerations};
