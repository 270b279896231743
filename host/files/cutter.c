#include "host/files/cutter.h"

#include "host/support/text.h"
#include "host/text/syntax/characters.h"
#include "ir/terms/attributes.h"

enum {
  CHUNKS_IN_LARGE_MODULE = 4,
  // A first module that is larger than this many chunks is taken to be the only one at the top level.
  CHUNKS_IN_SOLE_MODULE = 8,
  UNSETTLED_BYTES = 8 << 10, // At the end of the text, where the line after a brace may be still to come.
};

size_t chunk_bytes(void) {
  // The text and the units of a usual one stay in the cache.
  enum { USUAL = 128 << 10, LEAST = 16, MOST = 1 << 26 };
  const char *setting = getenv("WAVEFOLD_CHUNK_BYTES");
  size_t bytes = setting ? strtoull(setting, NULL, 10) : USUAL;
  return bytes ? MINIMUM(MAXIMUM(bytes, LEAST), MOST) : 0;
}

// Finding cuts.

static const char *end_of(Text text) { return text.at + text.length; }

// Without its line break. The length is 0 and the start NULL if the line is not complete.
static Text line_from(Text text, const char *at) {
  const char *end = at < end_of(text) ? memchr(at, '\n', (size_t)(end_of(text) - at)) : NULL;
  return end ? text_span(at, (size_t)(end - at)) : (Text){0};
}

static Text next_op_line(Text text, const char *at) {
  for (Text line; (line = line_from(text, at)).at; at = end_of(line) + 1)
    if (trim(line).length && !strchr("/#!", *trim(line).at)) return line;
  return (Text){0};
}

static uint32_t indent_of(Text line) { return (uint32_t)strspn(line.at, " \t"); }

static bool names_op(Text line, const char *suffix) {
  const char *name = line.at + indent_of(line), *end = skip_class(name += *name == '"', CHAR_WORD);
  return (size_t)(end - name) >= strlen(suffix) && !memcmp(end - strlen(suffix), suffix, strlen(suffix));
}

static bool opens_module(Text line) {
  const char *name = line.at + (*line.at == '"');
  if (!strncmp(name, "builtin.", strlen("builtin."))) name += strlen("builtin.");
  return text_is(text_span(name, (size_t)(skip_class(name, CHAR_WORD) - name)), "module") &&
         end_of(trim(line))[-1] == '{';
}

// The last place that follows a line with a closing brace at this indent, and precedes a function or module.
static size_t find_last_cut(Text text, size_t *searched, uint32_t indent, bool only_modules) {
  const char *from = text.at + MAXIMUM(*searched, (size_t)indent + 1);
  *searched = text.length - MINIMUM(text.length, UNSETTLED_BYTES);
  for (const char *at = end_of(text); at > from && (at = memrchr(from, '}', (size_t)(at - from)));) {
    Text closing = *(at - indent - 1) == '\n' ? line_from(text, at - indent) : (Text){0};
    Text next =
        closing.at && indent_of(closing) == indent ? next_op_line(text, end_of(closing) + 1) : (Text){0};
    if (next.at && indent_of(next) == indent &&
        (names_op(next, "module") || (!only_modules && names_op(next, "func"))))
      return (size_t)(end_of(closing) + 1 - text.at);
  }
  return 0;
}

static bool has_constant_global(Text text, uint32_t indent) {
  static const char name[] = "memref.global ";
  for (const char *at = text.at; (at = memmem(at, (size_t)(end_of(text) - at), name, strlen(name))); at++) {
    Text line = line_from(text, at);
    if (at - text.at <= indent || *(at - indent - 1) == '\n')
      if (line.at && memmem(line.at, line.length, " constant @", strlen(" constant @"))) return true;
  }
  return false;
}

// Only saves work: a chunk that has any of these fails.
static bool is_unfit(const Cutter *cutter, Text chunk) {
  return has_constant_global(chunk, cutter->indent) ||
         (cutter->avoids_comments && (memmem(chunk.at, chunk.length, "//", strlen("//")) ||
                                      memmem(chunk.at, chunk.length, " loc(", strlen(" loc("))));
}

static size_t find_first_cut(Cutter *cutter, Text text) {
  Text first = next_op_line(text, text.at);
  if (!first.at) return 0;
  cutter->cuts_at_modules = opens_module(first);
  cutter->indent = indent_of(first);
  size_t cut = find_last_cut(text, &cutter->searched[0], cutter->indent, cutter->cuts_at_modules);
  Text second = next_op_line(text, end_of(first) + 1);
  if (cut || !cutter->cuts_at_modules || !second.at ||
      text.length < CHUNKS_IN_SOLE_MODULE * cutter->chunk_bytes)
    return cut;
  cutter->cuts_at_modules = false;
  cutter->indent = indent_of(second);
  if ((cut = find_last_cut(text, &cutter->searched[1], cutter->indent, false)))
    buffer_append(&cutter->header, first.at, first.length + 1);
  return cut;
}

size_t find_cut(Cutter *cutter, Text text) {
  size_t least = cutter->chunk_bytes * (cutter->chunk_count ? 1 : CHUNKS_IN_LARGE_MODULE);
  if (cutter->has_refused || text.length < MAXIMUM(least, cutter->next_try)) return 0;
  cutter->next_try = text.length + text.length / 8;
  if (cutter->chunk_count)
    return find_last_cut(text, cutter->searched, cutter->indent, cutter->cuts_at_modules);
  size_t cut = find_first_cut(cutter, text);
  cutter->has_refused = cut && is_unfit(cutter, text_span(text.at, cut));
  return cutter->has_refused ? 0 : cut;
}

// Aliases.

