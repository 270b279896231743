// Positions in a text, and messages about them.
#pragma once

#include "host/include/wavefold.h"
#include "host/support/memory.h"

static inline bool lies_in(const Buffer *text, const char *at) {
  return at && (uintptr_t)at - (uintptr_t)text->at <= text->length;
}

// The line breaks between two places.
uint64_t count_lines(const char *from, const char *to);

// In bytes, from 1.
uint32_t column_at(const Buffer *text, const char *at);

enum { EXCERPT_BEFORE = 120, EXCERPT_AFTER = 80, MOST_EXCERPT_BYTES = 2 * (EXCERPT_BEFORE + EXCERPT_AFTER) };

// Two lines: the part of the source line around `at`, and a caret under it.
void append_excerpt(Buffer *out, const Buffer *text, const char *at);

// Fills in `diagnostic.text` and makes the call. `excerpt` may be NULL.
void send_diagnostic(const WavefoldCallbacks *callbacks, Buffer *scratch, WavefoldDiagnostic diagnostic,
                     const char *excerpt);
