// A comment goes before the op, label or closing brace that it preceded, or else before the next of those
// that is still printed. One at the end of a line stays there if that line is.
#include "host/text/print/comments.h"

#include "host/support/text.h"
#include "host/text/read/reader.h"
#include "host/text/syntax/origins.h"

#define NO_POSITION UINT32_MAX

typedef struct {
  size_t offset, next_offset; // In the output: of this line, and of the next that was noted.
  uint32_t position;          // In the source, or NO_POSITION.
  uint32_t indent;            // Of the comments before it.
  LineKind kind;
} Line;

typedef struct {
  Text text;
  size_t offset; // Its place in the output.
  uint32_t indent;
  bool ends_line;
} Comment;

void note_line(Printer *p, Node node, LineKind kind) {
  const Unit *u = p->unit;
  Term origin = u->location[node];
  Line line = {p->out->length, 0, NO_POSITION, p->indent + (kind == LINE_OF_OP ? 0 : 2), kind};
  if (is_origin(p->pool, origin)) {
    // A new node has the origin of the op that it was made for. It stands in for that op, unless it is a
    // constant that the op has been folded to, which may be far away.
    uint32_t position = origin_position(p->pool, origin);
    char first = p->options.source.at[position];
    if (kind == (first == '^'   ? LINE_OF_LABEL
                 : first == '}' ? LINE_OF_BRACE
                                : LINE_OF_OP) &&
        (origin_is_constant(p->pool, origin) || !has_trait(u, node, CONSTANT)))
      line.position = position;
  }
  buffer_append(&p->noted_lines, &line, sizeof line);
}

// Finding comments.

static const char *line_start(Text source, const char *at) {
  while (at > source.at && at[-1] != '\n' && at[-1] != '\r') at--;
  return at;
}

// The printer writes these itself after a label, from the branches that are left.
static bool lists_predecessors(Text source, Text comment) {
  if (*skip_class(line_start(source, comment.at), CHAR_SPACE) != '^') return false;
  if (text_is(comment, "// no predecessors")) return true;
  const char *at = skip_class(skip_class(comment.at + strlen("// "), CHAR_DIGIT), CHAR_SPACE);
  if (strncmp(at, "pred: ", strlen("pred: ")) != 0 && strncmp(at, "preds: ", strlen("preds: ")) != 0)
    return false;
  at = strchr(at, ' ');
  while (at[0] == ' ' && at[1] == '^') at = skip_class(at + 2, CHAR_NAME), at += *at == ',';
  return at == comment.at + comment.length;
}

// The reader keeps the body of a dialect's type or attribute as text, and so it does with these others.
static bool opens_kept_text(Text source, const char *at) {
  if (*at == '{') return !strncmp(at, "{-#", 3);
  const char *name = at;
  while (name > source.at && is_class(name[-1], CHAR_NAME)) name--;
  Text word = text_span(name, (size_t)(at - name));
  if (name > source.at && (word.length ? name[-1] == '#' || name[-1] == '!' : name[-1] == ']')) return true;
  return text_is(word, "sparse") || text_is(word, "dense") || text_is(word, "dense_resource");
}

typedef struct {
  const char *start, *end;
} Brackets;

static void find_closing_bracket(void *argument) {
  Brackets *brackets = argument;
  brackets->end = *brackets->start == '{' ? strstr(brackets->start, "#-}") : skip_brackets(brackets->start);
}

static void find_comments(Printer *p, Text printed) {
  Text source = p->options.source;
  Brackets kept = {source.at, source.at};
  Failure failure;
  p->comments.length = 0;
  for (const char *at = source.at; *(at += strcspn(at, "\"/<{"));) {
    if (*at == '"') {
      at = skip_string(at);
    } else if (at[0] != '/' || at[1] != '/') {
      if (*at != '/' && at >= kept.end && opens_kept_text(source, at)) {
        kept.start = at;
        if (!attempt(find_closing_bracket, &kept, &failure) || !kept.end) kept.end = at;
      }
      at++;
    } else {
      Comment comment = {text_span(at, strcspn(at, "\n\r"))};
      bool is_kept = at < kept.end;
      if (is_kept && at + comment.text.length >= kept.end) {
        at = kept.end;
        continue;
      }
      at += comment.text.length;
      if (is_kept ? !memmem(printed.at, printed.length, comment.text.at, comment.text.length)
                  : !lists_predecessors(source, trim(comment.text)))
        buffer_append(&p->comments, &comment, sizeof comment);
    }
  }
}

// Placing them.

static bool follows_empty_line(Text source, const char *at) {
  uint32_t breaks = 0;
  for (; at > source.at && is_class(at[-1], CHAR_SPACE); at--) breaks += at[-1] == '\n';
  return breaks > 1;
}

