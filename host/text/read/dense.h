#pragma once

#include "host/text/read/reader.h"

// Takes `dense<...>` and no type after it. `type` has a static shape, and elements that have a
// dense_element_size.
Term parse_dense_of_type(Reader *r, Term type);
