#include "host/files/parts.h"

#include "host/support/text.h"
#include "host/text/syntax/characters.h"
#include "ir/terms/attributes.h"

#define DUMP_OPENING "// IR Dump "

// mlir-opt looks for all but the last two characters, and takes a marker before a `0` for a near miss.
MarkerMatch find_marker(char *from, const char *end, const char *marker) {
  size_t length = strlen(marker), start = length > 2 ? length - 2 : length;
  for (char *at = from; at < end && (at = memchr(at, *marker, (size_t)(end - at))); at++) {
    size_t left = (size_t)(end - at);
    if (left < start || memcmp(at, marker, start) != 0) continue;
    bool is_whole = left >= length && !memcmp(at, marker, length) && (left == length || at[length] != '0');
    return (MarkerMatch){at, !is_whole};
  }
  return (MarkerMatch){0};
}

Text marker_header(const char *after_marker, bool any_comment) {
  const char *opening = any_comment ? "//" : DUMP_OPENING;
  bool has_header = !strncmp(after_marker + strspn(after_marker, " \t"), opening, strlen(opening));
  return text_span(after_marker, has_header ? strcspn(after_marker, "\n") : 0);
}

// As in `// IR Dump After CSE Failed (cse) ('func.func' operation: @f) //----- //`.
DumpHeader parse_dump_header(Text header) {
  const char *when = memmem(header.at, header.length, DUMP_OPENING, strlen(DUMP_OPENING)),
             *end = header.at + header.length;
  if (!when) return (DumpHeader){0};
  when += strlen(DUMP_OPENING);
  const char *name = memchr(when, ' ', (size_t)(end - when));
  if (!name) return (DumpHeader){0};
  const char *tail = memmem(name, (size_t)(end - name), " //", 3);
  end = tail ? tail : end;
  // The name of a pass's class may have parentheses too, as in `(anonymous namespace)::Pass`.
  for (const char *at = name; (at = memmem(at, (size_t)(end - at), " (", 2)); at++) {
    const char *argument_end = at + 2;
    while (argument_end < end && is_class(*argument_end, CHAR_NAME)) argument_end++;
    if (argument_end == end) break;
    if (at[2] == '\'') {
      end = at;
    } else if (argument_end > at + 2 && (*argument_end == ')' || *argument_end == '{')) {
      name = at + 2;
      end = argument_end;
    } else {
      continue;
    }
    break;
  }
  return (DumpHeader){trim(text_span(name, (size_t)(end - name))), *when == 'B'};
}

char *find_marker_line(const Buffer *text, char *from) {
  for (char *at = from; (at = strstr(at, USUAL_MARKER)); at++) {
    const char *rest = at + strlen(USUAL_MARKER), *next = rest + strspn(rest, " \t");
    if ((at == text->at || at[-1] == '\n') && (!*next || *next == '\n' || marker_header(rest, false).length))
      return at;
  }
  return NULL;
}

// An alias or a symbol, with its sigil.
typedef struct {
  Text name;
  uint32_t part;
  bool is_definition;
} Mention;

static int compare_mentions(const void *first, const void *second) {
  const Mention *a = first, *b = second;
  int order = compare_text(a->name, b->name);
  if (!order) order = (a->part > b->part) - (a->part < b->part);
  return order ? order : b->is_definition - a->is_definition;
}

static bool follows_word(const char *line, const char *at, const char *word) {
  return (size_t)(at - line) >= strlen(word) && !memcmp(at - strlen(word), word, strlen(word));
}

// A symbol is defined by an op without results or operands before it, unless that is a call.
static bool defines(const char *line, Text name) {
  if (*name.at != '@') return *skip_class(name.at + name.length, CHAR_SPACE) == '=';
  return line + strcspn(line, "%=@") == name.at && !follows_word(line, name.at, "call ") &&
         !follows_word(line, name.at, "launch_func ");
}

// There `//` is text, as in `!my.path<a//b>`.
static bool is_inside_angles(const char *line, const char *at) {
  int depth = 0;
  for (; line < at; line++) depth = MAXIMUM(depth + (*line == '<') - (*line == '>'), 0);
  return depth && !is_class(at[-1], CHAR_SPACE);
}

// Gives false if a marker is inside braces.
static bool list_mentions(const Buffer *text, const char *marker, Buffer *mentions) {
  int64_t depth = 0;
  uint32_t part = 0;
  for (char *at = text->at, *line = at; *(at += strcspn(at, "{}\"/\n#!@")); at++) {
    depth += (*at == '{') - (*at == '}');
    if (*at == '\n') line = at + 1;
    if (at == marker) {
      if (depth > 0) return false;
      part++;
      marker = find_marker_line(text, at + 1);
    }
    if (at[0] == '/' && at[1] == '/' && !is_inside_angles(line, at)) {
      at += strcspn(at, "\n") - 1;
    } else if (*at == '"') {
      while (at[1] && at[1] != '\n' && *++at != '"') at += *at == '\\' && at[1];
    } else if (strchr("#!@", *at) && is_class(at[1], CHAR_LETTER)) {
      Text name = text_span(at, (size_t)(skip_class(at + 1, CHAR_NAME) - at));
      buffer_append(mentions, &(Mention){name, part, defines(line, name)}, sizeof(Mention));
    }
  }
  return true;
}

bool has_independent_parts(const Buffer *text, Buffer *scratch) {
  const char *marker = find_marker_line(text, text->at);
  scratch->length = 0;
  if (!marker || !list_mentions(text, marker, scratch)) return false;
  Mention *mentions = (Mention *)scratch->at;
  size_t count = scratch->length / sizeof(Mention);
  if (count) qsort(mentions, count, sizeof(Mention), compare_mentions);
  bool is_defined = false, is_lacking = false;
  for (size_t i = 0; i < count && !(is_defined && is_lacking); i++) {
    bool is_new_name = !i || compare_text(mentions[i - 1].name, mentions[i].name);
    if (is_new_name) is_defined = is_lacking = false;
    is_defined |= mentions[i].is_definition;
    is_lacking |= !mentions[i].is_definition && (is_new_name || mentions[i - 1].part != mentions[i].part);
  }
  return !(is_defined && is_lacking);
}
