// Takes the place of a file of rules, with one mistake: `c < x` becomes `x >= c`, which is wrong only where
// the two are equal.
#include "ir/match/integer_rules.h"

#define mirrored_predicate inverted_predicate
#include "ir/dialects/arith/arith_compare_rules.c" // NOLINT(bugprone-suspicious-include)
