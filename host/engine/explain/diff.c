// Lines are paired with their names masked, so that one more op does not change all the numbers after it. Two
// paired lines still differ if their values do not correspond.
#include "host/engine/explain/diff.h"

#include "host/text/syntax/characters.h"
#include "ir/base/hash.h"

enum { CONTEXT_LINES = 3, MOST_EDITS = 512 };

#define UNPAIRED UINT32_MAX

typedef struct {
  Text text;
  uint64_t hash; // Without the names.
  uint32_t first_value, value_count;
  uint32_t partner; // A line of the other side.
} Line;

typedef struct {
  uint64_t hash;
  uint32_t value; // 0 once its scope has ended.
} NameSlot;

typedef struct {
  Line *lines;
  uint32_t count;
  List values; // What each name in the text stands for. They are numbered from 1.
  uint32_t value_count;
  uint32_t *counterparts; // Of each value, on the other side.
  NameSlot *slots;
  size_t slot_mask;
  List scopes; // Pairs of a slot and the indentation below which its name is forgotten.
} Side;

// Lines and their values.

static void add_name(Side *side, Text name, uint32_t indent, Arena *scratch) {
  uint64_t hash = hash_bytes(name.length, name.at, name.length) | 1;
  size_t at = hash >> 1 & side->slot_mask;
  while (side->slots[at].hash && side->slots[at].hash != hash) at = (at + 1) & side->slot_mask;
  if (!side->slots[at].value) {
    side->slots[at] = (NameSlot){hash, ++side->value_count};
    list_add(scratch, &side->scopes, (uint32_t)at);
    list_add(scratch, &side->scopes, indent);
  }
  list_add(scratch, &side->values, side->slots[at].value);
}

// The printer uses a name again once its region has ended, which the indentation shows.
static void mask_names(Side *side, Line *line, Arena *scratch) {
  const char *start = line->text.at, *end = start + line->text.length;
  uint32_t spaces = (uint32_t)strspn(start, " "), indent = spaces + (start[spaces] == '^' ? 2 : 0);
  for (List *scopes = &side->scopes; scopes->count && scopes->at[scopes->count - 1] > indent;)
    side->slots[scopes->at[scopes->count -= 2]].value = 0;
  bool in_string = false, in_results = start[spaces] == '%' || start[spaces] == '^';
  for (const char *at = start; at < end;) {
    const char *first = at++;
    line->hash = hash_step(line->hash + 1, (unsigned char)*first);
    if (*first == '\\' && in_string) line->hash = hash_step(line->hash, (unsigned char)*at++);
    in_string ^= *first == '"';
    in_results &= *first != '=';
    if (in_string || (*first != '%' && *first != '^')) continue;
    at = skip_class(at, CHAR_NAME);
    // A label or a value of a later block is also met first in a use.
    bool is_argument = !in_results && *first == '%' && end[-1] == '{';
    add_name(side, text_span(first, (size_t)(at - first)), indent + (is_argument ? 2 : 0), scratch);
  }
}

static Side split_into_lines(Text text, bool ignores_names, Arena *scratch) {
  size_t lines = 1, names = 0;
  for (uint32_t i = 0; i < text.length; i++) {
    lines += text.at[i] == '\n';
    names += text.at[i] == '%' || text.at[i] == '^';
  }
  Side side = {NEW_ARRAY(scratch, Line, lines), .slot_mask = 15};
  while (side.slot_mask < names + names / 4) side.slot_mask = side.slot_mask * 2 + 1;
  side.slots = NEW_ZEROED(scratch, NameSlot, side.slot_mask + 1);
  for (const char *at = text.at, *end = NULL; at < text.at + text.length; at = end + 1) {
    end = strchrnul(at, '\n');
    Line *line = &side.lines[side.count++];
    *line = (Line){text_span(at, (size_t)(end - at)), 0, side.values.count, 0, UNPAIRED};
    if (ignores_names)
      mask_names(&side, line, scratch);
    else
      line->hash = hash_bytes(line->text.length, at, line->text.length);
    line->value_count = side.values.count - line->first_value;
  }
  side.counterparts = NEW_ZEROED(scratch, uint32_t, (size_t)side.value_count + 1);
  return side;
}

// Pairing, by Myers's greedy search for the fewest edits. `reach` has a row for each count of edits, and in
// it, for each count of those that are deletions, the furthest old line that they lead to.

typedef struct {
  uint32_t older, newer;
} Point;

static uint32_t *reach_row(uint32_t *reach, uint32_t edits) { return reach + edits * (edits + 1) / 2; }

static bool comes_by_deletion(uint32_t *reach, uint32_t edits, uint32_t deletions) {
  const uint32_t *row = reach_row(reach, edits - 1);
  return deletions && (deletions == edits || row[deletions - 1] >= row[deletions]);
}

// Where a path is just after its last edit. It may be past the end of a side.
static Point after_edit(uint32_t *reach, Point start, uint32_t edits, uint32_t deletions) {
  if (!edits) return start;
  uint32_t deletes = comes_by_deletion(reach, edits, deletions);
  uint32_t older = reach_row(reach, edits - 1)[deletions - deletes] + deletes;
  return (Point){older, start.newer + (older - start.older - deletions) + (edits - deletions)};
}

