#include "host/text/read/llvm_types.h"

#include "host/support/text.h"

static const char prefix[] = "!llvm.";
enum { PREFIX_LENGTH = sizeof prefix - 1 };

typedef struct {
  const char *at, *end;
  const Term *child;
} Cursor;

// Takes the text up to `stop` or a closing bracket, outside brackets and strings.
static TypePiece take_piece(Cursor *c, char stop) {
  while (c->at < c->end && is_class(*c->at, CHAR_SPACE)) c->at++;
  TypePiece piece = {{c->at}, {c->child}};
  for (uint32_t depth = 0; c->at < c->end; c->at++) {
    char next = *c->at;
    if (is_class(next, CHAR_WORD) && next != stop) continue;
    bool closes = next == '>' || next == ')' || next == ']';
    if (!depth && (next == stop || closes)) break;
    depth += (next == '<' || next == '(' || next == '[') - closes;
    c->child += !next;
    if (next == '"') c->at = skip_string(c->at) - 1;
  }
  piece.text.length = (uint32_t)(c->at - piece.text.at);
  while (piece.text.length && is_class(piece.text.at[piece.text.length - 1], CHAR_SPACE)) piece.text.length--;
  piece.children.count = (uint32_t)(c->child - piece.children.at);
  return piece;
}

static bool take_mark(Cursor *c, char mark) { return c->at < c->end && *c->at == mark && c->at++; }

// `(a, b)`
static bool take_members(Cursor *c, LlvmType *type) {
  if (!take_mark(c, '(')) return false;
  do {
    TypePiece piece = take_piece(c, ',');
    if (text_is(piece.text, "...")) {
      type->is_variadic = true;
    } else if (piece.text.length) {
      type->pieces[type->piece_count++] = piece;
      type->length++;
    }
  } while (take_mark(c, ','));
  return take_mark(c, ')');
}

LlvmType split_llvm_type(const Pool *pool, Arena *scratch, Term type) {
  if (kind_of(pool, type) != TYPE_OPAQUE || is_llvm_pointer(pool, type))
    return (LlvmType){type ? LLVM_PLAIN : LLVM_UNREAD};
  LlvmType split = {is_spelled_from(pool, type, "!llvm.struct<")  ? LLVM_STRUCT
                    : is_spelled_from(pool, type, "!llvm.array<") ? LLVM_ARRAY
                    : is_spelled_from(pool, type, "!llvm.func<")  ? LLVM_FUNCTION
                                                                  : LLVM_UNREAD};
  if (!split.kind) return split;
  // Interning may move the pool, so the pieces are of a copy.
  Text text = term_text(pool, type);
  const char *copy = copy_text(scratch, text);
  Cursor c = {strchr(copy, '<') + 1, copy + text.length, list_copy(scratch, term_children(pool, type)).at};
  split.pieces = NEW_ARRAY(scratch, TypePiece, text.length / 2);
  TypePiece head = take_piece(&c, split.kind == LLVM_ARRAY ? 'x' : '(');
  if (split.kind == LLVM_FUNCTION) split.pieces[split.piece_count++] = head;
  if (split.kind != LLVM_ARRAY) return take_members(&c, &split) ? split : (LlvmType){LLVM_UNREAD};
  if (!head.text.length || skip_class(head.text.at, CHAR_DIGIT) != head.text.at + head.text.length ||
      !take_mark(&c, 'x'))
    return (LlvmType){LLVM_UNREAD};
  split.length = strtoll(head.text.at, NULL, 10);
  split.pieces[split.piece_count++] = take_piece(&c, ',');
  return split;
}

// Inside a type of llvm, others of the dialect may leave out their prefix.
static bool lacks_prefix(Text text) {
  static const char *const names[] = {"ptr",       "struct",  "array",  "vec",      "func",
                                      "void",      "token",   "label",  "metadata", "target",
                                      "ppc_fp128", "x86_amx", "x86_mmx"};
  Text word = {text.at, 0};
  while (word.length < text.length && is_class(text.at[word.length], CHAR_WORD)) word.length++;
  for (size_t i = 0; i < COUNT_OF(names); i++)
    if (text_is(word, names[i])) return true;
  return false;
}

static bool is_hole(TypePiece piece) { return piece.text.length == 1 && piece.children.count; }

Term printable_piece(Pool *pool, Arena *scratch, TypePiece piece) {
  if (is_hole(piece)) {
    Term child = *piece.children.at;
    return kind_of(pool, child) == TERM_ALIAS ? term_child(pool, child, 0) : child;
  }
  size_t added = lacks_prefix(piece.text) ? PREFIX_LENGTH : 0;
  char *text = NEW_ARRAY(scratch, char, added + piece.text.length);
  memcpy(mempcpy(text, prefix, added), piece.text.at, piece.text.length);
  return intern(pool, TYPE_OPAQUE, 0, piece.children, text, added + piece.text.length);
}

Term type_of_piece(Reader *r, TypePiece piece) {
  if (!is_hole(piece) && *piece.text.at != '!' && !lacks_prefix(piece.text))
    return piece.children.count ? NONE : type_from_text(r, piece.text);
  Term type = printable_piece(r->pool, &r->scratch, piece);
  return is_type(r->pool, type) ? type : NONE;
}

bool may_be_piece(Reader *r, TypePiece piece, Term type) {
  Term own = type_of_piece(r, piece);
  if (is_spelled_from(r->pool, own, "!llvm.void")) return !type;
  return !own || (type && may_be_same_type(r->pool, own, type));
}

// As mlir-opt prints it: a type of llvm loses its prefix. Any other becomes a child.
static char *write_member(Reader *r, char *to, List *children, Term type) {
  Text text = term_text(r->pool, type);
  if (is_spelled_from(r->pool, type, prefix) &&
      lacks_prefix(text_span(text.at + PREFIX_LENGTH, text.length - PREFIX_LENGTH))) {
    list_extend(&r->scratch, children, term_children(r->pool, type));
    return mempcpy(to, text.at + PREFIX_LENGTH, text.length - PREFIX_LENGTH);
  }
  list_add(&r->scratch, children, type);
  *to = 0;
  return to + 1;
}

Term join_llvm_type(Reader *r, const char *name, Term first, const char *opening, Span members,
                    const char *closing) {
  size_t size = strlen(name) + term_size(r->pool, first) + strlen(opening) + strlen(closing) + 2;
  for (uint32_t i = 0; i < members.count; i++) size += term_size(r->pool, members.at[i]) + 3;
  char *text = NEW_ARRAY(&r->scratch, char, size), *to = stpcpy(text, name);
  List children = {0};
  if (first) to = write_member(r, to, &children, first);
  to = stpcpy(to, opening);
  for (uint32_t i = 0; i < members.count; i++)
    to = write_member(r, i ? stpcpy(to, ", ") : to, &children, members.at[i]);
  to = stpcpy(to, closing);
  return intern(r->pool, TYPE_OPAQUE, 0, list_span(children), text, (size_t)(to - text));
}