typedef struct Definition {
  uint32_t start, length; // Of its line, in `definitions`. The length of a free slot is 0.
  uint32_t chunk;         // The last that has it, from 1.
  uint64_t key;
} Definition;

static Text text_of_definition(const Cutter *cutter, const Definition *definition) {
  return text_span(cutter->definitions.at + definition->start, definition->length);
}

// Two names with one key only seem to be one: a chunk gets a definition that it does not need, or the module
// is not cut.
static uint64_t key_of_name(Text name) {
  uint64_t key = name.length;
  for (; name.length > 8; name = text_span(name.at + 8, name.length - 8))
    key = hash_step(key, load_word(name.at));
  return hash_step(key, load_word(name.at) << (64 - name.length * 8));
}

static Definition *find_definition(const Cutter *cutter, uint64_t key) {
  for (uint32_t at = (uint32_t)key;; at++) {
    Definition *slot = &cutter->slots[at & cutter->slot_mask];
    if (slot->key == key || !slot->length) return slot;
  }
}

static void grow_slots(Cutter *cutter) {
  uint32_t mask = cutter->slot_mask * 4 | 1023;
  Definition *slots = allocate_zeroed((size_t)mask + 1, sizeof *slots);
  for (uint32_t i = 0; cutter->slots && i <= cutter->slot_mask; i++) {
    uint32_t at = (uint32_t)cutter->slots[i].key;
    if (!cutter->slots[i].length) continue;
    while (slots[at & mask].length) at++;
    slots[at & mask] = cutter->slots[i];
  }
  free(cutter->slots);
  cutter->slots = slots;
  cutter->slot_mask = mask;
}

// The text is a chunk's own if it `may_define`, and otherwise one that is added to it. Gives false if it
// defines an alias again.
static bool scan_aliases(Cutter *cutter, Text text, char sigil, bool may_define, bool is_last) {
  for (const char *at = text.at; (at = memchr(at, sigil, (size_t)(end_of(text) - at))); at++) {
    Text name = text_span(at, (size_t)(skip_run(at + 1, are_of_names) - at));
    // The reader does not look into locations that it drops.
    bool is_location = !memcmp(end_of(name), ")\n", 2) && at - text.at > 4 && !memcmp(at - 5, " loc(", 5);
    if (*end_of(name) == '<' || is_location) continue;
    uint64_t key = key_of_name(name);
    Definition *slot = find_definition(cutter, key);
    if (may_define && (at == text.at || at[-1] == '\n') && *skip_class(end_of(name), CHAR_SPACE) == '=') {
      Text line = line_from(text, at);
      if (slot->length) return false;
      if (is_last || !line.at) continue;
      *slot = (Definition){(uint32_t)cutter->definitions.length, line.length + 1, cutter->chunk_count, key};
      buffer_append(&cutter->definitions, line.at, line.length + 1);
      if (++cutter->definition_count > cutter->slot_mask / 2) grow_slots(cutter);
    } else if (slot->length && slot->chunk != cutter->chunk_count) {
      slot->chunk = cutter->chunk_count;
      buffer_append(&cutter->needed, slot, sizeof *slot);
    }
  }
  return true;
}

static bool scan_text(Cutter *cutter, Text text, bool may_define, bool is_last) {
  return !text.length || (scan_aliases(cutter, text, '#', may_define, is_last) &&
                          scan_aliases(cutter, text, '!', may_define, is_last));
}

static int compare_definitions(const void *a, const void *b) {
  return ((const Definition *)a)->start < ((const Definition *)b)->start ? -1 : 1;
}

// Gives false if that would be much more than the chunk itself.
static bool append_needed_definitions(Cutter *cutter, size_t chunk_length, Buffer *out) {
  size_t count = 0, length = 0;
  for (; count < cutter->needed.length / sizeof(Definition); count++) {
    Text line = text_of_definition(cutter, (const Definition *)cutter->needed.at + count);
    if ((length += line.length) > MAXIMUM(chunk_length * 2, 256 << 10)) return false;
    scan_text(cutter, line, false, false);
  }
  Definition *needed = (Definition *)cutter->needed.at;
  if (count) qsort(needed, count, sizeof *needed, compare_definitions);
  for (size_t i = 0; i < count; i++)
    buffer_append(out, cutter->definitions.at + needed[i].start, needed[i].length);
  return true;
}

bool complete_chunk(Cutter *cutter, Buffer *chunk, bool is_last, Buffer *opening) {
  Text header = text_span(cutter->header.at, cutter->chunk_count++ ? cutter->header.length : 0);
  cutter->searched[0] = cutter->next_try = cutter->needed.length = opening->length = 0;
  if (!cutter->slots) grow_slots(cutter);
  if (!scan_text(cutter, text_span(chunk->at, chunk->length), true, is_last) ||
      !scan_text(cutter, header, false, false) || !append_needed_definitions(cutter, chunk->length, opening))
    return false;
  buffer_append(opening, header.at, header.length);
  if (cutter->header.length && !is_last)
    buffer_append_string(chunk, *cutter->header.at == '"' ? "}) : () -> ()\n" : "}\n");
  if (opening->length) {
    buffer_reserve(chunk, opening->length);
    memmove(chunk->at + opening->length, chunk->at, chunk->length);
    memcpy(chunk->at, opening->at, opening->length);
    chunk->length += opening->length;
  }
  chunk->at[chunk->length] = 0;
  return true;
}

void reset_cutter(Cutter *cutter) {
  free_cutter(cutter);
  *cutter = (Cutter){cutter->chunk_bytes, cutter->avoids_comments};
}

void free_cutter(Cutter *cutter) {
  buffer_free(&cutter->header);
  buffer_free(&cutter->definitions);
  buffer_free(&cutter->needed);
  free(cutter->slots);
}
