#include "host/syntax/shapes.h"

bool may_have_same_shape(const Pool *pool, Term a, Term b) {
  if (!is_shaped(pool, a) && !is_shaped(pool, b)) return true;
  if (kind_of(pool, a) != kind_of(pool, b)) return false;
  if (!is_ranked(pool, a) || !is_ranked(pool, b)) return true;
  Integers first = shape_of(pool, a), second = shape_of(pool, b);
  if (first.count != second.count || scalable_dimensions(pool, a) != scalable_dimensions(pool, b))
    return false;
  for (uint32_t i = 0; i < first.count; i++)
    if (first.at[i] != second.at[i] && first.at[i] != DYNAMIC && second.at[i] != DYNAMIC) return false;
  return true;
}
