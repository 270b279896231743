// The life of a context, with its reader, its printer and what it keeps on a device.
#pragma once

#include "host/text/context.h"

// Gives NULL if there is no memory for it.
Context *create_context(void);
void destroy_context(Context *context);

// The memory that a fresh context would give back.
size_t context_bytes(const Context *context);
