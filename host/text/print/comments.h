// Puts the comments of a module's text back into what has been printed of it.
#pragma once

#include "host/text/print/printer.h"

typedef enum { LINE_OF_OP, LINE_OF_LABEL, LINE_OF_BRACE } LineKind;

// Notes that a line for this node starts at the end of the output.
void note_line(Printer *p, Node node, LineKind kind);

// The module's text starts at `start` of the output, and its lines have moved by `shift` since they were
// noted.
void restore_comments(Printer *p, size_t start, size_t shift);
