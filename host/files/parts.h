// The parts of a split file.
#pragma once

#include "host/support/memory.h"

#define USUAL_MARKER "// -----"

typedef struct {
  char *at;          // NULL if there is none.
  bool is_near_miss; // Only the marker's start, which mlir-opt warns about.
} MarkerMatch;

MarkerMatch find_marker(char *from, const char *end, const char *marker);

// What follows a marker on its line, if that is the header of a dump, such as
// `// IR Dump After CSE (cse) //----- //`, or with `any_comment` another comment. Otherwise an empty text.
Text marker_header(const char *after_marker, bool any_comment);

// What a dump's header says. The name is the one that a pipeline would use, if the header has that.
typedef struct {
  Text pass;
  bool is_before;
} DumpHeader;

// The pass is empty if this is no dump's header.
DumpHeader parse_dump_header(Text header);

// For a file that is rewritten with no marker given: the next line from `from` that is just the usual marker
// or a dump's header, or NULL.
char *find_marker_line(const Buffer *text, char *from);

// Whether there are such lines, and they separate modules. They are mere comments if one is inside braces, or
// if one part needs an alias or a symbol of another.
bool has_independent_parts(const Buffer *text, Buffer *scratch);