static bool precedes_empty_line(Text source, Text comment) {
  return follows_empty_line(source, skip_class(comment.at + comment.length, CHAR_SPACE));
}

// The comments before this place head the text, as a licence or RUN lines do. Those that touch the first op
// belong to it, unless they open the file.
static const char *end_of_heading(Text source) {
  const char *token = skip_space(source.at), *end = *source.at == '/' ? NULL : source.at;
  if (*token == '#' || *token == '!') return token;
  for (const char *at = skip_class(source.at, CHAR_SPACE); at < token;) {
    at = skip_class(at + strcspn(at, "\n\r"), CHAR_SPACE);
    if (follows_empty_line(source, at)) end = at;
  }
  return end ? end : token;
}

static int compare_lines(const void *first, const void *second) {
  const Line *a = first, *b = second;
  if (a->position != b->position) return a->position < b->position ? -1 : 1;
  return a->offset < b->offset ? -1 : 1;
}

static int compare_comments(const void *first, const void *second) {
  const Comment *a = first, *b = second;
  if (a->offset != b->offset) return a->offset < b->offset ? -1 : 1;
  return a->text.at < b->text.at ? -1 : 1;
}

// Sorts the lines by their positions, and keeps the first of each. Gives their end.
static const Line *sort_lines(Printer *p, size_t shift) {
  Line *lines = (Line *)p->noted_lines.at, *kept = lines;
  size_t count = p->noted_lines.length / sizeof(Line);
  for (size_t i = 0; i < count; i++) lines[i].offset += shift;
  for (size_t i = 1; i < count; i++) lines[i - 1].next_offset = lines[i].offset;
  qsort(lines, count, sizeof(Line), compare_lines);
  for (size_t i = 0; i < count && lines[i].position != NO_POSITION; i++)
    if (kept == lines || kept[-1].position != lines[i].position) *kept++ = lines[i];
  return kept;
}

// A comment can end a line only if no op goes on past that line, and the printer has put none there.
static bool place_at_end(const Printer *p, Comment *comment, const Line *line) {
  const char *end = memchr(p->out->at + line->offset, '\n', p->out->length - line->offset);
  comment->offset = (size_t)(end - p->out->at);
  return comment->ends_line =
             line->kind != LINE_OF_LABEL && (!line->next_offset || comment->offset + 1 == line->next_offset);
}

static void place_comments(Printer *p, Comment *comments, size_t count, size_t start, size_t shift) {
  Text source = p->options.source;
  const Line *first = (const Line *)p->noted_lines.at, *end = sort_lines(p, shift), *next = first;
  const char *heading_end = end_of_heading(source);
  for (Comment *comment = comments; comment < comments + count; comment++) {
    while (next < end && source.at + next->position < comment->text.at) next++;
    bool shares_line = next > first && source.at + next[-1].position >= line_start(source, comment->text.at);
    if (shares_line && place_at_end(p, comment, next - 1)) continue;
    const Line *line = next - shares_line;
    if (comment->text.at < heading_end) {
      comment->offset = start;
    } else if (line == end) {
      comment->offset = p->out->length - 1; // Before the empty line that ends a module.
    } else {
      comment->offset = line->offset;
      comment->indent = line->indent;
    }
  }
  qsort(comments, count, sizeof *comments, compare_comments);
}

// Writing them.

static void print_empty_line(Printer *p, size_t start) {
  if (p->out->length > start + 1 && !strchr("\n{", p->out->at[p->out->length - 2])) print(p, "\n");
}

static void print_comment(Printer *p, const Comment *comment, size_t start) {
  if (comment->ends_line) {
    print(p, " ");
    print_text(p, comment->text);
    return;
  }
  if (follows_empty_line(p->options.source, comment->text.at)) print_empty_line(p, start);
  for (uint32_t i = 0; i < comment->indent; i++) print(p, " ");
  print_text(p, comment->text);
  print(p, "\n");
  if (precedes_empty_line(p->options.source, comment->text)) print_empty_line(p, start);
}

void restore_comments(Printer *p, size_t start, size_t shift) {
  Buffer *plain = &p->definitions;
  plain->length = 0;
  buffer_append(plain, p->out->at + start, p->out->length - start);
  find_comments(p, text_span(plain->at, plain->length));
  Comment *comments = (Comment *)p->comments.at;
  size_t count = p->comments.length / sizeof(Comment), done = 0;
  if (!count) return;
  place_comments(p, comments, count, start, shift);
  p->out->length = start;
  for (const Comment *comment = comments; comment < comments + count; comment++) {
    buffer_append(p->out, plain->at + done, comment->offset - start - done);
    done = comment->offset - start;
    print_comment(p, comment, start);
  }
  buffer_append(p->out, plain->at + done, plain->length - done - 1);
  print_empty_line(p, start);
}