// To bound the time, the search settles for the best path of MOST_EDITS edits. Gives where that ends.
static Point pair_some_lines(Side *older, Side *newer, Point start, uint32_t *reach) {
  Point best = start;
  uint32_t best_edits = 0, best_deletions = 0;
  for (uint32_t edits = 0; edits < MOST_EDITS && (best.older < older->count || best.newer < newer->count);
       edits++)
    for (uint32_t deletions = 0; deletions <= edits; deletions++) {
      Point at = after_edit(reach, start, edits, deletions);
      while (at.older < older->count && at.newer < newer->count &&
             older->lines[at.older].hash == newer->lines[at.newer].hash)
        at = (Point){at.older + 1, at.newer + 1};
      reach_row(reach, edits)[deletions] = at.older;
      at = (Point){MINIMUM(at.older, older->count), MINIMUM(at.newer, newer->count)};
      uint64_t progress = (uint64_t)at.older + at.newer, most = (uint64_t)best.older + best.newer;
      // Among equals the middle one keeps the two sides in step.
      if (progress < most || (progress == most && (edits != best_edits || deletions > edits / 2))) continue;
      best = at;
      best_edits = edits;
      best_deletions = deletions;
    }
  for (uint32_t edits = best_edits, deletions = best_deletions;; edits--) {
    Point at = after_edit(reach, start, edits, deletions);
    for (; at.older < reach_row(reach, edits)[deletions]; at.older++, at.newer++) {
      older->lines[at.older].partner = at.newer;
      newer->lines[at.newer].partner = at.older;
    }
    if (!edits) return best;
    deletions -= comes_by_deletion(reach, edits, deletions);
  }
}

// Two values correspond from the first pair of lines that has them in one place.
static void unpair_lines_with_other_values(Side *older, Side *newer) {
  for (Line *line = older->lines; line < older->lines + older->count; line++) {
    if (line->partner == UNPAIRED) continue;
    Line *other = &newer->lines[line->partner];
    bool is_same = true;
    for (uint32_t i = 0; i < MINIMUM(line->value_count, other->value_count); i++) {
      uint32_t a = older->values.at[line->first_value + i], b = newer->values.at[other->first_value + i];
      if (!older->counterparts[a] && !newer->counterparts[b])
        newer->counterparts[older->counterparts[a] = b] = a;
      is_same &= older->counterparts[a] == b;
    }
    if (!is_same) line->partner = other->partner = UNPAIRED;
  }
}

// Hunks.

static bool is_unpaired(const Side *side, uint32_t line) {
  return line < side->count && side->lines[line].partner == UNPAIRED;
}

// Moves past up to `most` pairs, and gives their count.
static uint32_t skip_pairs(const Side *older, const Side *newer, Point *at, uint32_t most) {
  uint32_t count = 0;
  for (; count < most && at->older < older->count && older->lines[at->older].partner == at->newer; count++)
    *at = (Point){at->older + 1, at->newer + 1};
  return count;
}

static void append_line(Buffer *out, char sign, const Line *line) {
  buffer_append_char(out, sign);
  buffer_append(out, line->text.at, line->text.length);
  buffer_append_char(out, '\n');
}

static void append_hunk(const Side *older, const Side *newer, Point at, Point end, Buffer *out) {
  buffer_format(out, "@@ -%u,%u +%u,%u @@\n", at.older + 1, end.older - at.older, at.newer + 1,
                end.newer - at.newer);
  while (at.older < end.older || at.newer < end.newer) {
    if (is_unpaired(older, at.older)) {
      append_line(out, '-', &older->lines[at.older++]);
    } else if (is_unpaired(newer, at.newer)) {
      append_line(out, '+', &newer->lines[at.newer++]);
    } else {
      append_line(out, ' ', &older->lines[at.older++]);
      at.newer++;
    }
  }
}

bool append_hunks(Text old_text, Text new_text, bool ignores_names, Arena *scratch, Buffer *out) {
  Side older = split_into_lines(old_text, ignores_names, scratch);
  Side newer = split_into_lines(new_text, ignores_names, scratch);
  uint32_t *reach = NEW_ARRAY(scratch, uint32_t, MOST_EDITS *(MOST_EDITS + 1) / 2);
  for (Point at = {0}; at.older < older.count && at.newer < newer.count;)
    at = pair_some_lines(&older, &newer, at, reach);
  unpair_lines_with_other_values(&older, &newer);
  size_t length = out->length;
  for (Point at = {0};;) {
    uint32_t same = skip_pairs(&older, &newer, &at, UINT32_MAX), before = MINIMUM(same, CONTEXT_LINES);
    if (at.older == older.count && at.newer == newer.count) return out->length > length;
    Point start = {at.older - before, at.newer - before}, ahead = at;
    do {
      at = ahead;
      while (is_unpaired(&older, at.older)) at.older++;
      while (is_unpaired(&newer, at.newer)) at.newer++;
      ahead = at;
      same = skip_pairs(&older, &newer, &ahead, 2 * CONTEXT_LINES + 1);
    } while (same <= 2 * CONTEXT_LINES && (ahead.older < older.count || ahead.newer < newer.count));
    skip_pairs(&older, &newer, &at, CONTEXT_LINES);
    append_hunk(&older, &newer, start, at, out);
  }
}
