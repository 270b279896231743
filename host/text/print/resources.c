#include "host/text/print/resources.h"

#include <stdlib.h>
#include <string.h>

#include "host/text/syntax/characters.h"
#include "ir/terms/attributes.h"

static bool is_of_resource_name(char character) { return is_class(character, CHAR_WORD) || character == '-'; }

static void skip_bytes(Text *text, size_t count) {
  *text = text_span(text->at + count, text->length - count);
}

static void skip_spaces_and_comments(Text *text) {
  for (bool in_comment = false; text->length; skip_bytes(text, 1)) {
    in_comment = *text->at != '\n' && (in_comment || (text->length > 1 && !memcmp(text->at, "//", 2)));
    if (!in_comment && !strchr(" \t\r\n", *text->at)) return;
  }
}

static bool take_mark(Text *text, const char *mark) {
  size_t length = strlen(mark);
  skip_spaces_and_comments(text);
  if (text->length < length || memcmp(text->at, mark, length) != 0) return false;
  skip_bytes(text, length);
  return true;
}

// A word, or a string with its quotes. It is empty if neither comes next.
static Text take_word_or_string(Text *text) {
  skip_spaces_and_comments(text);
  size_t length = 0;
  if (text->length && *text->at == '"') {
    for (length = 1; length < text->length && text->at[length] != '"';)
      length += text->at[length] == '\\' ? 2 : 1;
    length = length < text->length ? length + 1 : 0;
  } else {
    while (length < text->length && is_of_resource_name(text->at[length])) length++;
  }
  skip_bytes(text, length);
  return text_span(text->at - length, length);
}

static Text without_quotes(Text name) {
  return name.length && *name.at == '"' ? text_span(name.at + 1, name.length - 2) : name;
}

static int compare_names(const void *a, const void *b) {
  return compare_text(without_quotes((*(Resource *const *)a)->name),
                      without_quotes((*(Resource *const *)b)->name));
}

// Reads `key: ..., key: ...` up to the mark that closes it. The keys at depth 0, 1 and 2 are the section, the
// owner and the name. The entries are only counted if the list has no room yet.
static bool read_entries(Text *text, int depth, Resource entry, Resources *list) {
  const char *closing = depth ? "}" : "#-}";
  if (take_mark(text, closing)) return true;
  do {
    Text key = take_word_or_string(text);
    *(depth == 0 ? &entry.section : depth == 1 ? &entry.owner : &entry.name) = key;
    if (!key.length || !take_mark(text, ":")) return false;
    if (depth < 2) {
      if (!take_mark(text, "{") || !read_entries(text, depth + 1, entry, list)) return false;
      continue;
    }
    entry.value = take_word_or_string(text);
    if (!entry.value.length) return false;
    // A name with an escape has other spellings, so its uses might be overlooked.
    entry.is_blob = text_is(entry.section, "dialect_resources") && text_is(entry.owner, "builtin") &&
                    !memchr(key.at, '\\', key.length);
    if (list->at) list->at[list->count] = entry;
    list->count++;
  } while (take_mark(text, ","));
  return take_mark(text, closing);
}

static bool read_sections(Text text, Resources *list) {
  while (take_mark(&text, "{-#"))
    if (!read_entries(&text, 0, (Resource){0}, list)) return false;
  return !text.length;
}

Resources list_resources(Arena *arena, Text section) {
  Resources counted = {0};
  if (!read_sections(section, &counted) || !counted.count) return (Resources){0};
  Resources list = {NEW_ARRAY(arena, Resource, counted.count), 0,
                    NEW_ARRAY(arena, Resource *, counted.count)};
  read_sections(section, &list);
  for (uint32_t i = 0; i < list.count; i++)
    if (list.at[i].is_blob) list.blobs[list.blob_count++] = &list.at[i];
  qsort((void *)list.blobs, list.blob_count, sizeof(Resource *), compare_names);
  for (uint32_t i = 1; i < list.blob_count; i++)
    if (!compare_names((void *)&list.blobs[i - 1], (void *)&list.blobs[i])) return (Resources){0};
  return list;
}

Resource *find_resource_mention(const Resources *resources, Text *text, uint32_t *length) {
  for (const char *opening; resources->blob_count && (opening = memchr(text->at, '<', text->length));) {
    skip_bytes(text, (size_t)(opening + 1 - text->at));
    Text rest = *text;
    Resource wanted = {.name = take_word_or_string(&rest)}, *key = &wanted;
    Resource **found = take_mark(&rest, ">")
                           ? (Resource **)bsearch((void *)&key, (void *)resources->blobs,
                                                  resources->blob_count, sizeof(Resource *), compare_names)
                           : NULL;
    if (!found) continue;
    skip_bytes(text, (size_t)(wanted.name.at - text->at));
    *length = wanted.name.length;
    return *found;
  }
  return NULL;
}

static void append_key(Buffer *out, const char *before, Text key, const char *after) {
  buffer_append_string(out, before);
  buffer_append(out, key.at, key.length);
  buffer_append_string(out, after);
}

// `last` is the entry before it, or NULL.
static void append_resource(Buffer *out, const Resource *entry, const Resource *last) {
  bool is_new_section = !last || compare_text(last->section, entry->section);
  bool is_new_owner = is_new_section || compare_text(last->owner, entry->owner);
  if (is_new_section) append_key(out, last ? "\n    }\n  },\n  " : "{-#\n  ", entry->section, ": {\n");
  if (is_new_owner) append_key(out, is_new_section ? "    " : "\n    },\n    ", entry->owner, ": {\n");
  append_key(out, is_new_owner ? "      " : ",\n      ", entry->name, ": ");
  buffer_append(out, entry->value.at, entry->value.length);
}

void append_used_resources(Buffer *out, size_t start, Text section, Arena *scratch) {
  Resources resources = list_resources(scratch, section);
  if (!resources.blob_count) {
    append_key(out, "", section, "\n");
    return;
  }
  // The blobs come first, in the order of their first uses.
  const Resource **kept = NEW_ARRAY(scratch, const Resource *, resources.count);
  uint32_t count = 0, length = 0;
  Text text = text_span(out->at + start, out->length - start);
  for (Resource *blob; (blob = find_resource_mention(&resources, &text, &length)); blob->is_used = true)
    if (!blob->is_used) kept[count++] = blob;
  for (uint32_t i = 0; i < resources.count; i++)
    if (!resources.at[i].is_blob) kept[count++] = &resources.at[i];
  for (uint32_t i = 0; i < count; i++) append_resource(out, kept[i], i ? kept[i - 1] : NULL);
  if (count) buffer_append_string(out, "\n    }\n  }\n#-}\n\n");
}
