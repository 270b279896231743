// What passes have to say about a unit, for reports and for people.
#pragma once

#include "host/include/wavefold.h"
#include "host/support/json.h"
#include "host/text/context.h"

// Appends a line of JSON: the remark's entries, its place, a "message" in words, and its "type" and "drawing"
// as text. Replaces the content of `scratch`.
void append_remark(Buffer *out, Context *context, Term remark, uint64_t line, uint32_t column,
                   Buffer *scratch);

// Such lines as an array; NULL for want of memory.
json_t *load_remarks(Text lines);

// Sends each of them as a note.
void tell_remarks(const WavefoldCallbacks *callbacks, Buffer *scratch, const char *path, Text lines);
