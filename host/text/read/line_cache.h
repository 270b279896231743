// A cache in front of the parser. Most ops are one line, and most lines differ from an earlier one only in
// their names. So a line with its names cut out is a key, which leads to the form and to what each name is.
// The same holds for the first line of an op that is only a header and one region.
#pragma once

#include "host/text/read/line_table.h"
#include "host/text/read/op_parser.h"

// Lines are scanned several ahead, so that their entries are on their way from memory side by side.
typedef struct LineCache {
  ScannedLine ahead[LINES_AHEAD];
  ScannedLine aside;       // One that is out of turn, such as the rest of a line.
  ScannedLine *next, *end; // Those that are still to come.
  uint32_t alias_count;    // Defined and recorded, when they were scanned.
  LineScanner *scan;
  LineTable table;
} LineCache;

void create_line_cache(Reader *r);
void destroy_line_cache(LineCache *cache);

// Reads ops for as long as their lines are known. Gives the line that it stopped at, if that has a key. The
// line is good until another is scanned.
const ScannedLine *read_cached_ops(Reader *r);

// If the line is a known header, gives the form that its op has if it ends with the region, fills in the
// names, and moves on to the `{`. Otherwise gives NONE.
Term recall_header(Reader *r, const ScannedLine *line, OpState *op, List *operands, Arguments *arguments);

// Scans one line out of turn; NULL if it has no key.
const ScannedLine *scan_aside(Reader *r, const char *start);

// All that the meaning of a word without a dialect depends on. It is never 0.
uint32_t scope_key(Reader *r);

// Whether an unknown op in custom syntax whose line ends here goes on in the next.
bool unknown_op_continues(Reader *r, const char *line_end);
