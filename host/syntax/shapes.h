#pragma once

#include "ir/types.h"

// Both are scalars, or the same kind of shaped type with sizes that may be equal.
bool may_have_same_shape(const Pool *pool, Term a, Term b);
