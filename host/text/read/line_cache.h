// A cache in front of the parser. Most ops are one line, and most lines differ from an earlier one only in
// their names. So a line with its names cut out is a key, which leads to the form and to what each name is.
#pragma once

#include "host/text/read/line_scan.h"
#include "host/text/read/reader.h"

// What the parser made of a line. Names are given by their positions.
typedef struct {
  Term form;
  const char *end; // Of the op, before its location.
  Span results;    // Pairs of a position and a count.
  Span operands, successors;
  bool is_bare; // Its name leaves out its dialect.
} ParsedLine;

void create_line_cache(Reader *r);
void destroy_line_cache(struct LineCache *cache);

// Reads ops for as long as their lines are known. Gives the line that it stopped at, if that has a key.
const ScannedLine *read_cached_ops(Reader *r);

// Does nothing unless the op filled the line and accounts for all its names.
void remember_line(Reader *r, const ScannedLine *line, const ParsedLine *parsed);

// parse_attribute, for the rest of a line that defines an alias.
Term parse_attribute_cached(Reader *r);

// Whether an unknown op in custom syntax whose line ends here goes on in the next.
bool unknown_op_continues(Reader *r, const char *line_end);
