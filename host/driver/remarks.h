// What passes have to say about a unit, for reports and for people.
#pragma once

#include "host/context.h"
#include "host/support/json.h"

// The remark's entries with a "message" in words, and its "type" and "drawing" as text. Replaces the content
// of `scratch`. NULL for want of memory.
json_t *describe_remark(Context *context, Term remark, Buffer *scratch);
