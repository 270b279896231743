// Enters what the parser has made of a line into the cache of lines.
#pragma once

#include "host/text/read/line_cache.h"

// Each does nothing unless the op accounts for all of the line and its names. The first is for an op without
// regions, which ends at `end`, before its location. The second is for one that has ended with its only
// region in the text, and whose line starts at `start`.
void remember_line(Reader *r, const ScannedLine *line, const OpState *op, Term form, Span operands,
                   const char *end);
void remember_header(Reader *r, const char *start, const OpState *op, Term form, Span operands);

// parse_attribute, for the rest of a line that defines an alias.
Term parse_attribute_cached(Reader *r);
