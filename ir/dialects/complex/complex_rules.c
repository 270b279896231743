#include "ir/match/literals.h"
#include "ir/match/primitives.h"

PRIMITIVE(bool, is_complex, TypeTerm, type) { return kind_of(u->pool, type) == TYPE_COMPLEX; }

// Of the value of a complex.constant.
PRIMITIVE(AttributeTerm, real_part, AttributeTerm, parts) {
  return kind_of(u->pool, parts) == ATTRIBUTE_ARRAY ? term_child(u->pool, parts, 0) : NONE;
}
PRIMITIVE(AttributeTerm, imaginary_part, AttributeTerm, parts) {
  return kind_of(u->pool, parts) == ATTRIBUTE_ARRAY ? term_child(u->pool, parts, 1) : NONE;
}

// Whether its parts are this number and 0.0.
PRIMITIVE(bool, is_real_number, AttributeTerm, parts, int64_t, number) {
  Term real = primitive_real_part(u, parts), type = attribute_type(u->pool, real);
  return type && real == number_of_type(u, number, type) &&
         primitive_imaginary_part(u, parts) == number_of_type(u, 0, type);
}
