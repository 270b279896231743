#pragma once

#include "host/text/read/reader.h"

// Takes `dense<...>` and no type after it. `type` has a static shape, and elements that have a
// dense_element_size.
Term parse_dense_of_type(Reader *r, Term type);

// `elements` is what follows `dense<`.
bool is_dense_kept_as_text(Reader *r, Term type, const char *elements);
