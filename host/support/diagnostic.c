#include "host/support/diagnostic.h"

#include <inttypes.h>

#include "host/support/utf8.h"

uint64_t count_lines(const char *from, const char *to) {
  typedef signed char Bytes __attribute__((vector_size(16), aligned(1), may_alias));
  enum { STEP = 4 * sizeof(Bytes), STEPS = 31 }; // So that the count of each lane fits its byte.
  uint64_t count = 0;
  while (to - from >= STEP) {
    Bytes sums = {0};
    const char *end = from + MINIMUM((size_t)(to - from) / STEP, STEPS) * STEP;
    for (; from < end; from += STEP) {
      const Bytes *at = (const Bytes *)from;
      sums -= (at[0] == '\n') + (at[1] == '\n') + (at[2] == '\n') + (at[3] == '\n');
    }
    for (size_t i = 0; i < sizeof sums; i++) count += (uint8_t)sums[i];
  }
  while (from < to) count += *from++ == '\n';
  return count;
}

uint32_t column_at(const Buffer *text, const char *at) {
  const char *newline = memrchr(text->at, '\n', (size_t)(at - text->at));
  return (uint32_t)(newline ? at - newline : at - text->at + 1);
}

// Replaces what a terminal might obey or garble. Gives the number of characters.
static size_t append_harmless(Buffer *out, const char *at, const char *end) {
  size_t count = 0;
  for (; at < end; count++) {
    size_t length = utf8_length(at, end);
    unsigned char first = (unsigned char)*at;
    if (!length || first < ' ' || first == 0x7F || (first == 0xC2 && (unsigned char)at[1] < 0xA0))
      buffer_append_char(out, first == '\t' ? ' ' : '?');
    else
      buffer_append(out, at, length);
    at += MAXIMUM(length, 1);
  }
  return count;
}

void append_excerpt(Buffer *out, const Buffer *text, const char *at) {
  size_t before = column_at(text, at) - 1, after = 0, rest = (size_t)(text->at + text->length - at);
  while (after <= EXCERPT_AFTER && after < rest && at[after] != '\n') after++;
  const char *opening = before > EXCERPT_BEFORE ? "..." : "";
  buffer_append_string(out, opening);
  size_t indent = strlen(opening) + append_harmless(out, at - MINIMUM(before, EXCERPT_BEFORE), at);
  append_harmless(out, at, at + MINIMUM(after, EXCERPT_AFTER));
  buffer_format(out, "%s\n%*s^\n", after > EXCERPT_AFTER ? "..." : "", (int)indent, "");
}

void send_diagnostic(const WavefoldCallbacks *callbacks, Buffer *scratch, WavefoldDiagnostic diagnostic,
                     const char *excerpt) {
  static const char *const severities[] = {"error", "warning", "note"};
  if (!callbacks->diagnostic) return;
  scratch->length = 0;
  if (diagnostic.path) {
    append_harmless(scratch, diagnostic.path, strchr(diagnostic.path, 0));
    if (diagnostic.line) buffer_format(scratch, ":%" PRIu64 ":%" PRIu64, diagnostic.line, diagnostic.column);
    buffer_append_string(scratch, ": ");
  }
  buffer_format(scratch, "%s: ", severities[diagnostic.severity]);
  append_harmless(scratch, diagnostic.message, strchr(diagnostic.message, 0));
  buffer_format(scratch, "\n%s", excerpt ? excerpt : "");
  diagnostic.text = scratch->at;
  callbacks->diagnostic(callbacks->user, &diagnostic);
}
