#pragma once

#include "host/text/read/reader.h"

// The one or two words that float_literal_attribute would intern.
void float_literal_words(Reader *r, Literal literal, Term type, int64_t *words);
