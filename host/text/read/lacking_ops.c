// Names such as `arith.adi`, which their dialects lack.
#include <stdio.h>

#include "host/text/read/checks.h"

// Longer names are compared by their starts. A module with more names is of another version.
enum { COMPARED_LENGTH = 96, MOST_WARNINGS = 32 };

// The fewest insertions, deletions, replacements and swaps of neighbours that turn one into the other.
static uint32_t edit_distance(Text a, Text b) {
  uint32_t rows[3][COMPARED_LENGTH + 1], height = MINIMUM(a.length, COMPARED_LENGTH),
                                         width = MINIMUM(b.length, COMPARED_LENGTH);
  for (uint32_t j = 0; j <= width; j++) rows[0][j] = j;
  for (uint32_t i = 1; i <= height; i++) {
    uint32_t *row = rows[i % 3], *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
    row[0] = i;
    for (uint32_t j = 1; j <= width; j++) {
      uint32_t gap = MINIMUM(row[j - 1], above[j]) + 1, pair = above[j - 1] + (a.at[i - 1] != b.at[j - 1]);
      row[j] = MINIMUM(gap, pair);
      if (i > 1 && j > 1 && a.at[i - 1] == b.at[j - 2] && a.at[i - 2] == b.at[j - 1])
        row[j] = MINIMUM(row[j], two_above[j - 2] + 1);
    }
  }
  return rows[height % 3][width];
}

static uint32_t first_row_from(const RowTable *table, Text prefix) {
  uint32_t low = 0;
  for (uint32_t high = table->count; low < high;) {
    uint32_t middle = (low + high) / 2;
    if (strncmp(row_text(table, table->rows[middle].name), prefix.at, prefix.length) < 0)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

// Gives NULL unless all the dialect's ops are known. A user's lines of traits alone may cover just a few.
static const char *nearest_op_name(const RowTable *rows, Text name, Text prefix) {
  const char *nearest = NULL;
  uint32_t least = UINT32_MAX;
  bool is_complete = false;
  for (const RowTable *table = rows; table; table = table->base)
    for (uint32_t i = first_row_from(table, prefix); i < table->count; i++) {
      const char *other = row_text(table, table->rows[i].name);
      if (strncmp(other, prefix.at, prefix.length) != 0) break;
      is_complete |= !table->base || table->rows[i].signature;
      uint32_t distance = edit_distance(name, text_of(other));
      if (distance < least) nearest = other;
      least = MINIMUM(least, distance);
    }
  return is_complete ? nearest : NULL;
}

static Term word_complaint(Reader *r, Text name) {
  const char *dot = memchr(name.at, '.', name.length);
  if (!dot || memchr(name.at, 0, name.length)) return NONE;
  Text prefix = text_span(name.at, (size_t)(dot + 1 - name.at));
  // Any project may add ops to the transform dialect.
  const char *nearest =
      text_is(prefix, "transform.") ? NULL : nearest_op_name(r->context->rows, name, prefix);
  if (!nearest) return NONE;
  char message[3 * COMPARED_LENGTH + 64];
  snprintf(message, sizeof message, "the dialect has no op '%.*s'; the nearest name is '%s'",
           (int)MINIMUM(name.length, 2 * COMPARED_LENGTH), name.at, nearest);
  return string_attribute(r->pool, text_of(message));
}

static Term complaint_about(Reader *r, Term name) {
  if (memo_of(r->context, name)->is_known) return NONE;
  if (!memo_of(r->context, name)->is_judged) {
    Term complaint = word_complaint(r, term_text(r->pool, name));
    memo_of(r->context, name)->complaint = complaint;
    memo_of(r->context, name)->is_judged = true;
  }
  return memo_of(r->context, name)->complaint;
}

void find_lacking_ops(Reader *r) {
  const Unit *u = &r->builder->unit;
  Module *module = r->module;
  for (Node op = ROOT; op < u->node_count; op++) {
    if (LIKELY(opcode_of(u, op) != OP_UNKNOWN)) continue;
    if (module->warning_count >= MOST_WARNINGS) return;
    Term name = form_of(u, op)->name, message = complaint_about(r, name);
    if (!message) continue;
    ReadWarning warning = {message, r->builder->position[op]};
    const char *at = r->text + warning.position;
    // The dialect of a bare word is only a guess.
    if (*at != '"' && strncmp(at, term_text(r->pool, name).at, term_size(r->pool, name)) != 0) continue;
    if (r->options.is_strict)
      fail_at(at, "%.*s", (int)term_size(r->pool, message), term_text(r->pool, message).at);
    uint32_t i = 0;
    while (i < module->warning_count && module->warnings[i].message != message) i++;
    RESERVE(module->warnings, module->warning_capacity, i + 1);
    // A unit is complete before the one around it.
    if (i == module->warning_count || warning.position < module->warnings[i].position)
      module->warnings[i] = warning;
    module->warning_count += i == module->warning_count;
  }
}
